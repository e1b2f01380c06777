"""The built-in thesaurus, which gives searches their synonyms and layers their lithology."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

IN_LOGS = "log"
"""In place of a language: the form has this meaning only in the description of a layer."""


class Form(NamedTuple):
    text: str
    language: str | None = None


class Concept(NamedTuple):
    section: str
    forms: list[Form]

    @property
    def term(self) -> str:
        return self.forms[0].text


@cache
def concepts() -> list[Concept]:
    found, section = [], ""
    for line in Path(__file__).with_name("thesaurus.txt").read_text("utf-8").splitlines():
        if line.startswith("#"):
            section = line.lstrip("# ")
        elif line:
            found.append(Concept(section, [Form(*e.strip().split("@")) for e in line.split(",")]))
    return found


@cache
def element_symbols() -> frozenset[str]:
    forms = (form.text for concept in concepts() for form in concept.forms)
    return frozenset(text for text in forms if len(text) <= 2 and text.istitle())
