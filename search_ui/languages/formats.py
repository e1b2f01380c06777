"""Numbers, sizes and times as the page's language writes them.

A decimal sign is a point and thousands are never parted by one, in every language: 1.234 must
read the same on a page as in the table, form or export beside it.
"""

from datetime import datetime
from typing import Literal

from babel import Locale
from babel.dates import format_date
from babel.numbers import format_decimal, format_percent
from babel.units import format_unit

from search_ui.languages.catalogues import SOURCE
from search_ui.languages.choosing import language

NARROW_SPACE = "\u202f"
SIZES = ("byte", "kilobyte", "megabyte", "gigabyte", "terabyte")


def swiss_locale() -> Locale:
    return Locale(SOURCE) if language() == SOURCE else Locale(language(), "CH")


def regrouped(english: str) -> str:
    """Of a number as English writes it. Elsewhere its commas would be read as decimal signs."""
    return english if language() == SOURCE else english.replace(",", NARROW_SPACE)


def number(value: float) -> str:
    return regrouped(format_decimal(value, locale=SOURCE, decimal_quantization=False))


def percent(share: float) -> str:
    return format_percent(share, locale=language())


def filesize(size: float) -> str:
    power = next((n for n in range(len(SIZES)) if size < 999.95 * 1000**n), len(SIZES) - 1)
    amount = number(round(size / 1000**power, 1))
    length: Literal["short", "long"] = "short" if power else "long"
    unit = format_unit(size / 1000**power, f"digital-{SIZES[power]}", length, "0", language())
    return f"{amount} {unit.split()[-1]}"


def metres(value: float | None) -> str:
    """Without a sign for thousands, so that a form takes it as it is."""
    return "?" if value is None else f"{value:z.3f}".rstrip("0").rstrip(".")


def moment(seconds: float) -> str:
    time = datetime.fromtimestamp(seconds)
    day = time.date() if language() == SOURCE else format_date(time, locale=swiss_locale())
    return f"{day} {time:%H:%M}"
