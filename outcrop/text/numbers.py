"""Reads printed numbers. Whether 1,250 is more than a thousand depends on the decimal sign."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from outcrop.text.lexicon import likely_language

MINUS = "-−–‐‑‒"
MOST_DIGITS = 15
"""A spreadsheet would round a longer number, which is rather an identifier anyway."""
LEAST_WORDS, SAMPLE = 20, 20_000
MEASURE = re.compile(r"(?<![\w.,])\d[\d.,]{0,20}\d(?= ?(?:%|°|(?:[kcm]?[mg]|l|t|ft|ppm|Ma)\b))")


def _pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    mark = rf"[{thousands}'’ \u00a0\u2009\u202f]"
    return re.compile(
        rf"(?P<sign>[+{re.escape(MINUS)}])?"
        rf"(?P<whole>[1-9]\d{{0,2}}(?P<mark>{mark})\d{{3}}(?:(?P=mark)\d{{3}})*|[1-9]\d*|0|(?=\.))"
        rf"(?:[{decimal}](?P<decimals>\d+)(?:[eE](?P<exponent>[+−-]\d\d?))?)?",
        re.ASCII,
    )


PATTERNS = {".": _pattern(".", ","), ",": _pattern(",", ".")}


class Number(NamedTuple):
    plain: str
    """With a decimal point, all printed decimals and no thousands marks, as programs read it."""
    form: str
    """The spreadsheet's number format that shows it as it was printed."""


def read_number(text: str, decimal_sign: str | None) -> Number | None:
    """None for all that must stay text. With no sign known, that is all that may mean two numbers."""
    if not decimal_sign:
        readings = {read_number(text, sign) for sign in PATTERNS} - {None}
        return readings.pop() if len(readings) == 1 else None
    if not (found := PATTERNS[decimal_sign].fullmatch(text.strip())):
        return None
    whole, decimals = re.sub(r"\D", "", found["whole"]) or "0", found["decimals"] or ""
    if len((whole + decimals).lstrip("0")) > MOST_DIGITS or len(decimals) > 2 * MOST_DIGITS:
        return None
    plain = f"{'-' if found['sign'] not in (None, '+') else ''}{whole}"
    form = "#,##0" if found["mark"] else "0"
    if decimals:
        plain, form = f"{plain}.{decimals}", f"{form}.{'0' * len(decimals)}"
    if found["exponent"]:
        plain, form = f"{plain}E{found['exponent'].replace('−', '-')}", f"{form}E+00"
    return Number(plain, f"+{form};-{form}" if found["sign"] == "+" else form)


def sign_votes(texts: Iterable[str]) -> Counter[str]:
    """For each decimal sign, how many texts are a number with it and none with the other."""
    votes: Counter[str] = Counter()
    for text in texts:
        if "." in text or "," in text:
            signs = [sign for sign, pattern in PATTERNS.items() if pattern.fullmatch(text.strip())]
            votes.update(signs if len(signs) == 1 else ())
    return votes


def leading_sign(votes: Counter[str], by: int = 1) -> str | None:
    lead = votes["."] - votes[","]
    return None if abs(lead) < by else "." if lead > 0 else ","


def document_sign(cells: Iterable[str], text: str) -> str | None:
    """By its cells and the measures in its text, which leaves out dates and numbers of sections."""
    if sign := leading_sign(sign_votes(cells) + sign_votes(MEASURE.findall(text))):
        return sign
    # Other languages tell nothing: Swiss reports write a point, and German ones a comma.
    sample = text[:SAMPLE]
    return "." if len(sample.split()) >= LEAST_WORDS and likely_language(sample) == "en" else None
