"""Finds the title: large type near the start, which is no stamp, letterhead or heading."""

import math
import re
import statistics
from collections.abc import Iterator

from enrichers.body import ADDRESS, AFFILIATION, CONTACT
from enrichers.description.rows import Row
from outcrop.text.dates import find_dates
from outcrop.text.lexicon import count_known, squeezed

LONGEST, LEAST_SCORE = 260, 0.75
KIND = re.compile(
    r"report|bericht|rapport|relazione|gutachten|étude|studi[eoy]|untersuchung|indagine|investigation"
    r"|analys|profil|bohrung|sondage|sondaggio|\blog\b|\bmap\b|karte|carte|carta|section|geolog|géolog"
    r"|explorat|permit|project|thesis|chart|tabelle|record|survey of|\bnote\b|column",
    re.IGNORECASE,
)
NOT_A_TITLE = re.compile(
    r"^(?:by|von|par|di|for|from|to|prepared|submitted|compiled|authors?|date|datum|file|page|seite|scale"
    r"|massstab|client|auftraggeber)\b(?! the)|^(?:o\w{1,3} ?)?file$|^open\b|confidential|vertraulich|^cr ?#? ?\d"
    r"|data cent|^(?:[\d.]+ *)?(?:introduction|abstract|summary|contents|table of contents|einleitung"
    r"|inhalt\w*|zusammenfassung|résumé|sommaire|indice|legend[ae]?|références|references|articles?)\W*$"
    r"|department of|copyright|©|^(?:the )?universit|^\w+ ?: .*\w: |^(?:bauherr|template)|\bA[BC]N \d|may not be",
    re.IGNORECASE,
)
COMPANY = re.compile(
    r"\b(?:pty|ltd|limited|inc|llc|company|corporation|gmbh|ag|sa|n\.?l|b\.?v|group|services|consult\w+"
    r"|engineers|ingenieure|university|universität)\b\W*$",
    re.IGNORECASE,
)
DATA = re.compile(r"^[-+~]?\d+[.,]\d+ ?m? ?(?:[-–]|to|bis)? ?\d|^~|^\W*GROUP\W+[A-Z]{4}\W*$")
"""A row of a table or a log, or a section of a data file."""
FIELD = re.compile(r"^[^\W\d]+ ?: (?:\d.*|\S+(?: \S+){0,2})$")
SENTENCE_END = re.compile(r"(?: [a-zà-ž]+){3}\.(?: [A-ZÀ-Ž]|$)")
MACHINE_MADE = re.compile(
    r"^(?:microsoft|untitled|unbenannt|sans titre|senza titolo|do[ck]ument\s*\d*$|scan|slide|folie)"
    r"|\.\w{2,4}$|_|\\",
    re.IGNORECASE,
)


def find_title(pages: list[list[Row]], stated: str, *, is_printed: bool) -> str | None:
    """`stated` is the file's own idea of its title, which is often a template's or a program's."""
    stated = " ".join(stated.split())
    if stated and not MACHINE_MADE.search(stated):
        shown = (squeezed(" ".join(row.text for row in rows[:40])) for rows in pages)
        if not is_printed or (stated.count(" ") > 1 and any(squeezed(stated) in p for p in shown)):
            return stated[:LONGEST]
    if not is_printed:
        first = next((row.text.strip("#=* ") for rows in pages for row in rows), "")
        is_heading = 1 < len(first.split()) < 16 and not first.endswith((".", ",", ":"))
        return first if is_heading and _worth(first) > 0.5 and _may_be_title(first) else None
    found = [
        (score * 0.6**number, text)
        for number, rows in enumerate(pages)
        for score, text in _candidates(rows)
    ]
    score, text = max(found, default=(0, ""))
    return text if score > LEAST_SCORE else None


def _candidates(rows: list[Row]) -> Iterator[tuple[float, str]]:
    worded = [row for row in rows if count_known(row.text)[1]]
    if not worded:
        return
    usual = statistics.median(row.height for row in worded for _ in row.text)
    prose = sum(len(row.text) > 50 and len(re.findall(r" [a-zà-ž]", row.text)) > 2 for row in rows)
    is_cover = sum(len(row.text) for row in rows) < 900 and prose < 0.3 * len(rows)
    largest = max(
        (row.height for row in worded if _may_be_title(row.text) and len(row.text) > 9),
        default=usual,
    )
    for block in _blocks([row for row in rows if _may_be_title(row.text)], is_cover):
        text = _joined(block)
        height = statistics.median(row.height for row in block for _ in row.text)
        # On a cover everything is large, so what counts is being among the largest.
        size = min(height / usual, 2.0) if not is_cover else 0.9 + 0.8 * min(height / largest, 1)
        if block[0] is rows[0] and size > 1.08 and not is_cover:
            size += 0.3  # OCR makes little of bold type
        is_kind = bool(KIND.search(text))
        is_running = text.count(" ") > 20 and SENTENCE_END.search(text)
        if len(text) <= LONGEST and not is_running and (size > 1.15 or is_kind):
            is_prose = size < 1.15 and (len(block) > 3 or text[0].islower() or text[-1] in ".,")
            weight = (1.1 - 0.35 * block[0].top) * (1 + 0.35 * is_kind) / (1 + is_prose)
            yield size * _worth(text) * weight, text


def _may_be_title(text: str) -> bool:
    rest = text
    for found, _ in find_dates(text):
        rest = rest.replace(found[0], "")
    if rest != text and not re.search(r"[^\W\d_]{3}", rest):
        return False
    is_code = len(text) > 7 and " " not in text and sum(map(str.isdigit, text)) > 4
    is_field = FIELD.match(text) and not KIND.search(text)
    patterns = (NOT_A_TITLE, DATA, COMPANY, CONTACT, ADDRESS, AFFILIATION)
    return (
        bool(re.search(r"[^\W\d_]{2}", text))
        and not (is_code or is_field)
        and not any(p.search(text) for p in patterns)
    )


def _blocks(rows: list[Row], is_cover: bool) -> list[list[Row]]:
    blocks: list[list[Row]] = []
    for row in rows:
        for block in reversed(blocks[-4:]):
            last = block[-1]
            is_alike = abs(math.log((row.height + 1e-6) / (last.height + 1e-6))) < (
                0.33 if is_cover else 0.2
            )
            is_close = (
                0.4 * last.height < row.top - last.top < (4.6 if is_cover else 2.4) * last.height
            )
            if is_alike and is_close and row.left < last.right and last.left < row.right:
                block.append(row)
                break
        else:
            blocks.append([row])
    return blocks


def _joined(block: list[Row]) -> str:
    return re.sub(r"(?<=[a-zà-ž])-\n(?=[a-zà-ž])", "", "\n".join(r.text for r in block)).replace(
        "\n", " "
    )


def _worth(text: str) -> float:
    """From 0 to 1: a title has several words, and most of them are real."""
    known, words = count_known(text)
    letters = sum(map(str.isalpha, text)) / len(text.replace(" ", ""))
    return (
        min(1.0, 0.3 + 0.18 * words)
        * (0.45 + 0.55 * known / max(words, 1))
        * min(1.0, letters + 0.25)
    )
