"""The engine's query for all matches, with their scores. No filter has a say in it."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from search.query.clauses import Clause, all_of, any_of, clause
from search.query.cues import Cue
from search.query.request import Mode
from search.query.syntax import Query
from search.ranking.fusion import Ranked

UNRANKED_BOOST, IDENTIFIER_BONUS = 1e-4, 4.0
ORDERED, STEPS = 50, 200


def every_word(query: Query) -> Clause:
    return all_of([clause(term) for term in query.words], boost=UNRANKED_BOOST)


def matches(
    query: Query, cues: Sequence[Cue], mode: Mode, ranked: list[Ranked], languages: Collection[str]
) -> Clause:
    """Its own scores only order what is not among the candidates, and put identifiers first."""
    if not query.words:
        return {"match_all": {}}
    ways = [] if mode == "semantic" else [every_word(query)]
    if mode != "keyword":
        ways.append(_fixed({"terms": {"id": [one.id for one in ranked if one.is_related]}}, 0))
    if mode == "hybrid":
        identifiers = [clause(term) for term in query.words if term.kind == "identifier"]
        ways += [_fixed(all_of(identifiers), IDENTIFIER_BONUS)] if identifiers else []
        typed = [cue for cue in cues if cue.term in query.words]
        is_on_topic = any(one.is_related for one in ranked)
        if is_on_topic and any(cue.translations(languages) for cue in typed):
            ways.append(
                all_of([cue.translated(languages, 1) for cue in typed], boost=UNRANKED_BOOST)
            )
    return any_of(ways)


def scores(ranked: list[Ranked]) -> list[Clause]:
    """Each clause takes time, so those far down share one with others of about their score."""
    groups = defaultdict(list)
    for one in ranked[ORDERED:]:
        groups[int(one.score * STEPS) / STEPS].append(one.id)
    own = [_fixed({"term": {"id": one.id}}, 1 + one.score) for one in ranked[:ORDERED]]
    return own + [_fixed({"terms": {"id": ids}}, 1 + score) for score, ids in groups.items()]


def _fixed(condition: Clause, score: float) -> Clause:
    return {"constant_score": {"filter": condition, "boost": score}}
