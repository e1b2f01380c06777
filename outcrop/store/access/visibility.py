"""What a viewer may see, in the forms that a search needs."""

import json

from outcrop.access.viewers import Viewer
from outcrop.store import Store


def visible_rules(store: Store, viewer: Viewer) -> list[str]:
    rules = store.column("SELECT DISTINCT rule FROM documents WHERE rule IS NOT NULL")
    return [rule for rule in rules if viewer.may_see(rule)]


def hidden_ids(store: Store, viewer: Viewer) -> list[str]:
    return store.column(
        "SELECT id FROM documents WHERE rule NOT IN (SELECT value FROM json_each(?))",
        json.dumps(visible_rules(store, viewer)),
    )


def hidden_changes(store: Store, viewer: Viewer, after: int) -> list[str]:
    """Documents that an index at this position may show, although the viewer may not see them."""
    return store.column(
        "SELECT id FROM changes LEFT JOIN documents USING (id) WHERE position > ? "
        "AND (present IS NOT 1 OR rule NOT IN (SELECT value FROM json_each(?)))",
        after, json.dumps(visible_rules(store, viewer)),
    )  # fmt: skip


def rule_counts(store: Store) -> dict[str, int]:
    return store.mapping("SELECT rule, count(*) FROM documents WHERE present GROUP BY rule")
