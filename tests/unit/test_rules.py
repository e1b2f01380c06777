"""Rules as people write them, and the policy that combines them."""

import datetime

import pytest

from outcrop.access.policy import Decision, Facts, Mark, Statement, judge
from outcrop.access.rules import checked_rule, parse_rule, rule_text
from outcrop.access.viewers import Viewer
from outcrop.errors import BadInput


@pytest.mark.parametrize(
    ("typed", "rule"),
    [
        ("Öffentlich", "public"), ("Open File", "public"), ("VERTRAULICH", "restricted"),
        ("Groups: B,a", "groups: a, b"), ("gesperrt bis 31.12.2030", "embargo: 2030-12-31"),
        ("embargo: 2030", "embargo: 2030-12-31"), ("not public", None),
        ("embargo: 31.12.30", "embargo: 2030-12-31"), ("embargo: 31.12.99", "embargo: 2099-12-31"),
        ("embargo: 2100-01-01", "embargo: 2100-01-01"), ("embargo: 31.12.9999", "embargo: 9999-12-31"),
        ("embargo until 1-Mar-45", "embargo: 2045-03-01"), ("embargo: 03/04/2140", "embargo: 2140-12-31"),
        ("embargo: Feb 2104", "embargo: 2104-02-29"), ("embargo: 30.02.2040", None),
        ("public after review", None),
    ],
)  # fmt: skip
def test_rules_as_people_write_them(typed, rule):
    assert (parse_rule(typed) and rule_text(parse_rule(typed))) == rule


def test_an_embargo_ends():
    reader = Viewer("reader", "reader")
    assert reader.may_see("internal; embargo: 2001-01-01")
    assert not reader.may_see("internal; embargo: 2999-01-01")


def test_a_person_cannot_set_an_embargo_that_is_over():
    today = datetime.date.today()
    assert checked_rule(f"embargo: {today}") == f"embargo: {today}"
    with pytest.raises(BadInput, match="is past"):
        checked_rule(f"public; embargo: {today - datetime.timedelta(1)}")


OPEN, LOOSE = Statement("a", "public", may_open=True), Statement("b", "public")
LEGAL, BY_HAND = Statement("c", "groups: legal"), Decision("edit", "public", 5)


@pytest.mark.parametrize(
    ("copies", "marks", "decision", "restated", "rule"),
    [
        ([[]], [], None, "", "internal"),
        ([[OPEN]], [], None, "", "public"),
        ([[LOOSE]], [], None, "", "internal"),
        ([[OPEN], []], [], None, "", "internal"),
        ([[OPEN, LEGAL]], [], None, "", "groups: legal"),
        ([[OPEN]], [Mark("c", "restricted", 1, True)], None, "", "restricted"),
        ([[OPEN]], [Mark("c", "restricted", 1, True)], None, "c", "public"),
        ([[LEGAL]], [Mark("c", "groups: legal", 1, True)], BY_HAND, "", "public"),
        ([[LEGAL]], [Mark("c", "groups: legal", 1, True)], BY_HAND, "c", "groups: legal"),
        ([[LEGAL]], [Mark("c", "groups: legal", 1, False)], BY_HAND, "", "groups: legal"),
    ],
)
def test_the_policy(copies, marks, decision, restated, rule):
    assert judge(Facts(copies, marks, decision, 9, set(restated))).rule == rule
