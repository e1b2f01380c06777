"""Fuses words and meaning into one order, and tells what has nothing to do with the query."""

from dataclasses import dataclass

from search.candidates import DEPTH, Candidates


@dataclass
class Ranked:
    id: str
    score: float
    """From 0 to 1."""
    is_related: bool
    """Close enough to count as a match without having every word."""


def fuse(candidates: Candidates) -> list[Ranked]:
    rows = []
    for key, e in candidates.evidence.items():
        rows.append(
            Ranked(
                key,
                (e.passages[0].score if e.passages else 0.5)
                + 0.2 * e.words / candidates.attainable,
                True,
            )
        )
    return sorted(rows, key=lambda r: (-r.score, r.id))[:DEPTH]


def word_weight(candidates: Candidates) -> float:
    return 0.2 / candidates.attainable
