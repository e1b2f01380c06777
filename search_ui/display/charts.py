"""Lays out the charts beside the results, from the facets' counts."""

from collections import Counter
from typing import Any, NamedTuple

from enrichers.ages.timescale import UNITS, Unit
from search.query.request import year_range
from search_ui.display.choices import Choice

MOST_BARS = 16
Counts = list[dict[str, Any]]


class Bar(NamedTuple):
    first: int
    last: int
    documents: int

    @property
    def span(self) -> str:
        return f"{self.first:04}" if self.first == self.last else f"{self.first:04}..{self.last:04}"


def years(counts: Counts, chosen: str | None) -> list[Bar]:
    """Equal spans of years, the empty ones between them too. None reaches past the chosen years."""
    least, most = year_range(chosen or "") or (0, 9999)
    low, high = (pick(entry["value"] for entry in counts) for pick in (min, max))
    step = next((s for s in (1, 2, 5, 10, 20, 50, 100) if (high - low) / s < MOST_BARS), 1000)
    sums: Counter[int] = Counter()
    for entry in counts:
        sums[entry["value"] // step * step] += entry["count"]
    return [
        Bar(max(start, least), min(start + step - 1, most), sums[start])
        for start in range(min(sums), high + 1, step)
    ]


def time_scale(choices: list[Choice]) -> list[tuple[Unit, int, Choice]]:
    """Eras and periods with matches, opened down to what is chosen, each with its depth."""
    found = {choice.value: choice for choice in choices if choice.value in UNITS}
    opened = {name for unit in found if found[unit].is_chosen for name in UNITS[unit].lineage}

    def below(parent: str | None, depth: int) -> list[tuple[Unit, int, Choice]]:
        rows = []
        for unit in UNITS.values():
            if unit.is_official and unit.parent == parent and unit.name in found:
                rows.append((unit, depth, found[unit.name]))
                rows += below(unit.name, depth + 1) if not depth or unit.name in opened else []
        return rows

    return below(None, 0)
