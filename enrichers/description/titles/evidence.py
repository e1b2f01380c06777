"""What speaks for or against a heading being the title. The figures are added up."""

import math
import re
from collections.abc import Sequence

from enrichers.description import vocabulary as words
from enrichers.description.bylines import is_byline
from enrichers.description.roles import LETTERS, Role
from enrichers.description.rows import SMALL_WORD, Face, Row
from enrichers.description.titles.wording import LONGEST, readability

NUMBERED = re.compile(
    r"(?:\d{1,2}(?:\.\d+)*\.?|[IVX]+\.|[a-z]\)|[•▪*|-]|(?i:chapter|section|kapitel) [\d.:]+) +[^\d]"
)
INSET = re.compile(
    r"(?i)(?:locality|location|index|key|inset) (?:map|plan|diagram)\W*|übersichts\w+"
)
DRAWING_FIELD = re.compile(
    r"(?i)\b(?:scale|drawn|drawing|d[wr]g|plate|revised|ma(?:ss|ß)stab|gez(?:eichnet|\.)|beilage|[ée]chelle"
    r"|dessin\w*|scala|tavola|schaal|getekend)\b"
)


def of_look(block: Sequence[Row], face: Face, usual: float, largest: float) -> float:
    """Type and place. `usual` and `largest` are the sizes of type on the page."""
    first = block[0]
    if not face.has_look:
        return 2.6 - 0.7 * face.rows.index(first)
    size = sum(row.size * len(row.text) for row in block) / sum(len(row.text) for row in block)
    larger = max(-0.4, min(math.log2(size / usual), 1.0))
    score = 1.5 * min(size / largest, 1.0) ** 2
    score += 1.2 + 0.6 * larger if face.is_cover else 2.0 * larger
    score += 0.3 * (abs(first.left + first.right - face.width) < 0.08 and first.left > 0.1)
    score += 0.4 * (first.text.isupper() and face.prose > 3)
    if not face.place and _heads_a_log(first):
        score += 1.0
    elif size < 1.25 * usual:
        score -= 1.2 * (len(first.mates) > 2) + 0.5 * (first.block == "cells")
        score -= 0.8 * (first.block in ("header", "footer") and face.prose > 8)
    if worth := _of_title_block(block, face):
        return max(score, 0.5) + worth
    return score - min(first.top, 1.5) * (1.3 if face.width < 1 else 0.6)


def _heads_a_log(row: Row) -> bool:
    """The name of such a form is set hardly larger than the field for the hole beside it."""
    has_hole = any(words.HOLE_LABEL.match(mate.text) for mate in row.mates if mate is not row)
    return row.top < 0.15 and has_hole and bool(words.KIND.search(row.text))


def _of_title_block(block: Sequence[Row], face: Face) -> float:
    """That of a drawing may stand in any corner, beside the scale and best of all under the firm."""
    first, reach = block[0], 8 * block[0].size
    if face.is_cover or face.prose > 12 or first.top < 0.5:
        return 0.0
    near = [row for row in face.rows if first.top - reach < row.top < block[-1].top + reach]
    has_firm = any(row.role is Role.BODY for row in first.upwards(5) if row in near)
    reach *= 3 if has_firm else 1
    near = [r for r in near if first.left - reach < r.right and r.left < first.right + reach]
    signs = sum(bool(DRAWING_FIELD.search(row.text)) for row in near) + has_firm
    return (1.2 + 1.2 * has_firm) * (signs > 1)


def of_setting(rows: Sequence[Row], face: Face) -> float:
    """What stands above and below it."""
    below, above = rows[-1].downwards(2), rows[0].upwards(4)
    score = 1.1 * any(is_byline(row) for row in (*below, *above[:2])) + 0.4 * (not above)
    if any(words.GREETING.match(row.text) for row in below[:1]):
        return score + 2.0  # the subject of a letter
    if any(words.GREETING.match(row.text) for row in above[:1]):
        return score + 1.0
    if any(row.role is Role.SECTION for row in above):
        return score - 1.5
    is_in_text = not face.is_cover and any(words.FINITE_VERB.search(row.text) for row in above)
    # After the first page, what heads a paragraph is more likely the name of a section.
    heads_text = face.place and any(_is_like_text(row, rows[-1]) for row in below[:1])
    return score - 0.8 * is_in_text - 1.5 * bool(heads_text and not any(map(is_byline, below)))


def _is_like_text(row: Row, heading: Row) -> bool:
    is_wordy = len(row.text) > 45 and len(SMALL_WORD.findall(row.text)) > 2
    return is_wordy and row.role is Role.WORDS and row.lines_from(heading) < 4


def of_wording(text: str, face: Face) -> float:
    count = len(LETTERS.findall(text))
    score = {0: -3.0, 1: -2.0, 2: -0.8, 3: -0.2}.get(count, 0.0) - 2 * (len(text) > LONGEST)
    score -= 4 * max(0.0, 0.85 - readability(text))
    score += 1.1 * bool(words.KIND.search(text))
    score += 0.5 * bool(words.TOPIC.search(text)) + 0.4 * bool(words.SUBJECT.search(text))
    if words.PART.match(text):
        return score - 3.0 * bool(face.place or face.prose > 8)
    is_cut = text.split()[0].islower() and face.has_look
    return score - 2.0 * bool(NUMBERED.match(text) or INSET.fullmatch(text) or is_cut)


def of_echo(rows: Sequence[Row], others: Sequence[str], stated: str) -> float:
    """Being repeated on an inner title page, in running heads, or in the file's own title.

    `others` and `stated` are `compact`.
    """
    parts = [part for row in rows if len(part := compact(row.text)) > 7]
    repeated = sum(len(part) for part in parts if any(part in text for text in others))
    told = sum(
        len(part) for part in parts if part in stated or (len(stated) > 11 and stated in part)
    )
    return (0.7 * repeated + 1.5 * told) / (sum(map(len, parts)) or 1)


def compact(text: str) -> str:
    return text.lower().replace(" ", "").replace("\n", "")
