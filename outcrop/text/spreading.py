"""Places the words of a text of which only the two ends are known."""

import re


def spread_words(text: str, start: float, end: float) -> list[tuple[str, float, float]]:
    """Each word with its own start and end, as if all letters were equally wide."""
    letter = (end - start) / max(1, len(text))
    return [
        (word[0], start + word.start() * letter, start + word.end() * letter)
        for word in re.finditer(r"\S+", text)
    ]
