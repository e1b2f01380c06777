"""Finds who wrote a document, and when."""

import datetime
import re
from collections import defaultdict

from enrichers.body import AFFILIATION
from enrichers.description.rows import Row
from outcrop.text.dates import Date, find_dates

BYLINE = re.compile(
    r"^(?:(?:(?:report )?prepared|compiled|written|report|logged) by|by|authors?(?:\(s\))?|auteurs?|autor(?:en|[ei])?"
    r"|verfasser|bearbeit(?:er|ung|et von)|sachbearbeiter|erstellt von|von|par|rédigé par|a cura di|redatto da)\b[ :]*",
    re.IGNORECASE,
)
PARTICLES = {"van", "von", "de", "der", "den", "di", "da", "del", "la", "le", "du", "of"}
DATE_LABEL = re.compile(
    r"\b(?:dated?|datum|data|issued|published|bericht|report|rapport\w*|gebohrt|ausgeführt|produced)\b"
    r"(?: (?:vom|du|del|am|on|of))?\W*$|©\W*$|copyright\W*$|, (?:den|le|il|im) $|\bv $",
    re.IGNORECASE,
)
OTHER_EVENT = re.compile(
    r"\b(?:granted|expir\w+|received|scanned|printed|ISO|from|since|until|DIN|BS)\b[^.]{0,14}$",
    re.IGNORECASE,
)
PERIOD_END = re.compile(r"\bend(?:ed|ing)\W*$", re.IGNORECASE)
DECIMAL = re.compile(r"\d\.\d")
LEAST_DATE_SCORE = 1.0


def find_authors(pages: list[list[Row]]) -> list[str]:
    for rows in pages:
        for place, row in enumerate(rows[:60]):
            label = BYLINE.match(row.text)
            if not label or (label[0].islower() and place > 12 and row.text[label.end() :]):
                continue
            below = [other for other in rows[place + 1 : place + 6] if other.left < row.right + 0.2]
            text = row.text[label.end() :] or (below.pop(0).text if below else "")
            while (
                below
                and abs(below[0].height / row.height - 1) < 0.3
                and _goes_on(text, below[0].text)
            ):
                text += f" {below.pop(0).text}"
            if names := _names(text):
                return names
    return []


def _goes_on(text: str, following: str) -> bool:
    is_cut = re.search(r"(?:,|&|\band|\bund|\bet|\b[A-Z]\.|, [A-Z]\w+)$", text)
    return bool(is_cut) and not AFFILIATION.search(following)


def _names(text: str) -> list[str]:
    bare = re.sub(r"\([^)]*\)|[\d*†¹²³⁴-⁹]+|\b(?:Dr|Prof|Ing|Dipl|Mr|Mrs|Ms)\b\.?", "", text)
    names = [" ".join(part.split()) for part in re.split(r"[,;]|\b(?:and|und|et)\b| & ", bare)]
    names = [name for name in names if len(name) > 3]
    is_name = [
        1 < len(name.split()) < 8 and all(w[0].isupper() or w in PARTICLES for w in name.split())
        for name in names
    ]
    if sum(is_name) * 2 <= len(names):
        return []
    return [name.title() if name.isupper() else name for name, good in zip(names, is_name) if good]


def find_date(pages: list[list[Row]], language: str | None) -> Date | None:
    """A date counts for more the nearer the front it stands, labelled or on a line of its own."""
    years: dict[int, float] = defaultdict(float)
    best: dict[int, tuple[float, Date]] = {}
    for number, rows in enumerate(pages):
        on_page: dict[int, float] = {}
        for place, row in enumerate(rows):
            is_edge = place < 2 or place >= len(rows) - 2
            for found, date in find_dates(
                row.text, True if language in ("de", "fr", "it") else None
            ):
                score = _date_score(row.text, found, is_edge, len(rows) < 30) * 0.75**number
                if 1700 < date.year <= datetime.date.today().year and score:
                    on_page[date.year] = max(on_page.get(date.year, 0), score)
                    best[date.year] = max(
                        best.get(date.year, (0, date)), (score, date), key=lambda b: b[0]
                    )
        for year, score in on_page.items():
            years[year] += score * 0.3
    scored = [(score + years[year], date.year, date) for year, (score, date) in best.items()]
    score, _, chosen = max(scored, key=lambda entry: entry[:2], default=(0, 0, None))
    return chosen if score >= LEAST_DATE_SCORE else None


def _date_score(line: str, found: re.Match[str], is_edge: bool, is_sparse: bool) -> float:
    before = line[: found.start()]
    other_words = len(re.findall(r"[^\W\d_]{2,}", before + line[found.end() :]))
    if OTHER_EVENT.search(before) or before.endswith(("(", "-", "#")):
        return 0.0
    if found["bare_month"] and len(DECIMAL.findall(line)) > 2:
        return 0.0  # 2.1837 in a row of measurements
    is_year = bool(found["only_year"])
    if DATE_LABEL.search(before) and other_words < 9:
        return 2.0 if is_year else 3.0
    if is_year:
        is_alone = found[0] == line.strip(" .") and is_sparse
        return 1.5 if is_alone else 1.1 * (is_edge and 0 < other_words < 10)
    in_words = found["month"] or found["lead_month"]
    if not other_words:
        return 3.0 if in_words else 1.6
    if PERIOD_END.search(before):
        return 1.5
    return (2.0 if in_words else 1.4) if other_words < 4 or is_edge else 1.2 * is_sparse
