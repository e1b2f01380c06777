"""Follows a line that bends, to make room for words, back to its depth."""

import math

import numpy as np

LONGEST = 22
"""In heights of the text."""
ANGLES = np.radians(
    np.concatenate([np.arange(-88, -60, 0.5), np.arange(-60, 60), np.arange(60, 88.1, 0.5)])
)
BREAK = 3
"""A line goes on over a gap of fewer pixels."""


def followed(ink: np.ndarray, row: float, x: float, wall: float | None, line: float) -> float:
    """The row in which a line ends when it is followed leftwards from `x`.

    `line` is the height of the text, and `wall` the column's left rule.
    """
    y = round(row)
    band = ink[max(y - 1, 0) : y + 2, : round(x)].any(axis=0)[::-1]
    is_dashed = band[: round(3 * line)].mean() < 0.9
    gap = np.ones(max(BREAK, round(0.8 * line)) if is_dashed else BREAK)
    breaks = np.flatnonzero(np.convolve(band, gap, "valid") == 0)
    if is_dashed and wall is not None:  # the wall is no dash
        clear = band[: max(1, round(x - wall - 0.3 * line))]
        after = len(clear) - int(clear[::-1].argmax())
        breaks = np.array([min([after, *breaks[:1]])])
    x = round(x) - int(breaks[0]) if len(breaks) else 0
    if wall is None:
        return _bend(ink, x, row, None, line, least_run=0.4 * line)

    middle, edge = _wall(ink, wall, y, line)
    if x > edge:
        return _bend(ink, x, row, (middle, edge), line)
    # The lines may fan out in a column of their own, beyond the wall.
    if x > middle - 0.8 * line:
        return _bend(ink, min(x, 2 * middle - edge), row, None, line, least_run=1.2 * line)
    return _bend(ink, x, row, None, line, least_run=1.2 * line) if x > middle - 4 * line else row


def _wall(ink: np.ndarray, x: float, y: int, line: float) -> tuple[float, float]:
    """Its middle and the first column right of it, near that row."""
    reach, first = round(5 * line), max(round(x - 0.4 * line), 0)
    cover = ink[max(y - reach, 0) : y + reach, first : round(x + 0.4 * line)].mean(axis=0)
    if not len(columns := np.flatnonzero(cover > 0.7)):
        return x, x + 2
    return first + float(columns.mean()), first + float(columns[-1]) + 1


def _bend(
    ink: np.ndarray, x: float, row: float, wall: tuple[float, float] | None, line: float,
    least_run: float = 1.5,
) -> float:  # fmt: skip
    """The far end of the longest straight stroke that leaves the point leftwards."""
    stop = wall[1] if wall else 0
    best, stroke = 0.4 * line, None
    for start in (x, x + 1, x + 2.5, x + 4) if x > 0 else ():
        angles = ANGLES
        # Most rays end at once, so only the others are followed far.
        for reach in (0.4 * line + 1, 3 * line, LONGEST * line):
            xs, ys, lengths = _rays(ink, start, row, angles, round(reach), stop)
            if not (goes_on := lengths == round(reach)).any():
                break
            angles = angles[goes_on]
        lengths[lengths * np.abs(xs[:, 0] - start) < least_run] = 0
        if lengths[ray := int(lengths.argmax())] > best:
            best, stroke = lengths[ray], (xs[ray, : lengths[ray]], ys[ray, : lengths[ray]])
    if stroke is None:
        return row
    xs, ys = stroke
    if wall and xs[-1] < stop + 2 and abs(ys[-1] - row) > 0.4 * line:
        return _at_wall(ink, xs, ys, wall, line)
    return float(ys[-1])


def _rays(
    ink: np.ndarray, x: float, y: float, angles: np.ndarray, reach: int, stop: float
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The points of each ray to the left, and how many of them lie in ink."""
    steps = np.arange(1, reach + 1)
    xs, ys = x - np.cos(angles)[:, None] * steps, y + np.sin(angles)[:, None] * steps
    columns = xs.astype(int).clip(0, ink.shape[1] - 2)
    rows = ys.round().astype(int).clip(0, len(ink) - 1)
    inked = (ink[rows, columns] | ink[rows, columns + 1]).view(bool)
    inked[:, :-1] |= inked[:, 1:]
    inked &= (xs >= stop) & (ys >= 0) & (ys < len(ink) - 1)
    return xs, ys, np.where(inked.all(axis=1), reach, inked.argmin(axis=1))


def _at_wall(
    ink: np.ndarray, xs: np.ndarray, ys: np.ndarray, wall: tuple[float, float], line: float
) -> float:
    """A steep stroke merges with the wall long before it ends, so its clear part is extended."""
    middle, edge = wall
    points = []
    for x, y in zip(xs[2:].round().astype(int), ys[2:].round().astype(int)):
        near = np.arange(max(x - 3, math.ceil(edge)), min(x + 4, ink.shape[1]))
        inked = near[ink[y, near] > 0]
        if 0 < len(inked) < 5 and inked[0] > edge:
            points.append((y, inked.mean()))
    if len({y for y, _ in points}) < 4:
        return float(ys[-1])
    rows, columns = np.array(points).T
    slope, offset = np.polyfit(rows, columns, 1)
    end = (middle - offset) / slope if abs(slope) > 0.01 else math.inf
    return float(end if abs(end - ys[-1]) < 2 * line else ys[-1])
