"""Gathers the facts about a document for the policy, and records its verdict.

This is the only module that writes a rule. Whoever changes a fact calls `refresh`.
"""

import json
from collections.abc import Collection, Iterable, Iterator, Set
from dataclasses import replace
from typing import Any

from outcrop.access.policy import (
    UNOPENED,
    Decision,
    Facts,
    Mark,
    Statement,
    Verdict,
    in_force,
    judge,
    resolved,
)
from outcrop.access.rules import PUBLIC, RESTRICTED, conditions_of
from outcrop.access.viewers import OUTCROP, Viewer
from outcrop.model.paths import exact, folded, folders_of
from outcrop.store import Store, state
from outcrop.store.access.audit import audit
from outcrop.store.work.indexing import log_change


def record_source(record: int) -> str:
    return f"record {record}"


def broken_source(record: int) -> str:
    return f"unreadable record {record}"


def edit_source(edit: int) -> str:
    return f"edit {edit}"


def refresh(
    store: Store, key: int, who: Viewer = OUTCROP, restated: Set[str] = frozenset()
) -> None:
    """`restated` are the sources whose rule this person has just set or withdrawn."""
    refresh_all(store, [key], who, restated)


def refresh_all(
    store: Store, keys: Collection[int], who: Viewer = OUTCROP, restated: Set[str] = frozenset()
) -> None:
    """With them their transcripts or scans, until no mark is left to pass on."""
    if restated:
        keys = _with_all_partners(store, keys)
        # Partners would hand a lifted mark back to each other.
        store.execute(
            "DELETE FROM marks WHERE document IN (SELECT value FROM json_each(?)) "
            "AND source IN (SELECT value FROM json_each(?))",
            json.dumps(keys), json.dumps(list(restated)),
        )  # fmt: skip
    # A decision leaves the document's own marks as they are.
    changed = [k for k in keys if _record_verdict(store, k, who, restated) or decision_on(store, k)]
    while partners := {partner for key in changed for partner in _partners(store, key)}:
        changed = [key for key in partners if _record_verdict(store, key, who, frozenset())]


def _record_verdict(store: Store, key: int, who: Viewer, restated: Set[str]) -> bool:
    """Whether its marks have changed."""
    rule, marks = verdict_on(store, key, restated)
    if has_changed := marks != set(recorded(store, key)):
        store.execute("DELETE FROM marks WHERE document = ?", key)
        add(store, key, marks)
    wanted = decision_on(store, key, inherited_too=True)
    is_stricter = wanted and conditions_of(rule) - {PUBLIC} - resolved(wanted.rule)
    overruled = wanted.rule if wanted and is_stricter else None
    before = store.row("SELECT id, rule, overruled FROM documents WHERE key = ?", key)
    if (rule, overruled) != (before["rule"], before["overruled"]):
        store.execute(
            "UPDATE documents SET rule = ?, overruled = ? WHERE key = ?", rule, overruled, key
        )
    if rule != before["rule"]:
        log_change(store, [key])
        if before["rule"]:
            audit(store, who, "access", before["id"], f"{before['rule']} → {rule}")
    return has_changed


def verdict_on(store: Store, key: int, restated: Set[str] = frozenset()) -> Verdict:
    document = store.row("SELECT record, present FROM documents WHERE key = ?", key)
    paths = store.column("SELECT path FROM files WHERE document = ? AND state != 'gone'", key)
    if record := store.row("SELECT * FROM records WHERE key = ?", document["record"]):
        own = [Statement(record_source(record["key"]), record["rule"] or "", may_open=True)]
        # It shows the title of a file that would be closed if it were there.
        for file in json.loads(record["files"]):
            own += [one._replace(may_open=False) for one in of_folders(store, f"{file}/")]
        copies = [own]
    else:
        shared = [
            statement
            for link in store.rows(
                "SELECT records.*, max(is_exact) AS is_exact FROM current_links JOIN records "
                "ON records.key = record WHERE document = ? GROUP BY record",
                key,
            )
            for statement in of_record(store, link, is_exact=bool(link["is_exact"]))
        ]
        last = "SELECT path FROM files WHERE document = ? ORDER BY went DESC LIMIT 1"
        copies = [shared + of_folders(store, exact(p)) for p in paths or store.column(last, key)]
    is_gone = not record and not document["present"] and not paths
    decision, now = decision_on(store, key), state.now(store)
    facts = Facts(copies or [[]], recorded(store, key), decision, now, restated, is_gone)
    verdict = judge(facts)
    if not (borrowed := list(_of_partners(store, key))):
        return verdict
    marks = {(mark.source, mark.condition): mark for mark in verdict.marks}
    for mark in borrowed:
        had = marks.get((mark.source, mark.condition), mark)
        marks[mark.source, mark.condition] = had._replace(since=max(had.since, mark.since))
    return judge(replace(facts, marks=marks.values(), restated=frozenset()))


def _of_partners(store: Store, key: int) -> Iterator[Mark]:
    """A scan and its transcript hold the same words, so whatever closes one closes the other."""
    for partner, since in _partners(store, key).items():
        for mark in in_force(recorded(store, partner), decision_on(store, partner)):
            # Opening a scan is enough: nobody has to open its transcript as well.
            if mark.source != UNOPENED or not mark.is_standing:
                yield Mark(mark.source, mark.condition, max(mark.since, since))


def _partners(store: Store, key: int) -> dict[int, float]:
    """Its transcripts or its scans, and since when they are."""
    return store.mapping(
        "SELECT transcript, since FROM transcriptions WHERE scan = ?1 "
        "UNION ALL SELECT scan, since FROM transcriptions WHERE transcript = ?1",
        key,
    )


def _with_all_partners(store: Store, keys: Collection[int]) -> list[int]:
    return store.column(
        "WITH RECURSIVE reached(key) AS (SELECT value FROM json_each(?) UNION "
        "SELECT transcript FROM reached JOIN transcriptions ON scan = key UNION "
        "SELECT scan FROM reached JOIN transcriptions ON transcript = key) SELECT key FROM reached",
        json.dumps(list(keys)),
    )


def of_folders(store: Store, path: str) -> list[Statement]:
    """What the rules of the folders on this path say."""
    rows = store.rows(
        "SELECT * FROM folder_rules WHERE folded IN (SELECT value FROM json_each(?))",
        json.dumps(folders_of(f"{folded(path)}{'/' * path.endswith('/')}")),
    )
    return [Statement(r["source"], r["rule"], r["folder"] in folders_of(path)) for r in rows]


def of_record(store: Store, record: Any, *, is_exact: bool) -> Iterator[Statement]:
    """What a row of `records` says of a file that is joined to it."""
    source, may_open = record_source(record["key"]), is_exact and not record["is_broken"]
    if record["is_broken"]:
        yield Statement(broken_source(record["key"]), RESTRICTED)
    own = store.value("SELECT key FROM documents WHERE record = ?", record["key"])
    if decision := decision_on(store, own) if own else None:
        # What was decided before the scan came takes the place of the record's rule, for the exact
        # path and until an import states the rule again.
        stands_in = is_exact and decision.time > record["stated"]
        opening = [PUBLIC] * (stands_in and PUBLIC in conditions_of(decision.rule))
        yield Statement(source, "; ".join([*opening, *resolved(decision.rule)]), stands_in)
        if stands_in:
            return
    yield Statement(source, record["rule"] or "", may_open)


def decision_on(store: Store, key: int, *, inherited_too: bool = False) -> Decision | None:
    row = store.row(
        "SELECT edit, changes ->> 'access' AS rule, time FROM corrections JOIN edits ON key = edit "
        "WHERE document = ? AND is_inherited <= ? AND undone IS NULL AND rule IS NOT NULL "
        "ORDER BY edit DESC LIMIT 1",
        key, inherited_too,
    )  # fmt: skip
    return Decision(edit_source(row["edit"]), row["rule"], row["time"]) if row else None


def recorded(store: Store, key: int) -> list[Mark]:
    query = "SELECT source, condition, since, is_standing FROM marks WHERE document = ?"
    return [Mark(*row) for row in store.execute(query, key)]


def add(store: Store, key: int, marks: Iterable[Mark], *, renew: bool = False) -> None:
    """Without `renew`, a mark that the document has already keeps its age."""
    store.connection.executemany(
        f"INSERT OR {'REPLACE' if renew else 'IGNORE'} INTO marks VALUES (?, ?, ?, ?, ?)",
        [(key, *mark) for mark in marks],
    )
