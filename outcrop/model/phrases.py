"""English text that the web pages can show in another language.

Outside the web it is an ordinary string, so the commands, the API and the exports stay English.
"""

from string.templatelib import Template, convert
from typing import Any

type Words = str | Template
"""A t-string keeps its words apart from its values, which an f-string does not."""


class Phrase(str):
    pattern: str
    """What is looked up, with {0}, {1} and so on for the values."""
    values: tuple[Any, ...]


def pattern_of(strings: tuple[str, ...]) -> str:
    """Of the literal parts of a t-string."""
    first, *rest = (one.replace("{", "{{").replace("}", "}}") for one in strings)
    return first + "".join(f"{{{place}}}{one}" for place, one in enumerate(rest))


def phrase(words: Words) -> Phrase:
    """Marks text for translation. A value is translated only if it is a phrase itself."""
    if isinstance(words, Phrase):
        return words
    template = Template(words) if isinstance(words, str) else words
    pattern, values = pattern_of(template.strings), []
    for one in template.interpolations:
        value = convert(one.value, one.conversion)
        values.append(value if isinstance(value, Phrase) else format(value, one.format_spec))
    made = Phrase(pattern.format(*values))
    made.pattern, made.values = pattern, tuple(values)
    return made
