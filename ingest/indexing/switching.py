"""Plans, builds and switches to another definition of the index, and back."""

import hashlib
import json
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from opensearchpy import OpenSearch, RequestError

from enrichers.embeddings import TextEncoder
from ingest.indexing.projector import Projector
from mappings import generations as switch
from mappings.definition import (
    DEFINITION,
    PREVIOUS_DEFINITION,
    Definition,
    Generation,
    alias,
    define,
    generation_as,
    generations,
    redefine,
    structure,
)
from mappings.overrides import Json, leaves, merged, override_for, read_overrides, refusal
from outcrop.chain import Chain
from outcrop.errors import BadInput, OutcropError
from outcrop.model.kinds import fields_of
from outcrop.runtime.engine import Engine
from outcrop.runtime.logs import log
from outcrop.settings import Settings
from outcrop.store import Store
from outcrop.store.work import chains, indexing, overview


@dataclass
class Plan:
    definition: Definition
    cost: str
    """nothing, in place, or rebuild"""
    differences: list[tuple[str, Any, Any]]
    documents: int
    pages: int

    @property
    def changes_anything(self) -> bool:
        return bool(self.differences) or self.cost != "nothing"

    @property
    def fingerprint(self) -> str:
        """By which a plan that was shown is known again. New documents do not change it."""
        said = json.dumps([self.definition, self.cost, self.differences], sort_keys=True)
        return hashlib.sha256(said.encode()).hexdigest()

    def check(self, shown: str | None) -> None:
        if shown not in (None, self.fingerprint):
            raise BadInput(
                "The files or the index have changed since the page was shown, so nothing was done.",
                "Check what would happen now, and try again.",
            )


class Switchboard:
    def __init__(self, settings: Settings, store: Store, engine: Engine) -> None:
        self._settings, self._store = settings, store
        self._projector, self._chain = Projector(store, engine), Chain.load(settings)

    def plan(self) -> Plan:
        """Of the admin's files against the live index. The real engine has accepted it."""
        overrides = read_overrides(self._settings, fields_of(self._chain.kinds, "items"))
        model = overrides.get("search", {}).get("text_model")
        definition = define(self._chain, overrides, self._dimensions(model) if model else None)
        if not DEFINITION.get(self._store):
            DEFINITION.set(self._store, define(self._chain, {}))
        self._projector.step()
        with self._projector.turn() as client:
            self._try_out(client, overrides)
        return self._compared(definition)

    def build(self, plan: Plan, progress: Callable[[int], None] = lambda left: None) -> Generation:
        """The indices that the plan would serve from, current with the store but not yet live."""
        if plan.cost != "rebuild":
            live = self.live()
            return Generation(live.name, plan.definition, live.cursor, "live")
        with self._projector.turn() as client:
            if not (built := self.reusable(plan)):
                indexing.forget_generations(self._store, "candidate")
                built = switch.create(self._store, client, plan.definition, "candidate")
            switch.change_in_place(self._store, client, built, plan.definition)
        while True:
            with self._projector.turn() as client:
                built = self._again(built)
                if not self._projector.advance(client, built):
                    return built
            progress(indexing.count_changes(self._store, built.cursor))

    def reusable(self, plan: Plan) -> Generation | None:
        """Indices on disk that only have to catch up to serve this plan."""
        spare, wanted = (
            generations(self._store, "candidate", "previous"),
            structure(plan.definition),
        )
        return next((one for one in spare if structure(one.definition) == wanted), None)

    def apply(
        self,
        plan: Plan,
        *,
        rebuild: bool = False,
        keep_way_back: bool = False,
        progress: Callable[[int], None] = lambda left: None,
    ) -> None:
        if rebuild:
            plan.cost = "rebuild"
            with self._projector.turn():
                indexing.forget_generations(self._store, "candidate", "previous")
        built = self.build(plan, progress)
        with self._projector.turn() as client:
            live = self.live()
            before = live.definition
            if plan.cost == "rebuild":
                self._check(client, built := self._again(built))
                switch.activate(self._store, client, built)
            elif before != plan.definition:
                switch.change_in_place(self._store, client, live, plan.definition)
                DEFINITION.set(self._store, plan.definition)
            else:
                return
            if not keep_way_back:
                PREVIOUS_DEFINITION.set(self._store, before)
        log("index_switched", generation=built.name, cost=plan.cost)

    def rebuild(self, progress: Callable[[int], None] = lambda left: None) -> None:
        """With what has been applied, whatever the admin's files say by now."""
        applied = DEFINITION.get(self._store) or define(self._chain, {})
        self.apply(self._compared(applied), rebuild=True, keep_way_back=True, progress=progress)

    def way_back(self) -> Plan | None:
        """What a rollback would do."""
        if not (before := PREVIOUS_DEFINITION.get(self._store)):
            return None
        plan = self._compared(redefine(self._chain, before))
        if not plan.differences and self.reusable(plan):
            plan.cost = "rebuild"  # back from `apply --rebuild`
        return plan

    def rollback(
        self, progress: Callable[[int], None] = lambda left: None, shown: str | None = None
    ) -> Plan:
        """`shown` is the fingerprint of the way back that a person has agreed to."""
        if PREVIOUS_DEFINITION.get(self._store):
            self._projector.step()
        if not (plan := self.way_back()):
            raise BadInput("There is nothing to roll back to.", "Nothing has been applied yet.")
        plan.check(shown)
        self.apply(plan, progress=progress)
        return plan

    def discard(self) -> int:
        """Deletes the indices that are not live."""
        with self._projector.turn() as client:
            spare = generations(self._store, "candidate", "previous")
            for generation in spare:
                indexing.forget_generation(self._store, generation.name)
            if spare:
                switch.reconcile(self._store, client)
        return len(spare)

    def _compared(self, definition: Definition) -> Plan:
        live = self.live().definition
        before, after = (
            dict(leaves({"settings": d["settings"], **d["mappings"], "search": d["search"]}))
            for d in (live, definition)
        )
        names = sorted(
            name for name in before.keys() | after.keys() if before.get(name) != after.get(name)
        )
        cost = "in place" if live["settings"] != definition["settings"] else "nothing"
        cost = "rebuild" if structure(live) != structure(definition) else cost
        size = overview.served(self._store)
        differences = [(name, before.get(name), after.get(name)) for name in names]
        return Plan(definition, cost, differences, size.documents, int(size.pages))

    def _dimensions(self, model: str) -> int:
        further = self._chain.enrichers.get("further_embeddings")
        if not further or model not in further.options.model_dump()["models"]:
            raise refusal(
                "search",
                "text_model",
                f"add {model} to `enrichers.further_embeddings.models` first",
            )
        chains.adopt_format_1_results(self._store, self._chain)
        if waiting := chains.count_unread_by(self._store, self._chain, further.name):
            fault = f"{waiting:,} documents have no vectors of it yet; `up` or `ingest` makes them"
            raise refusal("search", "text_model", fault)
        return len(TextEncoder.of(self._settings, model).encode("marl"))

    def _try_out(self, client: OpenSearch, overrides: Json) -> None:
        """One file, and then one field, at a time: the engine does not always name the culprit."""
        plain = define(self._chain, {"settings": overrides.get("settings", {})})

        def trial(file: str, field: str, mapping: Json) -> None:
            name = alias(self._store, f"trial-{secrets.token_hex(3)}")
            try:
                client.indices.create(
                    index=name, body={"settings": plain["settings"], "mappings": mapping}
                )
            except RequestError as error:
                cause: Any = error.args[2]["error"]
                raise refusal(file, field, (cause.get("caused_by") or cause)["reason"]) from None
            finally:
                client.indices.delete(index=name, ignore=404)

        if "settings" in overrides:
            trial("settings", "as a whole", plain["mappings"]["documents"])
        for kind, mapping in plain["mappings"].items():
            fields = override_for(overrides, kind).get("properties", {})
            for field in fields:
                mapping = merged(mapping, {"properties": {field: fields[field]}})
                trial(kind, field, mapping)

    def _check(self, client: OpenSearch, built: Generation) -> None:
        """Catches up to the last change, and compares the counts with the store's."""
        while True:
            with self._store.transaction(write=False):
                behind = indexing.count_changes(self._store, built.cursor)
                expected = overview.served(self._store).documents
            if not behind:
                break
            self._projector.advance(client, built)
        count = client.count(index=built.index("documents"))["count"]
        before = indexing.refusals(self._store, self.live().name)
        refusals = indexing.refusals(self._store, built.name)
        refused = [reason for document, reason in refusals.items() if document not in before]
        if refused or count != expected:
            indexing.forget_generation(self._store, built.name)
            raise OutcropError(
                t"The new index refuses {len(refused):,} documents ({refused[0]}), so the old one stays."
                if refused
                else t"The new index has {count:,} of {expected:,} documents, so the old one stays.",
                "Correct the files in mappings/.",
            )

    def live(self) -> Generation:
        if not (live := generation_as(self._store, "live")):
            raise BadInput(
                "There is no index yet.", "Run `outcrop ingest FOLDER`, or check --data."
            )
        return live

    def _again(self, generation: Generation) -> Generation:
        for current in generations(self._store):
            if current.name == generation.name:
                return current
        raise OutcropError("Another command has replaced the new index.", "Run this one again.")
