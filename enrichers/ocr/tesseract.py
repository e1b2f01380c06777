"""Tesseract, which reads the languages and scripts that the built-in recogniser lacks."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from enrichers.ocr.canvas import resized
from enrichers.ocr.decoding import Reading
from enrichers.ocr.recognition import ReadLine
from outcrop.errors import BadInput
from outcrop.runtime.services.programs import TESSERACT
from outcrop.settings import Settings

BUILT_IN = ("deu", "eng", "fra", "ita")
HEIGHT, BORDER = 40, 10


def tessdata(settings: Settings) -> Path:
    return TESSERACT.install(settings.cache) / "share/tessdata"


def check_languages(settings: Settings, languages: list[str]) -> None:
    known = {file.stem for file in tessdata(settings).glob("*.traineddata")} - {"osd", "equ"}
    if unknown := sorted(set(languages) - known):
        raise BadInput(
            t"Tesseract has no language {unknown[0]!r}.", t"Choose from {', '.join(sorted(known))}."
        )


def reading_hints(settings: Settings, rotation: str | None, language: str | None) -> dict[str, Any]:
    """What an archivist asks of a page, checked."""
    if rotation and rotation not in ("0", "90", "180", "270"):
        raise BadInput(t"A page cannot be turned by {rotation!r}.", "Use 0, 90, 180 or 270.")
    language = (language or "").strip().lower() or None
    check_languages(settings, language.split("+") if language else [])
    return {"rotation": int(rotation) if rotation else None, "language": language}


@cache
def _engine(folder: Path, languages: str) -> Any:
    from tesserocr import OEM, PSM, PyTessBaseAPI

    engine = PyTessBaseAPI(str(folder), languages, psm=PSM.SINGLE_LINE, oem=OEM.LSTM_ONLY)
    engine.SetVariable("debug_file", "/dev/null")
    return engine


class TesseractReader:
    def __init__(self, settings: Settings, languages: list[str]) -> None:
        self._engine = _engine(tessdata(settings), "+".join(languages))

    def read(self, line: ReadLine, pixels: np.ndarray) -> ReadLine:
        from tesserocr import RIL, iterate_level

        zoom = HEIGHT / pixels.shape[0]
        level = resized(pixels, min(max(1, round(pixels.shape[1] * zoom)), 30_000), HEIGHT)
        self._engine.SetImage(
            Image.fromarray(np.pad(level, BORDER, constant_values=np.median(level)))
        )
        self._engine.Recognize()
        words = []
        for word in iterate_level(self._engine.GetIterator(), RIL.WORD):
            if not word.Empty(RIL.WORD) and (text := word.GetUTF8Text(RIL.WORD).strip()):
                start, _, end, _ = ((edge - BORDER) / zoom for edge in word.BoundingBox(RIL.WORD))
                # Its confidence runs lower than the recogniser's for the same quality.
                words.append(
                    Reading(start, end, (word.Confidence(RIL.WORD) / 100) ** 0.5, {text: 1})
                )
        return ReadLine(line.strip, words)
