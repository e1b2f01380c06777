"""Fuses words and meaning into one order, and tells what has nothing to do with the query."""

import math
import statistics
from typing import NamedTuple

from search.ranking.evidence import Candidates, Evidence

UNSEEN_MARGIN, UNSEEN_PAGE, CHANCE = 0.01, 0.8, 0.05
COSINE_BY_WORDS, COMPARED = 0.1, 10
"""How much nearer a document with all the words tends to be than one with none."""
ALWAYS_SHOWN, SCORE_REACH = 10, 0.25
"""So many of the best match without having every word, if they are no farther behind the first."""
LEAST_REACH, MOST_REACH, SURE = 0.04, 0.15, 0.16
"""How far behind the nearest any number may match. It is more for those `SURE` above the floor."""
FIRM_WORDS, SHORT_QUERY, LONG_QUERY = 0.07, 0.02, 8
SPARSE, DENSE, BY_BACKGROUND = -0.165, -0.04, 0.6
"""The backgrounds, from `least_score`, between which the floor rises with them."""
SMALL_ARCHIVE, FLOOR_GROWTH, FLOOR_SLACK = 1000, 0.025, 0.03


class Ranked(NamedTuple):
    id: str
    score: float
    """The cosine of its nearest passage, and a bonus for the words."""
    is_related: bool
    """Close enough to count as a match without having every word."""


def fuse(candidates: Candidates) -> list[Ranked]:
    """Scores are added, not ranks: across languages the words are few, and then count for little."""
    found, tuning = candidates.evidence, candidates.tuning
    best_cosine = max((one.passage.score for one in found.values() if one.passage), default=0)
    # A document whose passages were not among the nearest is a little farther than all those.
    unseen = candidates.farthest - UNSEEN_MARGIN if best_cosine else 0.0
    best_words = max((evidence.words for evidence in found.values()), default=0)
    pages = [evidence.page for evidence in found.values() if evidence.page] or [1.0]
    by_page, last_page = best_words / max(pages), min(pages) * UNSEEN_PAGE
    expected = _expected_cosines(candidates, unseen) if best_cosine else {}
    scores, firmest = {}, 0.0
    for key, evidence in found.items():
        page = evidence.page * by_page or min(last_page * by_page, evidence.words)
        words = (
            evidence.words + tuning.page_share * (page - evidence.words)
        ) / candidates.attainable
        passage = evidence.passage
        cosine = passage.score if passage else expected.get(key, unseen)
        scores[key] = cosine + tuning.word_weight * words + tuning.root_weight * evidence.roots
        # Like beginnings, and nearness to a table or to debris, are too often chance to show that
        # the archive has anything on the subject.
        doubt = CHANCE if passage and not passage.is_prose else 0
        firmest = max(firmest, cosine - doubt + FIRM_WORDS * min(words, 1))
    floor, order = least_score(candidates), sorted(scores, key=lambda key: (-scores[key], key))
    near_enough = least_cosine(best_cosine, tuning.least_score)

    def is_related(place: int, key: str) -> bool:
        is_leading = place < ALWAYS_SHOWN and scores[key] >= scores[order[0]] - SCORE_REACH
        is_near = (passage := found[key].passage) is not None and passage.score >= near_enough
        return (is_leading and scores[key] >= floor - FLOOR_SLACK) or is_near

    return [
        Ranked(key, scores[key], firmest >= floor and is_related(place, key))
        for place, key in enumerate(order)
    ]


def least_cosine(best: float, least: float) -> float:
    """Every document with a passage as near as this matches. `least` is the tuning's floor."""
    return max(min(best - LEAST_REACH, least + SURE), best - MOST_REACH, least)


def _expected_cosines(candidates: Candidates, unseen: float) -> dict[str, float]:
    """For documents whose vectors are still to come: that of others with as many of the words."""

    def by_words(evidence: Evidence) -> float:
        return COSINE_BY_WORDS * evidence.words / candidates.attainable

    found = candidates.evidence
    if not (waiting := {key: one for key, one in found.items() if one.awaits_vectors}):
        return {}
    embedded = (one for one in found.values() if one.words and not one.awaits_vectors)
    offsets = [
        (one.passage.score if one.passage else unseen) - by_words(one)
        for one in sorted(embedded, key=lambda one: -one.words)[:COMPARED]
    ]
    base = statistics.mean(offsets) if offsets else unseen
    return {key: base + by_words(one) for key, one in waiting.items()}


def least_score(candidates: Candidates) -> float:
    """The nearer that many passages come, the nearer the nearest comes by chance.

    A few words are less near to any passage than a whole question is.
    """
    least = candidates.tuning.least_score
    growth = FLOOR_GROWTH * math.log10(max(candidates.archive_size / SMALL_ARCHIVE, 1))
    rise = BY_BACKGROUND * max(candidates.background - least - SPARSE, 0)
    shortness = math.log(LONG_QUERY / min(max(candidates.word_count, 1), LONG_QUERY))
    return least + min(rise, BY_BACKGROUND * (DENSE - SPARSE) + growth) - SHORT_QUERY * shortness
