"""The order of the chain, its fingerprints, and what a plugin may provide."""

import pytest

from outcrop import Data, DocumentEnricher, Items, Options, PageEnricher
from outcrop.chain import Chain
from outcrop.errors import BadInput


def enricher(settings, name, requires, provides, kind=DocumentEnricher):
    body = {"name": name, "version": 1, "requires": requires, "enrich": lambda self, given: {}}
    return type(name, (kind,), body | {"provides": dict.fromkeys(provides, Data())})(
        Options(), settings
    )


def test_the_order_follows_from_what_is_required(settings):
    plugins = [("c", {"y"}, "z"), ("b", {"x"}, "y"), ("polish", {"x"}, "x"), ("a", set(), "x")]
    assert list(Chain([enricher(settings, *one) for one in plugins]).enrichers) == [
        "a",
        "polish",
        "b",
        "c",
    ]


@pytest.mark.parametrize(
    ("plugins", "message"),
    [
        ([("a", {"x"}, "y")], "requires `x`, which no enricher provides"),
        ([("a", {"x"}, "y"), ("b", {"y"}, "x")], "require each other"),
        ([("a", set(), "x"), ("b", set(), "x")], "Both a and b provide"),
        ([("a", set(), "x"), ("b", {"x"}, "y", PageEnricher)], "works on pages"),
    ],
)
def test_an_impossible_chain_is_refused_at_start(settings, plugins, message):
    with pytest.raises(BadInput, match=message):
        Chain([enricher(settings, *one) for one in plugins])


def test_a_fingerprint_follows_name_and_version_and_not_the_class(settings):
    def fingerprint(**changes):
        plugin = enricher(settings, "a", set(), "x")
        for name, value in changes.items():
            setattr(type(plugin), name, value)
        return Chain([plugin]).fingerprints["a"]

    assert fingerprint() == fingerprint(__qualname__="Moved", __module__="elsewhere")
    assert fingerprint() != fingerprint(version=2)


@pytest.mark.parametrize(
    ("entries", "message"),
    [
        ({"box": (0, 0, 600, 800)}, "fractions of the page"), ({"lon": 8}, "both `lon` and `lat`"),
        ({"lon": 645_790, "lat": 179_500}, "in degrees"), ({"title": "T"}, "rename that entry"),
        ({"vector": [1, 2]}, "need `dimensions`"),
    ],
)  # fmt: skip
def test_a_wrong_item_is_refused_with_its_cause(entries, message):
    with pytest.raises(ValueError, match=message):
        Items().check([{"box": (0, 0, 1, 1)} | entries])
