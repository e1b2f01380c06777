"""Works out each document's rule from folders, catalogue records and people, and logs changes."""

import json
import time
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from outcrop.access import PUBLIC, Viewer, conditions_of, resolved, rule_text
from outcrop.store import Store

OUTCROP = Viewer("Outcrop", "admin")


def audit(store: Store, who: Viewer, action: str, subject: str, detail: str = "") -> None:
    store.execute(
        "INSERT INTO audit VALUES (?, ?, ?, ?, ?)", time.time(), who.name, action, subject, detail
    )


def rule_of(store: Store, key: int) -> set[str]:
    return conditions_of(store.value("SELECT rule FROM documents WHERE key = ?", key)) - {PUBLIC}


def given_conditions(store: Store, key: int) -> set[str]:
    """What holds without a correction. Of several copies of a file, the strictest counts."""
    document = store.row("SELECT carried, record FROM documents WHERE key = ?", key)
    marks: set[str] = set()
    for record in store.rows(
        "SELECT records.rule, id FROM records JOIN documents ON record = records.key "
        "WHERE records.key IN (SELECT record FROM current_links WHERE document = ? UNION SELECT ?)",
        key, document["record"],
    ):  # fmt: skip
        # What was decided about a record before its scan came holds for the scan.
        by_hand = None if document["record"] else _by_hand(store, record["id"])
        marks |= conditions_of(by_hand[0] if by_hand else record["rule"])
    folders = store.rows("SELECT * FROM folder_rules")
    copies = [
        marks.union(*(conditions_of(f["rule"]) for f in folders if is_within(path, f["folder"])))
        for path in store.column("SELECT path FROM files WHERE document = ? AND present", key)
    ]
    return conditions_of(document["carried"]).union(*map(resolved, copies or [marks]))


def is_within(path: bytes, folder: str) -> bool:
    return not folder or folder_key(path.decode(errors="replace")).startswith(f"{folder}/")


def folder_key(path: str) -> str:
    parts = unicodedata.normalize("NFC", path).casefold().replace("\\", "/").split("/")
    return "/".join(part for part in parts if part not in ("", "."))


def refresh_rule(store: Store, key: int, who: Viewer = OUTCROP) -> None:
    document = store.row("SELECT id, rule FROM documents WHERE key = ?", key)
    conditions = given_conditions(store, key)
    if by_hand := _by_hand(store, document["id"]):
        # A person overrules what they saw, and not a restriction that came later.
        conditions = resolved(conditions_of(by_hand[0])) | conditions - conditions_of(by_hand[1])
    if (rule := rule_text(conditions)) != document["rule"]:
        store.execute("UPDATE documents SET rule = ? WHERE key = ?", rule, key)
        store.log_change([document["id"]])
        if document["rule"]:
            audit(store, who, "access", document["id"], f"{document['rule']} → {rule}")


def keep_conditions(store: Store, key: int, conditions: set[str]) -> None:
    """Refreshes the document's rule, and makes it at least as strict as these conditions."""
    by_hand = _by_hand(store, store.value("SELECT id FROM documents WHERE key = ?", key))
    held = given_conditions(store, key) | resolved(conditions_of(by_hand[0] if by_hand else PUBLIC))
    if lost := conditions - held:
        lost |= conditions_of(store.value("SELECT carried FROM documents WHERE key = ?", key))
        store.execute("UPDATE documents SET carried = ? WHERE key = ?", rule_text(lost), key)
    refresh_rule(store, key)


@contextmanager
def never_loosening(store: Store, keys: Iterable[int]) -> Iterator[None]:
    """Around moving, replacing or removing files."""
    before = {key: rule_of(store, key) for key in keys}
    yield
    for key, conditions in before.items():
        keep_conditions(store, key, conditions)


def set_folder_rule(store: Store, who: Viewer, folder: str, rule: str | None) -> int:
    """Gives the number of documents in the folder. With None, the rule is withdrawn."""
    folder = folder_key(folder)
    with store.transaction():
        store.execute("DELETE FROM folder_rules WHERE folder = ?", folder)
        if rule:
            store.execute("INSERT INTO folder_rules VALUES (?, ?)", folder, rule)
        audit(store, who, "folder rule", folder, rule or "withdrawn")
        files = store.rows("SELECT path, document FROM files WHERE present")
        keys = {file["document"] for file in files if is_within(file["path"], folder)}
        for key in keys:
            refresh_rule(store, key, who)
    return len(keys)


def visible_rules(store: Store, viewer: Viewer) -> list[str]:
    rules = store.column("SELECT DISTINCT rule FROM documents WHERE rule IS NOT NULL")
    return [rule for rule in rules if viewer.may_see(rule)]


def hidden_changes(store: Store, viewer: Viewer, after: int) -> list[str]:
    """Documents that an index at this position may show, although the viewer may not see them."""
    return store.column(
        "SELECT id FROM changes LEFT JOIN documents USING (id) WHERE position > ? "
        "AND (present IS NOT 1 OR rule NOT IN (SELECT value FROM json_each(?)))",
        after, json.dumps(visible_rules(store, viewer)),
    )  # fmt: skip


def _by_hand(store: Store, document_id: str) -> tuple[str, str] | None:
    row = store.row(
        "SELECT value, overrules FROM standing_corrections WHERE id = ? AND field = 'access' "
        "ORDER BY edit DESC LIMIT 1",
        document_id,
    )
    return (json.loads(row["value"]), row["overrules"]) if row else None
