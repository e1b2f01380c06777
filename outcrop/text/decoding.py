"""Turns the bytes of people's files into text."""

from collections.abc import Sequence

# Each further encoding is one more to guess wrong, so it is allowed only where the text can tell.
RECORD_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252")
"""UTF-16 needs its byte-order mark here: two stray zeros would turn a short restriction into Chinese."""
DATA_ENCODINGS = (*RECORD_ENCODINGS, "utf-16-le", "utf-16-be")
"""One code page only: among numbers, Zürich would become Zьrich."""
PROSE_ENCODINGS = (*DATA_ENCODINGS, "mac-roman", "cp1251")


def decoded(data: bytes, encodings: Sequence[str] = RECORD_ENCODINGS) -> str:
    import chardet  # every command imports this module, and few need it

    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=encodings)
    return data.decode(found["encoding"] or "cp1252", "replace")  # binary data has none
