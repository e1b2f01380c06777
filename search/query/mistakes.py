"""Errors that know which parameter is at fault, so that a page can show them beside its field."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self

from pydantic_core import ErrorDetails

from outcrop.errors import BadInput
from outcrop.model.phrases import phrase


class BadParameter(BadInput):
    name: str
    value: str

    @classmethod
    def of(cls, name: str, value: Any, error: BadInput) -> Self:
        own = cls(error.cause, error.remedy)
        own.name, own.value = name, str(value)
        return own


@contextmanager
def blaming(name: str, value: Any) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        raise BadParameter.of(name, value, error) from None


def refusal(details: ErrorDetails) -> BadParameter:
    """Pydantic's own wording is English, and written for programmers."""
    name, value, limits = str(details["loc"][0]), details["input"], details.get("ctx", {})
    if most := limits.get("max_length"):
        error = BadInput(t"`{name}` is longer than {most}.", "Shorten it.")
    else:
        error = BadInput(t"`{name}` cannot be {str(value)[:60]}.", _remedy(details["type"], limits))
    return BadParameter.of(name, value, error)


def _remedy(fault: str, limits: dict[str, Any]) -> str:
    match fault:
        case "greater_than":
            return phrase(t"Give more than {limits['gt']:,.0f}.")
        case "greater_than_equal":
            return phrase(t"Give at least {limits['ge']:,.0f}.")
        case "less_than_equal":
            return phrase(t"Give at most {limits['le']:,.0f}.")
        case "literal_error":
            return phrase(t"Choose from {limits['expected'].replace(' or ', ', ')}.")
        case "bool_parsing":
            return phrase("Give `true` or `false`.")
        case "int_parsing":
            return phrase("Give a whole number.")
    return phrase("Give a number, such as 12.5.")
