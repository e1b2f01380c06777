"""What enrichers have made of each document: drafts as they come, and the results that are served."""

import json
from collections.abc import Collection, Iterator, Mapping
from typing import Any, Literal, NamedTuple

from outcrop.chain.results import Result, Step
from outcrop.model.messages import Message, Problem
from outcrop.store import Store, state

Status = Literal["ok", "partial", "failed"]


class Outcome(NamedTuple):
    """How the reading of a document ended."""

    status: Status
    problems: list[Problem]
    reader: str | None
    pages: int
    poor_pages: list[int]
    stamped_page: int | None


class Edition(NamedTuple):
    """Changes when someone asks for steps to be redone, purges the document or restores a backup."""

    content: str
    revision: int
    restored: str | None


def edition(store: Store, key: int) -> Edition | None:
    row = store.row("SELECT content, revision FROM documents WHERE key = ?", key)
    return Edition(row[0], row[1], state.RESTORED.get(store)) if row else None


def save_draft(store: Store, key: int, result: Result, fingerprint: str) -> None:
    enricher, stage, number = result.step
    store.execute(
        "REPLACE INTO results VALUES (?, ?, ?, 1, ?, ?, ?, ?)",
        key, enricher, number, stage, fingerprint, result.problem and result.problem.dumps(),
        result.data,
    )  # fmt: skip


def note_page_count(store: Store, key: int, pages: int) -> None:
    store.execute("UPDATE documents SET pages = ? WHERE key = ? AND status IS NULL", pages, key)


def steps_done(store: Store, key: int, fingerprints: Mapping[str, str]) -> set[Step]:
    query = "SELECT enricher, stage, number, fingerprint FROM results WHERE document = ?"
    return {Step(*r[:3]) for r in store.execute(query, key) if fingerprints.get(r[0]) == r[3]}


def matching(
    store: Store, key: int, enricher: str, fingerprint: str, pages: Collection[int] | None
) -> Iterator[Result]:
    """Drafts and served results alike: of these pages and the whole, or all."""
    numbers = "" if pages is None else f"AND number IN (0, {', '.join(map(str, pages))})"
    query = (
        f"SELECT * FROM results WHERE document = ? AND enricher = ? AND fingerprint = ? {numbers}"
    )
    return map(_result, store.execute(f"{query} ORDER BY number", key, enricher, fingerprint))


def served(store: Store, key: int, enricher: str, page: int | None = None) -> Iterator[Result]:
    one = "" if page is None else f"AND stage = 'page' AND number = {page:d}"
    query = f"SELECT * FROM results WHERE document = ? AND enricher = ? AND NOT draft {one}"
    return map(_result, store.execute(f"{query} ORDER BY number", key, enricher))


def publish(
    store: Store, key: int, chain: int, fingerprints: Mapping[str, str | None], outcome: Outcome
) -> None:
    """Serves the results with these fingerprints in place of the old ones.

    Results of an enricher that is switched off stay, for when it is switched on again.
    """
    for enricher, fingerprint in fingerprints.items():
        own = "WHERE document = ? AND enricher = ?"
        store.execute(
            f"DELETE FROM results {own} AND fingerprint IS NOT ?", key, enricher, fingerprint
        )
        store.execute(f"UPDATE OR REPLACE results SET draft = 0 {own} AND draft", key, enricher)
    problems = [[one.message.as_json(), one.enricher, one.page] for one in outcome.problems]
    store.execute(
        "UPDATE documents SET queue = NULL, chain = ?, status = ?, problems = ?, "
        "reader = ?, pages = ?, poor_pages = ?, stamped_page = ? WHERE key = ?",
        chain, outcome.status, json.dumps(problems), outcome.reader, outcome.pages,
        json.dumps(outcome.poor_pages), outcome.stamped_page, key,
    )  # fmt: skip


def problems_from(text: str) -> list[Problem]:
    return [Problem(Message.from_json(message), *where) for message, *where in json.loads(text)]


def _result(row: Any) -> Result:
    problem = Message.loads(row["problem"]) if row["problem"] else None
    return Result(Step(row["enricher"], row["stage"], row["number"]), row["data"], problem)
