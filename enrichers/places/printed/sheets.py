"""Map sheets and blocks whose numbers tell where they lie."""

import re
from collections.abc import Iterator
from itertools import pairwise

import shapely

from enrichers.places.printed.found import Area
from enrichers.places.printed.systems import SWISS_GRIDS, grid

SHEET_WORD = re.compile(r"sheet|\bmap|250[ ,.']?000|250 ?K", re.IGNORECASE)
WORLD_SHEET = re.compile(r"\bS ?([C-K])[ /-]?(49|5[0-6]) ?[-–/.] ?(0?[1-9]|1[0-6])\b(?![.,/-]\d)")
"""Australia's 1:250,000 series, which divides each sheet of the world map into 16."""
HUNDRED_SCALE = re.compile(
    r"\b1 ?: ?100[ ,.']?000|\b100[ ,]?000 (?=(?i:map|sheet|topo|geol))|\b100 ?K\b"
)
HUNDRED_SHEET = re.compile(
    r"(?:\b[A-Z][A-Za-z]+(?P<open>,? \(| )|(?i:sheet|no)\.? )(?<!EPM )(?<!EPC )(?<!MDL )"
    r"(?P<column>[1-9]\d)(?P<row>[1-7]\d)\b(?![.,/]\d)"
)
SWISS_SHEET = re.compile(
    r"(?:Landeskarte|\bLK|\bCN|[Cc]art[ea] na[tz]ionale)\b(?:[ ,]*(?:der Schweiz|1 ?: ?25[ '’.]?000|25\b"
    r"|Blatt|[Ff]euille|[Ff]oglio|N[ro°]\.?|:))*[ ,-]*(1[0-3]\d\d)\b"
)
GERMAN_SHEET = re.compile(
    r"(?:\b[TG]K ?25|Me(?:ss|ß)tischblatt|\bMTB)\b(?:[ ,]*(?:Blatt|Bl\.|Nr\.?|:))*[ ,-]*([0-8]\d)([0-5]\d)\b"
)
BLOCK_MAPS = {
    "Torres Strait": "C54", "Mitchell River": "D54", "Cooktown": "D55", "Newcastle Waters": "E53",
    "Normanton": "E54", "Townsville": "E55", "Alice Springs": "F53", "Cloncurry": "F54",
    "Clermont": "F55", "Rockhampton": "F56", "Oodnadatta": "G53", "Cooper Creek": "G54",
    "Charleville": "G55", "Brisbane": "G56", "Broken Hill": "H54", "Bourke": "H55", "Armidale": "H56",
}  # fmt: skip
"""Queensland's tenures are lists of blocks on these sheets, named in full or by four letters."""
BLOCK_MAP = re.compile(
    rf"\b(?:(?i:{'|'.join(BLOCK_MAPS)})|{'|'.join(name[:4].upper() for name in BLOCK_MAPS)})(?![A-Za-z])"
)
BLOCK_WORD = re.compile(r"sub ?[-–]? ?blocks?\b|block identification|\bB\.?I\.?M\b", re.IGNORECASE)
BLOCK = re.compile(
    r"(?<![\w.,/])(\d{1,4})[ :/(–-]{1,4}((?i:all)\b|[a-zA-Z1](?:[ ,.*&–-]{0,7}[a-zA-Z1])*(?!\d))"
)
BLOCK_HEAD = re.compile(r"(?<![-\w])blocks?\b(?! identification)", re.IGNORECASE)
LETTERS = "abcdefghjklmnopqrstuvwxyz"
BLOCKS_ACROSS, BLOCKS, NAME_REACH, HEAD_REACH, LIST_GAP = 72, 3456, 200, 40, 120


def find_sheets(text: str) -> Iterator[Area]:
    """Samples and holes have such numbers too, so those with no word of a map are guesses."""
    for found in WORLD_SHEET.finditer(text):
        is_sheet = SHEET_WORD.search(text, max(0, found.start() - 80), found.end() + 80)
        west, north = _corner(found[1] + found[2])
        row, column = divmod(int(found[3]) - 1, 4)
        yield Area(
            *found.span(), _cell(west + 1.5 * column, north - row, 1.5, 1), "sheet", not is_sheet
        )
    for scale in HUNDRED_SCALE.finditer(text):
        for found in HUNDRED_SHEET.finditer(text, max(0, scale.start() - 70), scale.end() + 90):
            if not 1900 < int(found["column"] + found["row"]) < 2050:
                west, north = 105.5 + int(found["column"]) / 2, int(found["row"]) / 2 - 48.5
                yield Area(*found.span(), _cell(west, north, 0.5, 0.5), "sheet", is_guess=True)
    for found in SWISS_SHEET.finditer(text):
        row, column = divmod(int(found[1]) - 1000, 20)
        metres = _cell(480_000 + 17_500 * column, 302_000 - 12_000 * row, 17_500, 12_000)
        degrees = shapely.transform(
            metres, grid(SWISS_GRIDS[0]).to_degrees.transform, interleaved=False
        )
        yield Area(*found.span(), degrees, "sheet", is_guess=len(found[0]) <= len("LK 1091"))
    for found in GERMAN_SHEET.finditer(text):
        west, north = (34 + int(found[2])) / 6, 56 - int(found[1]) / 10
        yield Area(*found.span(), _cell(west, north, 1 / 6, 0.1), "sheet")


def find_blocks(text: str) -> Iterator[Area]:
    """Each row of a list such as `CLON 682 h, n`."""
    if not BLOCK_WORD.search(text):
        return
    sheet, reach = None, 0
    patterns = (BLOCK_MAP, BLOCK_HEAD, BLOCK)
    for mark in sorted((m for p in patterns for m in p.finditer(text)), key=re.Match.start):
        if mark.re is BLOCK_HEAD:
            sheet, reach = (
                sheet if mark.start() < reach else None,
                max(reach, mark.end() + HEAD_REACH),
            )
        elif mark.re is BLOCK_MAP:
            is_code = len(mark[0]) == 4
            if is_code or BLOCK_WORD.search(text, max(0, mark.start() - 70), mark.end() + 70):
                name = next(name for name in BLOCK_MAPS if name[:4].upper() == mark[0][:4].upper())
                sheet, reach = BLOCK_MAPS[name], mark.end() + NAME_REACH
        elif mark.start() < reach and 1 <= int(mark[1]) <= BLOCKS and (own := _sub_blocks(mark[2])):
            # Without the sheet's name, the places that the document names must tell it.
            for one in [sheet] if sheet else BLOCK_MAPS.values() if len(own) > 1 else ():
                yield Area(*mark.span(), _block(one, int(mark[1]), own), "blocks", not sheet)
            reach = mark.end() + LIST_GAP


def _sub_blocks(printed: str) -> str:
    """They stand in the order of the alphabet, which tells them from words."""
    printed = BLOCK_MAP.split(printed)[0].lower()
    if printed == "all":
        return LETTERS
    if span := re.fullmatch(r"([a-z]) ?(?:-|–|to) ?([a-z])", printed):
        return "".join(letter for letter in LETTERS if span[1] <= letter <= span[2])
    letters = re.sub("[^a-z]", "", re.sub("[1i]", "l", printed.replace("and", "")))
    falls = sum(later <= earlier for earlier, later in pairwise(letters))
    is_unit = printed in ("km", "m", "ft", "no", "1")
    return letters if falls <= len(letters) // 6 and not is_unit else ""


def _block(sheet: str, number: int, letters: str) -> shapely.Geometry:
    west, north = _corner(sheet)
    row, column = divmod(number - 1, BLOCKS_ACROSS)
    places = (divmod(LETTERS.index(letter), 5) for letter in letters)
    # In whole minutes, so that neighbours meet exactly.
    minutes = [_cell(60 * west + 5 * column + x, 60 * north - 5 * row - y, 1, 1) for y, x in places]
    return shapely.transform(shapely.union_all(minutes), lambda points: points / 60)


def _corner(sheet: str) -> tuple[float, float]:
    """The north-western one of a southern sheet of the International Map of the World."""
    return 6 * int(sheet[1:]) - 186, -4 * (ord(sheet[0]) - ord("A"))


def _cell(west: float, north: float, width: float, height: float) -> shapely.Geometry:
    return shapely.box(west, north - height, west + width, north)
