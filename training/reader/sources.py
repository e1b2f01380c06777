"""Gathers what drawn lines are made of: words, and the glyphs of many type faces."""

import json
import re
from pathlib import Path

import cv2
import numpy as np
from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont

from enrichers.ocr.ribbon import ALPHABET
from outcrop.text.lexicon import LANGUAGES, frequencies
from training.json_lines import json_lines
from training.reader.typesetting import BASELINE, BEARING, CELL, EM, GLYPHS

COMMON_WORDS = 70_000
FLATTENING = 0.62
"""The power of a word's frequency that it is drawn by. Below 1, rare words get their turn."""
SUBJECT_SHARE = 0.12
UNFIT_FACES = re.compile(
    r"math|symbol|ding|marlett|D050000L|outline|_K\b|OCRB[EFLSX]|script|chorus|Z003|thin|ultra"
    r"|extra|black|minus|style|fixedsys|small_fonts|system|ms_sans|^courier$|LeagueMono-.{9}"
    r"|^lm.*[a-z][5679]-|dunh",
    re.IGNORECASE,
)


def collect_words(vocabularies: Path, material: Path) -> None:
    """For each language, words with the weight to draw them by."""
    terms = [row for file in sorted(vocabularies.glob("*.jsonl")) for row in json_lines(file)]
    tables = {}
    for language in LANGUAGES:
        common = list(frequencies(language).items())[:COMMON_WORDS]
        table = {word: 10 ** (FLATTENING * zipf) for word, zipf in common if word[0].isalpha()}
        labels = (row.get("labels", {}).get(language) or row.get("name", "") for row in terms)
        subject = sorted(set(re.findall(r"[^\W\d_]{4,}", " ".join(labels).lower())))
        weight = SUBJECT_SHARE * sum(table.values()) / max(1, len(subject))
        table |= {word: table.get(word, 0) + weight for word in subject}
        letters = set(ALPHABET)
        tables[language] = {w: round(n) for w, n in table.items() if set(w) <= letters}
    (material / "words.json").write_text(json.dumps(tables, separators=(",", ":")))


def collect_faces(fonts: Path, material: Path) -> None:
    """For each face, a picture of its glyphs one below the other, and their advances."""
    (folder := material / "faces").mkdir(parents=True, exist_ok=True)
    for file in sorted(fonts.rglob("*.[ot]tf")):
        if file.is_symlink() or UNFIT_FACES.search(file.stem):
            continue
        mapped = TTFont(file, lazy=True).getBestCmap() or {}
        if not all(ord(letter) in mapped for letter in "Haz09.,"):
            continue
        _, top, _, bottom = ImageFont.truetype(file, 100).getbbox("H")
        # Faces differ in how much of their size the capitals fill.
        font = ImageFont.truetype(
            file, EM * 70 / (bottom - top), layout_engine=ImageFont.Layout.BASIC
        )
        sheet, advances = Image.new("L", (CELL, CELL * len(GLYPHS))), {}
        for index, glyph in enumerate(GLYPHS):
            if ord(glyph) in mapped and (glyph == " " or font.getmask(glyph).getbbox()):
                place = BEARING, index * CELL + BASELINE
                ImageDraw.Draw(sheet).text(place, glyph, 255, font, anchor="ls")
                advances[glyph] = round(font.getlength(glyph), 1)
        shades = (np.asarray(sheet) / 51).round().astype(np.uint8) * 51  # few, to keep it small
        cv2.imwrite(str(folder / f"{file.stem}.png"), shades, [cv2.IMWRITE_PNG_COMPRESSION, 6])
        (folder / f"{file.stem}.json").write_text(json.dumps(advances, separators=(",", ":")))
