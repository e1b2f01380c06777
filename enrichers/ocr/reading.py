"""Reads one picture from pixels to lines of words."""

import re
import statistics
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache

import numpy as np

from enrichers.ocr.canvas import Canvas
from enrichers.ocr.codes import settle_codes
from enrichers.ocr.decoding import follow_decimal_sign
from enrichers.ocr.dotted_lines import read_without_dots
from enrichers.ocr.finding import Detector, Strip, find_strips
from enrichers.ocr.networks import LineDetector, LineRecogniser
from enrichers.ocr.orientation import read_upright
from enrichers.ocr.quick_reading import QuickReader
from enrichers.ocr.recognition import ReadLine, StripReader
from enrichers.ocr.second_look import look_again
from enrichers.ocr.second_opinion import ask_teacher, is_hard
from enrichers.ocr.short_cells import with_short_cells
from enrichers.ocr.students import QuickRecogniser
from enrichers.ocr.tesseract import TesseractReader
from enrichers.ocr.untangling import CheckedDetector
from outcrop.enricher import Box, Line, Word
from outcrop.settings import Settings
from outcrop.text.lexicon import likely_language

SURE, LEGIBLE, LEGIBLE_SCRAP, SPECK = 0.97, 0.6, 0.85, 0.45
PAGE_NUMBER = re.compile(r"[-–] ?\d+ ?[-–]")
COVERED = 0.4
FULL_HEIGHT = 48
FEWEST_LETTERS = 0.8
"""For each stretch of line as long as it is high. Print has about two, and typewriting 1.3."""


@dataclass
class Transcript:
    lines: list[Line]
    letters: int = 0
    evidence: float = 0.0
    """The sum of the letters' confidences, those of illegible lines too."""
    unsure: list[tuple[Box, float]] = field(default_factory=list)
    """Where words stand that are less than `SURE`, and their confidence."""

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

    reader = StripReader(canvas, LineRecogniser.of(settings))
    if thorough:
        lines = read_thoroughly(strips_by(LineDetector), reader, turn)
    else:
        lines = _read_quickly(canvas, strips_by, reader, QuickRecogniser.of(settings), turn)
    if not lines:
        return Transcript([])
    if languages:
        lines = _with_tesseract(lines, reader, TesseractReader(settings, languages), turn)
    follow_decimal_sign([word for line in lines for word in line.words])
    # In a script that it lacks, the recogniser passes over most letters and is sure of the rest.
    least = FEWEST_LETTERS * sum(line.strip.length / line.strip.height - 1 for line in lines)
    letters = sum(line.letters for line in lines)
    transcript = Transcript([], max(letters, round(least)))
    transcript.evidence = sum(line.evidence for line in lines)
    for line in _legible(lines):
        if words := [word for word in _placed(line, canvas) if _cover(word.box, boxes) < COVERED]:
            transcript.lines.append(Line(words, line.strip.turn))
            transcript.unsure += [
                (_box_of(line, word.start, word.end, canvas), round(word.confidence, 2))
                for word in line.words
                if word.confidence < SURE
            ]
    transcript.lines = settle_codes(transcript.lines)
    return transcript


def read_line(canvas: Canvas, settings: Settings, turn: int) -> tuple[list[Word], float]:
    """Reads a canvas that is all one line, and says how sure that is."""
    width, height = canvas.width, canvas.height
    strip = Strip(width / 2, height / 2, width, height, 0).turned(turn)
    if not 0.3 < strip.length / strip.height < 200 or strip.height < 4:
        return [], 0.0
    # The recogniser drops a sign at the very edge.
    strip = strip.part(-strip.height / 2, strip.length + strip.height / 2)
    reader = StripReader(canvas, LineRecogniser.of(settings))
    line = ReadLine(strip, reader.look(strip, FULL_HEIGHT, 1.0))
    _weigh([line])
    return _placed(line, canvas), line.confidence


def _placed(line: ReadLine, canvas: Canvas) -> list[Word]:
    return [
        Word(text, _box_of(line, start, end, canvas))
        for word in line.words
        for text, start, end in word.parts()
    ]


def read_thoroughly(strips: list[Strip], reader: StripReader, turn: int | None) -> list[ReadLine]:
    lines = read_upright(strips, reader, turn)
    look_again(lines, reader, language := _weigh(lines))
    read_without_dots(lines, reader, language)
    return lines


def _read_quickly(
    canvas: Canvas, strips_by: Callable[..., list[Strip]], teacher: StripReader,
    recogniser: QuickRecogniser, turn: int | None,
) -> list[ReadLine]:  # fmt: skip
    # The quick detector misjudges large type, as in the title and stamps of a first page.
    is_plain = not canvas.is_sheet and canvas.page_number > 1
    reader, checked = QuickReader(teacher, recogniser), set[int]()
    lines = read_upright(strips_by(CheckedDetector if is_plain else LineDetector), reader, turn)
    if is_hard(lines, language := _weigh(lines)):
        lines = read_thoroughly(strips_by(LineDetector), teacher, turn)
        checked = set(map(id, lines))
    complete = with_short_cells(lines, canvas, reader)
    unchecked = [line for line in complete if id(line) not in checked]
    if complete is not lines:
        language = _weigh(complete)
    ask_teacher(unchecked, teacher, language)
    read_without_dots(unchecked, teacher, language)
    return complete


def _weigh(lines: list[ReadLine]) -> str:
    """Chooses spellings by the language of the lines, and names it."""
    language = likely_language(" ".join(line.text for line in lines))
    for line in lines:
        for word in line.words:
            word.weigh(language)
    return language


def _legible(lines: list[ReadLine]) -> list[ReadLine]:
    """A letter or two may be dirt, so they must be read surely, and be of the page's size."""
    heights = [line.strip.height for line in lines for _ in range(line.letters)]
    least_height = SPECK * statistics.median(heights or [0])

    def is_legible(line: ReadLine) -> bool:
        signs = sum(map(str.isalnum, line.text))
        if signs > 2 or PAGE_NUMBER.fullmatch(line.text):
            return line.confidence > LEGIBLE
        return bool(signs) and line.confidence > LEGIBLE_SCRAP and line.strip.height > least_height

    return list(filter(is_legible, lines))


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


def _cover(box: Box, others: np.ndarray) -> float:
    if not len(others):
        return 0.0
    sides = np.minimum(others[:, 2:], box[2:]) - np.maximum(others[:, :2], box[:2])
    return sides.clip(0).prod(axis=1).sum() / max((box[2] - box[0]) * (box[3] - box[1]), 1e-12)


def _box_of(line: ReadLine, start: float, end: float, canvas: Canvas) -> Box:
    box = canvas.page_box(*line.strip.part(start, end).bounds())
    x0, y0, x1, y1 = (round(float(edge), 5) for edge in box)
    return x0, y0, x1, y1
