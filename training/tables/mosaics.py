"""Makes new labelled pages of real ones: cut into strips, shortened, stacked and worn."""

from typing import NamedTuple

import numpy as np

from enrichers.tables.finding.graph import Sketch

MOST_PIECES = 260
OUTSIDE = -1


class Example(NamedTuple):
    sketch: Sketch
    tables: np.ndarray
    """For each piece, the number of its table, or `OUTSIDE`."""


class Mosaics:
    def __init__(self, examples: list[Example], weights: list[float], seed: int) -> None:
        self._examples, self._odds = examples, np.array(weights) / sum(weights)
        self._chance = np.random.default_rng(seed)

    def page(self) -> Example:
        kind = self._chance.random()
        if kind < 0.45:
            page = self._real()
        elif kind < 0.88:
            page = self._stack()
        else:
            page = _joined(self._stack(), self._stack(), 0, self._chance.uniform(1.2, 5))
        return self._worn(page)

    def _real(self) -> Example:
        page = self._examples[self._chance.choice(len(self._examples), p=self._odds)]
        for _ in range(4):
            if len(page.tables) > MOST_PIECES or self._chance.random() < 0.12:
                page = self._shortened(page)
        sketch, scale = page.sketch, self._chance.uniform(0.8, 1.25)
        across, down = (
            rules if self._chance.random() > 0.12 else rules[:0] for rules in sketch[2:]
        )
        page = Example(
            sketch._replace(across=across, down=down[: len(down) * len(across)]), page[1]
        )
        return _moved(page, (scale, self._chance.uniform(0.87, 1.2)), (0, 0))

    def _shortened(self, page: Example) -> Example:
        """Without some rows from within a table."""
        inside = page.tables[page.tables != OUTSIDE]
        if not len(inside):
            return self._strip(page)
        boxes = page.sketch.boxes[page.tables == self._chance.choice(inside)]
        cuts = _cuts(page.sketch.boxes)
        cuts = cuts[(cuts > boxes[:, 1].min() + 4) & (cuts < boxes[:, 3].max() - 1)]
        if len(cuts) < 2:
            return page
        start, end = np.sort(self._chance.choice(cuts, 2, replace=False))
        upper, lower = _between(page, -np.inf, start), _between(page, end, np.inf)
        return _together(upper, _moved(lower, (1, 1), (0, start - end)))

    def _strip(self, page: Example) -> Example:
        """No table is cut."""
        boxes, numbers = page.sketch.boxes, set(page.tables.tolist()) - {OUTSIDE}
        cuts = np.array([boxes[:, 1].min() - 1.5, *_cuts(boxes), boxes[:, 3].max() + 1.5])
        for table in (boxes[page.tables == number] for number in numbers):
            cuts = cuts[(cuts < table[:, 1].min()) | (cuts > table[:, 3].max())]
        start, end = np.sort(self._chance.choice(cuts, 2, replace=False))
        if numbers and self._chance.random() < 0.7:
            table = boxes[page.tables == self._chance.choice(sorted(numbers))]
            above, below = cuts[cuts < table[:, 1].min()], cuts[cuts > table[:, 3].max()]
            start, end = self._chance.choice(above[-6:]), self._chance.choice(below[:5])
        strip = _between(page, start, end)
        return strip if len(strip.tables) else page

    def _stack(self) -> Example:
        page = self._strip(self._real())
        for _ in range(self._chance.integers(1, 3)):
            below = self._strip(self._real())
            widths = [np.ptp(part.sketch.boxes[:, ::2]) + 1 for part in (page, below)]
            below = _moved(below, (np.clip(widths[0] / widths[1], 0.7, 1.4), 1), (0, 0))
            page = _joined(page, below, 1, 0.7 + self._chance.exponential(1.2))
        return page

    def _worn(self, page: Example) -> Example:
        chance, (boxes, wording, across, down) = self._chance, page.sketch
        kept = chance.random(len(boxes)) >= chance.choice([0, 0, 0.03, 0.1])
        kept[0] = True
        boxes = boxes + chance.normal(0, chance.uniform(0, 0.08), boxes.shape)
        wording = wording * (chance.random(wording.shape) > 0.03)
        loss = chance.choice([0, 0, 0.1, 0.3])
        across, down = (rules[chance.random(len(rules)) >= loss] for rules in (across, down))
        sketch = Sketch(boxes[kept].astype(np.float32), wording[kept], across, down)
        return Example(sketch, page.tables[kept])


def _cuts(boxes: np.ndarray) -> np.ndarray:
    """The levels at which a page can be cut between its lines."""
    middles = np.sort(boxes[:, 1] + boxes[:, 3]) / 2
    return ((middles[1:] + middles[:-1]) / 2)[np.diff(middles) > 0.8]


def _between(page: Example, start: float, end: float) -> Example:
    boxes, wording, across, down = page.sketch
    middles = (boxes[:, 1] + boxes[:, 3]) / 2
    kept = (middles > start) & (middles < end)
    down = down.clip((-np.inf, start) * 2, (np.inf, end) * 2).astype(np.float32)
    across = across[(across[:, 1] > start) & (across[:, 1] < end)]
    sketch = Sketch(boxes[kept], wording[kept], across, down[down[:, 3] - down[:, 1] > 1])
    return Example(sketch, page.tables[kept])


def _moved(page: Example, scale: tuple[float, float], shift: tuple[float, float]) -> Example:
    boxes, wording, across, down = page.sketch
    factors, steps = np.array([scale * 2, shift * 2], np.float32)
    boxes, across, down = (part * factors + steps for part in (boxes, across, down))
    return Example(Sketch(boxes, wording, across, down), page.tables)


def _together(first: Example, second: Example) -> Example:
    sketch = Sketch(*map(np.concatenate, zip(first.sketch, second.sketch)))
    return Example(sketch, np.concatenate([first.tables, second.tables]))


def _joined(first: Example, second: Example, axis: int, gap: float) -> Example:
    """The second beside the first (axis 0), or below it."""
    ours, theirs = first.sketch.boxes, second.sketch.boxes
    shift = ours[:, :2].min(axis=0) - theirs[:, :2].min(axis=0)
    shift[axis] = ours[:, 2 + axis].max() + gap - theirs[:, axis].min()
    numbers = np.where(second.tables == OUTSIDE, OUTSIDE, second.tables + first.tables.max() + 1)
    return _together(first, _moved(Example(second.sketch, numbers), (1, 1), tuple(shift)))
