"""Decides which sheets belong to one hole, and runs their layers on from sheet to sheet."""

from dataclasses import dataclass, field
from difflib import SequenceMatcher
from itertools import pairwise

from enrichers.borehole_logs.heading.names import name_key
from enrichers.borehole_logs.sheet import LogSheet
from enrichers.borehole_logs.vocabulary import CONTINUED, ground_words, pattern
from outcrop.enricher import Layer
from outcrop.text.lexicon import squeezed

SAME_M = 0.1
FURTHEST_PAGE = 3
"""A sheet without a name goes on with a log that ended at most so many pages before."""
MOST_REPEATED = 50
REMARK = pattern(r"becom|grad|with|below|from|at |ab |unten|devient|vers")
AT_SHEETS_END = "The next sheet starts with another description."
GOES_ON = "The layer goes on below the last sheet."


@dataclass
class Hole:
    sheets: list[LogSheet] = field(default_factory=list)
    layers: list[Layer] = field(default_factory=list)

    @property
    def names(self) -> set[str]:
        return {name_key(name) for sheet in self.sheets if (name := sheet.heading.text("name"))}

    @property
    def reached(self) -> float:
        last = self.layers[-1]
        return last.to_m or self.sheets[-1].strata.end_m or last.from_m or 0.0

    def is_continued_by(self, sheet: LogSheet) -> bool:
        last, name = self.sheets[-1], sheet.heading.text("name")
        if last.strata.form != sheet.strata.form and "drawn" in (
            last.strata.form,
            sheet.strata.form,
        ):
            return False
        first = sheet.strata.layers[0]
        start = first.from_m if first.from_m is not None else first.to_m or sheet.strata.end_m or 0
        if not sheet.strata.is_sure:
            gap = (sheet.strata.start_m or self.reached) - self.reached
            return sheet.page - last.page == 1 and start > self.reached > 10 * abs(gap)
        is_deeper = start > 0 and start >= 0.98 * (self.layers[-1].from_m or 0)
        if name and name_key(name) in self.names:
            return is_deeper or (sheet.strata.form == "drawn" and sheet.page - last.page == 1)
        if not is_deeper or sheet.page - last.page > FURTHEST_PAGE:
            return False
        if name and self.names:  # another hole, unless the name is misread
            return first.from_m is None and (_agree(last, sheet) or sheet.page - last.page == 1)
        return True

    def add(self, sheet: LogSheet) -> None:
        layers = [layer.model_copy() for layer in sheet.strata.layers]
        if self.sheets:
            _rescale(layers, sheet, self.sheets[-1])
            layers = self._run_on(layers)
        self.sheets.append(sheet)
        self.layers += layers

    def _run_on(self, layers: list[Layer]) -> list[Layer]:
        """Those that are left once the first has been joined to the last so far."""
        last = self.layers[-1]
        reached = last.to_m or last.from_m or 0
        # A sheet may draw the same depths again, to make room for more descriptions.
        repeated = [layer for layer in layers if layer.to_m is not None and layer.to_m <= reached]
        for new in repeated:
            for old in self.layers[-MOST_REPEATED:]:
                if (
                    abs((old.to_m or -1) - (new.to_m or 0)) < SAME_M
                    and not _words(old)
                    and _words(new)
                ):
                    old.description, old.page, old.box = new.description, new.page, new.box
                    old.to_m, old.doubt = (new.to_m, new.doubt) if old.doubt else (old.to_m, None)
        if not (layers := layers[len(repeated) :]):
            return []
        first = layers[0]
        if first.from_m is not None and not repeated and first.from_m > reached + SAME_M:
            last.to_m = first.from_m if last.to_m is None else last.to_m
            return layers
        end, words = self.sheets[-1].strata.end_m, _words(first)
        is_repeat = not words or _is_alike(words, last.description)
        is_cut = end is not None and last.to_m is not None and abs(end - last.to_m) < 3 * SAME_M
        is_sliver = last.to_m is None and end is not None and abs(end - reached) < SAME_M
        if is_sliver and len(self.layers) > 1:  # below a boundary at the very end of the sheet
            del self.layers[-1]
            last, is_cut = self.layers[-1], True
        is_continued = is_repeat or CONTINUED.match(first.description)
        if last.to_m is None and end and not is_continued and self._is_new(words):
            last.to_m, last.doubt = end, AT_SHEETS_END
        if last.to_m is not None and not (is_cut and is_continued):
            first.from_m = last.to_m if first.from_m is None else first.from_m
            return layers
        if not _words(last):
            last.description, last.page, last.box = words, first.page, first.box
        elif not is_repeat:
            last.description += f" {words}"
        last.to_m, last.doubt = first.to_m, first.doubt
        return layers[1:]

    def _is_new(self, words: str) -> bool:
        """Where no depths are printed, the frame of the form hides a boundary between two sheets."""
        is_unprinted = all(layer.doubt for layer in self.layers[-4:-1]) and len(self.layers) > 1
        is_whole = words[0].isupper() and ground_words(words) and not REMARK.match(words)
        return bool(is_unprinted and is_whole and _words(self.layers[-1]))

    def closed(self, depth_m: float | None) -> list[Layer]:
        """The layers, of which the last ends where the hole does."""
        layers = list(self.layers)
        for layer in layers:
            layer.description = _words(layer)
        if len(layers) > 1 and layers[0].from_m is None and not layers[0].description:
            del layers[0]  # the depth was the top of the first layer
        while len(layers) > 1 and _is_below_end(layers[-1], depth_m):
            layers.pop()
        last, end = layers[-1], self.sheets[-1].strata.end_m
        if last.to_m is None and depth_m and (last.from_m or 0) < depth_m <= 1.1 * (end or depth_m):
            last.to_m = depth_m
        elif last.to_m is None and end is not None:
            last.to_m, last.doubt = end, GOES_ON
        elif depth_m and last.to_m and last.doubt and abs(last.to_m - depth_m) < 3 * SAME_M:
            last.to_m, last.doubt = depth_m, None
        return layers


def _is_below_end(layer: Layer, depth_m: float | None) -> bool:
    if (
        depth_m
        and abs((layer.from_m or 0) - depth_m) < 2 * SAME_M
        and (layer.to_m is None or layer.doubt)
    ):
        return True
    return not layer.description and (layer.to_m is None or bool(layer.doubt))


def _agree(first: LogSheet, second: LogSheet) -> bool:
    keys = ("coordinates", "elevation_m")
    return any(first.heading.text(k) == second.heading.text(k) is not None for k in keys)


def _is_alike(words: str, earlier: str) -> bool:
    new, old = squeezed(words)[:200], squeezed(earlier)
    return new in old or SequenceMatcher(None, new, old[:200]).ratio() > 0.85


def _rescale(layers: list[Layer], sheet: LogSheet, before: LogSheet) -> None:
    strata, pitch = sheet.strata, before.strata.pitch
    if (anchor := strata.anchor_m) is None or not pitch or not strata.pitch:
        return

    def moved(depth: float | None, ratio: float = pitch / strata.pitch) -> float | None:
        return None if depth is None else round(anchor + (depth - anchor) * ratio, 2)

    for layer in layers:
        layer.from_m, layer.to_m = moved(layer.from_m), moved(layer.to_m)
    strata.end_m = moved(strata.end_m)


def holes_of(sheets: list[LogSheet]) -> list[Hole]:
    holes: list[Hole] = []
    by_name: dict[str, Hole] = {}
    for sheet in sheets:
        key = name_key(sheet.heading.text("name") or "")
        known = [by_name[key]] if key in by_name else holes[-1:]
        if not (hole := next((hole for hole in known if hole.is_continued_by(sheet)), None)):
            if not sheet.strata.is_sure:
                continue
            holes.append(hole := Hole())
        hole.add(sheet)
        if key:
            by_name[key] = hole
    return _without_summaries([hole for hole in holes if _is_a_log(hole)])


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


def _words(layer: Layer) -> str:
    """Without a reference to another sheet."""
    words = CONTINUED.sub("", layer.description).strip()
    return words.lstrip(". ") if squeezed(words) else ""
