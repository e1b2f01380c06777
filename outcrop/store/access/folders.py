"""The rules of folders."""

import json
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from outcrop.access.rules import PUBLIC, conditions_of, rule_text
from outcrop.access.viewers import OUTCROP, Viewer
from outcrop.errors import BadInput
from outcrop.model.paths import exact, folded, folders_of, spelled
from outcrop.store import Store, state
from outcrop.store.access import marks
from outcrop.store.access.audit import audit
from outcrop.store.archive.links import links_of


class FolderRule(NamedTuple):
    folder: str
    rule: str
    inode: int | None
    """Where a scan last saw the folder, by which a rename is noticed."""


def folder_rules(store: Store) -> list[FolderRule]:
    rows = store.rows(
        "SELECT folder, group_concat(rule, '; '), max(inode) FROM folder_rules GROUP BY 1 ORDER BY 1"
    )
    return [FolderRule(name, rule_text(conditions_of(rule)), inode) for name, rule, inode in rows]


def note_inode(store: Store, folder: str, inode: int | None) -> None:
    store.execute("UPDATE folder_rules SET inode = ? WHERE folder = ?", inode, folder)


def folder_sizes(store: Store) -> Counter[str]:
    """Each folder that holds documents, with their number. The watched one is called ""."""
    held = {(name, key) for path, key in _paths(store) for name in folders_of(path)}
    return Counter(name for name, _ in held)


def ids_within(store: Store, folder: str) -> set[str]:
    return {document_id for path, document_id in _paths(store) if _is_within(path, folder)}


def relative_folder(store: Store, typed: str) -> str:
    """A person may give its path from the watched folder, or its whole path."""
    path, root = Path(typed), state.FOLDER.get(store)
    if "\0" not in typed:
        if not path.is_absolute() and ".." not in path.parts:
            return str(path)
        if root and path.resolve().is_relative_to(root):
            return str(path.resolve().relative_to(root))
    raise BadInput(t"{typed} is not in the watched folder.", "Give its path from there.")


def set_rule(store: Store, who: Viewer, typed: str, rule: str | None) -> int:
    """Gives the number of documents in the folder. With None, the rule is withdrawn."""
    with store.transaction():
        folder = folder_meant(store, typed)
        source = f"folder {folder}"
        removed = store.rows("DELETE FROM folder_rules WHERE folder = ? RETURNING *", folder)
        if rule:
            store.execute(
                "INSERT INTO folder_rules VALUES (?, ?, ?, ?, ?)",
                folder, source, folded(folder), rule, _inode(store, folder),
            )  # fmt: skip
        audit(store, who, "folder rule", folder, rule or "withdrawn")
        return _refresh_within(store, who, folder, {source, *(row["source"] for row in removed)})


def closings_within(store: Store, folder: bytes) -> dict[str, set[str]]:
    """By source, the conditions that any file would meet with in this folder, which ends in /."""
    statements = marks.of_folders(store, exact(folder))
    for link in links_of(store, folder + b"?"):
        record = store.row("SELECT * FROM records WHERE key = ?", link.record)
        statements += marks.of_record(store, record, is_exact=link.is_exact)
    closings: dict[str, set[str]] = {}
    for source, rule, _ in statements:
        if conditions := conditions_of(rule) - {PUBLIC}:
            closings.setdefault(source, set()).update(conditions)
    return closings


def follow_rename(store: Store, old: bytes, new: bytes) -> str | None:
    """Closes the new name as far as the old one is. Gives the rule that this adds, if any."""
    folder, added = exact(new).rstrip("/"), set()
    with store.transaction():
        held = closings_within(store, new)
        already = set().union(*held.values())
        for source, conditions in closings_within(store, old).items():
            if conditions - already:
                added |= conditions
                store.execute(
                    "INSERT INTO folder_rules VALUES (?1, ?2, ?3, ?4, NULL) "
                    "ON CONFLICT DO UPDATE SET rule = rule || '; ' || ?4",
                    folder, source, folded(folder), rule_text(conditions),
                )  # fmt: skip
        if added:
            audit(store, OUTCROP, "folder rule", folder, f"{rule_text(added)}, as {exact(old)}")
            _refresh_within(store, OUTCROP, folder, set())
    return rule_text(added) if added else None


def _inode(store: Store, folder: str) -> int | None:
    with suppress(OSError):
        return Path(root, folder).stat().st_ino if (root := state.FOLDER.get(store)) else None
    return None


def folder_meant(store: Store, typed: str) -> str:
    """The folder that differs from what was typed only in case, if there is just that one."""
    typed = spelled(typed)
    known = set(store.column("SELECT folder FROM folder_rules WHERE folded = ?", folded(typed)))
    for path in store.column("SELECT path FROM files WHERE state = 'here'"):
        known.update(name for name in folders_of(exact(path)) if name.casefold() == folded(typed))
    return known.pop() if len(known) == 1 else typed


def _paths(store: Store) -> list[tuple[str, str]]:
    """Of all files, each with its document's id."""
    query = "SELECT path, id FROM files JOIN documents ON key = document WHERE state = 'here'"
    return [(exact(path), key) for path, key in store.execute(f"{query} AND present")]


def _is_within(path: str, folder: str) -> bool:
    return not folder or f"{folded(path)}/".startswith(f"{folded(folder)}/")


def _refresh_within(store: Store, who: Viewer, folder: str, restated: set[str]) -> int:
    files = store.rows(
        "SELECT path, document, state, present FROM files JOIN documents ON key = document "
        "WHERE state != 'gone' OR NOT present AND went = "
        "(SELECT max(went) FROM files own WHERE own.document = key)"
    )
    within = [file for file in files if _is_within(exact(file["path"]), folder)]
    records = store.rows(
        "SELECT documents.key, files FROM records JOIN documents ON record = records.key"
    )
    named = {
        key for key, files in records if any(_is_within(path, folder) for path in json.loads(files))
    }
    marks.refresh_all(store, named | {file["document"] for file in within}, who, restated)
    return len({file["document"] for file in within if file["state"] == "here" and file["present"]})
