"""Raised digits after a number, which would otherwise make it another: 10⁴, or a note as in 12.5¹."""

_RAISED = str.maketrans("0123456789-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻")


def with_raised_end(text: str, count: int) -> str:
    """Unchanged unless the last `count` signs are a whole number that follows a digit."""
    number, index = text[: len(text) - count], text[len(text) - count :]
    is_index = number[-1:].isdigit() and index.lstrip("-−").isdecimal()
    return number + index.translate(_RAISED) if is_index else text
