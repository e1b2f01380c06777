"""Reads what was typed into one field of a form."""

import math
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from outcrop.errors import BadInput
from outcrop.model.tables.grid import one_line
from outcrop.text import typed_dates
from search_ui.languages import language

DEGREES = {"lon": 180, "lat": 90}
LONGEST_TEXT = 5000


class Refused(BadInput):
    """The form is shown again as it was filled in, with each problem beside its field."""

    def __init__(self, problems: Mapping[str, BadInput]) -> None:
        first = next(iter(problems.values()))
        super().__init__(first.cause, first.remedy)
        self.problems = problems


@contextmanager
def in_field(name: str) -> Iterator[None]:
    try:
        yield
    except BadInput as problem:
        raise Refused({name: problem}) from None


def typed_text(text: str) -> str:
    text = "".join(filter(str.isprintable, one_line(text)))
    if len(text) > LONGEST_TEXT:
        raise BadInput(t"The text has over {LONGEST_TEXT:,} characters.", "Shorten it.")
    return text


def typed_date(text: str) -> str:
    """Only English leaves it open whether 03/04/1975 is in March or in April."""
    return typed_dates.typed_date(text, day_first=language() != "en" or None)


def typed_number(name: str, text: str) -> float:
    number = as_float(text)
    if not math.isfinite(number):
        raise BadInput(t"“{text}” is no number.", "Write a number such as 7.5.")
    if abs(number) > (most := DEGREES.get(name, math.inf)):
        raise BadInput(t"{text} is not between -{most} and {most}.", "Give it in degrees.")
    if name not in DEGREES and re.fullmatch(r"-?[1-9]\d{0,2},\d{3}", text):
        raise BadInput(
            t"{text} may mean two numbers.", "Write it with a decimal point, or no sign."
        )
    return number


def as_float(text: str) -> float:
    try:
        return float(text.replace(",", ".").replace("−", "-"))
    except ValueError:
        return math.nan


def check_position(entries: Mapping[str, Any], prefix: str = "") -> None:
    """`prefix` is what the names of the form's fields begin with."""
    lacking = [name for name in DEGREES if entries.get(name) is None]
    if len(lacking) == 1:
        problem = BadInput("A position needs a longitude and a latitude.", "Give both or neither.")
        raise Refused({prefix + lacking[0]: problem})
