"""Positions given from a town: "100 km south-west of Mount Isa", "2 km nördlich von Spiez"."""

import math
import re
from typing import NamedTuple

from enrichers.places.names.mentions import Mention

NUMBERS = {
    word: value
    for words in (
        "one two three four five six seven eight nine ten eleven twelve",
        "einen zwei drei vier fünf sechs sieben acht neun zehn",
        "un deux trois quatre cinq six sept huit neuf dix",
        "un due tre quattro cinque sei sette otto nove dieci",
    )
    for value, word in enumerate(words.split(), 1)
} | {"fifteen": 15, "twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60}
UNITS = {r"kms?|[kc]h?ilom[eè]t\w+": 1, r"miles?|mi|mls": 1.609, r"m|m[eè]t(?:er|re|ri)\w*": 0.001}
SIDES = {
    r"north|nord|nörd|noord": (0, 1), r"south|süd|sud|zuid": (0, -1),
    r"o[uv]est|west": (-1, 0), r"east|est|ost|öst|oost": (1, 0),
}  # fmt: skip
_SIDE = re.compile("|".join(f"({side})" for side in SIDES), re.IGNORECASE)
_DISTANCE = (
    rf"(?<![\d.,])\b(?P<number>\d{{1,3}}(?:[.,]\d{{1,2}})?|{'|'.join(NUMBERS)})"
    rf"[\s-]?(?:air\s)?(?P<unit>{'|'.join(UNITS)})\b\.?(?:\s?\([^()]{{1,15}}\))?"
)
_DIRECTION = (
    r"(?:(?:to the|due|au|à l['’]|ad?|ten|im)\s?)?"
    rf"(?P<direction>(?:(?:{'|'.join(SIDES)})(?:lich|erly|en|e?lijk)?[\s-]{{0,3}}){{1,3}}"
    r"|(?-i:(?:[NSEWO][.-]?){1,3})(?![^\W\d]))"
)
_SETTLEMENT = (
    r"(?:(?:the|der|des|dem|la|du|l['’]|het|de)\s?)?(?:[a-zà-ü-]+\s){0,2}?"
    r"(?:(?:town(?:ship)?|city|village|cent(?:re|er)|port|ort\w*|dorf\w*|stadt|gemeinde|kirche|ville"
    r"|commune|paese|città|abitato|dorp)\s(?:(?:of|von|de|di|van)\s|d['’])?)"
)
BEFORE = re.compile(
    rf"{_DISTANCE}\s?(?:{_DIRECTION}\s?(?:of|from|von|vo[nm]|de|du|d['’]|di|dal?|del|van)?|from|von|de|da)"
    rf"\s?(?:{_SETTLEMENT}|the\s)?[\"“]?$",
    re.IGNORECASE,
)
AFTER = re.compile(
    r"(?: (?:town(?:ship)?|village))?[,:]?\s\(?(?:(?:which|is|lies|located|situated|about|approx\w*\.?|some),?\s){0,4}"
    rf"{_DISTANCE}\s(?=to\s){_DIRECTION}(?![\w\s-]{{0,12}}\b(?:of|from)\b)",
    re.IGNORECASE,
)
LOOK_BACK = 110


class Offset(NamedTuple):
    start: int
    end: int
    km: float
    bearing: float | None
    """From the town to the thing, in degrees from north."""
    is_of_town: bool
    """Whether the sentence says where the town lies, as in "Injune, 40 km to the south"."""


def offset_at(text: str, mention: Mention, language: str | None) -> Offset | None:
    if found := BEFORE.search(text, max(0, mention.start - LOOK_BACK), mention.start):
        bearing = _bearing(found["direction"] or "", language)
        return Offset(found.start(), mention.end, _km(found), bearing, False)
    if (found := AFTER.match(text, mention.end)) and found["direction"]:
        bearing = _bearing(found["direction"], language)
        opposite = None if bearing is None else bearing + 180
        return Offset(mention.start, found.end(), _km(found), opposite, True)
    return None


def _km(found: re.Match[str]) -> float:
    number = NUMBERS.get(found["number"].lower()) or float(found["number"].replace(",", "."))
    return number * next(
        km for unit, km in UNITS.items() if re.fullmatch(unit, found["unit"], re.I)
    )


def _bearing(direction: str, language: str | None) -> float | None:
    steps = [list(SIDES.values())[(side.lastindex or 1) - 1] for side in _SIDE.finditer(direction)]
    letters = {"N": (0, 1), "S": (0, -1), "E": (1, 0), "W": (-1, 0)}
    letters["O"] = letters["W" if language in ("fr", "it") else "E"]
    steps = steps or [letters[letter] for letter in direction if letter in letters]
    east, north = sum(x for x, _ in steps), sum(y for _, y in steps)
    return math.degrees(math.atan2(east, north)) if east or north else None
