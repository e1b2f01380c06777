"""English text that the web pages can show in another language.

Outside the web it is an ordinary string, so the commands, the API and the exports stay English.
"""

from collections.abc import Iterable
from string.templatelib import Interpolation, Template, convert
from typing import Any

type Words = str | Template
"""A t-string keeps its words apart from its values, which an f-string does not."""


class Phrase(str):
    pattern: str
    """What is looked up, with {0}, {1} and so on for the values."""
    values: tuple[str, ...]


class Figure(str):
    """A number with commas between its thousands, which other languages write otherwise."""


def pattern_of(strings: tuple[str, ...]) -> str:
    """Of the literal parts of a t-string."""
    first, *rest = (one.replace("{", "{{").replace("}", "}}") for one in strings)
    return first + "".join(f"{{{place}}}{one}" for place, one in enumerate(rest))


def phrase(words: Words) -> Phrase:
    """Marks text for translation. A value is translated only if it is a phrase itself."""
    if isinstance(words, Phrase):
        return words
    template = Template(words) if isinstance(words, str) else words
    return filled(pattern_of(template.strings), map(_formatted, template.interpolations))


def filled(pattern: str, values: Iterable[str]) -> Phrase:
    own = tuple(values)
    made = Phrase(pattern.format(*own))
    made.pattern, made.values = pattern, own
    return made


def joined(parts: Iterable[str], between: str = ", ") -> Phrase:
    """Like `str.join`, but the phrases among the parts can still be translated."""
    values = list(parts)
    return filled(pattern_of(("", *[between] * (len(values) - 1), "")) if values else "", values)


def packed(value: str) -> Any:
    """As plain JSON, from which `unpacked` makes the same phrase again."""
    if isinstance(value, Phrase):
        return [value.pattern, *map(packed, value.values)]
    return {"figure": str(value)} if isinstance(value, Figure) else value


def unpacked(plain: Any) -> str:
    if isinstance(plain, list):
        return filled(plain[0], map(unpacked, plain[1:]))
    return Figure(plain["figure"]) if isinstance(plain, dict) else plain


def _formatted(one: Interpolation[Any]) -> str:
    value = convert(one.value, one.conversion)
    if isinstance(value, Phrase):
        return value
    text = format(value, one.format_spec)
    return Figure(text) if "," in one.format_spec else text
