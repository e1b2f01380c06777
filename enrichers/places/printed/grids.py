"""Pairs of grid coordinates. Bare numbers are placed only if something fixes the grid."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from enrichers.places.printed.found import Found, Point
from enrichers.places.printed.squares import find_squares
from enrichers.places.printed.systems import (
    BRITISH_GRID,
    PREFIXED_GRIDS,
    SWISS_GRIDS,
    ZONE,
    grid,
    named_grids,
)
from outcrop.geo.systems import UNKNOWN_DATUM_KM

_PRIME = "['’‘´`′]"
_GROUP = r"(?:['’‘´`′.,] ?| ['’]?|[\u00a0\u202f])"
NUMBER = re.compile(
    rf"(?=\d)(?<!\d)(?<!\d['’.])(?:(?<!\d,)|(?<=\d{{6}},))"
    rf"(?P<whole>3[23](?:\d{{6}}|[ .]\d{{3}}[ .]\d{{3}})(?=(?s:.){{1,25}}?[56][ .]?\d{{3}}[ .]?\d{{3}})"
    rf"|\d{{6,7}}|\d{_PRIME}\d{{6}}|(?:\d(?:{_GROUP}|(?=\d{{3}}\S)))?\d{{3}}{_GROUP}\d{{3}}"
    rf"|\d\d{_PRIME}\d{{3}}|\d{{5}}(?=[.,]\d))(?P<fraction>[.,]\d{{1,4}})?(?!\d)"
)
SHORT_NUMBER = re.compile(
    r"(?=\d)(?<![\d.,'’])(?P<whole>\d{2}[., ]?\d{3}|\d{3,4}(?=[.,]\d))(?P<fraction>[.,]\d{1,3})?(?![\d'’]|[., ]\d{3})"
)
"""Below 100 km, or in kilometres. Such numbers are everywhere, so they need a label."""
AXIS = r"(?:[XYENRH]|m?[EN]|k?m|ft|east(?:ing)?|north(?:ing)?|ost|nord|est|rechts\w*|hoch\w*|and|und|et)"
BETWEEN = re.compile(rf"(?:[\s/,;:=.…_()|-]|(?<![a-z]){AXIS}(?![a-z])){{1,60}}", re.IGNORECASE)
AXIS_MARK = re.compile(r"(?<![a-z])(?:m?[EN]|[XY]|easting|northing)(?![a-z])", re.IGNORECASE)
AXIS_LABEL = re.compile(
    r"(?<![\w.])(?:(E|R|RW|[Xx]|(?i:east(?:ing)?|rechts(?:wert)?|ost(?:wert)?|est))"
    r"|N|H|HW|[Yy]|(?i:north(?:ing)?|hoch(?:wert)?|nord(?:wert)?))"
    r"(?i:[ -]?[ck]o-?[oö]rd\w*\.?)?(?: ?[(\[][\w /]{1,12}[)\]])?(?:[ :=.]{1,4}|(?<=[ENXY]))$"
)
AXIS_AFTER = re.compile(r" ?m?([EN])\b")
NORTH_FIRST = re.compile(r"(?<![a-z])(?:n|north\w*|nord|hoch\w*)[\s:=.]*$", re.IGNORECASE)
LABEL = re.compile(
    r"[ck]o-?[oö]rd|\bgrid\b|easting|northing|\bUTM|\bMGA|\bAMG|\bLV ?(?:03|95)|CH ?1903"
    r"|\bMN ?(?:03|95)|rechtswert|hochwert|Lambert|\bEPSG",
    re.IGNORECASE,
)
COLUMN_HEADS = re.compile(
    r"(?i:easting|rechtswert)|\bx ?[:=](?s:.){0,25}\by ?[:=]"
    r"|\b(?:X\b.{0,25}\bY|Y\b.{0,25}\bX|m?E\b.{0,12}\bm?N|(?i:east\W+north))\b"
)
NOT_A_PLACE = re.compile(
    r"(?:\btel\w*|\bfax|phone|\bnatel|\bmobile|\bsamples?|\bproben?|échantillons?|\bCHF|\bFr|\bEUR|[$€£]"
    r"|\bn[or]s?|\b1 ?:)[\s.:#+()0]*$",
    re.IGNORECASE,
)
QUANTITY = re.compile(
    r" ?(?:\.[-–]|k?m ?[23²³](?![\d.,'’])|[$€£%]|(?i:fran[ck]\w*|fr|chf|euro?s?|dollars?|t|tonn?\w*|kg|ha|l"
    r"|lit(?:er|re)\w*|[ck]ubi\w+|jahren?|years|ans|anni|bbls?|kwh|oz)\b)"
)
FORM_GAP, LEAD, WIDEST_STACK = 120, 80, 3
NAMED_GROUPS = 2
"""The first fallbacks are grids that somebody has named; those after them are guesses."""
Check = Callable[[int, Point], bool]
"""Whether a point is plausible, given the place of its grid among the fallbacks."""


@dataclass(frozen=True)
class _Page:
    text: str
    grids: Sequence[Sequence[str]]
    is_plausible: Check
    has_label: bool
    has_heads: bool


def find_grid_pairs(
    text: str,
    fallbacks: Sequence[Sequence[str]],
    is_plausible: Check = lambda group, point: True,
    continues_list: bool = False,
) -> Iterator[Found]:
    """`fallbacks` are the grids to try, group by group, where none is named beside the numbers."""
    yield from find_squares(text, any(BRITISH_GRID in codes for codes in fallbacks))
    has_heads = continues_list or bool(COLUMN_HEADS.search(text))
    has_label = has_heads or bool(LABEL.search(text))
    numbers = _numbers(text) if has_label else list(NUMBER.finditer(text))
    if len(numbers) < 2:
        return
    page = _Page(text, [named_grids(text), *fallbacks], is_plausible, has_label, has_heads)
    place = 0
    while place + 1 < len(numbers):
        width = _stack_width(text, numbers[place : place + 2 * WIDEST_STACK])
        row, below = numbers[place : place + width], numbers[place + width : place + 2 * width]
        pairs = [found for two in zip(row, below) if (found := _pair(page, *two))]
        yield from pairs
        place += 2 * width if pairs else 1


def _stack_width(text: str, numbers: list[re.Match[str]]) -> int:
    """A table may have a row of eastings, with the northings on the line below."""
    marks = "".join(m[1] if (m := AXIS_AFTER.match(text, n.end())) else "-" for n in numbers)
    stack = re.match(r"(E+)N+|(N+)E+", marks)
    width = len(stack[1] or stack[2]) if stack else 1
    return width if stack and len(stack[0]) >= 2 * width else 1


def _numbers(text: str) -> list[re.Match[str]]:
    """With the short ones that follow a label, or one that does."""
    long = list(NUMBER.finditer(text))
    rest = NUMBER.sub(lambda number: "#" * len(number[0]), text)
    short = [
        number
        for number in SHORT_NUMBER.finditer(rest)
        if AXIS_LABEL.search(lead := text[max(0, number.start() - 32) : number.start()])
        or LABEL.search(lead.rpartition("\n")[2])
    ]
    return sorted(long + short, key=re.Match.start)


def _pair(page: _Page, first: re.Match[str], second: re.Match[str]) -> Found | None:
    text = page.text
    if second.start() - first.end() >= FORM_GAP:
        return None
    between, tail = text[first.end() : second.start()], text[second.end() : second.end() + 30]
    lead = text[max(0, first.start() - LEAD) : first.start()]
    # On a form, other boxes may stand between the two.
    axes = [AXIS_LABEL.search(before[-30:]) for before in (lead, between)]
    is_form = {axis and bool(axis[1]) for axis in axes} == {True, False}
    marked = [AXIS_AFTER.match(after) for after in (between, tail)]
    is_form |= {mark and mark[1] for mark in marked} == {"E", "N"}
    is_joined = BETWEEN.fullmatch(between)
    if not (is_form or is_joined) or NOT_A_PLACE.search(lead[-20:]):
        return None
    a, b = _value(first), _value(second)
    marks = len(AXIS_MARK.findall(f"{lead[-14:]} {between} {tail[:4]}"))
    is_named = bool(LABEL.search(lead + tail) or ZONE.search(lead[-16:]))
    is_labelled = is_named or marks >= 2 or is_form
    is_round = a % 25_000 == 0 and b % 25_000 == 0
    # In a table the heading is far away, but a UTM pair has a shape of its own.
    is_utm = min(a, b) < 1e6 < max(a, b)
    is_listed = "\n" not in between and (page.has_heads or (page.has_label and is_utm))
    if not (is_labelled or is_listed or ("/" in between and not is_round)):
        return None
    if QUANTITY.match(tail) and not is_form and not is_listed:
        return None
    if min(a, b) < 10_000:
        if max(a, b) >= 10_000 or not (is_named and (is_form or "/" in between)):
            return None
        a, b = a * 1000, b * 1000
    elif SHORT_NUMBER in (first.re, second.re) and not (is_form or "/" in between):
        return None
    # Only the Swiss write 615'790 / 157'500, so that spelling names the grid as a label would.
    is_swiss = ("/" in between or is_form) and all(re.search(_PRIME, n[0]) for n in (first, second))
    shaped = PREFIXED_GRIDS if a > 32e6 else SWISS_GRIDS if is_swiss else ()
    tries = [named_grids(lead + tail), shaped, *page.grids]
    north_first = NORTH_FIRST.search(lead[-20:]) or re.match(r" ?m?N(?![a-z:=])(?!\s*\Z)", between)
    for group, codes in enumerate(tries, -3):
        for x, y in [(b, a), (a, b)] if north_first else [(a, b), (b, a)]:
            hits = [(code, point) for code in codes if (point := _place(code, x, y))]
            if hits := [hit for hit in hits if group < 0 or page.is_plausible(group, hit[1])]:
                found = _found(first.start(), second.end(), hits, (x, y), lead + tail, group)
                found.is_bare = group >= NAMED_GROUPS and not (is_labelled or is_listed)
                found.words = "" if is_joined else f"{first[0]} / {second[0]}"
                return found
    return None


def _place(code: str, x: float, y: float) -> Point | None:
    # People who move from the old Swiss grid to the new one add its million to one number alone.
    if code == SWISS_GRIDS[1] and (x > 2e6) != (1e6 < y < 2e6):
        x, y = (x, y + 1e6) if x > 2e6 else (x + 2e6, y)
    return grid(code).place(x, y)


def _found(
    start: int, end: int, hits: list[tuple[str, Point]], pair: Point, context: str, group: int
) -> Found:
    points, name = [point for _, point in hits], grid(hits[0][0]).name
    band = ZONE.search(context)
    has_band_s = len(hits) == 2 and band is not None and band[2] == "S"
    if has_band_s and not 32 <= points[0][1] <= 40:
        points, name = points[1:], grid(hits[1][0]).name
    step = max(size for size in (1, 10, 100, 1000) if not any(round(n) % size for n in pair))
    is_guessed_datum = "zone" in name and (group >= 0 or "WGS" in name)
    precision = max(step / 1000, UNKNOWN_DATUM_KM if is_guessed_datum else 0.01)
    return Found(start, end, points, name, 0.9, precision, is_usual=has_band_s)


def _value(number: re.Match[str]) -> float:
    return float(re.sub(r"\D", "", number["whole"]) + (number["fraction"] or "").replace(",", "."))
