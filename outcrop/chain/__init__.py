"""The chain: the plugins that are switched on, in order, each with its fingerprint."""

import copy
import hashlib
import json
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from typing import Any

from outcrop.chain.loading import built_in_plugins, load_plugins
from outcrop.chain.order import in_order, needs_of
from outcrop.chain.results import OPENING
from outcrop.enricher import Enricher, Plugin, Reader, Role
from outcrop.errors import BadInput
from outcrop.geo.systems import local_grids
from outcrop.model.kinds import Kind, Kinds, field_for
from outcrop.settings import Settings


def digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def _identity(enricher: Enricher) -> str:
    """Its name, and whether it stands in for a built-in one. Where its code lies plays no part."""
    is_stand_in = built_in_plugins().get(enricher.name, type(enricher)) is not type(enricher)
    return f"{enricher.name}{' (replaced)' * is_stand_in}"


class Chain:
    def __init__(self, plugins: Sequence[Plugin], only: Collection[str] = ()) -> None:
        """With `only`, keeps just those enrichers and what they require."""
        self.readers = sorted(
            (plugin for plugin in plugins if isinstance(plugin, Reader)), key=lambda r: -r.priority
        )
        named = {plugin.name: plugin for plugin in plugins if isinstance(plugin, Enricher)}
        self.needs = needs_of(named)
        wanted = self._closure(only, named) if only else named.keys()
        order = in_order(self.needs, named)
        self.enrichers = {name: named[name] for name in order if name in wanted}
        for name, enricher in self.enrichers.items():
            earlier = [named[other] for other in order if other in self.needs[name]]
            enricher.providers = {
                field: one
                for one in earlier
                for field in one.provides
                if field in enricher.requires
            }
        self.kinds = self._kinds()
        self.fingerprints = self.fingerprints_by(_identity)

    def fingerprints_by(self, identity: Callable[[Enricher], str]) -> dict[str, str]:
        """For each step, a digest of all that its results depend on."""
        found = {r.name: digest([r.version, r.fingerprint()]) for r in self.readers}
        if self.readers:
            settings = self.readers[0].settings
            limits = settings.limits.model_dump(exclude={"step_seconds", "worker_megabytes"})
            grids = local_grids(settings)  # they place a world file that names no system
            found[OPENING] = digest([found, settings.passwords, limits, *grids])
        for name, enricher in self.enrichers.items():
            inputs = {need: found[need] for need in self.needs[name]}
            own = [identity(enricher), enricher.version, enricher.fingerprint()]
            found[name] = digest([own, inputs])
        return found

    def first_pass(self) -> Chain:
        """Without the enrichers that may wait, and those that depend on them."""
        waiting: set[str] = set()
        for name, enricher in self.enrichers.items():
            if enricher.may_wait or self.needs[name] & waiting:
                waiting.add(name)
        if not waiting:
            return self
        first = copy.copy(self)
        first.enrichers = {n: one for n, one in self.enrichers.items() if n not in waiting}
        first.fingerprints = {n: one for n, one in self.fingerprints.items() if n not in waiting}
        return first

    def providing(self, role: Role) -> list[Enricher]:
        """The enricher of the field with this role, and those that refine it."""
        field = field_for(self.kinds, role)
        return [enricher for enricher in self.enrichers.values() if field in enricher.provides]

    @classmethod
    def load(cls, settings: Settings, only: Collection[str] = ()) -> Chain:
        chain = cls(load_plugins(settings), only)
        if not chain.readers:
            raise BadInput("No reader is switched on.", "Enable pdf, images or tika.")
        return chain

    def prepare(self) -> None:
        for plugin in (*self.readers, *self.enrichers.values()):
            plugin.prepare()

    def _kinds(self) -> Kinds:
        """Also of built-in fields that are switched off, since people's corrections may fill them."""
        built_in = {
            field: Kind.of(kind)
            for plugin in built_in_plugins().values()
            if not getattr(plugin, "gives_way", False)
            for field, kind in getattr(plugin, "provides", {}).items()
        }
        own: dict[str, Kind] = {}
        for enricher in reversed(self.enrichers.values()):  # the first provider has the last word
            for field, declared in enricher.provides.items():
                own[field] = Kind.of(declared).in_place_of(built_in.get(field, Kind()))
                if own[field].role == "meaning":
                    options = enricher.fingerprint()
                    space = f"{enricher.version}{f'-{digest(options)}' if options else ''}"
                    own[field] = replace(own[field], space=space)
        return dict(sorted((built_in | own).items()))

    def _closure(self, names: Collection[str], known: Collection[str]) -> set[str]:
        if unknown := sorted(set(names) - set(known)):
            raise BadInput(
                f"No enricher named {unknown[0]} is switched on.",
                f"Choose from {', '.join(sorted(known))}.",
            )
        return set(names).union(*(self._closure(self.needs[name], known) for name in names))
