"""People's corrections of borehole logs.

As with tables, each edit is one change that keeps the log as it had been read. If a rerun gives
other layers, that log takes its place, and so a correction stays with its layer.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypedDict

from outcrop.enricher import BoreholeLog, Groundwater, Layer, Spot
from outcrop.model.boreholes.lithology import complete
from outcrop.model.items import SAME_BOX, overlap, unpacked

Part = Literal["header", "layers", "groundwater"]
HEADER = ("name", "lon", "lat", "elevation_m", "depth_m", "date")
ENTRIES: dict[Part, tuple[str, ...]] = {
    "header": HEADER,
    "layers": ("from_m", "to_m", "description"),
    "groundwater": ("depth_m", "date"),
}
"""What a person can correct in each part of a log."""
SPOTS = {name: "position" if name in ("lon", "lat") else name for name in HEADER}


class LogEdit(TypedDict, total=False):
    seen: str
    """The log as it had been read, packed."""
    about: str
    """The hole and the layer in words, for the history."""
    part: Part
    key: str
    """Of a layer or reading: its place in `seen`, or the name that it got when it was added."""
    action: Literal["add", "change", "remove"]
    values: dict[str, Any]
    is_log: bool
    """True confirms the whole log, and False removes it."""


class Hole(NamedTuple):
    number: int
    """From 1. Removing a log does not renumber the others, so that links to them hold."""
    found: BoreholeLog
    now: BoreholeLog
    keys: dict[Part, list[str]] | None = None

    def keys_of(self, part: Part) -> list[str]:
        """For each of its layers or readings, the `key` by which an edit names it."""
        return self.keys[part] if self.keys else list(_by_key(getattr(self.now, part)))


@dataclass(eq=False)
class _Edited:
    found: BoreholeLog
    edits: list[LogEdit] = field(default_factory=list)


def revised_logs(found: Iterable[BoreholeLog], edits: Iterable[tuple[int, LogEdit]]) -> list[Hole]:
    """Takes each edit with its page, the earliest first."""
    logs = list(map(_Edited, found))
    pages: dict[int | None, list[_Edited]] = defaultdict(list)
    for one in logs:
        pages[one.found.page].append(one)
    targets: dict[tuple[int, str], _Edited] = {}
    for page, edit in edits:
        if (key := (page, edit["seen"])) not in targets:
            seen = _seen(edit, page)
            if not (twin := _twin(pages[page], seen)):
                logs.append(twin := _Edited(seen))
                pages[page].append(twin)
            elif not twin.edits and _shape(twin.found) != _shape(seen):
                twin.found = seen
            targets[key] = twin
        targets[key].edits.append(edit)
    return [
        _applied(number, one) if one.edits else Hole(number, one.found, one.found)
        for number, one in enumerate(logs, 1)
        if all(edit.get("is_log", True) for edit in one.edits)
    ]


def facts(log: BoreholeLog) -> list[Any]:
    """All that a person can correct, without the places on the page."""
    return [
        [[getattr(one, name) for name in names] for one in getattr(log, part, [log])]
        for part, names in ENTRIES.items()
    ]


def _seen(edit: LogEdit, page: int) -> BoreholeLog:
    """In a better scan, all its sheets may have moved by some pages."""
    log = unpacked(edit["seen"], BoreholeLog)
    shift = page - (log.page or page)
    log.page, log.pages = page, [number + shift for number in log.pages]
    for spot in (*log.layers, *log.groundwater, *log.spots.values()):
        spot.page += shift
    return log


def _twin(logs: Sequence[_Edited], seen: BoreholeLog) -> _Edited | None:
    """The log that was seen. One of another name must stand in its place, and alone there."""
    placed = [one for one in logs if overlap(one.found.box, seen.box) >= SAME_BOX]
    named = [one for one in logs if one.found.name == seen.name]
    if alike := [one for one in named if seen.name or one in placed]:
        return max(alike, key=lambda one: (one in placed, facts(one.found) == facts(seen)))
    return placed[0] if len(placed) == 1 else None


def _shape(log: BoreholeLog) -> list[Any]:
    return [[(one.from_m, one.to_m) for one in log.layers], [w.depth_m for w in log.groundwater]]


def _by_key[Row: Spot](rows: Sequence[Row]) -> dict[str, Row]:
    return {str(place): row for place, row in enumerate(rows)}


def _applied(number: int, edited: _Edited) -> Hole:
    log, edits = edited.found.model_copy(deep=True), edited.edits
    confirmed = [edit for edit in edits if edit.get("is_log")]
    # What a person has confirmed does not change with a new reading.
    if confirmed and facts(seen := _seen(confirmed[-1], log.page or 1)) != facts(log):
        log = seen
    layers, readings = _by_key(log.layers), _by_key(log.groundwater)
    for edit in edits:
        match edit.get("part"):
            case "header":
                _edit_header(log, edit["values"])
            case "layers":
                _edit_layers(layers, edit, log.page or 1)
            case "groundwater":
                _edit_rows(readings, edit, Groundwater(page=log.page or 1, depth_m=0))
    keys = sorted(layers, key=lambda key: layers[key].from_m or layers[key].to_m or 0)
    if any(edit.get("part") == "layers" for edit in edits):
        log.layers = [layers[key] for key in keys]
        log = complete(log)
    else:
        keys = list(layers)
    log.groundwater, log.score = list(readings.values()), 1.0
    if confirmed:
        log.annotated, log.certainty = True, 1.0
        for spot in (*log.layers, *log.groundwater, *log.spots.values()):
            spot.doubt = None
    return Hole(number, edited.found, log, {"layers": keys, "groundwater": list(readings)})


def _edit_header(log: BoreholeLog, values: dict[str, Any]) -> None:
    for name, value in values.items():
        setattr(log, name, value)
        if spot := log.spots.get(SPOTS[name]):
            spot.doubt = None


def _edit_layers(layers: dict[str, Layer], edit: LogEdit, page: int) -> None:
    """A boundary belongs to two layers, and so the neighbour's depth moves with it."""
    values = edit.get("values", {})
    if layer := layers.get(edit["key"]):
        for own, theirs in (("from_m", "to_m"), ("to_m", "from_m")):
            old, new = getattr(layer, own), values.get(own)
            for other in layers.values() if None not in (old, new) else ():
                if other is not layer and getattr(other, theirs) == old:
                    setattr(other, theirs, new)
        if "description" in values:
            layer.lithology = None
    elif edit["action"] == "add":
        top, bottom = values["from_m"], values["to_m"]
        for other in layers.values():
            # It takes its depths from a layer that it overlaps at one end.
            if other.from_m is not None and other.to_m is not None:
                page = other.page if other.from_m <= top else page
                if other.from_m < top < other.to_m <= bottom:
                    other.to_m = top
                elif top <= other.from_m < bottom < other.to_m:
                    other.from_m = bottom
    _edit_rows(layers, edit, Layer(page=page, from_m=None, to_m=None))


def _edit_rows[Row: Spot](rows: dict[str, Row], edit: LogEdit, blank: Row) -> None:
    """An edit of a row that is gone, because adding it was undone, does nothing."""
    key = edit["key"]
    if edit["action"] == "remove":
        rows.pop(key, None)
    elif row := blank if edit["action"] == "add" else rows.get(key):
        rows[key] = row.model_copy(update=edit["values"] | {"doubt": None})
