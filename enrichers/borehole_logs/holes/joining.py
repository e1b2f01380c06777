"""Runs a hole's layers on from sheet to sheet."""

from dataclasses import dataclass, field
from difflib import SequenceMatcher
from itertools import pairwise

from enrichers.borehole_logs.heading.names import name_key
from enrichers.borehole_logs.sheet import LogSheet
from enrichers.borehole_logs.vocabulary import CONTINUED, REMARK, ground_words
from outcrop.enricher import Layer
from outcrop.model.phrases import phrase
from outcrop.text.lexicon import squeezed

SAME_M = 0.1
MOST_REPEATED = 50

AT_SHEETS_END = phrase("The next sheet starts with another description.")
GOES_ON = phrase("The layer goes on, on a sheet that is missing.")
ENDS_WITH_SHEET = phrase("The depth is where the last sheet ends.")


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
        is_cut = end is not None and last.to_m is not None and abs(end - last.to_m) < SAME_M / 2
        is_sliver = last.to_m is None and end is not None and abs(end - reached) < SAME_M / 2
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
        if layers[0].from_m is None and self.sheets[0].strata.start_m is None:
            thickest = max(
                (b.to_m - a.to_m for a, b in pairwise(layers) if a.to_m and b.to_m), default=3
            )
            layers[0].from_m = 0.0 if (layers[0].to_m or 0) <= 3 * thickest else None
        while len(layers) > 1 and _is_below_end(layers[-1], depth_m):
            layers.pop()
        last, end = layers[-1], self.sheets[-1].strata.end_m
        if last.to_m is None and depth_m and (last.from_m or 0) < depth_m <= 1.1 * (end or depth_m):
            last.to_m = depth_m
        elif last.to_m is None and self.sheets[-1].heading.goes_on:
            last.doubt = GOES_ON
        elif last.to_m is None and end is not None:
            last.to_m, last.doubt = end, ENDS_WITH_SHEET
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


def _words(layer: Layer) -> str:
    """Without a reference to another sheet."""
    words = CONTINUED.sub("", layer.description).strip()
    return words.lstrip(". ") if squeezed(words) else ""
