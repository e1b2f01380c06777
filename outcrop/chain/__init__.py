"""Puts enrichers in order by what they require and provide, and fingerprints each one."""

import hashlib
import json
from collections.abc import Collection, Sequence
from graphlib import CycleError, TopologicalSorter
from typing import Any

from outcrop.chain.loading import load_plugins
from outcrop.enricher import Enricher, Field, PageEnricher, PassageEnricher, Plugin, Reader
from outcrop.errors import BadInput
from outcrop.settings import Settings

OPENING = "(opening)"
"""The step before all enrichers, in which a reader opens the file."""
GIVEN = frozenset({"image", "metadata"})
RESERVED = GIVEN | {"id", "paths", "status", "problems", "pages", "number", "content", "access"}


def digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


class Chain:
    def __init__(self, plugins: Sequence[Plugin], only: Collection[str] = ()) -> None:
        """With `only`, keeps just those enrichers and what they require."""
        self.readers = sorted(
            (plugin for plugin in plugins if isinstance(plugin, Reader)), key=lambda r: -r.priority
        )
        named = {plugin.name: plugin for plugin in plugins if isinstance(plugin, Enricher)}
        self.needs = _needs(named)
        """For each enricher, the names of those whose results it reads."""
        wanted = self._closure(only, named) if only else named.keys()
        order = _order(self.needs, named)
        self.enrichers = {name: named[name] for name in order if name in wanted}
        self.fields: dict[str, Field] = {}
        self.fingerprints = {r.name: digest([r.version, r.fingerprint()]) for r in self.readers}
        if self.readers:
            settings = self.readers[0].settings
            limits = settings.limits.model_dump(exclude={"step_seconds", "worker_megabytes"})
            self.fingerprints[OPENING] = digest([self.fingerprints, settings.passwords, limits])
        for name, enricher in self.enrichers.items():
            self.fields = {**enricher.provides, **self.fields}
            inputs = {need: self.fingerprints[need] for need in self.needs[name]}
            own = [type(enricher).__qualname__, enricher.version, enricher.fingerprint()]
            self.fingerprints[name] = digest([own, inputs])

    @classmethod
    def load(cls, settings: Settings, only: Collection[str] = ()) -> "Chain":
        chain = cls(load_plugins(settings), only)
        if not chain.readers:
            raise BadInput("No reader is switched on.", "Enable pdf, images or tika.")
        return chain

    def prepare(self) -> None:
        for plugin in (*self.readers, *self.enrichers.values()):
            plugin.prepare()

    def _closure(self, names: Collection[str], known: Collection[str]) -> set[str]:
        if unknown := sorted(set(names) - set(known)):
            raise BadInput(
                f"No enricher named {unknown[0]} is switched on.",
                f"Choose from {', '.join(sorted(known))}.",
            )
        return set(names).union(*(self._closure(self.needs[name], known) for name in names))


def _needs(enrichers: dict[str, Enricher]) -> dict[str, set[str]]:
    first: dict[str, str] = {}
    refiners: dict[str, list[str]] = {}
    for name, enricher in enrichers.items():
        for field in enricher.provides:
            if field in RESERVED:
                raise BadInput(f"{name} provides `{field}`, a reserved name.", "Rename the field.")
            if field in enricher.requires:
                refiners.setdefault(field, []).append(name)
            elif first.setdefault(field, name) != name:
                raise BadInput(
                    f"Both {first[field]} and {name} provide `{field}`.",
                    f"Switch one off with `enabled = false` under [enrichers.{first[field]}].",
                )
    for names in refiners.values():
        # Whoever refines more fields gives a new reading, which the others then polish.
        names.sort(
            key=lambda name: -len(enrichers[name].provides.keys() & enrichers[name].requires)
        )
    needs: dict[str, set[str]] = {name: set() for name in enrichers}
    for name, enricher in enrichers.items():
        for field in sorted(set(enricher.requires) - GIVEN):
            if field not in first:
                raise BadInput(
                    f"{name} requires `{field}`, which no enricher provides.",
                    f"Switch its provider on, or set `enabled = false` under [enrichers.{name}].",
                )
            providers = [first[field], *refiners.get(field, [])]
            needs[name].update(
                providers[: providers.index(name)] if name in providers else providers
            )
        _check_stage(enricher, [enrichers[need] for need in sorted(needs[name])])
    return needs


def _check_stage(enricher: Enricher, providers: list[Enricher]) -> None:
    if isinstance(enricher, PageEnricher):
        late = [p.name for p in providers if not isinstance(p, PageEnricher)]
        fault = (
            late and f"works on pages, but requires a field of the whole document from {late[0]}"
        )
    elif "image" in enricher.requires:
        fault = "requires `image`, which only a PageEnricher gets"
    elif isinstance(enricher, PassageEnricher) and set(enricher.requires) != {"passages"}:
        fault = "works on passages, so it must require `passages` alone"
    else:
        paged = {f for p in providers if isinstance(p, PageEnricher) for f in p.provides}
        refined = sorted(paged & enricher.provides.keys())
        fault = refined and f"refines `{refined[0]}`, which only a PageEnricher can"
    if fault:
        raise BadInput(f"{enricher.name} {fault}.", "See docs/plugins.md.")


def _order(needs: dict[str, set[str]], enrichers: dict[str, Enricher]) -> list[str]:
    try:
        order = list(TopologicalSorter({n: sorted(needs[n]) for n in needs}).static_order())
    except CycleError as error:
        raise BadInput(
            f"These enrichers require each other: {' → '.join(error.args[1])}.", "Switch one off."
        ) from None
    return sorted(order, key=lambda name: not isinstance(enrichers[name], PageEnricher))
