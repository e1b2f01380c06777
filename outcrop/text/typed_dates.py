"""Dates that a person types into a form. Unlike one in a report, each must be whole and sure."""

import datetime
import re
import unicodedata

from outcrop.errors import BadInput
from outcrop.text.dates import Date, find_dates, is_day_first

WEEKDAYS = (
    r"(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?:mon|diens|donners|frei|sams|sonn)tag|mittwoch"
    r"|(?:lun|mar|mercre|jeu|vendre|same)di|dimanche|(?:lune|marte|mercole|giove|vener)d[iì]"
    r"|sabato|domenica"
)
LEADING_WORDS = re.compile(
    rf"^(?:(?:{WEEKDAYS}|the|on|in|about|am|vom|den|im|um|le|en|vers|il|nel|circa|ca|c)\b[.,]? ?"
    r"|l['’])+"
)
DAYS = ("iso_day", "day", "late_day", "roman_day")


def typed_date(text: str, *, day_first: bool | None = None) -> str:
    """As ISO writes it. `day_first` is true if the person's language puts the day first."""
    plain = _plain(text)
    found, date = next(find_dates(plain, day_first), (None, None))
    if not found or not date or found[0] != plain:
        is_numeric = re.fullmatch(r"\d{4}([-/.]\d\d?){2}|(\d\d?[-/.] ?){1,2}\d{4}", plain)
        raise _impossible(text) if is_numeric else _unknown(text)
    is_swapped = is_day_first(plain) is False and (day_first or found["sign"] == ".")
    if is_swapped or not _is_in_calendar(found, date):
        raise _impossible(text)
    if found["a"] and not date.day:
        raise BadInput(
            t"{text} may mean two days.", "Write the month in letters, or write it as 1974-05-12."
        )
    if date.year >= 2000 and str(date.year) not in plain:
        raise BadInput(t"{text} leaves its century open.", "Write the year with four digits.")
    if str(date) > datetime.date.today().isoformat():
        raise BadInput(t"{text} lies in the future.", "Check the year.")
    return str(date)


def has_impossible_date(text: str) -> bool:
    """Of dates to come. `find_dates` would take the year alone for one such as 2040-02-30."""
    return any(
        not _is_in_calendar(found, date)
        or (found["only_year"] and re.match(r"[-/.]\d\d?\b", text[found.end() :]))
        for found, date in find_dates(text, ahead=True)
    )


def _plain(text: str) -> str:
    text = unicodedata.normalize("NFKC", text.replace("º", "°")).casefold()
    text = " ".join(re.sub("[‐‑–—]", "-", text).split()).strip("[]()?. ")
    text = LEADING_WORDS.sub("", text).replace(" del ", " ")
    text = re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", text)
    text = re.sub(r"^(\d\d?)[-.] ?(\d{4})$", r"\1/\2", text)
    return text.replace(" ", "/") if re.fullmatch(r"[\d ]+", text) else text


def _is_in_calendar(found: re.Match[str], date: Date) -> bool:
    if found["a"]:
        return 0 not in (int(found["a"]), int(found["b"]))
    has_day = any(found.group(*DAYS))
    return bool(found["only_year"] or (date.month and (date.day or not has_day)))


def _impossible(text: str) -> BadInput:
    return BadInput(t"The calendar has no {text}.", "Check the day, the month and the year.")


def _unknown(text: str) -> BadInput:
    return BadInput(
        t"“{text}” is not one date.", "Write it as 1974-05-12, 12.5.1974, May 1974 or 1974."
    )
