"""Cuts pages into passages: the pieces that are embedded, and found by meaning."""

import math
import re
from typing import Any

from pydantic import Field

from outcrop.enricher import Data, Document, DocumentEnricher, Options


def split_passages(text: str, limit: int) -> list[str]:
    """Pieces of about equal length that end with a sentence where one is near."""
    rest, pieces = " ".join(text.split()), []
    while len(rest) > limit:
        share = len(rest) // math.ceil(len(rest) / limit)
        start, stop = share * 3 // 4, min(limit, share * 5 // 4)
        ends = [start + found.end() for found in re.finditer(r"[.!?;:] ", rest[start:stop])]
        cut = min(ends, key=lambda end: abs(end - share), default=rest.rfind(" ", start, share) + 1)
        pieces.append(rest[: cut or share].strip())
        rest = rest[cut or share :].strip()
    return [*pieces, rest] if rest else pieces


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
