"""Reading order: columns of prose one after the other, everything else row by row."""

import numpy as np

PROSE_LETTERS = 22
COLUMN_LINES = 4


def rows_in_order(boxes: np.ndarray, letters: np.ndarray) -> list[list[int]]:
    """Takes level boxes (x0, y0, x1, y1) and their lengths of text; gives rows of indices."""
    rows: list[list[int]] = []
    pending = [np.arange(len(boxes))]
    while pending:
        block = pending.pop()
        if parts := _split_at_gutter(boxes[block], letters[block] >= PROSE_LETTERS):
            pending.extend(block[part] for part in reversed(parts) if part.any())
        else:
            rows.extend(_rows(boxes, block))
    return rows


def _split_at_gutter(boxes: np.ndarray, prose: np.ndarray) -> list[np.ndarray] | None:
    """Above, left, right and below, for the gutter with the most prose on both sides."""
    if prose.sum() < 2 * COLUMN_LINES:
        return None
    middle = (boxes[:, 1] + boxes[:, 3]) / 2
    slack = np.median(boxes[prose, 3] - boxes[prose, 1]) / 2
    best, parts = COLUMN_LINES - 1, None
    for x in np.unique(np.floor(boxes[prose, 0] / slack)) * slack:
        left, right = boxes[:, 2] <= x + slack, boxes[:, 0] >= x - slack
        right &= ~left
        band = np.searchsorted(np.sort(middle[~left & ~right]), middle)
        counts = [
            np.bincount(band[side & prose], minlength=band.max() + 1) for side in (left, right)
        ]
        both = np.minimum(*counts)
        if both.max() > best:
            inside = (band == both.argmax()) & (left | right)
            above = ~inside & (middle < middle[inside].min())
            best, parts = both.max(), [above, inside & left, inside & right, ~inside & ~above]
    return parts


def _rows(boxes: np.ndarray, block: np.ndarray) -> list[list[int]]:
    rows: list[list[int]] = []
    for index in block[np.argsort(boxes[block, 1] + boxes[block, 3])].tolist():
        if rows and _side_by_side(boxes[rows[-1][0]], boxes[index]):
            rows[-1].append(index)
        else:
            rows.append([index])
    return [sorted(row, key=lambda index: boxes[index, 0]) for row in rows]


def _side_by_side(a: np.ndarray, b: np.ndarray) -> bool:
    return abs(a[1] + a[3] - b[1] - b[3]) < min(a[3] - a[1], b[3] - b[1])
