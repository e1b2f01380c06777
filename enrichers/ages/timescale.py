"""The geological time scale, and the names by which five languages know its units."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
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
REGULAR = {
    r"Upper (.+)": {"de": "Ober{lower}", "fr": "{name} supérieur", "it": "{name} superiore"},
    r"Middle (.+)": {"de": "Mittel{lower}", "fr": "{name} moyen", "it": "{name} medio"},
    r"Lower (.+)": {"de": "Unter{lower}", "fr": "{name} inférieur", "it": "{name} inferiore"},
    r"(.+) Stage( .+)": {"de": "{name}, Stufe{n}", "fr": "{name}, étage{n}", "it": "{name}, piano{n}"},
    r"(.+) Series( .+)": {"de": "{name}, Serie{n}", "fr": "{name}, série{n}", "it": "{name}, serie{n}"},
    r"(.+)ian": {"de": "{name}ium", "fr": "{name}ien", "it": "{name}iano"},
}  # fmt: skip
"""How each language makes the name of a unit from the English one, or from another unit's."""


@dataclass(frozen=True)
class Unit:
    name: str
    from_ma: float
    to_ma: float
    parent: str | None
    colour: str
    is_official: bool
    names: Mapping[str, str] = field(compare=False)
    """Those that are not regular, by language."""

    def name_in(self, language: str) -> str:
        if language in self.names:
            return self.names[language]
        for pattern, forms in REGULAR.items():
            if language in forms and (found := re.fullmatch(pattern, self.name)):
                stem, *number = found.groups()
                name = UNITS[stem].name_in(language) if stem in UNITS else stem
                return forms[language].format(name=name, lower=name.lower(), n="".join(number))
        return self.name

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
        forms = [form.split("@") for form in (others.split(", ") if others else [])]
        names = {code: text.lstrip("?") for text, *codes in forms for code in codes}
        depth = len(indent)
        parent = last[depth - 1] if depth else None
        if top:
            unit = Unit(name, float(base), float(top), None, "", False, names)
        else:
            above = last[depth].from_ma if last[depth:] else parent.to_ma if parent else 0.0
            colour = colour or (parent.colour if parent else "")
            within = parent.name if parent else None
            unit = Unit(name, float(base), above, within, colour, True, names)
            last[depth:] = [unit]
        units[name] = unit
        for form in map(plain, [name, *(text for text, *_ in forms if text[0] != "?")]):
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
