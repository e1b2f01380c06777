"""Gathers the facts about a document for the policy, and records its verdict.

This is the only module that writes a rule. Whoever changes a fact calls `refresh`.
"""

import json
from collections.abc import Iterable, Iterator, Set
from typing import Any

from outcrop.access.policy import (
    Decision,
    Facts,
    Mark,
    Statement,
    Verdict,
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
    rule, marks = verdict_on(store, key, restated)
    if marks != set(recorded(store, key)):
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


def verdict_on(store: Store, key: int, restated: Set[str] = frozenset()) -> Verdict:
    document = store.row("SELECT record, present FROM documents WHERE key = ?", key)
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
        paths = store.column("SELECT path FROM files WHERE document = ? AND state != 'gone'", key)
        last = "SELECT path FROM files WHERE document = ? ORDER BY went DESC LIMIT 1"
        copies = [shared + of_folders(store, exact(p)) for p in paths or store.column(last, key)]
    is_gone = not record and not document["present"]
    decision, now = decision_on(store, key), state.now(store)
    return judge(Facts(copies or [[]], recorded(store, key), decision, now, restated, is_gone))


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
