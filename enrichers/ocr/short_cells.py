"""Reads the numbers of a table or a log that the detector has missed, cut short or run together."""

import statistics
from dataclasses import replace

import numpy as np

from enrichers.layout.boxes import touching
from enrichers.ocr.canvas import Canvas
from enrichers.ocr.clumps import find_clumps
from enrichers.ocr.codes import AS_DIGITS
from enrichers.ocr.finding import Strip
from enrichers.ocr.quick_reading import QuickReader
from enrichers.ocr.recognition import ReadLine
from outcrop.enricher import Box

FEWEST_NUMBERS, SHARE = 6, 0.12
"""A page with fewer lines that are numbers is no table, and not worth the time."""
LONG = 7
"""In its heights. A detector is good at a line of this length."""
SURE, LIKELY = 0.9, 0.7


def with_short_cells(lines: list[ReadLine], canvas: Canvas, reader: QuickReader) -> list[ReadLine]:
    if (
        sum(map(_is_sure_number, lines)) < max(FEWEST_NUMBERS, SHARE * len(lines))
        or not canvas.fits
    ):
        return lines
    taken = [line for line in lines if _is_settled(line)]
    others = [line for line in lines if not _is_settled(line)]
    clumps = find_clumps(canvas, _usual(lines), [line.strip for line in taken])
    groups = _overlapping(others, clumps)
    chosen = taken + [line for old, new in groups if _agree(old, new) for line in old]
    in_doubt = [(old, new) for old, new in groups if not _agree(old, new)]
    fresh = reader.read_all([strip for _, new in in_doubt for strip in new])
    _settle_lone_signs(lines + fresh, [line for line in lines + fresh if _is_sure_number(line)])
    read = iter(fresh)
    for old, new in in_doubt:
        seen = [line for line in (next(read) for _ in new) if line.confidence > LIKELY]
        joins = 0 < len(seen) == len(new) < len(old) and all(map(_is_sure_number, seen))
        is_better = any(map(_is_number, seen)) and _worth(seen) > _worth(old)
        chosen += seen if joins or is_better else old
    return chosen


def _settle_lone_signs(lines: list[ReadLine], numbers: list[ReadLine]) -> None:
    """An O or an l in a column of numbers is a digit."""
    lone = [line for line in lines if line.text in ("O", "o", "I", "l")]
    columns = [
        replace(line.strip, length=1, height=5 * line.strip.height).bounds() for line in lone
    ]
    for line, near in zip(lone, touching(columns, [line.strip.bounds() for line in numbers])):
        if any(0.75 < numbers[i].strip.height / line.strip.height < 1.33 for i in near):
            digit = line.text.translate(AS_DIGITS)
            line.words = [replace(line.words[0], confidence=0.95, spellings={digit: 1.0})]


def _is_sure_number(line: ReadLine) -> bool:
    return line.confidence > SURE and _is_number(line)


def _is_number(line: ReadLine) -> bool:
    return sum(map(str.isdigit, line.text)) > sum(map(str.isalpha, line.text)) / 2


def _is_settled(line: ReadLine) -> bool:
    has_words = sum(map(str.isalpha, line.text)) > 3 and not _is_number(line)
    return line.confidence > SURE and (has_words or line.strip.length > LONG * line.strip.height)


def _usual(lines: list[ReadLine]) -> Strip:
    """With the direction and the height of most of the writing."""
    sure = [line.strip for line in lines if line.confidence > SURE for _ in range(line.letters)]
    turn = statistics.mode(strip.turn for strip in sure)
    along = [strip for strip in sure if strip.turn == turn]
    longest = sorted(set(along), key=lambda strip: -strip.length)[:9]
    skew = statistics.median((strip.angle - turn + 180) % 360 - 180 for strip in longest)
    return replace(along[0], angle=turn + skew, height=statistics.median(s.height for s in along))


def _core(strip: Strip) -> Box:
    length = max(strip.length - 0.6 * strip.height, 0.3 * strip.height)
    return replace(strip, length=length, height=0.4 * strip.height).bounds()


def _overlapping(
    lines: list[ReadLine], clumps: list[Strip]
) -> list[tuple[list[ReadLine], list[Strip]]]:
    """Groups the lines and the clumps that lie on the same ink."""
    # SciPy is slow to load, and every command loads this module.
    from scipy.sparse import coo_matrix
    from scipy.sparse.csgraph import connected_components

    found = touching([_core(line.strip) for line in lines], list(map(_core, clumps)))
    pairs = [(line, len(lines) + clump) for line, near in enumerate(found) for clump in near]
    size = len(lines) + len(clumps)
    links = coo_matrix((np.ones(len(pairs)), np.array(pairs, int).reshape(-1, 2).T), (size, size))
    count, labels = connected_components(links, directed=False)
    groups: list[tuple[list[ReadLine], list[Strip]]] = [([], []) for _ in range(count)]
    for line, label in zip(lines, labels):
        groups[label][0].append(line)
    for clump, label in zip(clumps, labels[len(lines) :]):
        groups[label][1].append(clump)
    return groups


def _agree(lines: list[ReadLine], clumps: list[Strip]) -> bool:
    if len(lines) != 1 or len(clumps) != 1:
        return not clumps
    (line,), (clump,) = lines, clumps
    misfit = np.abs(np.subtract(line.strip.bounds(), clump.bounds())).max()
    return line.confidence > SURE and misfit < 0.3 * clump.height


def _worth(lines: list[ReadLine]) -> float:
    return sum(len(word.text) * word.confidence**4 for line in lines for word in line.words)
