"""Dates as reports and catalogues spell them, in five languages."""

import datetime
import re
from collections.abc import Iterator
from typing import NamedTuple

MONTHS = (
    "jan(?:uar[yi]?|vier|v)?|jänner|gen(?:naio)?", "feb(?:ruar[yi]?|braio|r)?|f[ée]v(?:rier|r)?",
    "mar(?:ch|s|zo|z)?|märz?|maerz|mr[zt]|maart", "apr(?:ile?)?|avr(?:il)?", "may|mai|mag(?:gio)?|mei",
    "jun[ei]?|juin|giu(?:gno)?", "jul[yi]?|juil(?:let|l)?|lug(?:lio)?",
    "aug(?:ust(?:us)?)?|ao[ûu]t|ago(?:sto)?", "sep(?:tember|tembre|t)?|set(?:tembre)?",
    "o[ck]t(?:ober|obre)?|ott(?:obre)?", "nov(?:ember|embre)?", "d[eé][cz](?:ember|embre)?|dic(?:embre)?",
)  # fmt: skip
ROMAN_MONTHS = "i ii iii iv v vi vii viii ix x xi xii".split()
_MONTH, _YEAR = rf"(?<![^\W\d_])(?:{'|'.join(MONTHS)})(?![^\W\d_])\.?", r"(?:1[5-9]|20)\d\d"
_DAY = r"[0-3]?\d(?:\ ?(?:st|nd|rd|th|er)|°|\.)?"
_APOSTROPHE = "['’‘`´]"
_NO_QUANTITY = rf"(?![:.,]\d|\ ?[%°]|\ ?(?-i:[a-z])|[ ,/-]+\d{{4}}|\.?\ ?{_MONTH})"
"""Two digits are a year only if no unit, decimal, time, month or full year follows."""
DATE = re.compile(
    rf"""(?<![\d.])(?:
        (?P<iso_year>{_YEAR})[-/.](?P<iso_month>[01]?\d)(?:[-/.](?P<iso_day>[0-3]?\d))?(?![-/.]?\d)
      | (?P<a>[0-3]?\d)(?P<sign>[-/.])\ ?(?P<b>[0-3]?\d)(?P=sign)\ ?(?P<year>{_YEAR}|\d\d)(?![./-]?\d)
      | (?P<roman_day>[0-3]?\d)(?:[-/.]\ ?|\ (?=[ivx]{{2}}))(?P<roman_month>{"|".join(ROMAN_MONTHS)})
        (?:[-/.]\ ?|\ ){_APOSTROPHE}?(?P<roman_year>{_YEAR}|\d\d{_NO_QUANTITY})(?!\d)
      | (?P<day>{_DAY})[ /-]*(?:of\ )?(?P<month>{_MONTH})[ ,/-]*{_APOSTROPHE}?
        (?P<day_year>{_YEAR}|(?<=[-/]|{_APOSTROPHE})\d\d|\d\d{_NO_QUANTITY})(?!\d)
      | (?P<lead_month>{_MONTH})[ ,/-]*(?:(?P<late_day>{_DAY})(?:,\ *|\ +))?{_APOSTROPHE}?
        (?P<month_year>{_YEAR}|(?<={_APOSTROPHE})\d\d|[4-9]\d{_NO_QUANTITY})(?!\d)
      | (?P<bare_month>[01]?\d)[./](?P<bare_year>{_YEAR})(?![./]?\d)
      | (?P<only_year>{_YEAR})(?![.,]?\d)
    )""",
    re.VERBOSE | re.IGNORECASE,
)
DATE_AHEAD = re.compile(DATE.pattern.replace(_YEAR, r"(?:1[5-9]|[2-9]\d)\d\d"), DATE.flags)


class Date(NamedTuple):
    year: int
    month: int | None = None
    day: int | None = None

    def __str__(self) -> str:
        return "-".join(f"{part:02}" for part in self if part)


def find_dates(
    text: str, day_first: bool | None = None, *, ahead: bool = False
) -> Iterator[tuple[re.Match[str], Date]]:
    """Of 03/04/1975 only the year is sure, unless `day_first` says which comes first.

    With `ahead` the dates lie in the future: 30 is 2030, and 9999 is a year.
    """
    for found in (DATE_AHEAD if ahead else DATE).finditer(text):
        day = found["iso_day"] or found["day"] or found["late_day"] or found["roman_day"]
        month = found["iso_month"] or found["bare_month"] or month_in_letters(found)
        if found["a"]:
            first = is_day_first(found[0])
            first = day_first if first is None else first
            if first is not None or int(found["a"]) == int(found["b"]):
                day, month = found.group("a", "b") if first else found.group("b", "a")
        year = next(
            int(value) for name, value in found.groupdict().items() if value and "year" in name
        )
        if year < 100:
            year += 2000 if ahead or 2000 + year <= datetime.date.today().year else 1900
        date = Date(
            year, _month(month) if month else None, int(re.sub(r"\D", "", day)) if day else None
        )
        try:
            datetime.date(year, date.month or 1, date.day or 1)
        except ValueError:
            if found["a"]:
                continue
            date = Date(year)  # 1974/75
        yield found, date


def month_in_letters(found: re.Match[str]) -> str | None:
    """The name or Roman numeral, if a match of `find_dates` has one."""
    return found["month"] or found["lead_month"] or found["roman_month"]


def is_day_first(text: str) -> bool | None:
    """What a date in numbers shows of its order."""
    found = DATE_AHEAD.search(text)
    if not found or not found["a"]:
        return None
    if int(found["b"]) > 12:
        return False
    return True if int(found["a"]) > 12 or found["sign"] == "." else None


def parse_date(text: str, day_first: bool | None = None) -> Date | None:
    """The first date in a value such as "[ca. 1916?]" or "1914 - 1916"."""
    text = re.sub(rf"^({_YEAR})([01]\d)([0-3]\d)\b", r"\1-\2-\3", text.strip())
    text = re.sub(rf"^({_YEAR})[.,]0+$", r"\1", text)
    return next((date for _, date in find_dates(text, day_first)), None)


def _month(text: str) -> int:
    if text.isdigit():
        return int(text)
    spellings = enumerate(map("|".join, zip(MONTHS, ROMAN_MONTHS)), 1)
    return next(n for n, names in spellings if re.fullmatch(names, text.rstrip("."), re.I))
