"""Creates generations of the indices, and switches the aliases from one to the next."""

import json
import secrets

from opensearchpy import OpenSearch

from mappings.definition import (
    CHANGEABLE_SETTINGS,
    DEFINITION,
    Definition,
    Generation,
    alias,
    generation_as,
    generations,
    structure,
)
from mappings.overrides import Json
from outcrop.runtime.logs import log
from outcrop.store import Store
from outcrop.store.work import indexing


def reconcile(store: Store, client: OpenSearch) -> None:
    """Sees that the store's definition is live or being built, and that no stray index is left."""
    wanted = DEFINITION.get(store)
    assert wanted
    health = client.cluster.health(index=alias(store, "*"), level="indices")["indices"]
    for generation in generations(store):
        is_whole = all(generation.index(kind) in health for kind in generation.kinds)
        is_outdated = generation.role == "next" and generation.definition != wanted
        if not is_whole or is_outdated:
            indexing.forget_generation(store, generation.name)
    needed = {
        generation.index(kind) for generation in generations(store) for kind in generation.kinds
    }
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


def is_damaged(client: OpenSearch, generation: Generation) -> bool:
    """Whether the engine has looked for a shard's files, and found them lost or corrupt."""
    for kind in generation.kinds:
        body = {"index": generation.index(kind), "shard": 0, "primary": True}
        verdict = client.cluster.allocation_explain(body=body, ignore=(400, 404))
        if verdict.get("can_allocate") == "no_valid_shard_copy":
            return True
    return False


def activate(store: Store, client: OpenSearch, generation: Generation) -> None:
    """Moves all aliases in one step. What an admin replaces is kept, to roll back to."""
    with store.transaction():
        indexing.make_live(store, generation.name, keep_previous=generation.role != "next")
        DEFINITION.set(store, generation.definition)
    _move_aliases(store, client, generation)


def change_in_place(
    store: Store, client: OpenSearch, generation: Generation, definition: Definition
) -> None:
    changeable = {name: definition["settings"].get(name) for name in CHANGEABLE_SETTINGS}
    client.indices.put_settings(
        body=changeable, index=",".join(map(generation.index, generation.kinds))
    )
    generation.definition = definition
    indexing.redefine_generation(store, generation.name, json.dumps(definition))


def create(
    store: Store, client: OpenSearch, definition: Definition, role: indexing.Role
) -> Generation:
    generation = Generation(alias(store, secrets.token_hex(3)), definition, 0, role)
    for kind in generation.kinds:
        body = {
            "settings": definition["settings"],
            "mappings": definition["mappings"][kind],
            "aliases": {generation.write_alias(kind): {}},
        }
        client.indices.create(index=generation.index(kind), body=body)
    stored = indexing.StoredGeneration(generation.name, json.dumps(definition), 0, role)
    indexing.add_generation(store, stored)
    log("generation_created", generation=generation.name)
    return generation


def _move_aliases(store: Store, client: OpenSearch, generation: Generation) -> None:
    actions: list[Json] = []
    for kind in generation.kinds:
        name = alias(store, kind)
        holders = (
            client.indices.get_alias(name=name) if client.indices.exists_alias(name=name) else {}
        )
        actions += [{"remove": {"index": index, "alias": name}} for index in holders]
        actions += [{"add": {"index": generation.index(kind), "alias": name}}]
    client.indices.update_aliases(body={"actions": actions})
