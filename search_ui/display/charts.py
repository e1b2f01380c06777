"""Lays out the charts beside the results, from the facets' counts."""

from collections import Counter
from typing import Any, NamedTuple

from enrichers.ages.timescale import UNITS, Unit

MOST_BARS = 16
Counts = list[dict[str, Any]]


class Bar(NamedTuple):
    first: int
    last: int
    documents: int


def years(counts: Counts) -> list[Bar]:
    """Equal spans of years, the empty ones between them too."""
    low, high = (pick(entry["value"] for entry in counts) for pick in (min, max))
    step = next((s for s in (1, 2, 5, 10, 20, 50, 100) if (high - low) / s < MOST_BARS), 1000)
    sums: Counter[int] = Counter()
    for entry in counts:
        sums[entry["value"] // step * step] += entry["count"]
    return [Bar(start, start + step - 1, sums[start]) for start in range(min(sums), high + 1, step)]


def time_scale(counts: Counts, chosen: list[str]) -> list[tuple[Unit, int, int]]:
    """Eras and periods with matches, opened down to what is chosen: unit, depth and count."""
    found = {entry["value"]: entry["count"] for entry in counts}
    opened = {name for unit in chosen if unit in UNITS for name in UNITS[unit].lineage}

    def below(parent: str | None, depth: int) -> list[tuple[Unit, int, int]]:
        rows = []
        for unit in UNITS.values():
            if unit.is_official and unit.parent == parent and unit.name in found:
                rows.append((unit, depth, found[unit.name]))
                rows += below(unit.name, depth + 1) if not depth or unit.name in opened else []
        return rows

    return below(None, 0)
