"""OCR. It looks at each page to choose one source for each word: the text layer, or the pixels."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Any, Literal

from enrichers.layout.arranging import arrange
from enrichers.ocr.canvas import Canvas
from enrichers.ocr.networks import LineDetector, LineRecogniser
from enrichers.ocr.proofreading import proofread
from enrichers.ocr.reading import Transcript, read_canvas, read_line
from enrichers.ocr.students import QuickDetector, QuickRecogniser
from enrichers.ocr.tesseract import BUILT_IN, check_languages
from outcrop.enricher import (
    WHOLE_PAGE,
    Box,
    Data,
    Line,
    Options,
    Page,
    PageEnricher,
    Picture,
    Word,
    text_of,
)
from outcrop.text.lexicon import count_known, squeezed

READING_DPI = 250
UNMAPPED = 0.1
# A layer is checked against OCR when fewer of its words than this are in the lexicon.
KNOWN_OVER_SCAN, KNOWN_IN_PRINT = 0.85, 0.5


class OcrOptions(Options):
    languages: list[str] = []
    """Tesseract languages besides German, English, French and Italian."""
    reader: Literal["quick", "thorough"] | None = None
    """Unset, it is quick for new pages. Naming one reads the whole archive again with it."""


class Ocr(PageEnricher):
    name, version = "ocr", 1
    requires = {"text", "lines", "source"}
    provides = {
        "text": Data(str),
        "lines": Data(shown=False),
        "source": Data(str),
        "confidence": Data(float, role="confidence"),
        "unsure_words": Data(shown=False),
    }
    options: OcrOptions

    def prepare(self) -> None:
        check_languages(self.settings, self.options.languages)
        for network in (LineDetector, LineRecogniser, QuickDetector, QuickRecogniser):
            network.of(self.settings).prepare()

    def fingerprint(self) -> Any:
        options = self.options.model_dump(mode="json", exclude_none=True)
        students = [QuickDetector.name, QuickRecogniser.name] * (self.options.reader == "quick")
        return [options, LineDetector.name, LineRecogniser.name, *students]

    def enrich(self, page: Page) -> dict[str, Any]:
        if page.sheet.size is None:
            return {}
        if page.hints or not page.text.strip() or (_is_hidden(page) and _is_doubtful(page)):
            found = self._read(page, [_whole(page)], [])
            if page.hints or _is_better(text_of(found.lines), page):
                doubts = {"confidence": found.confidence, "unsure_words": found.unsure}
                return _values(page, found.lines, "ocr") | doubts
            if not page.lines:  # nothing legible, which may make it a poor page
                return {"confidence": found.confidence}
        return self._completed(page)

    def _completed(self, page: Page) -> dict[str, Any]:
        """Keeps the layer, mends what a font has garbled, and adds the words in pictures."""
        corrections = proofread(page.sheet.layer.printed, partial(self._read_line, page))
        pictures = page.sheet.pictures
        if corrections.unchecked and page.sheet.layer.unmapped > UNMAPPED:
            corrections.words |= {w.box: [] for run in corrections.unchecked for w in run.words}
            pictures = [_whole(page)]
        layer = corrections.applied_to(page.lines)
        found = self._read(page, pictures, [*layer, *corrections.lines])
        # A layer may sit beside its scan's words rather than on them.
        had = squeezed(text_of(layer) if page.lines else page.text)
        new = [line for line in found.lines if not _repeats(squeezed(line.text), had)]
        new = corrections.lines + (new if re.search(r"\w{3}", text_of(new)) else [])
        if not new:
            is_mended = any(corrections.words.values())
            return {"text": text_of(layer), "lines": layer} if is_mended else {}
        values = _values(page, [*layer, *new], "mixed" if had else "ocr")
        values["unsure_words"] = found.unsure
        if not page.lines:
            values["text"] = f"{page.text}\n{values['text']}"
        if found.letters >= len(had):  # a few poor labels make no poor page
            values["confidence"] = found.confidence
        return values

    def _read_line(self, page: Page, box: Box, turn: int) -> tuple[list[Word], float]:
        scale = READING_DPI / (page.sheet.dpi or READING_DPI)
        return read_line(Canvas(page, Picture(box, scale)), self.settings, turn)

    def _read(self, page: Page, pictures: Sequence[Picture], layer: list[Line]) -> Transcript:
        rotation, language = page.hints.get("rotation"), page.hints.get("language")
        turn = None if rotation is None else -rotation % 360
        others = [name for name in self.options.languages if name not in BUILT_IN]
        known = [word.box for line in layer for word in line.words]
        whole = Transcript([])
        for picture in pictures:
            languages = language.split("+") if language else others
            # A page that someone asked to have read again gets the dearer reader.
            thorough = bool(page.hints or languages) or self.options.reader == "thorough"
            canvas = Canvas(page, picture)
            part = read_canvas(canvas, self.settings, known, turn, languages, thorough)
            whole.lines += part.lines
            whole.letters += part.letters
            whole.evidence += part.evidence
            whole.unsure += part.unsure
        return whole


def _whole(page: Page) -> Picture:
    printed = Picture(WHOLE_PAGE, READING_DPI / (page.sheet.dpi or READING_DPI))
    return next((picture for picture in page.sheet.pictures if picture.box == WHOLE_PAGE), printed)


def _is_hidden(page: Page) -> bool:
    """Whether the layer is another program's reading of the page, and not the print itself."""
    printed = sum(len(run.words) for font in page.sheet.layer.printed for run in font)
    is_scan = Picture(WHOLE_PAGE) in page.sheet.pictures
    return not printed or (is_scan and printed < sum(len(line.words) for line in page.lines) / 2)


def _is_doubtful(page: Page) -> bool:
    known, words = count_known(page.text)
    if page.sheet.layer.unmapped > UNMAPPED or not known:
        return True
    is_scan = Picture(WHOLE_PAGE) in page.sheet.pictures
    return known < (KNOWN_OVER_SCAN if is_scan else KNOWN_IN_PRINT) * words


def _is_better(text: str, page: Page) -> bool:
    """A layer in a language or script that OCR knows no better is kept."""
    if not text:
        return False
    ours, theirs = count_known(text)[0], count_known(page.text)[0]
    letters = [sign for sign in page.text if sign.isalpha()]
    if page.sheet.layer.unmapped > UNMAPPED:
        return ours >= theirs
    if sum(letter > "\u036f" for letter in letters) > 0.5 * len(letters):
        return ours > 0.5 * len(text.split())
    return not page.text.strip() or ours > 1.05 * theirs + bool(theirs)


def _values(page: Page, lines: list[Line], source: str) -> dict[str, Any]:
    """In reading order, also for a chain that leaves the layout out."""
    assert page.sheet.size
    lines = arrange(lines, page.sheet.size).lines if lines else []
    return {"text": text_of(lines), "lines": lines, "source": source}


def _repeats(letters: str, had: str) -> bool:
    """Whether most of a line is there already, allowing for a few misread letters."""
    runs = [letters[start : start + 10] for start in range(len(letters) - 9)]
    return len(runs) > 10 and sum(run in had for run in runs) > 0.6 * len(runs)
