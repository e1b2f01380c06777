"""Whether a sheet is a log. Sections, charts and forms also have words beside rising numbers."""

import statistics
from itertools import pairwise

from enrichers.borehole_logs.drawn.body import Body
from enrichers.borehole_logs.drawn.boundaries import Boundary
from enrichers.borehole_logs.drawn.columns import Column
from enrichers.borehole_logs.drawn.depths import Depths
from enrichers.borehole_logs.drawn.descriptions import description_rows
from enrichers.borehole_logs.heading.names import name_of
from enrichers.borehole_logs.panel import Panel, wording
from enrichers.borehole_logs.vocabulary import (
    CONTINUED,
    LEVEL,
    OF_A_HOLE,
    OTHER_MEASURE,
    ground_words,
    is_depth_heading,
    is_foreign,
    pattern,
)
from outcrop.enricher import Layer
from outcrop.text.lexicon import WORD, is_prose

NO_DEPTH = pattern(
    r"\bM(?:a|yr?|io)\b|\bka\b|\bage\b|\balter\b|[âa]ge\b|\betà|\btime|\bTWT|\bms\b|year"
)
WORDS_OF_A_SECTION = 15
DEEPEST_UNNAMED = 150
"""A deeper column that speaks of no hole shows the formations of a region."""
LEAST_GROUND_WORDS = 0.05
"""Their share among the words of descriptions."""


class Evidence:
    def __init__(
        self, panel: Panel, depths: Depths, axis: Column, body: Body, is_to_scale: bool
    ) -> None:
        self._axis, self._body, self._is_to_scale = axis, body, is_to_scale
        self._has_ruler = depths.ruler is not None
        rows, first = description_rows(panel, body, axis.numbers), axis.numbers[0].y
        self._text = wording(row for row in rows if row.middle > first - 15 * panel.height)
        self._ground, self._words = ground_words(self._text), len(WORD.findall(self._text))
        others = depths.columns if self._has_ruler else []
        self._is_depth = any(is_depth_heading(column.heading) for column in (axis, *others))
        name = name_of(panel)
        if name and not is_to_scale and not any(map(str.isdigit, name.text)):
            name = None  # on a badly read form, any word may follow a label
        # Without a label, only a name above the log is not that of a sample or a point on a map.
        self._is_named = bool(name and (name.weight >= 1 or name.box[3] < first))
        self._is_foreign = is_foreign(self._text)
        self._is_of_a_hole = self._is_named or any(OF_A_HOLE.search(t) for t, _ in panel.labels)

    @property
    def _is_rich(self) -> bool:
        return self._ground >= max(2, LEAST_GROUND_WORDS * self._words)

    @property
    def _is_a_form(self) -> bool:
        """Headed like a log, whatever this sheet of it says."""
        is_told = self._is_of_a_hole or self._ground > 1 or bool(CONTINUED.search(self._text))
        if not self._body.is_headed or not is_told:
            return False
        if self._has_ruler and self._is_depth:
            return True
        is_level = self._axis.is_level and bool(LEVEL.search(self._axis.heading))
        return self._is_named and (
            self._is_depth or is_level or (self._has_ruler and not self._axis.is_level)
        )

    @property
    def is_worth_a_look(self) -> bool:
        if NO_DEPTH.search(self._axis.heading) and not self._is_depth:
            return False
        is_boxed = self._is_to_scale and None not in self._body.walls and self._is_foreign
        return self._is_a_form or self._is_rich or is_boxed or (self._is_named and self._has_ruler)

    def shows_a_log(self, layers: list[Layer], boundaries: list[Boundary]) -> bool:
        described = {layer.description for layer in layers if layer.description}
        of_ground = sum(bool(ground_words(description)) for description in described)
        numbers = self._axis.numbers
        if not self._is_of_a_hole and numbers[-1].value > DEEPEST_UNNAMED:
            return False
        if len(numbers) < 2:
            return self._is_a_form and self._is_named and not self._has_ruler and bool(of_ground)
        if self._is_a_form and (self._has_ruler or of_ground):
            return True
        is_worded = sum(bool(layer.description) for layer in layers[:-1]) >= 0.8 * (len(layers) - 1)
        if not is_worded and not self._is_foreign and not self._body.is_headed:
            return False
        if self._has_ruler and self._is_named and self._is_rich and len(numbers) > 3:
            return True
        printed = [one for one in boundaries if one.is_printed]
        if (
            self._has_ruler
            and self._is_named
            and self._is_foreign
            and is_worded
            and len(printed) > 3
        ):
            return True
        is_plain = len(numbers) > 2 and (self._is_to_scale or any(n.decimals for n in numbers))
        if self._is_rich and of_ground >= max(2, 0.5 * len(described)):
            is_titled = self._is_of_a_hole and self._is_to_scale and len(boundaries) > 2
            if self._is_depth and (self._body.is_headed or is_titled):
                return True
            # The numbered sections of a report rise too.
            is_text = self._words > WORDS_OF_A_SECTION * len(layers) and is_prose(self._text)
            if self._is_named and is_plain and (self._is_to_scale or not is_text):
                return True
            if is_titled and not self._has_ruler and of_ground >= max(4, 0.8 * len(described)):
                return True
        return self._is_drawn_like_a_log(layers, boundaries)

    def _is_drawn_like_a_log(self, layers: list[Layer], boundaries: list[Boundary]) -> bool:
        """In any language: words between uneven lines, against depths that start at the surface."""
        lined = [one for one in boundaries if one.divider]
        if not self._is_to_scale or self._axis.is_level or len(lined) < max(4, len(boundaries) / 2):
            return False
        gaps = [b.depth - a.depth for a, b in pairwise(lined)]
        worded = sum(bool(WORD.search(layer.description)) for layer in layers)
        is_uneven = statistics.stdev(gaps) > 0.4 * statistics.mean(gaps)

        is_shallow = layers[0].from_m == 0 and lined[-1].depth < 300 and lined[0].depth < 5
        is_boxed = None not in self._body.walls
        return (
            is_uneven
            and is_shallow
            and is_boxed
            and self._is_foreign
            and worded > 0.6 * len(layers)
        )

    def may_go_on(self, layers: list[Layer]) -> bool:
        """A later sheet may have no headings, or a single depth."""
        is_like = self._is_rich or (self._is_to_scale and self._is_named)
        return bool(layers) and (is_like or self._is_a_form)


def are_samples(first: Column, second: Column, height: float) -> bool:
    """Whether two columns give the ends of short intervals with gaps between them."""
    if len(first.numbers) != len(second.numbers) or len(first.numbers) < 3:
        return False
    pairs = list(zip(first.numbers, second.numbers))
    if abs(first.left - second.left) > 12 * height or any(
        abs(a.y - b.y) > height for a, b in pairs
    ):
        return False
    ends = [sorted((a.value, b.value)) for a, b in pairs]
    apart = sum(
        0 < above[1] - above[0] <= 1 and above[1] < below[0] for above, below in pairwise(ends)
    )
    return apart > 0.7 * (len(ends) - 1) and not OTHER_MEASURE.search(second.heading)
