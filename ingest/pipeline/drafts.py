"""A document's results in the making: kept as they come, and published all at once."""

import json
from collections.abc import Collection, Iterator
from typing import Any

from ingest.succession import settle_succession
from outcrop.chain import OPENING, Chain, digest
from outcrop.chain.results import Result, Step, assemble
from outcrop.store import Store
from outcrop.store.records import result_of

POOR_CONFIDENCE = 0.9


class Outdated(Exception):
    """Someone asked for steps to be redone, or purged the document, while it was in work."""


def chain_key(store: Store, chain: Chain) -> int:
    text = json.dumps(chain.fingerprints)
    provides = {OPENING: ["metadata"]} | {n: list(e.provides) for n, e in chain.enrichers.items()}
    store.execute("INSERT OR IGNORE INTO chains VALUES (NULL, ?, ?)", text, json.dumps(provides))
    return store.value("SELECT key FROM chains WHERE fingerprints = ?", text)


class Drafts:
    def __init__(self, store: Store, chain: Chain, key: int) -> None:
        self._store, self._chain, self._key = store, chain, key
        self._identity = self._current_identity()
        self._fingerprints = {OPENING: chain.fingerprints[OPENING]}
        self._opening: dict[str, Any] = {}
        self.done: set[Step] = set()
        for result in self.load([OPENING]):
            self._opened(result)

    @property
    def page_count(self) -> int:
        return self._opening.get("pages", 0)

    def load(
        self, enrichers: Collection[str], pages: Collection[int] | None = None
    ) -> list[Result]:
        """The results that hold under the present chain, in its order."""
        return list(self._iterate(enrichers, pages))

    def save(self, result: Result, pages: float) -> None:
        enricher, stage, number = result.step
        problem = result.problem and json.dumps(result.problem)
        with self._store.transaction():
            self._check_current()
            self._store.execute(
                "REPLACE INTO results VALUES (?, ?, ?, 1, ?, ?, ?, ?)",
                self._key, enricher, number, stage, self._fingerprints[enricher], problem,
                result.data,
            )  # fmt: skip
            self.done.add(result.step)
            if enricher == OPENING:
                self._opened(result)
                pages = self.page_count
                self._store.execute(
                    "UPDATE documents SET pages = ? WHERE key = ? AND status IS NULL",
                    pages, self._key,
                )  # fmt: skip
            self._store.execute(
                "INSERT INTO timings VALUES (?1, 1, ?2, ?3) ON CONFLICT DO UPDATE "
                "SET steps = steps + 1, pages = pages + ?2, seconds = seconds + ?3",
                enricher, pages, result.seconds,
            )  # fmt: skip

    def publish(self) -> str:
        """Serves the new results in place of the old, and gives the document's status."""
        store, key = self._store, self._key
        status, problems, poor_pages = self._verdict()
        stampers = [n for n, e in self._chain.enrichers.items() if "stamped_page" in e.provides]
        stamped_page = assemble(self.load(stampers), self.page_count, ["stamped_page"])[
            "stamped_page"
        ]
        with store.transaction():
            self._check_current()
            # Results of an enricher that is switched off stay, for when it is switched on again.
            for enricher in (OPENING, *self._chain.enrichers):
                store.execute(
                    "DELETE FROM results WHERE document = ? AND enricher = ? AND fingerprint != ?",
                    key, enricher, self._fingerprints.get(enricher, "none"),
                )  # fmt: skip
                store.execute(
                    "UPDATE OR REPLACE results SET draft = 0 "
                    "WHERE document = ? AND enricher = ? AND draft",
                    key, enricher,
                )  # fmt: skip
            store.execute(
                "UPDATE documents SET queue = NULL, chain = ?, status = ?, problems = ?, "
                "reader = ?, pages = ?, poor_pages = ?, stamped_page = ? WHERE key = ?",
                chain_key(store, self._chain), status, json.dumps(problems),
                self._opening.get("reader"), self.page_count, json.dumps(poor_pages),
                stamped_page, key,
            )  # fmt: skip
            settle_succession(store, key)
            store.log_change(store.column("SELECT id FROM documents WHERE key = ?", key))
        return status

    def _iterate(
        self, enrichers: Collection[str], pages: Collection[int] | None
    ) -> Iterator[Result]:
        numbers = "" if pages is None else f"AND number IN (0, {', '.join(map(str, pages))})"
        for enricher, fingerprint in self._fingerprints.items():
            if enricher in enrichers:
                rows = self._store.execute(
                    "SELECT * FROM results WHERE document = ? AND enricher = ? AND fingerprint = ? "
                    f"{numbers} ORDER BY number",
                    self._key, enricher, fingerprint,
                )  # fmt: skip
                yield from map(result_of, rows)

    def _opened(self, result: Result) -> None:
        self._opening = result.values
        if self._opening:
            # Only the reader that took this file counts: adding another costs no OCR.
            source = [self._chain.fingerprints.get(self._opening["reader"]), self.page_count]
            self._fingerprints = self._fingerprints | {
                name: digest([self._chain.fingerprints[name], source])
                for name in self._chain.enrichers
            }
        rows = self._store.execute(
            "SELECT enricher, stage, number, fingerprint FROM results WHERE document = ?", self._key
        )
        self.done = {Step(*row[:3]) for row in rows if self._fingerprints.get(row[0]) == row[3]}

    def _verdict(self) -> tuple[str, list[dict[str, Any]], list[int]]:
        problems: dict[Any, dict[str, Any]] = {
            (None, cause): {"enricher": None, "page": None, "cause": cause, "remedy": remedy}
            for cause, remedy in self._opening.get("notes", [])
        }
        raters = [n for n, e in self._chain.enrichers.items() if "confidence" in e.provides]
        poor, readable = set(), not self._chain.enrichers
        for result in self._iterate(self._fingerprints, None):
            enricher, stage, number = result.step
            if result.problem:
                entry = {
                    "enricher": None if enricher == OPENING else enricher,
                    "page": number if stage == "page" else None,
                    "cause": result.problem[0],
                    "remedy": result.problem[1],
                }
                problems.setdefault((entry["page"], entry["cause"]), entry)
            if stage == "page" and result.data:
                readable = True
                if enricher in raters and result.values.get("confidence", 1) < POOR_CONFIDENCE:
                    poor.add(number)
        status = "ok" if not problems else "partial" if readable and self._opening else "failed"
        return status, list(problems.values()), sorted(poor)

    def _current_identity(self) -> tuple[Any, ...]:
        row = self._store.row("SELECT content, revision FROM documents WHERE key = ?", self._key)
        return *(row or ()), self._store.get("restored")

    def _check_current(self) -> None:
        if self._current_identity() != self._identity:
            raise Outdated
