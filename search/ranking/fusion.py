"""Fuses words and meaning into one order, and tells what has nothing to do with the query."""

import math
import statistics
from dataclasses import dataclass

from search.ranking.candidates import DEPTH, Candidates, Evidence

UNSEEN_MARGIN, CHANCE = 0.01, 0.05
SMALL_ARCHIVE, FLOOR_GROWTH, FLOOR_SLACK = 1000, 0.025, 0.03
COSINE_REACH, SCORE_REACH = 0.09, 0.2
"""How far behind the best a document may be in either, and still match without every word."""
COSINE_BY_WORDS, COMPARED = 0.1, 10
"""How much nearer a document with all the words tends to be than one with none."""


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
    expected = _expected_cosines(candidates, unseen) if cosines else {}
    scores, firm = {}, {}
    for key, evidence in found.items():
        page = (
            evidence.pages[0].score / best_page * best_words if evidence.pages and best_page else 0
        )
        words = evidence.words + tuning.page_share * (page - evidence.words)
        assumed = expected.get(key, unseen)
        cosine = evidence.passages[0].score if evidence.passages else assumed
        bonus = word_weight(candidates) * words
        scores[key] = cosine + bonus + tuning.root_weight * evidence.roots
        # Like beginnings, and nearness to a table or to debris, are too often chance to show that
        # the archive has anything on the subject.
        telling = (hit.score - CHANCE * (not hit.is_prose) for hit in evidence.passages)
        firm[key] = max(telling, default=assumed) + bonus
    floor, best = least_score(candidates), max(scores.values(), default=0)
    is_on_topic = max(firm.values(), default=0) >= floor
    best_cosine = max(cosines, default=0)

    def is_close(key: str) -> bool:
        in_meaning = any(hit.score >= best_cosine - COSINE_REACH for hit in found[key].passages[:1])
        return scores[key] >= floor - FLOOR_SLACK and (
            in_meaning or scores[key] >= best - SCORE_REACH
        )

    order = sorted(scores, key=lambda key: (-scores[key], key))[:DEPTH]
    return [Ranked(key, scores[key], is_on_topic and is_close(key)) for key in order]


def _expected_cosines(candidates: Candidates, unseen: float) -> dict[str, float]:
    """For documents whose vectors are still to come: that of others with as many of the words."""

    def by_words(evidence: Evidence) -> float:
        return COSINE_BY_WORDS * evidence.words / candidates.attainable

    found = candidates.evidence
    embedded = (one for one in found.values() if one.words and not one.awaits_vectors)
    offsets = [
        (one.passages[0].score if one.passages else unseen) - by_words(one)
        for one in sorted(embedded, key=lambda one: -one.words)[:COMPARED]
    ]
    base = statistics.mean(offsets) if offsets else unseen
    return {key: base + by_words(one) for key, one in found.items() if one.awaits_vectors}


def least_score(candidates: Candidates) -> float:
    """The more documents there are, the nearer the nearest comes by chance."""
    return candidates.tuning.least_score + FLOOR_GROWTH * math.log10(
        max(candidates.archive_size / SMALL_ARCHIVE, 1)
    )


def word_weight(candidates: Candidates) -> float:
    """What a point of BM25 is worth in cosine."""
    return candidates.tuning.word_weight / candidates.attainable
