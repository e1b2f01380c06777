"""Latitudes and longitudes in degrees, as reports print them and OCR garbles them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from enrichers.places.found import Found

SIDES = {
    "N": "north nord nördl",
    "S": "south süd sud südl",
    "E": "east est ost östl",
    "W": "west ouest ovest westl",
}
_SIDE_OF = {word: side for side, words in SIDES.items() for word in words.split()}
_SIDE = rf"(?:(?i:{'|'.join(_SIDE_OF)})(?:icher?)?|[NSEWO])(?![^\W\d_])"
_DEGREE, _MINUTE, _SECOND = r"(?:[°º˚⁰*]|deg(?:rees?)?\b\.?)", "['′’‘´`]", "(?:[\"″”“]|['′’´`]{2})"
_PART = r"\d{1,2}(?:[.,]\d+)?"
ANGLE = re.compile(
    rf"""(?<![\d.])(?<!\d,)(?P<sign>(?<!\w)[-−–])?
    (?: (?P<d>\d{{1,3}})\ ?(?:{_DEGREE},?|o(?=\ ?\d))\s?(?P<m>{_PART})\ ?
        (?:(?:{_MINUTE}|{_SECOND}(?=\ ?\d)|min(?:utes?)?\b[.,]?)\ ?
           (?:(?P<s>{_PART})(?!\d|\ ?{_DEGREE})\ ?(?:{_SECOND}|{_MINUTE}|sec(?:onds?)?\b\.?)?)?
         |(?={_SIDE}))
      | (?P<run_d>\d{{1,3}}){_DEGREE}(?P<run_m>\d\d)(?P<run_s>\d\d){_SECOND}?(?=\ ?{_SIDE})
      | (?P<zero_d>1\d\d|19|[2-9]\d)0\ (?P<zero_m>\d\d?){_MINUTE}\ ?(?P<zero_s>{_PART}){_SECOND}
      | (?P<plain_d>\d{{1,3}})[ :.-](?P<plain_m>\d\d)[ :.-](?P<plain_s>\d\d(?:[.,]\d+)?)(?!\d)
      | (?P<decimal>\d{{1,3}}[.,]\d+)\ ?(?P<marked>{_DEGREE})?
      | (?P<whole>\d{{1,3}})\ ?{_DEGREE} )""",
    re.VERBOSE,
)
BEFORE = re.compile(rf"(?<![^\W\d_])({_SIDE})[ :=.]{{0,3}}$")
AFTER = re.compile(rf" {{0,2}}\(?({_SIDE})")
LATITUDE, LONGITUDE = r"lat(?:itud\w*)?|breite\w*", r"long?(?:itud\w*)?|länge\w*|lng"
LABEL = re.compile(
    rf"\b(?:({LATITUDE})|({LONGITUDE}))\b(?:\W*(?:of|de|di|von|WGS ?84|GDA ?\d+|AGD ?\d+))?[^\w−-]{{0,30}}$",
    re.IGNORECASE,
)
PAIR_LABEL = re.compile(
    r"(?:[ck]oordina|coordonn|WGS ?84|GPS|lat\w*\W+lon)\D{0,20}$", re.IGNORECASE
)
LETTER = re.compile(r"[^\W\d_]")
GAP = 70


@dataclass
class Angle:
    start: int
    end: int
    value: float
    marked: bool
    """By a degree sign."""
    precision: float
    axis: str | None = None
    side: str | None = None


def find_degrees(text: str, language: str | None) -> Iterator[Found]:
    angles = [angle for match in ANGLE.finditer(text) if (angle := _angle(match))]
    place, floor = 0, 0
    while place + 1 < len(angles):
        first, second = angles[place : place + 2]
        found = second.start - first.end <= GAP and _pair(text, first, second, floor, language)
        if found:
            yield found
            floor = found.end
        place += 2 if found else 1


def _angle(match: re.Match[str]) -> Angle | None:
    parts: Any = [match["d"], match["m"], match["s"]] if match["d"] else None
    parts = parts or (
        match["run_d"] and [*match.group("run_d", "run_m", "run_s")]
    )  # OCR lost the primes
    parts = parts or (
        match["zero_d"] and [*match.group("zero_d", "zero_m", "zero_s")]
    )  # or read ° as 0
    parts = parts or [match["plain_d"] or match["decimal"] or match["whole"]]
    parts += [match["plain_m"], match["plain_s"]] if match["plain_d"] else []
    texts = [part.replace(",", ".") for part in parts if part]
    if any(float(part) >= 60 for part in texts[1:]):
        return None
    value = sum(float(part) / 60**place for place, part in enumerate(texts))
    precision = 60.0 ** (1 - len(texts)) / 10 ** len(texts[-1].partition(".")[2])
    marked = bool(
        match["d"] or match["run_d"] or match["zero_d"] or match["marked"] or match["whole"]
    )
    end = match.start() + len(match[0].rstrip())
    return Angle(match.start(), end, -value if match["sign"] else value, marked, precision)


def _pair(text: str, first: Angle, second: Angle, floor: int, language: str | None) -> Found | None:
    lead = max(floor, first.start - 50)
    if not LETTER.search(text, lead, second.end + 4):
        return None  # no side and no label, as in most of a table
    stretches = text[lead : first.start], text[first.end : second.start]
    before = [BEFORE.search(stretch) for stretch in stretches]
    after = [AFTER.match(text, angle.end) for angle in (first, second)]
    labels = [
        LABEL.search(BEFORE.sub("", stretch)) or LABEL.search(stretch) for stretch in stretches
    ]
    start, end = first.start, second.end
    if all(after) and not (all(before) and after[1] and after[1][1][0] == before[0][1][0]):  # type: ignore[index]
        sides = after
    elif all(before):
        sides = before
    elif all(labels):
        sides = after
    else:
        sides = [None, None]
    for angle, side, label in zip((first, second), sides, labels):
        angle.side = side and _side(side[1], language)
        angle.axis = {"N": "lat", "S": "lat", "E": "lon", "W": "lon"}.get(angle.side or "")
        angle.axis = angle.axis or (label and ("lat" if label[1] else "lon"))
    if sides is before and before[0]:
        start = lead + before[0].start()
    elif sides is after and after[1]:
        end = after[1].end()
    precision = max(first.precision, second.precision)
    if not first.axis and not second.axis:
        is_joined = re.fullmatch(r"[ ,;/]{1,4}", stretches[1])
        if not (is_joined and precision < 0.005 and PAIR_LABEL.search(stretches[0])):
            return None
        first.axis, second.axis = "lat", "lon"
    named = {angle.axis: angle for angle in (first, second)}
    if named.keys() != {"lat", "lon"}:
        return None
    # "dips 30°N and strikes 80°E" is no place, and neither is a pair that a sentence parts.
    if not all(labels):
        is_prose = len(re.findall(r"[^\W\d_]{2,}|\d+", stretches[1])) > (
            3 if precision < 0.02 else 1
        )
        is_coarse = precision >= 0.1 and (precision >= 1 or not (first.marked and second.marked))
        if is_prose or is_coarse:
            return None
    lat, lon = (_signed(named[axis]) for axis in ("lat", "lon"))
    if abs(lat) > 90 or abs(lon) > 180:
        return None
    unsure_side = not all(angle.side or angle.value < 0 for angle in (first, second))
    return Found(start, end, [(lon, lat)], "WGS 84", 0.9 if precision < 0.02 else 0.6, unsure_side)


def _side(word: str, language: str | None) -> str:
    if word == "O":  # Ost and oost, but ouest, ovest and oeste
        return "W" if language in ("fr", "it", "es", "pt") else "E"
    return _SIDE_OF.get(re.sub("icher?$", "", word.lower()), word)


def _signed(angle: Angle) -> float:
    return -abs(angle.value) if angle.side in ("S", "W") else angle.value
