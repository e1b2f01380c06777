"""Joins the parts of a table that the network has parted, at a subheading or below the header."""

import numpy as np

from enrichers.layout.boxes import around
from enrichers.layout.level_page import LevelPage
from enrichers.layout.phrases import Phrase
from enrichers.tables.finding.regions import Region
from enrichers.tables.grid.text_lines import is_value
from enrichers.tables.surroundings import LABEL

MOST_BETWEEN, HEADER_LINES, REACH = 3, 5, 7


def joined(page: LevelPage, regions: list[Region]) -> list[Region]:
    """`regions` are sorted from the top. They are returned in reading order."""
    whole: list[Region] = []
    for region in regions:
        for place, other in enumerate(whole):
            if _goes_on_below(page, other, region) or _goes_on_beside(page, other, region):
                whole[place] = _united(page, other, region)
                break
        else:
            whole.append(region)
    return sorted(whole, key=lambda region: min(region.pieces))


def _united(page: LevelPage, first: Region, second: Region) -> Region:
    x0, y0, x1, y1 = box = around([first.box, second.box])
    pieces = [
        index
        for index, piece in enumerate(page.pieces)
        if x0 < (piece.left + piece.right) / 2 < x1 and y0 < piece.middle < y1
    ]
    return Region(box, pieces, max(first, second, key=lambda region: len(region.pieces)).score)


def _goes_on_below(page: LevelPage, upper: Region, lower: Region) -> bool:
    (x0, _, x1, start), (x2, end, x3, _) = upper.box, lower.box
    if end - start > REACH * page.height or min(x1, x3) - max(x0, x2) < 0.7 * max(x1 - x0, x3 - x2):
        return False
    between = [p for p in page.pieces if start < p.middle < end and p.left < x1 and p.right > x0]
    if len(between) > MOST_BETWEEN or any(LABEL.match(piece.text) for piece in between):
        return False
    left, right, reach = max(x0, x2), min(x1, x3), 2 * page.height
    through = (r for r in page.rules.down if r[1] < start - reach and r[3] > end + reach)
    if sum(left + reach < rule[0] < right - reach for rule in through) > 1:
        return True
    above, below = _rows(page, upper), _rows(page, lower)
    if not above or not below:
        return False
    is_header_alone = len(above) <= HEADER_LINES and not any(map(_has_values, above))
    has_no_header = _has_values(below[0]) and any(map(_has_values, above))
    return (has_no_header or is_header_alone) and _share_columns(above, below)


def _goes_on_beside(page: LevelPage, first: Region, second: Region) -> bool:
    """Its lines are level with the other's, and it is no further off than a column."""
    (_, y0, x1, y1), (x2, y2, _, y3) = sorted([first.box, second.box])
    if x2 - x1 > page.height or max(abs(y2 - y0), abs(y3 - y1)) > 3 * page.height:
        return False
    fewer, more = (
        np.unique(np.round([page.pieces[index].middle for index in one.pieces]))
        for one in sorted((first, second), key=lambda region: len(region.pieces))
    )
    misfits = abs(fewer[:, None] - more).min(axis=1)
    return len(fewer) > 3 and (misfits < 0.25 * page.height).mean() > 0.8


def _rows(page: LevelPage, region: Region) -> list[list[Phrase]]:
    """Its lines of several pieces, from the top."""
    rows: list[list[Phrase]] = []
    for piece in sorted((page.pieces[index] for index in region.pieces), key=lambda p: p.middle):
        if not rows or not rows[-1][0].is_beside(piece):
            rows.append([])
        rows[-1].append(piece)
    return [row for row in rows if len(row) > 1]


def _has_values(row: list[Phrase]) -> bool:
    """Years and single digits also head columns."""
    figures = (p.text for p in row if is_value(p.text) and len(p.text) > 1)
    return sum(not (len(text) == 4 and text[:2] in ("19", "20")) for text in figures) > len(row) / 3


def _share_columns(above: list[list[Phrase]], below: list[list[Phrase]]) -> bool:
    """Whether nearly each piece of the fullest line above stands over just one below."""
    upper, lower = (max(rows, key=len) for rows in (above[-HEADER_LINES:], below[:HEADER_LINES]))
    under = [sum(b.left < a.right and a.left < b.right for b in lower) for a in upper]
    return under.count(1) >= 0.75 * max(len(upper), len(lower))
