"""The oxides of a rock analysis, in which OCR takes an O for a 0 and an l for a 1."""

import re

from enrichers.tables.grid import Grid

OXIDES = "SiO2 TiO2 Al2O3 Fe2O3 FeO MnO MgO CaO Na2O K2O P2O5 Cr2O3 NiO BaO SrO SO3 CO2 H2O V2O5 ZrO2 U3O8".split()
FEWEST = 4
"""One alone, such as S102, may be the name of a sample."""
_ALIKE = str.maketrans("01L", "OII", " .,_")
_FORMULA = re.compile(r"[\w .,]{3,8}?(?=$| ?[%(+*]| wt)")


def _key(text: str) -> str:
    return text.upper().translate(_ALIKE)


_BY_KEY = {_key(oxide): oxide for oxide in OXIDES}


def mend_oxides(grid: Grid) -> None:
    found = [
        (entry, _BY_KEY[_key(start[0])], start.end())
        for cell in grid.cells
        for entry in cell.entries
        if (start := _FORMULA.match(entry.text)) and _key(start[0]) in _BY_KEY
    ]
    if len({oxide for _, oxide, _ in found}) >= FEWEST:
        for entry, oxide, end in found:
            if re.search(r"[01., ]", entry.text[:end]):
                entry.reword(oxide + entry.text[end:], 1.0)
