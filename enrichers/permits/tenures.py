"""The types of tenure, and how they are written."""

import re
from enum import Enum, auto
from typing import NamedTuple


class Needs(Enum):
    """What else a document must say before the letters and a number count as a tenure."""

    NOTHING = auto()
    CONTEXT = auto()
    """The letters are also an elevation, a soil class or a laboratory's limit."""
    FULL_NAME = auto()


class Tenure(NamedTuple):
    code: str
    name: str
    """A pattern, in which a noun stands in the singular."""
    needs: Needs = Needs.CONTEXT
    digits: int = 5


TENURES = [
    # Queensland
    Tenure("EPM", r"exploration permit (?:for |- )?\(?minerals?\)?(?: other than coal)?", Needs.NOTHING),
    Tenure("EPC", r"exploration permit (?:for |- )?\(?coal\)?", digits=4),
    Tenure("EPP", r"exploration permit (?:for |- )?\(?petroleum\)?", digits=4),
    Tenure("EPG", r"exploration permit (?:for |- )?\(?geothermal(?: energy)?\)?"),
    Tenure("ATP", r"authority to prospect", digits=4),
    Tenure("MDL", r"mineral development licence", digits=4),
    Tenure("MLA", r"(?:mining|mineral) lease application", digits=6),
    # Several Australian states, and some also Canada, Ireland, Norway and Papua New Guinea
    Tenure("ML", r"(?:mining|mineral) lease", digits=6),
    Tenure("ELA", r"exploration licence application"),
    Tenure("EL", r"(?:mineral )?exploration licence", digits=6),
    Tenure("EP", r"exploration permit"),
    Tenure("PL", r"(?:petroleum lease|prospecting licence|production licence)"),
    Tenure("PEL", r"petroleum exploration licence", digits=4),
    Tenure("PPL", r"petroleum (?:production|prospecting) licence", digits=4),
    Tenure("PRL", r"petroleum retention licence", digits=4),
    Tenure("PDL", r"petroleum development licence", digits=3),
    Tenure("GEL", r"geothermal exploration licence", Needs.FULL_NAME),
    Tenure("RL", r"retention (?:licence|lease)", Needs.FULL_NAME),
    Tenure("MC", r"(?:mining|mineral) claim", Needs.FULL_NAME, 6),
    Tenure("SML", r"special mining lease"),
    Tenure("SPL", r"special prospecting licence"),
    # New South Wales, Victoria and the Northern Territory
    Tenure("CCL", r"consolidated coal lease"),
    Tenure("CML", r"consolidated mining lease"),
    Tenure("CL", r"coal lease", Needs.FULL_NAME),
    Tenure("MPL", r"(?:mining purposes lease|miscellaneous purposes licence)"),
    Tenure("AL", r"assessment lease", Needs.FULL_NAME),
    Tenure("MIN", r"mining licence", Needs.FULL_NAME, 6),
    Tenure("ERL", r"exploration retention licence"),
    Tenure("SEL", r"substitute exploration licence"),
    Tenure("MLN", r"mineral lease \(?north(?:ern)?\)?"),
    Tenure("MCN", r"mineral claim \(?north(?:ern)?\)?"),
    # New Zealand, Britain, Canada and southern Africa
    Tenure("PEP", r"petroleum exploration permit"),
    Tenure("PMP", r"petroleum mining permit"),
    Tenure("PEDL", r"petroleum exploration (?:and|&) development licence", Needs.NOTHING, 3),
    Tenure("SDL", r"significant discovery licence", digits=4),
    Tenure("EPL", r"exclusive prospecting licence"),
]  # fmt: skip
BY_CODE = {tenure.code: tenure for tenure in TENURES}
SUFFIXES = {"M": "EPM", "C": "EPC", "P": "EPP"}
"""In Queensland a letter after the number says what the permit is for."""
WESTERN_CODES = {"EL": "E", "ELA": "E", "ML": "M", "MLA": "M", "PL": "P"}
"""Western Australia writes one letter, and the mineral field before the number: E 45/1234."""


def _spelled_out(name: str) -> re.Pattern[str]:
    name = re.sub(r"\b(permit|lease|claim|application)\b", r"\1s?", name)
    name = name.replace("licence", "licen[cs]es?").replace("authority", "authorit(?:y|ies)")
    return re.compile(name.replace(" ", r"\s{1,3}"), re.IGNORECASE)


FULL_NAMES = {tenure.code: _spelled_out(tenure.name) for tenure in TENURES}
