"""Cuts pages into passages: the pieces that are embedded, and found by meaning."""

import math
import re
from typing import Any

from pydantic import Field

from outcrop.enricher import Data, Document, DocumentEnricher, Options


def split_passages(text: str, limit: int) -> list[str]:
    """Pieces of about equal length that end with a sentence where one is near."""
    text, at, pieces = " ".join(text.split()), 0, []
    while (left := len(text) - at) > limit:
        share, ahead = left // math.ceil(left / limit), text[at : at + limit]
        start, stop = share * 3 // 4, min(limit, share * 5 // 4)
        ends = [start + found.end() for found in re.finditer(r"[.!?;:] ", ahead[start:stop])]
        after_word = ahead.rfind(" ", start, share) + 1
        cut = min(ends, key=lambda end: abs(end - share), default=after_word) or share
        pieces.append(ahead[:cut].strip())
        at += cut + text.startswith(" ", at + cut)
    return [*pieces, text[at:]] if text[at:] else pieces


class PassageOptions(Options):
    characters: int = Field(1200, ge=100)


class Passages(DocumentEnricher):
    name, version = "passages", 1
    requires = {"clean_text"}
    provides = {"passages": Data(list[dict[str, Any]], shown=False)}
    options: PassageOptions

    def enrich(self, document: Document) -> dict[str, Any]:
        return {
            "passages": [
                {"page": number, "text": piece}
                for number, text in enumerate(document["clean_text"], 1)
                for piece in split_passages(text, self.options.characters)
            ]
        }
