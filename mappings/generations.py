"""Creates generations of the indices, and switches the aliases from one to the next."""

import json
import secrets

from opensearchpy import OpenSearch

from mappings.definition import (
    CHANGEABLE_SETTINGS,
    INDICES,
    Generation,
    alias,
    generation_as,
    generations,
    structure,
)
from mappings.overrides import Json
from outcrop.runtime.logs import log
from outcrop.store import Store


def reconcile(store: Store, client: OpenSearch) -> None:
    """Sees that the store's definition is live or being built, and that no stray index is left."""
    wanted = store.get("definition")
    health = client.cluster.health(index=alias(store, "*"), level="indices")["indices"]
    for generation in generations(store):
        is_whole = all(generation.index(kind) in health for kind in INDICES)
        is_outdated = generation.role == "next" and generation.definition != wanted
        if not is_whole or is_outdated:
            forget(store, generation)
    needed = {generation.index(kind) for generation in generations(store) for kind in INDICES}
    for index in health.keys() - needed:
        client.indices.delete(index=index, ignore=404)
    live = generation_as(store, "live")
    if live and structure(live.definition) == structure(wanted):
        if live.definition != wanted:
            change_in_place(store, client, live, wanted)
        if not client.indices.exists_alias(
            name=alias(store, "documents"), index=live.index("documents")
        ):
            _move_aliases(store, client, live)
    elif not (following := generation_as(store, "next")) or not live:
        following = following or create(store, client, wanted, "next")
        if not live:
            activate(store, client, following)


def forget(store: Store, generation: Generation) -> None:
    """The next `reconcile` deletes its indices, so a search that is under way still ends."""
    store.execute("DELETE FROM generations WHERE name = ?", generation.name)


def is_damaged(client: OpenSearch, generation: Generation) -> bool:
    """Whether the engine has looked for a shard's files, and found them lost or corrupt."""
    for kind in INDICES:
        body = {"index": generation.index(kind), "shard": 0, "primary": True}
        verdict = client.cluster.allocation_explain(body=body, ignore=(400, 404))
        if verdict.get("can_allocate") == "no_valid_shard_copy":
            return True
    return False


def activate(store: Store, client: OpenSearch, generation: Generation) -> None:
    """Moves all aliases in one step. What an admin replaces is kept, to roll back to."""
    with store.transaction():
        if generation.role == "next":
            store.execute("DELETE FROM generations WHERE role = 'live'")
        else:
            store.execute(
                "DELETE FROM generations WHERE role != 'live' AND name != ?", generation.name
            )
            store.execute("UPDATE generations SET role = 'previous' WHERE role = 'live'")
        store.execute("UPDATE generations SET role = 'live' WHERE name = ?", generation.name)
        store.set("definition", generation.definition)
    _move_aliases(store, client, generation)


def change_in_place(
    store: Store, client: OpenSearch, generation: Generation, definition: Json
) -> None:
    changeable = {name: definition["settings"].get(name) for name in CHANGEABLE_SETTINGS}
    client.indices.put_settings(body=changeable, index=",".join(map(generation.index, INDICES)))
    generation.definition = definition
    store.execute(
        "UPDATE generations SET definition = ? WHERE name = ?",
        json.dumps(definition),
        generation.name,
    )


def create(store: Store, client: OpenSearch, definition: Json, role: str) -> Generation:
    generation = Generation(alias(store, secrets.token_hex(3)), definition, 0, role)
    for kind in INDICES:
        body = {
            "settings": definition["settings"],
            "mappings": definition["mappings"][kind],
            "aliases": {generation.write_alias(kind): {}},
        }
        client.indices.create(index=generation.index(kind), body=body)
    store.execute(
        "INSERT INTO generations VALUES (?, ?, 0, ?)", generation.name, json.dumps(definition), role
    )
    log("generation_created", generation=generation.name)
    return generation


def _move_aliases(store: Store, client: OpenSearch, generation: Generation) -> None:
    actions: list[Json] = []
    for kind in INDICES:
        name = alias(store, kind)
        holders = (
            client.indices.get_alias(name=name) if client.indices.exists_alias(name=name) else {}
        )
        actions += [{"remove": {"index": index, "alias": name}} for index in holders]
        actions += [{"add": {"index": generation.index(kind), "alias": name}}]
    client.indices.update_aliases(body={"actions": actions})
