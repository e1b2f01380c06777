"""Creates generations of the indices, and switches the aliases from one to the next."""

import json
import secrets
from typing import Any

from opensearchpy import OpenSearch

from mappings.definition import INDICES, Generation, alias, generations
from outcrop.logs import log
from outcrop.store import Store


def reconcile(store: Store, client: OpenSearch, definition: dict[str, Any]) -> None:
    """Sees that a whole generation with this definition exists, beside a live one that differs."""
    health = client.cluster.health(index=alias(store, "*"), level="indices")["indices"]
    kept = []
    for generation in generations(store):
        whole = all(generation.index(kind) in health for kind in INDICES)
        if whole and (generation.live or generation.definition == definition):
            kept.append(generation)
        else:
            store.execute("DELETE FROM generations WHERE name = ?", generation.name)
    for index in health.keys() - {g.index(kind) for g in kept for kind in INDICES}:
        client.indices.delete(index=index, ignore=404)
    if all(generation.definition != definition for generation in kept):
        created = _create(store, client, definition)
        if not kept:
            activate(store, client, created)
    elif not any(generation.live for generation in kept):
        activate(store, client, kept[0])


def is_damaged(client: OpenSearch, generation: Generation) -> bool:
    """Whether the engine has looked for a shard's files, and found them lost or corrupt."""
    for kind in INDICES:
        body = {"index": generation.index(kind), "shard": 0, "primary": True}
        verdict = client.cluster.allocation_explain(body=body, ignore=(400, 404))
        if verdict.get("can_allocate") == "no_valid_shard_copy":
            return True
    return False


def activate(store: Store, client: OpenSearch, generation: Generation) -> None:
    """Moves all aliases in one step, and drops the generation that was live."""
    previous = [g for g in generations(store) if g.name != generation.name]
    actions: list[dict[str, Any]] = [
        {"add": {"index": generation.index(kind), "alias": alias(store, kind)}} for kind in INDICES
    ]
    actions += [{"remove_index": {"index": g.index(kind)}} for g in previous for kind in INDICES]
    client.indices.update_aliases(body={"actions": actions})
    with store.transaction():
        store.execute("DELETE FROM generations WHERE name != ?", generation.name)
        store.execute("UPDATE generations SET live = 1")


def _create(store: Store, client: OpenSearch, definition: dict[str, Any]) -> Generation:
    generation = Generation(alias(store, secrets.token_hex(3)), definition, 0, False)
    for kind in INDICES:
        body = {
            "settings": definition["settings"],
            "mappings": definition["mappings"][kind],
            "aliases": {generation.write_alias(kind): {}},
        }
        client.indices.create(index=generation.index(kind), body=body)
    store.execute(
        "INSERT INTO generations (name, definition) VALUES (?, ?)",
        generation.name, json.dumps(definition),
    )  # fmt: skip
    log("generation_created", generation=generation.name)
    return generation
