"""Fuses words and meaning into one order, and tells what has nothing to do with the query."""

from dataclasses import dataclass

from search.candidates import DEPTH, Candidates

UNSEEN_MARGIN = 0.01


@dataclass
class Ranked:
    id: str
    score: float
    """The cosine of its nearest passage, and a bonus for the words."""
    is_related: bool
    """Close enough to count as a match without having every word."""


def fuse(candidates: Candidates) -> list[Ranked]:
    """Scores are added, not ranks: across languages the words are few, and then count for little."""
    found, tuning = candidates.evidence, candidates.tuning
    cosines = [hit.score for evidence in found.values() for hit in evidence.passages]
    # A document whose passages were not among the nearest is a little farther than all those.
    unseen = min(cosines) - UNSEEN_MARGIN if cosines else 0.0
    best_words = max((evidence.words for evidence in found.values()), default=0)
    best_page = max((e.pages[0].score for e in found.values() if e.pages), default=0)
    ranked = []
    for key, evidence in found.items():
        page = (
            evidence.pages[0].score / best_page * best_words if evidence.pages and best_page else 0
        )
        words = evidence.words + tuning.page_share * (page - evidence.words)
        cosine = evidence.passages[0].score if evidence.passages else unseen
        score = cosine + word_weight(candidates) * words
        ranked.append(Ranked(key, score, score >= tuning.least_score))
    return sorted(ranked, key=lambda entry: (-entry.score, entry.id))[:DEPTH]


def word_weight(candidates: Candidates) -> float:
    """What a point of BM25 is worth in cosine."""
    return candidates.tuning.word_weight / candidates.attainable
