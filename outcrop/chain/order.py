"""Puts enrichers in order by what they require and provide, and refuses an impossible chain."""

from graphlib import CycleError, TopologicalSorter

from outcrop.enricher import Enricher, Items, PageEnricher, PassageEnricher
from outcrop.errors import BadInput

GIVEN = frozenset({"image", "metadata"})
RESERVED = GIVEN | {"id", "paths", "status", "problems", "pages", "number", "content", "access"}
RESERVED_FOR_ITEMS = RESERVED | {
    "documents",
    "passages",
    "summaries",
    "items",
    "search",
    "settings",
}
"""A field of items gives its name to an index, and to a file in `mappings/`."""


def needs_of(enrichers: dict[str, Enricher]) -> dict[str, set[str]]:
    """For each enricher, the names of those whose results it reads."""
    first: dict[str, str] = {}
    refiners: dict[str, list[str]] = {}
    for name, enricher in enrichers.items():
        for field, kind in enricher.provides.items():
            if field in (RESERVED_FOR_ITEMS if isinstance(kind, Items) else RESERVED):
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
    elif isinstance(enricher, PassageEnricher) and any(
        isinstance(kind, Items) for kind in enricher.provides.values()
    ):
        fault = "works on passages, so it cannot provide items, which lie on pages"
    else:
        paged = {f for p in providers if isinstance(p, PageEnricher) for f in p.provides}
        refined = sorted(paged & enricher.provides.keys())
        fault = refined and f"refines `{refined[0]}`, which only a PageEnricher can"
    if fault:
        raise BadInput(f"{enricher.name} {fault}.", "See docs/plugins.md.")


def in_order(needs: dict[str, set[str]], enrichers: dict[str, Enricher]) -> list[str]:
    try:
        order = list(TopologicalSorter({n: sorted(needs[n]) for n in needs}).static_order())
    except CycleError as error:
        raise BadInput(
            f"These enrichers require each other: {' → '.join(error.args[1])}.", "Switch one off."
        ) from None
    return sorted(order, key=lambda name: not isinstance(enrichers[name], PageEnricher))
