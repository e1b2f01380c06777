"""Settles which way up each line is, from a few trial readings."""

from enrichers.ocr.finding import Strip
from enrichers.ocr.recognition import ReadLine, StripReader

SURE = 0.93
TRIALS = 4


def read_upright(strips: list[Strip], reader: StripReader, turn: int | None) -> list[ReadLine]:
    """`turn` is that of the page's writing, if someone has said it."""
    long = [strip for strip in strips if strip.length >= 2 * strip.height]
    groups = {axis: [strip for strip in long if strip.turn == axis] for axis in (0, 90)}
    turns = {
        axis: turn if turn is not None and turn % 180 == axis else axis + _flip(group, reader)
        for axis, group in groups.items()
    }
    if turn is None:
        turn = turns[max(groups, key=lambda axis: sum(strip.length for strip in groups[axis]))]
    lines = []
    for strip in sorted(strips, key=lambda strip: (reader.nearby(strip), -strip.length)):
        is_short = strip.length < 2 * strip.height
        line = reader.read(strip.turned((turn if is_short else turns[strip.turn]) - strip.turn))
        # Labels across the page's direction point either way, or are a stack of short words.
        if line.confidence < SURE and line.strip.turn != turn:
            line = max(line, reader.read(line.strip.turned(180)), key=lambda line: line.confidence)
        if line.confidence < SURE and line.strip.turn != turn and strip.length < 3 * strip.height:
            level = reader.read(strip.turned(turn - strip.turn))
            line = max(line, level, key=lambda line: line.confidence)
        lines.append(line)
    return lines


def _flip(strips: list[Strip], reader: StripReader) -> int:
    lead = 0.0
    for strip in sorted(strips, key=lambda strip: -strip.length / strip.height)[:TRIALS]:
        sample = strip.part(0, min(strip.length, 10 * strip.height))
        lead += _worth(reader.read(sample)) - _worth(reader.read(sample.turned(180)))
        if abs(lead) > 6:
            break
    return 180 if lead < 0 else 0


def _worth(line: ReadLine) -> float:
    return sum(len(word.text) * word.confidence**6 for word in line.words)
