"""Finds the main material in a layer's description, in English, German, French, Italian or Dutch."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from outcrop.text.concepts import Concept, concepts
from outcrop.text.lexicon import unaccented

LOOSE, SOLID = ("Loose rock and soil",), ("Sedimentary rock", "Igneous and metamorphic rock")
VAGUE = {
    "soil", "sediment", "unconsolidated rock", "alluvium", "colluvium", "molasse", "bedrock",
    "basement", "rock",
}  # fmt: skip
"""These say where a material is from, or little at all, and so any other goes first."""
LOOKALIKES = {"loss", "thousand", "tons", "sole", "blocks", "block", "volcano", "volcan", "vulkan"}
LONGEST_FORM, LONGEST_TEXT = 3, 2000
TOKEN = re.compile(r"[^\W\d_]+|[,;:()\[\]/&+]|\.(?!\d)")
OPENS_ASIDE = frozenset(
    "with w containing including includes trace traces some little few occasional rare minor no "
    "without mit wenig etwas viel reichlich vereinzelt einzelne ohne kein avec peu quelques rares "
    "sans con poca poco rari tracce senza met weinig veel enkele sporen spoor zonder".split()
)
"""What follows, up to the next comma, is a lesser part."""
ENDS_ASIDE = frozenset(
    "sized size fragments fragment lenses lens partings laminae pockets traces clasts nodules "
    "veins vein infill matrix content".split()
)
"""After one of these, as in "peat lenses", the material before it is a lesser part."""
UNITS = frozenset({"formation", "group", "measures", "member"})
"""A rock in the name of such a unit counts only where no other is described."""


class Mention(NamedTuple):
    """Its entries stand in the order of their weight, so the least is the main material."""

    is_aside: bool
    is_vague: bool
    is_bracketed: bool
    is_lower_case: bool
    start: int
    end: int
    term: str


@cache
def lithologies() -> dict[str, Concept]:
    """By their term."""
    own = (one for one in concepts() if one.section in LOOSE + SOLID)
    return {one.term: one for one in own if one.term not in LOOKALIKES}


def is_solid(term: str | None) -> bool:
    return term in lithologies() and lithologies()[term].section in SOLID


def term_for(name: str) -> str | None:
    """The lithology that has this name in any of the languages."""
    return _forms().get(" ".join(map(_key, name.split())))


@lru_cache(4096)
def main_material(description: str) -> str | None:
    """The first that is named as more than an admixture. British logs put it in capitals."""
    main = min(mentions(description), default=None)
    return main.term if main and not main.is_aside else None


def mentions(description: str) -> list[Mention]:
    tokens = TOKEN.findall(description[:LONGEST_TEXT])
    keys, found = list(map(_key, tokens)), list[Mention]()
    is_aside, depth, end = False, 0, 0
    for start, key in enumerate(keys):
        depth = max(depth + (key in "([") - (key in ")]"), 0)
        is_aside = key in OPENS_ASIDE or (is_aside and key not in ",;:.()")
        if start < end or not (match := _match(tokens, keys, start)):
            continue
        term, end = match
        is_lesser = is_aside or not ENDS_ASIDE.isdisjoint(keys[end : end + 1])
        is_lower_case = not tokens[start].isupper()
        is_vague = term in VAGUE or not UNITS.isdisjoint(keys[end : end + 1])
        mention = Mention(is_lesser, is_vague, depth > 0, is_lower_case, start, end, term)
        if found and found[-1].end == start and _is_qualified(found[-1], mention):
            mention = mention._replace(start=found.pop().start)
        found.append(mention)
    return found


def _is_qualified(first: Mention, second: Mention) -> bool:
    """In "limestone gravel" and "Kalk-Sandstein" the first word only says what kind."""
    return is_solid(first.term) and not second.is_vague


def _match(tokens: list[str], keys: list[str], start: int) -> tuple[str, int] | None:
    if tokens[start].casefold() in LOOKALIKES:
        return None
    for end in range(min(start + LONGEST_FORM, len(keys)), start, -1):
        if term := _forms().get(" ".join(keys[start:end])):
            return term, end
    endings = (keys[start][cut:] for cut in range(3, len(keys[start]) - 3))
    return next(((_heads()[one], start + 1) for one in endings if one in _heads()), None)


@lru_cache(20_000)
def _key(word: str) -> str:
    return re.sub(r"(?<=[aou])e(?=\w\w)", "", unaccented(word)) or word


@cache
def _forms() -> dict[str, str]:
    """A form as it is listed goes before another's plural."""
    listed = [(form.text, term) for term, one in lithologies().items() for form in one.forms]
    plurals = [(plural, term) for text, term in listed for plural in _plurals(text)]
    return {" ".join(map(_key, text.split())): term for text, term in plurals + listed}


@cache
def _heads() -> dict[str, str]:
    """The forms that may end a compound, as in Feinsand, duinzand or microgranite."""
    return {
        _key(text): term
        for term, one in lithologies().items()
        for form in one.forms
        if form.text.istitle() or form.language == "nl" or form.text in ("sand", "silt")
        or (len(form.text) > 5 and form.text == term)
        for text in (form.text, *_plurals(form.text))
        if len(form.text) > 3 and form.text != "Steine"
    }  # fmt: skip


def _plurals(text: str) -> Iterator[str]:
    yield from (text + ending for ending in ("s", "e", "en"))
    if ending := {"a": "e", "o": "i", "e": "i"}.get(text[-1]):
        yield text[:-1] + ending
