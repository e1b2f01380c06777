"""Counts and lists of documents, for `status`. They tell of every file, whatever its rule."""

import json
from collections.abc import Collection
from typing import Literal, NamedTuple

from outcrop.model.messages import Message, Problem
from outcrop.store import Store
from outcrop.store.archive.documents import paths_of
from outcrop.store.work.queue import NEW, REST
from outcrop.store.work.results import problems_from

LISTED = 200
Trait = Literal["troubled", "poor", "stamped", "duplicate", "overruled"]
_TRAITS: dict[Trait, str] = {
    "troubled": f"queue IS NOT {NEW} AND (status != 'ok' OR refusal IS NOT NULL)",
    "poor": "poor_pages != '[]'",
    "stamped": "stamped_page AND rule = 'public'",
    "duplicate": "key IN (SELECT document FROM files WHERE state = 'here' "
    "GROUP BY document HAVING count(*) > 1)",
    "overruled": "overruled IS NOT NULL AND status IS NOT NULL",
}
_PRESENT = (
    "WITH present AS (SELECT documents.*, "
    "position > coalesce((SELECT cursor FROM generations WHERE role = 'live'), 0) AS unindexed, "
    "(SELECT max(reason) FROM refusals JOIN generations ON name = generation "
    "WHERE refusals.id = documents.id AND role IN ('live', 'next')) AS refusal "
    "FROM documents JOIN changes USING (id) WHERE documents.present) "
)
_STATE = (
    f"CASE WHEN queue = {NEW} THEN 'queued' WHEN unindexed THEN 'indexing' "
    f"WHEN queue = {REST} THEN 'enriching' WHEN refusal IS NOT NULL THEN 'partial' ELSE status END"
)


class Tally(NamedTuple):
    documents: int
    pages: float
    poor_pages: float


class Listed(NamedTuple):
    id: str
    paths: list[str]
    status: str
    problems: list[Problem]
    poor_pages: list[int]
    stamped_page: int | None
    rule: str
    overruled: str | None


class Standing(NamedTuple):
    id: str
    state: str
    problem: Message | None
    """The first."""
    copies: int


def tallies(store: Store) -> dict[str, Tally]:
    """Of files, by their state: a status, `queued`, `indexing` or `enriching`."""
    rows = store.execute(
        f"{_PRESENT} SELECT {_STATE} AS state, count(*), total(pages), "
        "total(json_array_length(poor_pages)) FROM present WHERE record IS NULL GROUP BY state"
    )
    return {state: Tally(*rest) for state, *rest in rows}


def standings(store: Store, contents: Collection[str | None]) -> dict[str, Standing]:
    """By content, of those that are present."""
    rows = store.execute(
        f"{_PRESENT} SELECT content, id, {_STATE}, problems, refusal, (SELECT count(*) FROM files "
        "WHERE document = key AND state = 'here') FROM present "
        "WHERE content IN (SELECT value FROM json_each(?))",
        json.dumps(list(contents)),
    )
    found = {}
    for content, document_id, state, text, refusal, copies in rows:
        problems = (one.message for one in problems_from(text) + refusal_problems(refusal))
        found[content] = Standing(document_id, state, next(problems, None), copies)
    return found


def count(store: Store, trait: Trait) -> int:
    return store.value(f"{_PRESENT} SELECT count(*) FROM present WHERE {_having(trait)}")


def count_unscanned(store: Store) -> int:
    """Catalogue records that have no scan."""
    return store.value("SELECT count(*) FROM documents WHERE present AND record IS NOT NULL")


def listed(store: Store, trait: Trait, skipping: int = 0) -> list[Listed]:
    """The latest first."""
    query = f"{_PRESENT} SELECT * FROM present WHERE {_having(trait)} ORDER BY key DESC LIMIT ? OFFSET ?"
    return [
        Listed(
            row["id"], paths_of(store, row["key"]), row["status"],
            problems_from(row["problems"])[:20] + refusal_problems(row["refusal"]),
            json.loads(row["poor_pages"]), row["stamped_page"], row["rule"], row["overruled"],
        )
        for row in store.rows(query, LISTED, skipping)
    ]  # fmt: skip


def _having(trait: Trait) -> str:
    return _TRAITS[trait] + " AND record IS NULL" * (trait != "overruled")


def refusal_problems(reason: str | None) -> list[Problem]:
    return [Problem(Message.of("row_refused", reason=reason))] if reason else []


def served(store: Store) -> Tally:
    """All that the index should hold, with records that have no scan."""
    query = "SELECT count(*), total(pages), 0 FROM documents WHERE present AND chain IS NOT NULL"
    return Tally(*store.row(query))
