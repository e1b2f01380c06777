"""Decides which sheets belong to one hole."""

from itertools import pairwise

from enrichers.borehole_logs.heading.names import name_key
from enrichers.borehole_logs.holes.joining import Hole
from enrichers.borehole_logs.sheet import LogSheet

FURTHEST_PAGE = 3
"""A sheet without a name goes on with a log that ended at most so many pages before."""


def holes_of(sheets: list[LogSheet]) -> list[Hole]:
    holes: list[Hole] = []
    by_name: dict[str, Hole] = {}
    for sheet in sheets:
        key = name_key(sheet.heading.text("name") or "")
        known = [by_name[key]] if key in by_name else holes[-1:]
        if not (hole := next((hole for hole in known if _goes_on(hole, sheet)), None)):
            if not sheet.strata.is_sure:
                continue
            holes.append(hole := Hole())
        hole.add(sheet)
        if key:
            by_name[key] = hole
    return _without_summaries([hole for hole in holes if _is_a_log(hole)])


def _goes_on(hole: Hole, sheet: LogSheet) -> bool:
    last, strata, name = hole.sheets[-1], sheet.strata, sheet.heading.text("name")
    if last.strata.form != strata.form and (last.strata.is_to_scale or strata.is_to_scale):
        return False
    first, pages_on = strata.layers[0], sheet.page - last.page
    start = first.from_m if first.from_m is not None else first.to_m or strata.end_m or 0
    is_same = bool(name and name_key(name) in hole.names)
    is_other = bool(name and hole.names) and not is_same
    if not strata.is_sure:
        if strata.start_m is None:
            is_next = hole.reached < start < 1.5 * hole.reached + 5
        else:
            is_next = abs(strata.start_m - hole.reached) < 0.1 * hole.reached
        return is_next and pages_on == 1 and not is_other
    is_deeper = start > 0 and start >= 0.98 * (hole.layers[-1].from_m or 0)
    if is_same:
        return is_deeper or (strata.is_to_scale and pages_on == 1)
    if is_other:  # another hole, unless the name is misread
        return is_deeper and first.from_m is None and pages_on == 1 and not _differ(last, sheet)
    return is_deeper and pages_on <= FURTHEST_PAGE


def _differ(first: LogSheet, second: LogSheet) -> bool:
    """In all else that both say of the hole."""
    pairs = [
        (first.heading.text(k), second.heading.text(k)) for k in ("coordinates", "elevation_m")
    ]
    stated = [one != other for one, other in pairs if one and other]
    return bool(stated) and all(stated)


def _is_a_log(hole: Hole) -> bool:
    """Intervals that do not meet are samples, and a few that do may stand in any text."""
    strata, layers = hole.sheets[0].strata, hole.layers
    if strata.form == "drawn":
        return any(layer.description for layer in layers)
    meeting = sum(a.to_m == b.from_m for a, b in pairwise(layers))
    fewest = 1 if hole.names and layers[0].from_m == 0 else 2
    return meeting >= max(fewest, 0.5 * (len(layers) - 1))


def _without_summaries(holes: list[Hole]) -> list[Hole]:
    """A report may give a hole twice, in a table and in a log. The fuller one stands."""
    fullest: dict[str, Hole] = {}
    for hole in sorted(holes, key=_worth):
        fullest |= dict.fromkeys(hole.names, hole)
    kept = []
    for hole in holes:
        other = next((fullest[name] for name in hole.names), hole)
        positions = {h.sheets[0].heading.text("coordinates") for h in (hole, other)} - {None}
        are_drawn = {h.sheets[0].strata.form for h in (hole, other)} == {"drawn"}
        if other is hole or (len(positions) > 1 and are_drawn):
            kept.append(hole)
        else:
            first = other.sheets[0].heading
            first.values = hole.sheets[0].heading.values | first.values
    return kept


def _worth(hole: Hole) -> float:
    """Loose rows of depths are read less surely than a table or a log to scale."""
    strata = hole.sheets[0].strata
    return len(hole.layers) * (0.5 if strata.form == "drawn" and not strata.is_to_scale else 1)
