"""The change log, the generations of the index that follow it, and what each has been sent."""

import json
from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from outcrop.store import Store

Role = Literal["live", "next", "candidate", "previous"]
"""`next` goes live once it is built, a `candidate` when an admin applies it."""


class Change(NamedTuple):
    position: int
    id: str


class StoredGeneration(NamedTuple):
    name: str
    definition: str
    """As JSON, which only `mappings` understands."""
    cursor: int
    role: Role


def log_change(store: Store, keys: Iterable[int]) -> None:
    """Also of their plates and appendices, which show some of their attributes."""
    store.execute(
        "WITH changed AS (SELECT value FROM json_each(?)) REPLACE INTO changes (id) "
        "SELECT id FROM documents WHERE key IN (SELECT value FROM changed UNION "
        "SELECT part.document FROM changed CROSS JOIN files whole ON whole.document = value "
        "CROSS JOIN parts ON report = whole.path "
        "CROSS JOIN files part ON part.path = parts.path AND part.state != 'gone')",
        json.dumps(list(keys)),
    )


def changes_after(store: Store, position: int, most: int) -> list[Change]:
    query = "SELECT * FROM changes WHERE position > ? ORDER BY position LIMIT ?"
    return [Change(*row) for row in store.execute(query, position, most)]


def count_changes(store: Store, after: int) -> int:
    return store.value("SELECT count(*) FROM changes WHERE position > ?", after)


def has_changes(store: Store) -> bool:
    return bool(store.value("SELECT 1 FROM changes"))


def unindexed(store: Store) -> int:
    """Changes that searches do not see yet."""
    cursor = store.value("SELECT min(cursor) FROM generations WHERE role IN ('live', 'next')")
    return count_changes(store, cursor or 0)


def generations(store: Store) -> list[StoredGeneration]:
    """The live one first."""
    rows = store.execute("SELECT * FROM generations ORDER BY role != 'live'")
    return [StoredGeneration(*row) for row in rows]


def add_generation(store: Store, generation: StoredGeneration) -> None:
    store.execute("INSERT INTO generations VALUES (?, ?, ?, ?)", *generation)


def redefine_generation(store: Store, name: str, definition: str) -> None:
    store.execute("UPDATE generations SET definition = ? WHERE name = ?", definition, name)


def forget_generation(store: Store, name: str) -> None:
    """Its indices are deleted later, so a search that is under way still ends."""
    store.execute("DELETE FROM generations WHERE name = ?", name)


def forget_generations(store: Store, *roles: Role) -> None:
    query = "DELETE FROM generations WHERE role IN (SELECT value FROM json_each(?))"
    store.execute(query, json.dumps(roles))


def make_live(store: Store, name: str, *, keep_previous: bool) -> None:
    with store.transaction():
        if keep_previous:
            store.execute("DELETE FROM generations WHERE role != 'live' AND name != ?", name)
            store.execute("UPDATE generations SET role = 'previous' WHERE role = 'live'")
        else:
            forget_generations(store, "live")
        store.execute("UPDATE generations SET role = 'live' WHERE name = ?", name)


def move_cursor(store: Store, name: str, position: int) -> None:
    store.execute("UPDATE generations SET cursor = ? WHERE name = ?", position, name)


def row_digests(store: Store, generation: str, document_id: str) -> dict[str, bytes]:
    """By the kind of index."""
    query = "SELECT kind, digests FROM projected_rows WHERE generation = ? AND id = ?"
    return store.mapping(query, generation, document_id)


def note_rows(
    store: Store, generation: str, document_id: str, digests: Mapping[str, bytes]
) -> None:
    store.connection.executemany(
        "REPLACE INTO projected_rows SELECT name, ?, ?, ? FROM generations WHERE name = ?",
        [(document_id, kind, own, generation) for kind, own in digests.items()],
    )


def note_refusal(store: Store, generation: str, document_id: str, reason: str | None) -> None:
    store.execute("DELETE FROM refusals WHERE id = ? AND generation = ?", document_id, generation)
    if reason:
        store.execute(
            "INSERT INTO refusals SELECT name, ?, ? FROM generations WHERE name = ?",
            document_id, reason, generation,
        )  # fmt: skip


def refusals(store: Store, generation: str) -> dict[str, str]:
    """By the document's id, why the engine did not take its rows."""
    return store.mapping("SELECT id, reason FROM refusals WHERE generation = ?", generation)
