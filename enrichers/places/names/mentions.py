"""Finds the names in a text that may be places, and how much the words around each one say so."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from enrichers.places.names.gazetteer import Gazetteer
from enrichers.places.names.terrain import is_mere_terrain

_NAME = (
    r"(?:(?:St|Ste|Mt|Ft)\.|U\.[SK]\.(?:A\.)?|[A-ZÀ-ÖØ-ÞĀ-Ž][^\W\d_]+(?:[-'’](?!s\b)[^\W\d_]+)*)"
)
_JOINT = r"(?:of|de|di|del|della|am|an der|im|upon|on|sur|en|la|le|les|du|des|and|aan den)"
RUN = re.compile(rf"(?=[A-ZÀ-Ž])(?<![\w-]){_NAME}(?:(?: {{1,2}}|\n)(?:{_JOINT} )?{_NAME})*(?!\w)")
TOKEN = re.compile(r"\S+")
LONGEST = 5
TERRAIN_CUE = -1.5
PLACE_BEFORE = re.compile(
    r"\b(?:in|at|near|around|outside|across|bei|nahe|um|à|près d[e']|presso|vicino a"
    r"|(?:north|south|east|west|[NSEW]{1,3}|town(?:ship)?|village|city|state|county"
    r"|province|vicinity|km|miles)\w* (?:of|from)"
    r"|(?:north|south|east|west)\w*|central|downtown|(?:lich|halb|nähe) von"
    r"|(?:nord|sud|est|ouest|commune|plaine|ville) d[e']"
    r"|(?:blatt|sheet|feuille|foglio) (?:n[ro°]?\.? ?)?\d+\W{0,2}|te|bij|nabij|(?:noord|zuid|oost|west)\w* van"
    r"|(?:comune|provincia|città) di|gemeinde|gemeente|gemarkung|kanton|canton de"
    r"|(?:ort|lieu|location|locality|località|objekt) ?:)\s?$",
    re.IGNORECASE,
)
WEAKLY_BEFORE = re.compile(r"\b(?:of|from|to|von|aus|nach|de|di|da|a)\s$", re.IGNORECASE)
FEATURE = re.compile(
    r"\s(?:area|region|district|basin|valley|section|quarry|village|town|city|county|township|mine|river|creek"
    r"|gorge|field|project|prospect|sheet|road|highway|airport|police|residents?|fire|schools?|high|public"
    r"|municipal|mayor|sheriff|man|woman|native|based|council|state|territory|province|counties|quadrangles?)\b",
    re.IGNORECASE,
)
PERSON_BEFORE = re.compile(
    r"\b(?:[A-Z]\.|Dr\.?|Prof\.?|Mr\.?|Mrs\.?|Ms\.?|Herrn?|Frau|Mme|Sgt\.|Lt\.|Rep\.|Sen\.|Gov\.|said|says) ?$"
)
PERSON_AFTER = re.compile(
    r",? (?:et al|and others|[A-Z]\.(?:[A-Z]\.|,)|said|says|told)|,? ?\(?(?:1[89]|20)\d\d[a-z]?[);,]"
    r"| (?:and|&|und|et) [A-Z]\w+,? ?\(?(?:1[89]|20)\d\d"
)
SIDES = re.compile(
    r"(?:north|south|east|west|central|greater|upper|lower|the|in|at|near|from|of|and|bei|on|but|for)(?:ern|east|west)?(?:ern)?",
    re.I,
)
NO_PLACE = re.compile(
    r"(?i:january|february|march|april|may|june|july|august|september|october|november|december|mai|juni|juli|mars"
    r"|\w+day|north|south|east|west|nord|sud|süd|ost|central|marl|mergel|marne|sand|silt|clay|kies|loam|granite?"
    r"|gneiss|dolomite|mica|shale|coal|gold|copper|silver|mineral|basin|well|core|bore|table|fig|plate|page|malm|lias"
    r"|islands?|prospect|dogger|delta|gamma|alpha|beta|ray|scale|date|data|zone|bed|unit|total|gypsum|galena|basalt|humus|lehm|boden|normal)"
)


@dataclass
class Mention:
    start: int
    end: int
    name: str
    cue: float
    """Above zero where the words around it speak for a place, and below where for a person."""


def find_mentions(text: str, gazetteer: Gazetteer) -> Iterator[Mention]:
    for run in RUN.finditer(text):
        tokens = list(TOKEN.finditer(text, run.start(), run.end()))
        first = 0
        while first < len(tokens):
            for last in reversed(range(first, min(first + LONGEST, len(tokens)))):
                start, end = tokens[first].start(), tokens[last].end()
                name = " ".join(text[start:end].split())
                if last == first and "-" in name and not gazetteer.named(name):
                    name = _town_of_quarter(text, start, name)
                    end = start + len(name)
                is_capitalised = name[0].isupper() and tokens[last][0][0].isupper()
                if (
                    is_capitalised
                    and len(name) > 1
                    and not NO_PLACE.fullmatch(name)
                    and gazetteer.named(name)
                ):
                    neighbours = (
                        tokens[first - 1][0] if first else "",
                        tokens[last + 1][0] if last + 1 < len(tokens) else "",
                    )
                    cue = _cue(text, start, end, *neighbours)
                    if is_mere_terrain(text, start, end, neighbours[1]) and all(
                        place.kind != "own" for place in gazetteer.named(name)
                    ):
                        cue = min(cue, TERRAIN_CUE)
                    yield Mention(start, end, name, cue)
                    first = last
                    break
            first += 1


def _town_of_quarter(text: str, start: int, name: str) -> str:
    """ "in Stuttgart-Vaihingen" is in Stuttgart, whether or not the quarter is known."""
    is_placed = PLACE_BEFORE.search(text, max(0, start - 30), start)
    is_area = FEATURE.match(text, start + len(name))  # Miami-Dade County
    return name.partition("-")[0] if is_placed and not is_area else name


def _cue(text: str, start: int, end: int, left: str, right: str) -> float:
    """`left` and `right` are its neighbours in a run of capitalised words."""
    before = text[max(0, start - 30) : start]
    if PERSON_BEFORE.search(before) or PERSON_AFTER.match(text, end):
        return -3.0
    is_placed, has_feature = PLACE_BEFORE.search(before), FEATURE.match(text, end)
    if left[:1].isupper() and not is_placed and not SIDES.fullmatch(left) and before[-1] != "\n":
        return -0.5 if has_feature else -2.0
    is_acronym = right.isupper() and not text[start:end].isupper()
    if right[:1].isupper() and not is_acronym and not has_feature and text[end] != "\n":
        return 0.0 if is_placed else -1.5
    weak = 0.7 * bool(WEAKLY_BEFORE.search(before))
    return 2.0 if is_placed else 1.2 if has_feature else weak
