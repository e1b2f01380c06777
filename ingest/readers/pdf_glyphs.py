"""The characters of a PDF page, with those joined that are printed as one."""

import re
import unicodedata

import pypdfium2 as pdfium
from pypdfium2 import raw

DROPPED = "\uffff"
"""Holds the place of a character that has gone into its neighbour."""
MARKS = dict(
    zip(
        "`´ˆ^˜~¯˘˙¨˚˝ˇ¸˛",
        "\u0300\u0301\u0302\u0302\u0303\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
    )
)
ACCENT = re.compile(f"[{re.escape(''.join(MARKS))}]")
AFTER_LIGATURE = re.compile(r"(?:(?<=f[filt])|(?<=Th|t[it])|(?<=[\ufb00-\ufb06])) (?=[^\W\d_])")


def characters_of(textpage: pdfium.PdfTextPage) -> str:
    """One for each of PDFium's indices, which the page's text as a whole does not promise."""
    codes = (raw.FPDFText_GetUnicode(textpage.raw, i) for i in range(textpage.count_chars()))
    characters = [chr(code) if code < 0x110000 else "\ufffd" for code in codes]
    as_stored = "".join(characters)
    for accent in ACCENT.finditer(as_stored):
        _compose(textpage, characters, accent.start())
    for space in AFTER_LIGATURE.finditer(as_stored):
        if _takes_no_room(textpage, space.start()):
            characters[space.start()] = DROPPED
    return "".join(characters)


def _compose(textpage: pdfium.PdfTextPage, characters: list[str], index: int) -> None:
    """TeX prints an accent as a sign of its own, over the letter before or after it."""
    for step in (1, -1, 2, -2):
        place = index + step
        if not 0 <= place < len(characters) or (
            step in (2, -2) and characters[index + step // 2] != " "
        ):
            continue
        letter = characters[place].replace("ı", "i")
        composed = unicodedata.normalize("NFC", letter + MARKS[characters[index]])
        if letter.isalpha() and len(composed) == 1 and _is_over(textpage, index, place):
            for between in range(index, place, 1 if step > 0 else -1):
                characters[between] = DROPPED
            characters[place] = composed
            return


def _along(textpage: pdfium.PdfTextPage, index: int) -> tuple[float, float]:
    """Where a character starts and ends along its line."""
    left, bottom, right, top = textpage.get_charbox(index, loose=True)
    quarter_turns = round(max(0.0, raw.FPDFText_GetCharAngle(textpage.raw, index)) / 1.5708)
    return (bottom, top) if quarter_turns % 2 else (left, right)


def _is_over(textpage: pdfium.PdfTextPage, accent: int, letter: int) -> bool:
    start, end = _along(textpage, letter)
    return start < sum(_along(textpage, accent)) / 2 < end


def _takes_no_room(textpage: pdfium.PdfTextPage, space: int) -> bool:
    """Some programs map a ligature to its letters and a space."""
    before, after = _along(textpage, space - 1), _along(textpage, space + 1)
    gap = max(after[0] - before[1], before[0] - after[1])
    return gap < 0.12 * (after[1] - after[0])
