"""Settles which way up each line is, from a few trial readings."""

import itertools

from enrichers.ocr.finding import Strip
from enrichers.ocr.quick_reading import QuickReader
from enrichers.ocr.recognition import ReadLine, StripReader

Reader = StripReader | QuickReader

SURE = 0.93
TRIALS = 4


def read_upright(strips: list[Strip], reader: Reader, turn: int | None) -> list[ReadLine]:
    """`turn` is that of the page's writing, if someone has said it."""
    long = [strip for strip in strips if not _is_short(strip)]
    groups = {axis: [strip for strip in long if strip.turn == axis] for axis in (0, 90)}
    turns = {
        axis: turn if turn is not None and turn % 180 == axis else axis + _flip(group, reader)
        for axis, group in groups.items()
    }
    if turn is None:
        turn = turns[max(groups, key=lambda axis: sum(strip.length for strip in groups[axis]))]
    lines = []
    in_order = sorted(strips, key=lambda strip: (reader.nearby(strip), -strip.length))
    for _, window in itertools.groupby(in_order, reader.nearby):
        upright = [
            strip.turned((turn if _is_short(strip) else turns[strip.turn]) - strip.turn)
            for strip in window
        ]
        lines += _best_way_up(reader.read_all(upright), reader, turn)
    return lines


def _is_short(strip: Strip) -> bool:
    return strip.length < 2 * strip.height


def _best_way_up(lines: list[ReadLine], reader: Reader, turn: int) -> list[ReadLine]:
    """Labels across the page's direction point either way, or are a stack of short words."""

    def unsure() -> dict[int, Strip]:
        across = ((i, line) for i, line in enumerate(lines) if line.strip.turn != turn)
        return {i: line.strip for i, line in across if line.confidence < SURE}

    def keep_better(others: dict[int, Strip]) -> None:
        for i, other in zip(others, reader.read_all(list(others.values()))):
            lines[i] = max(lines[i], other, key=lambda line: line.confidence)

    keep_better({i: strip.turned(180) for i, strip in unsure().items()})
    keep_better(
        {i: s.turned(turn - s.turn) for i, s in unsure().items() if s.length < 3 * s.height}
    )
    return lines


def _flip(strips: list[Strip], reader: Reader) -> int:
    lead = 0.0
    for strip in sorted(strips, key=lambda strip: -strip.length / strip.height)[:TRIALS]:
        sample = strip.part(0, min(strip.length, 10 * strip.height))
        as_found, flipped = reader.read_all([sample, sample.turned(180)])
        lead += _worth(as_found) - _worth(flipped)
        if abs(lead) > 6:
            break
    return 180 if lead < 0 else 0


def _worth(line: ReadLine) -> float:
    return sum(len(word.text) * word.confidence**6 for word in line.words)
