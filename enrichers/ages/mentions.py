"""Finds geological ages in text: names of units, and numbers of years."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from enrichers.ages.timescale import SPELLINGS, Unit, plain

PARTS = {
    "lower": r"lower|early|unter(?:e[mnrs]?)?|fruh(?:e[mnrs]?)?|alt|inferieure?|inferiore|inf",
    "middle": r"middle|mid|mittel|mittlere[mnrs]?|moyen|medio",
    "upper": r"upper|late|ober(?:e[mnrs]?)?|spat(?:e[mnrs]?)?|jung|superieure?|superiore|sup",
}
PART = "|".join(f"(?P<{name}>{pattern})" for name, pattern in PARTS.items())
GLUED = re.compile(rf"(?:{PART})(?P<rest>[a-z]{{4,}})")
ALONE = re.compile(PART)
ROMANCE = re.compile(r"inf|sup|moyen|medio")
WORD = re.compile(r"[^\W\d_]+")
ONLY_GERMAN = {"perm", "devon", "kreide", "karbon", "wurm", "rhat"}
"""Also a city, a county, or an abbreviation."""
TOWNS = {"ludlow", "wenlock", "llandovery"}
_NUMBER = r"\d{1,3}(?:[’', ]\d{3}){1,5}(?= ?(?:y|J|a))|\d+(?:[.,]\d+)?"
UNITS_OF_TIME = {
    1e3: r"Ga|billion years|Mrd\.? Jahren?|Milliarden Jahren?|milliards d['’]années|miliardi di anni",
    1.0: r"Ma|Myr|m\.y\.|million years|Mio\.? ?J(?:ahren?|\.)|Millionen Jahren?|millions d['’]années|milioni di anni",
    1e-3: r"ka|kyr",
    1e-6: r"(?:years|yrs?|Jahren?|ans|anni) B\.?P\.?",
}
NUMERIC = re.compile(
    rf"(?<![\w.,/])(?:(?P<first>{_NUMBER}) ?(?:[-–]|to|bis|à|and|und|et) ?)?(?P<last>{_NUMBER})"
    r"(?: ?(?:±|\+/-) ?[\d.,]+)?\s?(?:"
    + "|".join(f"(?P<u{place}>{names})" for place, names in enumerate(UNITS_OF_TIME.values()))
    + r")(?![\w/-])"
)
# "400 kyr cycles" and "lasted 2 Myr" are lengths of time, and "20 Ga ppm" is gallium.
NO_AGE_AFTER = re.compile(
    r"\W{0,2}(?:cycl|zykl|period|eccentr|obliq|preces|older|younger|later"
    r"|earlier|after|before(?! present)|long|ppm|Ge\b)",
    re.IGNORECASE,
)
NO_AGE_BEFORE = re.compile(
    r"(?:last\w*|duration of|within|during|für|pendant|every|±|\+/-|by)\W*(?:about|some|ca\.)?\W*$"
)


class Age(NamedTuple):
    name: str
    from_ma: float
    to_ma: float


def unit_named(text: str) -> Unit | None:
    """For a name as someone types it, in any of the languages."""
    return SPELLINGS.get(plain(text.strip())) or next(_named(text.title(), "de"), None)


def find_ages(text: str, language: str | None) -> Iterator[Age]:
    yield from (Age(unit.name, unit.from_ma, unit.to_ma) for unit in _named(text, language))
    for found in NUMERIC.finditer(text):
        lead = text[max(0, found.start() - 25) : found.start()]
        if NO_AGE_AFTER.match(text, found.end()) or NO_AGE_BEFORE.search(lead):
            continue
        scale = next(s for place, s in enumerate(UNITS_OF_TIME) if found[f"u{place}"])
        numbers = [round(_number(n, scale) * scale, 6) for n in found.group("first", "last") if n]
        if min(numbers) > 0 and max(numbers) <= 4567:
            yield Age(" ".join(found[0].split()), max(numbers), min(numbers))


def _number(text: str, scale: float) -> float:
    if re.fullmatch(r"[1-9]\d{0,2}(?:[’', ]\d{3})+", text) and (
        scale < 1 or "," not in text or text[:2] in ("1,", "2,", "3,")
    ):
        return float(re.sub(r"\D", "", text))
    return float(re.sub(r"[’', ]", "", ".".join(text.rsplit(",", 1))))


def _named(text: str, language: str | None) -> Iterator[Unit]:
    typed = WORD.findall(text)
    words = ["", *(word.lower() if word.isascii() else plain(word) for word in typed), ""]
    for place, word in enumerate(words[1:-1], 1):
        part = None
        if word not in SPELLINGS and word != "jura":
            if not (part := GLUED.fullmatch(word)):
                continue
            word = part["rest"]
        elif not (ROMANCE.match(words[place + 1]) and (part := ALONE.fullmatch(words[place + 1]))):
            part = None if ROMANCE.match(words[place - 1]) else ALONE.fullmatch(words[place - 1])
        # Jura alone is the mountains.
        unit = SPELLINGS.get("jurassic" if word in ("jura", "juras") and part else word)
        if not unit or (word in ONLY_GERMAN and language != "de" and not part):
            continue
        if word in TOWNS and not part and words[place + 1] not in ("series", "epoch", "age"):
            continue
        if typed[place - 1].islower() and language not in ("de", "fr", "it"):
            continue  # tertiary roads
        side = part and next(name for name in PARTS if part[name])
        yield SPELLINGS.get(f"{side} {plain(unit.name)}", unit)
