"""What people entered about documents. It is kept by id, apart from all that enrichers make."""

import json
import time
from typing import Any

from outcrop.access import DEFAULT_LEVEL, LEVELS, Viewer, strictest
from outcrop.errors import BadInput
from outcrop.store import Store


def corrections(store: Store, document_id: str) -> dict[str, Any]:
    rows = store.rows("SELECT field, value FROM corrections WHERE id = ? ORDER BY key", document_id)
    latest = {row["field"]: json.loads(row["value"]) for row in rows}
    return {field: value for field, value in latest.items() if value is not None}


def correct(store: Store, author: Viewer, document_id: str, field: str, value: Any) -> None:
    """With the value None, withdraws the correction."""
    if field == "access" and value not in (*LEVELS, None):
        raise BadInput(f"There is no access level {value!r}.", f"Use {', '.join(LEVELS)}.")
    with store.transaction():
        store.execute(
            "INSERT INTO corrections (id, field, value, author, time) VALUES (?, ?, ?, ?, ?)",
            document_id, field, json.dumps(value), author.name, time.time(),
        )  # fmt: skip
        store.log_change([document_id])


def carry_restriction(store: Store, old_id: str, new_id: str) -> None:
    """Makes the new document at least as closed as the old one, and never more open."""
    old = corrections(store, old_id).get("access")
    new = corrections(store, new_id).get("access", DEFAULT_LEVEL)
    if (level := strictest(old, new)) != new:
        correct(store, Viewer("the file it replaced", "restricted"), new_id, "access", level)
