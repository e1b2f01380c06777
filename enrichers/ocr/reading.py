"""Reads one picture from pixels to lines of words, in reading order."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from enrichers.ocr.canvas import Canvas
from enrichers.ocr.finding import Detector, Strip, find_strips
from enrichers.ocr.networks import LineDetector, LineRecogniser
from enrichers.ocr.order import rows_in_order
from enrichers.ocr.orientation import read_upright
from enrichers.ocr.quick_reading import QuickReader
from enrichers.ocr.recognition import ReadLine, StripReader
from enrichers.ocr.second_look import look_again
from enrichers.ocr.second_opinion import ask_teacher, is_hard
from enrichers.ocr.students import QuickRecogniser
from enrichers.ocr.tesseract import TesseractReader
from enrichers.ocr.untangling import CheckedDetector
from outcrop.enricher import Box, Line, Word
from outcrop.settings import Settings
from outcrop.text.lexicon import likely_language

LEGIBLE, LEGIBLE_SCRAP = 0.6, 0.85
COVERED = 0.4


@dataclass
class Transcript:
    lines: list[Line]
    letters: int = 0
    evidence: float = 0.0
    """The sum of the letters' confidences, those of illegible lines too."""

    @property
    def confidence(self) -> float | None:
        return round(self.evidence / self.letters, 3) if self.letters else None


def read_canvas(
    canvas: Canvas, settings: Settings, known: Sequence[Box], turn: int | None,
    languages: list[str], thorough: bool = False,
) -> Transcript:  # fmt: skip
    """Leaves out what lies under the `known` boxes. Tesseract joins in for other `languages`.

    A `thorough` reading leaves all to PP-OCR, as does a page that the quick networks find hard.
    """
    boxes = np.array(known).reshape(-1, 4)

    @cache
    def strips_by(detector: type[Detector]) -> list[Strip]:
        strips = find_strips(canvas, detector.of(settings))
        return [s for s in strips if _cover(canvas.page_box(*s.bounds()), boxes) < COVERED]

    reader, lines = StripReader(canvas, LineRecogniser.of(settings)), None
    if not thorough:
        # The quick detector misjudges large type, as in the title and stamps of a first page.
        is_plain = not canvas.is_sheet and canvas.page_number > 1
        strips = strips_by(CheckedDetector if is_plain else LineDetector)
        lines = _read_quickly(strips, reader, QuickRecogniser.of(settings), turn)
    if lines is None:
        lines = read_thoroughly(strips_by(LineDetector), reader, turn)
    if not lines:
        return Transcript([])
    if languages:
        lines = _with_tesseract(lines, reader, TesseractReader(settings, languages), turn)
    legible = [line for line in lines if _is_legible(line)]
    transcript = Transcript([], sum(line.letters for line in lines))
    transcript.evidence = sum(line.evidence for line in lines)
    for row in _ordered(legible):
        words = [
            Word(
                word.text,
                _rounded(canvas.page_box(*line.strip.part(word.start, word.end).bounds())),
            )
            for line in row
            for word in line.words
        ]
        if words := [word for word in words if _cover(word.box, boxes) < COVERED]:
            transcript.lines.append(Line(words, row[0].strip.turn))
    return transcript


def read_thoroughly(strips: list[Strip], reader: StripReader, turn: int | None) -> list[ReadLine]:
    lines = read_upright(strips, reader, turn)
    look_again(lines, reader, _weigh(lines))
    return lines


def _read_quickly(
    strips: list[Strip], teacher: StripReader, recogniser: QuickRecogniser, turn: int | None
) -> list[ReadLine] | None:
    """None for a hard page."""
    lines = read_upright(strips, QuickReader(teacher, recogniser), turn)
    language = _weigh(lines)
    if is_hard(lines, language):
        return None
    ask_teacher(lines, teacher, language)
    return lines


def _weigh(lines: list[ReadLine]) -> str:
    """Chooses spellings by the language of the lines, and names it."""
    language = likely_language(" ".join(line.text for line in lines))
    for line in lines:
        for word in line.words:
            word.weigh(language)
    return language


def _is_legible(line: ReadLine) -> bool:
    signs = sum(map(str.isalnum, line.text))
    return bool(signs) and line.confidence > (LEGIBLE if signs > 2 else LEGIBLE_SCRAP)


def _with_tesseract(
    lines: list[ReadLine], reader: StripReader, tesseract: TesseractReader, turn: int | None
) -> list[ReadLine]:
    def second(line: ReadLine, degrees: int = 0) -> ReadLine:
        turned = ReadLine(line.strip.turned(degrees), [])
        return tesseract.read(turned, reader.cut(turned.strip))

    # In a script that it lacks, the recogniser cannot even tell which way is up.
    longest = sorted(lines, key=lambda line: -line.strip.length)[:4]
    lead = sum(second(line).confidence - second(line, 180).confidence for line in longest)
    flip = 180 if turn is None and lead < 0 else 0
    chosen = []
    for line in lines:
        other = second(line, flip)
        foreign = sum(letter > "\u017f" and letter.isalpha() for letter in other.text)
        is_better = other.confidence > (0.75 if foreign > 1 else line.confidence)
        chosen.append(other if is_better else line)
    return chosen


def _ordered(lines: list[ReadLine]) -> list[list[ReadLine]]:
    """The page's main direction first, and then what is written across it."""
    groups = [[line for line in lines if line.strip.turn == turn] for turn in (0, 90, 180, 270)]
    rows = []
    for group in sorted(filter(None, groups), key=lambda g: -sum(line.letters for line in g)):
        longest = sorted((line.strip for line in group), key=lambda strip: -strip.length)[:9]
        skew = float(np.median([(s.angle - s.turn + 180) % 360 - 180 for s in longest]))
        boxes = np.array([_level(line.strip, longest[0].turn + skew) for line in group])
        letters = np.array([len(line.text) for line in group])
        rows += [[group[index] for index in row] for row in rows_in_order(boxes, letters)]
    return rows


def _level(strip: Strip, angle: float) -> Box:
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    x, y = strip.x * cos + strip.y * sin, strip.y * cos - strip.x * sin
    reach = max(strip.length - strip.height, 1) / 2
    return x - reach, y - strip.height / 2, x + reach, y + strip.height / 2


def _cover(box: Box, others: np.ndarray) -> float:
    if not len(others):
        return 0.0
    sides = np.minimum(others[:, 2:], box[2:]) - np.maximum(others[:, :2], box[:2])
    return sides.clip(0).prod(axis=1).sum() / max((box[2] - box[0]) * (box[3] - box[1]), 1e-12)


def _rounded(box: Box) -> Box:
    x0, y0, x1, y1 = (round(float(edge), 5) for edge in box)
    return x0, y0, x1, y1
