"""The geological time scale, and the names by which five languages know its units."""

import re
from dataclasses import dataclass
from pathlib import Path

from outcrop.text.lexicon import unaccented

TABLE = Path(__file__).with_name("timescale.txt")
ENTRY = re.compile(r"( *)(.+?) ([\d.]+?)(?:\.\.([\d.]+))?(?: (#\w+))?(?: = (.+))?")
ENDINGS = {
    "ian": ("ium", "iums", "ien", "iens", "ienne", "iennes", "iano", "iana", "iani", "iane"),
    "ico": ("ica", "ici", "iche"),
    "isch": ("ische", "ischen", "ischer", "isches", "ischem"),
    "cene": ("ceen",),
    "gene": ("geen",),
    "zoic": ("zoicum",),
    "zan": ("zans", "zane", "zanen", "zaner"),
    "ar": ("ars", "are", "aren", "arer"),
    "um": ("ums",),
    "que": ("ques",),
    "aire": ("aires",),
}


@dataclass(frozen=True)
class Unit:
    name: str
    from_ma: float
    to_ma: float
    parent: str | None
    colour: str
    is_official: bool

    @property
    def lineage(self) -> list[str]:
        return [*(UNITS[self.parent].lineage if self.parent else []), self.name]


def plain(text: str) -> str:
    return unaccented(text)


def _read_table() -> tuple[dict[str, Unit], dict[str, Unit]]:
    units: dict[str, Unit] = {}
    spellings: dict[str, Unit] = {}
    last: list[Unit] = []
    for line in TABLE.read_text("utf-8").splitlines():
        if line.startswith("#") or not (entry := ENTRY.fullmatch(line)):
            continue
        indent, name, base, top, colour, others = entry.groups()
        depth = len(indent)
        parent = last[depth - 1] if depth else None
        if top:
            unit = Unit(name, float(base), float(top), None, "", False)
        else:
            above = last[depth].from_ma if last[depth:] else parent.to_ma if parent else 0.0
            colour = colour or (parent.colour if parent else "")
            unit = Unit(name, float(base), above, parent.name if parent else None, colour, True)
            last[depth:] = [unit]
        units[name] = unit
        for form in map(plain, [name, *(others.split(", ") if others else [])]):
            spellings[form] = unit
            for ending in (e for e in ENDINGS if form.endswith(e)):
                spellings |= {form.removesuffix(ending) + other: unit for other in ENDINGS[ending]}
    return units, spellings


UNITS, SPELLINGS = _read_table()


def units_holding(from_ma: float, to_ma: float) -> list[str]:
    """An age on a boundary belongs to the unit that begins there."""
    return [
        unit.name
        for unit in UNITS.values()
        if unit.from_ma >= from_ma and unit.to_ma <= to_ma and unit.to_ma < from_ma
    ]
