"""Finds a document's own date, among those of the reports that it cites and the events that it tells."""

import datetime
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from enrichers.description.dating.context import worth_of, years_reported
from enrichers.description.front import Front
from enrichers.description.titles import Title
from outcrop.text.dates import Date, find_dates

LEAST_SCORE, EARLIEST = 1.15, 1750
AS_LIKELY = 0.2
MAYBE_DATE = re.compile(
    r"(?:1[789]|20)\d\d|\d[-/.] ?\d+[-/.] ?\d\d|[^\W\d]\.?[ '’/-]+\d\d(?![.,]?\d)|[IVX]\.\d\d|/\d\d$"
)
MONTH_AND_YEAR = re.compile(r"(?i)\b(?:date|datum|data)\W*([\dlI]{1,2})/(\d\d)$")
"""Only a label shows that 11/92 is a date. OCR may read its month as letters."""
SLASHED = re.compile(r"\b(\d\d?)/(\d\d?)/\d\d")


class Mention(NamedTuple):
    score: float
    place: int
    date: Date


def find_date(
    front: Front, title: Title | None, language: str | None, created: Date | None
) -> Date | None:
    """`created` is when the file was made, which for a scan is long after."""
    day_first = True if language in ("de", "fr", "it", "nl") else _order_shown(front)
    this_year = datetime.date.today().year
    by_year = defaultdict(list)
    home = title.face.place if title and title.face else 0
    for mention in _mentions(front, home, day_first):
        if EARLIEST < mention.date.year <= this_year:
            by_year[mention.date.year].append(mention)
    if not by_year:
        return None
    reported = [year for text in front.texts for year in years_reported(text) if year <= this_year]
    scores = {}
    for year, mentions in by_year.items():
        best = max(mention.score for mention in mentions)
        score = best + 0.15 * min(len({mention.place for mention in mentions}) - 1, 4)
        # A document is not older than what it reports or cites. One later year may be misread.
        later = sum(other > year for other in reported)
        score -= min(0.3 * later**2, 1.6)
        if score >= LEAST_SCORE:
            is_recent = any(0 <= year - other < 2 for other in reported)
            is_made = created and created.year == year and any(m.place == home for m in mentions)
            scores[year] = score + 0.3 * is_recent + 0.4 * bool(is_made)
    if not scores:
        return None
    # Of two dates that are about as likely, the later is the document's.
    year = max(year for year, score in scores.items() if score >= max(scores.values()) - AS_LIKELY)
    return max(by_year[year], key=_fullness).date


def _fullness(mention: Mention) -> tuple[float, ...]:
    score, place, date = mention
    return score + 0.3 * bool(date.month), -place, date.month or 0, date.day or 0


def _mentions(front: Front, home: int, day_first: bool | None) -> Iterator[Mention]:
    """`home` is the place of the title page."""
    for face in (*front.faces, *front.excerpts):
        weight = 1.0 if face.place == home else 0.8 if face.place < home + 3 else 0.5
        for row in face.rows:
            if not MAYBE_DATE.search(row.text):
                continue
            if (short := MONTH_AND_YEAR.search(row.text)) and int(short[2]) > 31:
                month = int(short[1]) if short[1].isdigit() and 0 < int(short[1]) < 13 else None
                yield Mention(2.4 * weight, face.place, Date(1900 + int(short[2]), month))
            for found, date in find_dates(row.text, day_first):
                if (worth := worth_of(found, row, face)) > 0:
                    yield Mention(worth * weight, face.place, date)


def _order_shown(front: Front) -> bool | None:
    """Whether the day comes first, if all dates that show their order agree."""
    rows = (row for face in front.faces for row in face.rows if "/" in row.text)
    pairs = [(int(a), int(b)) for row in rows for a, b in SLASHED.findall(row.text)]
    orders = {a > 12 for a, b in pairs if (a > 12) != (b > 12)}
    return orders.pop() if len(orders) == 1 else None
