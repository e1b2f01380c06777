"""What speaks for each document: its words, its best page and its nearest passage."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from mappings.tuning import Tuning
from search.indices import Body, columns, cosine, value

ROW = columns("document", "page", "row", "is_prose")


class RowHit(NamedTuple):
    page: int
    row: int
    score: float
    """Its cosine."""
    is_prose: bool = False

    @classmethod
    def of(cls, hit: Body) -> RowHit:
        is_prose = any(hit["fields"].get("is_prose", ()))
        return cls(value(hit, "page"), value(hit, "row"), cosine(hit), is_prose)


@dataclass
class Evidence:
    words: float = 0.0
    """BM25 of the whole document."""
    roots: float = 0.0
    """From 0 to 1: how far it has words that begin like the query's."""
    page: float = 0.0
    """BM25 of its best page."""
    page_number: int | None = None
    passage: RowHit | None = None
    """Its nearest."""
    awaits_vectors: bool = False


@dataclass
class Candidates:
    evidence: dict[str, Evidence]
    tuning: Tuning
    attainable: float = 1.0
    """The BM25 of a document that is full of every word of the query."""
    archive_size: int = 0
    word_count: int = 1
    background: float = 0.0
    """The cosine of the last document among the nearest passages, which chance alone comes close to."""
    farthest: float = 0.0
    """No document that lacks a passage here is nearer than this."""
    vector: np.ndarray | None = None
    """The query's."""
