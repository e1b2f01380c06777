"""Coordinates in national grids and UTM. Bare numbers are placed only if something fixes the grid."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from pyproj import CRS, Transformer

from enrichers.places.found import Found
from outcrop.errors import BadInput

_GROUP = "['’‘´`′ .,\u00a0\u202f]"
NUMBER = re.compile(
    rf"(?<![\d])(?<!\d['’.,])(?P<whole>(?:\d{_GROUP}{{0,2}})?\d{{3}}{_GROUP}{{0,2}}\d{{3}}|\d\d['’]\d{{3}}|\d{{5}}(?=[.,]\d))"
    r"(?P<fraction>[.,]\d{1,3})?(?!\d)"
)
AXIS = r"(?:[XYEN]|m?[EN]|m|east(?:ing)?|north(?:ing)?|ost|nord|est|rechts\w*|hoch\w*|and|und|et)"
BETWEEN = re.compile(rf"(?:[\s/,;:=.…_()|-]|(?<![a-z]){AXIS}(?![a-z])){{1,60}}", re.IGNORECASE)
AXIS_MARK = re.compile(r"(?<![a-z])(?:m?[EN]|[XY]|easting|northing)(?![a-z])", re.IGNORECASE)
AXIS_LABEL = re.compile(
    r"(?<![\w.])(?:(E|[Xx]|(?i:easting|rechtswert))|N|[Yy]|(?i:northing|hochwert))[ :=]{1,4}$"
)
FORM_GAP = 120
Check = Callable[[int, tuple[float, float]], bool]
"""Whether a point is plausible, given the place of its grid among the fallbacks."""
LABEL = re.compile(
    r"[ck]o-?ord|\bgrid\b|easting|northing|\bUTM|\bMGA|\bAMG|\bLV ?(?:03|95)|CH ?1903|\bMN ?(?:03|95)",
    re.IGNORECASE,
)
NOT_A_PLACE = re.compile(
    r"(?:\btel\w*|\bfax|phone|\bnatel|\bmobile|\bsamples?|\bproben?|échantillons?|\bCHF|\bFr|\bEUR|\$"
    r"|\bn[or]s?|\b1 ?:)[\s.:#+()0]*$",
    re.IGNORECASE,
)
SWISS = re.compile(
    r"\bLV ?(?:03|95)|CH ?1903|\bMN ?(?:03|95)|Landeskoord|coordonnées suisses", re.I
)
BRITISH = re.compile(r"OSGB|British National Grid|\bNGR\b|\bBNG\b", re.IGNORECASE)
ZONE = re.compile(
    r"(?:(?i:\bzone|\bfus[oe]|\bfuseau)[ :.]*|\b(?:UTM|MGA|AMG)[ -]?)(\d\d?)(?![\d.,]\d|\d) ?"
    r"((?i:north|south|nord|s[uü]d)|[C-X](?![A-Za-z]))?"
)
GRID_NAME = re.compile(r"\b(UTM|MGA|AMG|GDA|AGD|ED ?50)")
SQUARE = re.compile(r"\b([HNOST])([A-HJ-Z]) ?(?:(\d{3,5}) (\d{3,5})|(\d{6}|\d{8}|\d{10}))\b")
SQUARE_LABEL = re.compile(r"grid ref|\bNGR\b|national grid|OSGB|\bOS\b", re.IGNORECASE)
SWISS_GRIDS, BRITISH_GRID = ("EPSG:21781", "EPSG:2056"), "EPSG:27700"
COUNTRY_GRIDS = {
    "CH": SWISS_GRIDS, "LI": SWISS_GRIDS, "GB": (BRITISH_GRID,), "NL": ("EPSG:28992",),
    "HK": ("EPSG:2326",), "FR": ("EPSG:2154",),
}  # fmt: skip


@dataclass(frozen=True)
class Grid:
    name: str
    to_degrees: Transformer
    bounds: tuple[float, float, float, float]
    is_projected: bool

    def place(self, x: float, y: float) -> tuple[float, float] | None:
        lon, lat = self.to_degrees.transform(x, y)
        west, south, east, north = self.bounds
        return (lon, lat) if west <= lon <= east and south <= lat <= north else None


@cache
def grid(code: str) -> Grid:
    crs = CRS(code)
    west, south, east, north = crs.area_of_use.bounds if crs.area_of_use else (-180, -90, 180, 90)
    slack = 0.6 if crs.utm_zone or "zone" in crs.name else 0.05
    bounds = west - slack, south - slack, east + slack, north + slack
    return Grid(
        crs.name, Transformer.from_crs(crs, "EPSG:4326", always_xy=True), bounds, crs.is_projected
    )


def check_grid(code: str) -> str:
    code = f"EPSG:{code}" if code.isdigit() else code
    try:
        grid(code)
    except RuntimeError:
        raise BadInput(f"{code} is no coordinate system.", "Write it as EPSG:2056.") from None
    return code


def named_grids(text: str) -> list[str]:
    """The grids that a text names."""
    codes = [*SWISS_GRIDS] if SWISS.search(text) else []
    codes += [BRITISH_GRID] if BRITISH.search(text) else []
    for zone in ZONE.finditer(text):
        names = GRID_NAME.findall(text, max(0, zone.start() - 80), zone.end() + 80)
        if (names or len(zone[2] or "") == 1) and 1 <= int(zone[1]) <= 60:
            codes += _zone_grids(int(zone[1]), (zone[2] or "").upper(), names)
    return list(dict.fromkeys(codes))


def _zone_grids(zone: int, side: str, names: list[str]) -> list[str]:
    if 49 <= zone <= 56 and {"MGA", "GDA", "AMG", "AGD"} & set(names):
        return [f"EPSG:{(28300 if {'MGA', 'GDA'} & set(names) else 20300) + zone}"]
    if 28 <= zone <= 38 and any(name.startswith("ED") for name in names):
        return [f"EPSG:{23000 + zone}"]
    north, south = f"EPSG:{32600 + zone}", f"EPSG:{32700 + zone}"
    if not side:
        return [north, south]
    # S is also a band of latitude in the north, but reports mean south by it.
    return [south] if side[0] == "S" or side < "N" else [north]


def zone_of(lon: float, lat: float) -> str:
    return f"EPSG:{(32601 if lat >= 0 else 32701) + int((lon + 180) // 6) % 60}"


def find_grid_pairs(
    text: str, fallbacks: Sequence[Sequence[str]], is_plausible: Check = lambda group, point: True
) -> Iterator[Found]:
    """`fallbacks` are the grids to try, group by group, where none is named beside the numbers."""
    yield from _squares(text, any(BRITISH_GRID in codes for codes in fallbacks))
    numbers, place = list(NUMBER.finditer(text)), 0
    grids, has_label = [named_grids(text), *fallbacks], bool(LABEL.search(text))
    while place + 1 < len(numbers):
        found = _pair(text, numbers[place], numbers[place + 1], grids, is_plausible, has_label)
        if found:
            yield found
        place += 2 if found else 1


def _pair(
    text: str,
    first: re.Match[str],
    second: re.Match[str],
    fallbacks: Sequence[Sequence[str]],
    is_plausible: Check,
    page_has_label: bool,
) -> Found | None:
    between = text[first.end() : second.start()]
    lead = text[max(0, first.start() - 80) : first.start()]
    # On a form, other boxes may stand between the two.
    axes = [AXIS_LABEL.search(before[-30:]) for before in (lead, between)]
    is_form = len(between) < FORM_GAP and {axis and bool(axis[1]) for axis in axes} == {True, False}
    if not (is_form or BETWEEN.fullmatch(between)) or NOT_A_PLACE.search(lead):
        return None
    a, b = _value(first), _value(second)
    tail = text[second.end() : second.end() + 30]
    marks = len(AXIS_MARK.findall(f"{lead[-14:]} {between} {tail[:4]}"))
    is_labelled = (
        bool(LABEL.search(lead + tail) or ZONE.search(lead[-16:])) or marks >= 2 or is_form
    )
    # Only the Swiss write 615'790 / 157'500, so that spelling names the grid as a label would.
    is_swiss = "/" in between and all(re.search("['’‘´`′]", n["whole"]) for n in (first, second))
    is_round = a % 25_000 == 0 and b % 25_000 == 0
    # In a table the heading is far away, but a UTM pair has a shape of its own.
    is_listed = "\n" not in between and min(a, b) < 1e6 < max(a, b) and page_has_label
    if not is_labelled and (is_round or not ("/" in between or is_listed)):
        return None
    tries = [named_grids(lead + tail), SWISS_GRIDS if is_swiss else (), *fallbacks]
    north_first = re.search(r"(?<![a-z])(n|north\w*|nord|hoch\w*)[\s:=.]*$", lead, re.IGNORECASE)
    north_first = north_first or re.match(r" ?m?N(?![a-z:=])(?!\s*\Z)", between)
    orders = [(b, a), (a, b)] if north_first else [(a, b), (b, a)]
    for group, codes in enumerate(tries, -3):
        for x, y in orders:
            hits = [(grid(code), point) for code in codes if (point := grid(code).place(x, y))]
            if hits := [hit for hit in hits if group < 0 or is_plausible(group, hit[1])]:
                points = [point for _, point in hits]
                return Found(first.start(), second.end(), points, hits[0][0].name, 0.9)
    return None


def _value(number: re.Match[str]) -> float:
    return float(re.sub(r"\D", "", number["whole"]) + (number["fraction"] or "").replace(",", "."))


def _squares(text: str, is_british: bool) -> Iterator[Found]:
    """British references such as TQ 3008 8041."""
    letters = "ABCDEFGHJKLMNOPQRSTUVWXYZ"
    for found in SQUARE.finditer(text):
        digits = found[5] or found[3] + found[4]
        lead = text[max(0, found.start() - 80) : found.start()]
        is_labelled = SQUARE_LABEL.search(lead) or (lead.endswith(("[", "(")) and found[3])
        if (found[3] and len(found[3]) != len(found[4])) or NOT_A_PLACE.search(lead):
            continue
        if is_labelled or (is_british and found[3]):
            (big_row, big_column), (row, column) = (
                divmod(letters.index(found[i]), 5) for i in (1, 2)
            )
            half = len(digits) // 2
            x = ((big_column - 2) * 5 + column) * 1e5 + int(digits[:half].ljust(5, "0"))
            y = ((3 - big_row) * 5 + 4 - row) * 1e5 + int(digits[half:].ljust(5, "0"))
            if point := grid(BRITISH_GRID).place(x, y):
                yield Found(found.start(), found.end(), [point], grid(BRITISH_GRID).name, 0.9)
