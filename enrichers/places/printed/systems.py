"""Coordinate systems: which ones a text names, and which ones a country uses."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache

from pyproj import CRS, Transformer
from pyproj.aoi import AreaOfInterest
from pyproj.database import query_crs_info
from pyproj.enums import PJType

from enrichers.places.printed.found import Point
from outcrop.errors import BadInput
from outcrop.geo.systems import utm_zone


def _codes(*numbers: int) -> tuple[str, ...]:
    return tuple(f"EPSG:{number}" for number in numbers)


SWISS_GRIDS, BRITISH_GRID, IRISH_GRIDS = _codes(21781, 2056), "EPSG:27700", _codes(29903, 2157)
GAUSS_KRUEGER, GAUSS_BOAGA = _codes(31466, 31467, 31468, 31469), _codes(3003, 3004)
AUSTRIAN_GRIDS = _codes(31257, 31258, 31259)
PREFIXED_GRIDS = _codes(4647, 5650)
"""German surveyors write the UTM zone before the easting, as in 32512300."""
COUNTRY_GRIDS = {
    "CH": SWISS_GRIDS, "LI": SWISS_GRIDS, "GB": (BRITISH_GRID,), "IE": IRISH_GRIDS,
    "NL": _codes(28992), "BE": _codes(31370), "HK": _codes(2326), "FR": _codes(2154, 27572),
    "DE": GAUSS_KRUEGER, "AT": AUSTRIAN_GRIDS, "IT": GAUSS_BOAGA, "SI": _codes(3794),
    "NZ": _codes(2193, 27200),
}  # fmt: skip
LANGUAGE_GRIDS = {
    "de": (*SWISS_GRIDS, *GAUSS_KRUEGER), "fr": (*SWISS_GRIDS, COUNTRY_GRIDS["FR"][0]),
    "it": (*SWISS_GRIDS, *GAUSS_BOAGA), "nl": COUNTRY_GRIDS["NL"],
}  # fmt: skip
LEVELS = {
    r"\bm ?\.? ?[üu]\.? ?M\b|\bm ?\.?s\.? ?m\b|\bm s/mer": "CH",
    r"(?i:\b(?:m ?)?AOD\b)|\bm ?OD\b|(?<=\d)m ?OD\b": "GB",
    r"(?<![A-Za-z])m ?P\.?D\b": "HK",
    r"\bm?NAP\b|N\.A\.P|\bRD\b|(?i:maaiveld)": "NL",
    r"\bm?NGF\b|Lambert": "FR",
    r"\bm?TAW\b": "BE",
    r"\bm?NH?N\b|(?i:rechtswert)": "DE",
    r"Boaga|Roma ?40|Monte Mario": "IT",
}
NAMES = {
    r"\bLV ?(?:03|95)|CH ?1903|\bMN ?(?:03|95)|Landeskoord|coordonnées suisses": SWISS_GRIDS,
    r"OSGB|British National Grid|\bNGR\b|\bBNG\b": (BRITISH_GRID,),
    r"\bOSNI\b|(?-i:\bOSI\b)|Irish (?:National )?Grid": IRISH_GRIDS[:1],
    r"(?-i:\bITM\b)|Irish Transverse": IRISH_GRIDS[1:],
    r"Rijksdriehoek|\bRD[ -]?(?:new|stelsel|co[oö]rd|[XY]\b)|\(RD\)|Amersfoort ?/": COUNTRY_GRIDS[
        "NL"
    ],
    r"\bHK ?(?:19)?80\b|Hong Kong (?:1980|metric) grid": COUNTRY_GRIDS["HK"],
    r"Gau(?:ss|ß|B)[ -]{0,3}Kr|\bDHDN\b": GAUSS_KRUEGER,
    r"Bundesmeldenetz|\bBMN\b": AUSTRIAN_GRIDS,
    r"Gauss[ -]{0,3}Boaga": GAUSS_BOAGA,
    r"Lambert[ -]?93|\bRGF ?93": _codes(2154),
    r"Lambert[ -]?(?:belge )?(?:19)?72": COUNTRY_GRIDS["BE"],
    # The northing of the extended form begins with the zone's number, so only one of each two fits.
    r"Lambert[ -]?(?:zone )?(?:I|1|nord)\b": _codes(27571, 27561),
    r"Lambert[ -]?(?:zone )?(?:IIe?|2e?|centre|étendu)\b": _codes(27572, 27562),
    r"Lambert[ -]?(?:zone )?(?:III|3|sud)\b": _codes(27573, 27563),
    r"\bNZTM": _codes(2193),
    r"\bNZMG\b": _codes(27200),
}
# Looking only where a capital stands is ten times as quick.
_NAMES = re.compile(rf"(?=[A-Z]|coordonn)(?i:{'|'.join(f'({name})' for name in NAMES)})")
EPSG = re.compile(r"EPSG\D{0,8}(\d{4,5})(?!\d)", re.IGNORECASE)
ZONE = re.compile(
    r"(?=[ZzFfUMA])(?:(?i:\bzon[ea]|\bfus[oe]|\bfuseau)[ :.]*|\b(?:UTM|MGA|AMG)(?: ?(?:66|84|94|2020))?[ _-]{0,3}[Zz]?)"
    r"(\d\d?)(?![\d.,]\d|\d) ?((?i:north|south|nord|s[uü]d)|[C-X](?![A-Za-z]))?"
)
PROJECTION = re.compile(
    r"\b(?:UTM|MGA|AMG|GDA|AGD|WGS|ETRS|NAD|ED ?50|(?i:transverse mercator|map grid))"
)
DATUMS = (
    # How it is named, its code in degrees, that of its UTM zone 0, and its zones.
    (r"(?:GDA|MGA) ?2020", 7844, 7800, range(49, 57)),
    (r"\bGDA|\bMGA|Map Grid of Aus", 4283, 28300, range(49, 57)),
    (r"(?:AGD|AMG) ?(?:19)?84", 4203, 20300, range(49, 57)),
    (r"\bAGD|\bAMG|Australian (?:Map Grid|Geodetic)", 4202, 20200, range(49, 57)),
    (r"\bED ?(?:19)?50", 4230, 23000, range(28, 39)),
    (r"\bETRS", 4258, 25800, range(28, 38)),
    (r"\bNAD[ -]?(?:19)?27", 4267, 26700, range(1, 23)),
    (r"\bNAD[ -]?(?:19)?83", 4269, 26900, range(1, 24)),
    (r"\bWGS", 4326, 0, range(0)),
)
DATUM_NAME = re.compile(rf"(?=[A-Z])(?i:{'|'.join(name for name, *_ in DATUMS)})")
LOCAL_DATUM = re.compile(
    r"\b(?:NAD ?(?:83|27)|ETRS ?89|GDA ?(?:94|2020)|NZGD ?2000|RGF ?93|MGI|IRENET95)\b"
)
"""Datums with many grids, such as the State Plane zones."""


@dataclass(frozen=True)
class Grid:
    name: str
    to_degrees: Transformer
    bounds: tuple[float, float, float, float]
    is_projected: bool

    def place(self, x: float, y: float) -> Point | None:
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
        raise BadInput(t"{code} is no coordinate system.", "Write it as EPSG:2056.") from None
    return code


def named_grids(text: str) -> list[str]:
    """The grids that a text names."""
    codes = [f"EPSG:{number}" for number in EPSG.findall(text) if _is_grid(number)]
    grids = list(NAMES.values())
    codes += [code for name in _NAMES.finditer(text) for code in grids[(name.lastindex or 1) - 1]]
    for zone in ZONE.finditer(text):
        around = text[max(0, zone.start() - 80) : zone.end() + 80]
        if (PROJECTION.search(around) or len(zone[2] or "") == 1) and 1 <= int(zone[1]) <= 60:
            codes += zone_grids(int(zone[1]), (zone[2] or "").upper(), around)
    return list(dict.fromkeys(codes))


def grids_of_levels(text: str) -> list[str]:
    """A log seldom names its grid, but the datum of its levels tells the country."""
    countries = (country for sign, country in LEVELS.items() if re.search(sign, text))
    return [code for country in countries for code in COUNTRY_GRIDS[country]]


def zone_grids(zone: int, side: str, context: str) -> list[str]:
    """Both hemispheres where `side` leaves it open. The context may name a datum."""
    for name, _, first, zones in DATUMS:
        if zone in zones and re.search(name, context, re.IGNORECASE):
            return [f"EPSG:{first + zone}"]
    north, south = f"EPSG:{32600 + zone}", f"EPSG:{32700 + zone}"
    # S stands for south, but is also the band of latitude that runs through Sicily.
    if side in ("", "S"):
        return [north, south]
    return [south] if side[0] == "S" or side < "N" else [north]


def zones_around(lon: float, lat: float, context: str = "") -> list[str]:
    """The UTM zone of a point, and its neighbour if that is near."""
    zones = dict.fromkeys(utm_zone(lon + step) for step in (0, -1, 1))
    return [zone_grids(zone, "N" if lat >= 0 else "SOUTH", context)[0] for zone in zones]


def datum_in(text: str) -> str | None:
    """The system of degrees that the text names, unless it names several that differ."""
    named = [code for name, code, _, _ in DATUMS if re.search(name, text, re.IGNORECASE)]
    old = [code for code in named if code in (4202, 4203, 4230, 4267)]
    return f"EPSG:{named[0]}" if named and len(old) in (0, len(named)) else None


@lru_cache(64)
def datum_grids(datum: str, lon: int, lat: int) -> list[str]:
    """All grids of a `LOCAL_DATUM` that reach to a point."""
    area = AreaOfInterest(lon - 0.5, lat - 0.5, lon + 0.5, lat + 0.5)
    grids, name = query_crs_info("EPSG", PJType.PROJECTED_CRS, area), re.sub(r"\W", "", datum)
    return [f"EPSG:{one.code}" for one in grids if re.match(rf"{name}(?: v1)? /", one.name)]


@lru_cache(256)
def _is_grid(number: str) -> bool:
    try:
        return grid(f"EPSG:{number}").is_projected
    except RuntimeError:
        return False
