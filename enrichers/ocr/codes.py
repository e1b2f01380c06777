"""Settles 0 and O, and 1, I and l, which many faces print alike, by what stands around them."""

import re
from collections import Counter, defaultdict

from outcrop.enricher import Line, Word
from outcrop.text.lexicon import zipf

AS_DIGITS = str.maketrans("OoIl", "0011")
AS_LETTERS = str.maketrans("01", "OI")
_CODE = re.compile(r"[^\W_]+(?:[-/][^\W_]+)*")
_NUMBER = re.compile(
    r"(?<![\w.,])(?:\d[\dOoIl.,']*\d|[OIl][.,]\d+|l\d+|I[89]\d\d|\d+[.,]\d*[Oo])(?![\w])"
)
_ELISION = re.compile(r"^1(?=['’][aeiouhéèêà][^\W\d_])")
_DIGIT_OR_ALIKE = re.compile(r"[\dOIl]")


def settle_codes(lines: list[Line]) -> list[Line]:
    """A number has only digits. A code follows the page's others of its form: RC010, RCOII, RC012."""
    series = defaultdict(list)
    for line in lines:
        for code in _CODE.findall(line.text):
            series[_form(code)].append(code)
    settled = {
        code: _like_the_others(code, places)
        for form, codes in series.items()
        if len(codes) > 2 and "#" in form and re.search(r"[^\W\d_]", form)
        for places in [[Counter(signs) for signs in zip(*codes)]]
        for code in codes
        if not zipf(code) or not code.isalpha()
    }

    def mended(text: str) -> str:
        text = _NUMBER.sub(lambda number: number[0].translate(AS_DIGITS), text)
        text = _ELISION.sub("l", text)
        return _CODE.sub(lambda code: settled.get(code[0], code[0]), text)

    return [Line([Word(mended(text), box) for text, box in words], turn) for words, turn in lines]


def _form(code: str) -> str:
    return _DIGIT_OR_ALIKE.sub("#", code)


def _like_the_others(code: str, places: list[Counter[str]]) -> str:
    signs = []
    for sign, seen in zip(code, places):
        digits = sum(count for other, count in seen.items() if other.isdigit())
        letters = seen.total() - digits
        if digits >= max(letters, 2):
            sign = sign.translate(AS_DIGITS)
        elif (
            letters > 2 * digits and seen.keys() <= set("0O1I") and seen[sign.translate(AS_LETTERS)]
        ):
            sign = sign.translate(AS_LETTERS)
        signs.append(sign)
    return "".join(signs)
