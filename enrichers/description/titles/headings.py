"""Gathers the rows that belong together as a heading."""

import re

from enrichers.description import vocabulary as words
from enrichers.description.bylines import has_unknown_names
from enrichers.description.roles import LETTERS, Role
from enrichers.description.rows import Face, Row
from enrichers.description.titles.wording import is_linked, readability

Block = list[Row]

TIGHT, TIGHT_ON_A_COVER = 2.1, 2.6
"""The step between the rows of a block, in their heights."""
LONGEST_BLOCK, MOST_WORDS = 7, 40
WIDEST_GAP = 0.14
"""Between the blocks of a title on a cover."""
SENTENCE_END = re.compile(r"[a-zà-ž]{3}[.;] [A-ZÀ-Ž][a-zà-ž]* [a-zà-ž]|(?: [a-zà-ž]+){2}[.:;]$")


def block_around(row: Row, face: Face) -> Block:
    """The rows of one type that stand closely above and below it."""
    block = [row]
    while len(block) <= LONGEST_BLOCK and (up := block[0].above) and _runs_on(up, block[0], face):
        if not (is_free(up, face) or _is_joint(up)):
            break
        block.insert(0, up)
    while len(block) <= LONGEST_BLOCK and (down := block[-1].below):
        if not _runs_on(block[-1], down, face) or not _may_follow(block[-1], down, face):
            break
        block.append(down)
    return block


def is_free(row: Row, face: Face) -> bool:
    """Whether it is no part of a credit, an address or a firm's logo."""
    is_worded = row.role is Role.WORDS or (row.role is Role.FIELD and _is_headline(row, face))
    if not is_worded or _is_credited(row) or _is_logo(row, face):
        return False
    return bool(
        words.KIND.search(row.text) or words.SUBJECT.search(row.text)
    ) or not _is_small_print(row)


def _is_credited(row: Row) -> bool:
    """Whether a label beside or above it makes it the name of an author or a client."""
    # In a title block, such labels have cells of their own beside the title.
    if row.before and row.before.role is Role.LABEL and len(row.mates) < 3:
        return True
    label = row.above
    if not label or row.lines_from(label) >= 4 or label.role is not Role.LABEL or _is_joint(label):
        return False
    is_bare = words.OTHERS_LABEL.fullmatch(label.text) or label.text.lower().endswith((":", "by"))
    runs_on = row.lines_from(label) < 2 and row.is_like(label) and is_linked(label.text, row.text)
    return bool(is_bare and not label.after) or runs_on


def _is_logo(row: Row, face: Face) -> bool:
    spelt = LETTERS.findall(row.text.lower())
    is_short = row.top < 0.17 and 0 < len(spelt) < 4 and not re.search(r"\d", row.text)
    return is_short and face.words_of_logos.issuperset(spelt)


def _is_small_print(row: Row) -> bool:
    """Whether it is the slogan under a firm's name, or a line of an address."""
    above, below = row.above, row.below
    if above and row.lines_from(above) < 2.2 and above.role in (Role.BODY, Role.ADDRESS):
        return row.size <= (0.95 if above.role is Role.BODY else 1.2) * above.size
    if not below or row.lines_from(below) >= 1.7:
        return False
    return below.role is Role.ADDRESS and row.is_like(below)


def _is_headline(row: Row, face: Face) -> bool:
    """Large type above a text is a title, even if it looks like a field or names an agency."""
    is_label = words.FIELD_LABEL.match(row.text) or words.TITLE_LABEL.match(row.text)
    return face.prose > 12 and row.size > 1.4 * face.usual_size and not is_label


def _is_joint(row: Row) -> bool:
    """A word such as "on" or "for" that stands alone between two parts of a title."""
    below = row.below
    return bool(
        words.LINK.fullmatch(row.text)
        and row.above
        and below
        and below.role is Role.WORDS
        and below.size > 0.85 * row.above.size
    )


def _runs_on(upper: Row, lower: Row, face: Face) -> bool:
    if _is_cell(lower, face) and not _is_cell(upper, face):
        return False
    is_open = is_linked(upper.text, lower.text)
    if (
        face.is_cover
        and not is_open
        and (is_stray(lower, upper) or is_stray(upper, lower))
        and not upper.is_aligned(lower)
    ):
        return False
    reach = (TIGHT_ON_A_COVER if face.is_cover else TIGHT) * (1.5 if is_open else 1)
    if face.is_cover and any(words.LINK.fullmatch(row.text) for row in (upper, lower)):
        return lower.top - upper.top < WIDEST_GAP
    if upper.lines_from(lower) > reach or not upper.is_like(lower, 0.35 if is_open else 0.17):
        return False
    if is_open:
        return True
    if _is_sentence(lower) and not _is_sentence(upper) and len(upper.text) < 0.8 * len(lower.text):
        return False
    # In one type, capitals or a short row set a heading off from the paragraph below it.
    is_short = len(upper.text) < 0.7 * len(lower.text) and len(lower.text) > 50
    is_of_a_case = upper.text.isupper() == lower.text.isupper() or len(lower.text) < 25
    return face.is_cover or lower.size > 1.3 * face.usual_size or (is_of_a_case and not is_short)


def _is_cell(row: Row, face: Face) -> bool:
    return len(row.mates) > 3 and row.size < 1.25 * face.usual_size and row.top < 0.8


def _is_sentence(row: Row) -> bool:
    is_stopped = row.text.endswith(".") and not row.text.isupper() and row.text.count(" ") > 4
    runs_on = (
        is_stopped and row.below and row.below.text.endswith(".") and row.below.text.count(" ") > 4
    )
    return bool(runs_on or words.FINITE_VERB.search(row.text))


def _may_follow(upper: Row, lower: Row, face: Face) -> bool:
    if lower.role is Role.WORDS or _is_joint(lower):
        return is_linked(upper.text, "") or not has_unknown_names(lower)
    if lower.role in (Role.BODY, Role.FIELD, Role.ADDRESS) and _is_headline(lower, face):
        return upper.is_like(lower, 0.08)
    if lower.role is Role.FIELD and words.LINK.fullmatch(upper.text.rpartition(" ")[2]):
        return not words.FIELD_LABEL.match(lower.text)
    if lower.role in (Role.DATE, Role.CODE, Role.DATA):
        return is_linked(upper.text, "") or upper.text.lower().endswith("period")
    if lower.role in (Role.ADDRESS, Role.PERSON):
        return is_linked(upper.text, "") and "@" not in lower.text
    if lower.role is Role.BODY:
        return upper.text.lower().endswith((" of", " on", " at", " in", " the", " der", " de"))
    return face.is_cover and names_subject(lower)


def names_subject(row: Row) -> bool:
    """Such as "Well: Alpha 1"."""
    label, _, value = row.text.partition(":")
    is_subject = words.SUBJECT.search(label) or words.HOLE_LABEL.match(row.text)
    return bool(
        row.role is Role.FIELD and value and is_subject and not words.FIELD_LABEL.match(row.text)
    )


def is_running(block: Block, face: Face) -> bool:
    """Whether it is body text."""
    text = " ".join(row.text for row in block)
    if len(block) > LONGEST_BLOCK and not face.is_cover:
        return True
    if block[0].size > max(1.3 * face.usual_size, 0.015):
        return len(text.split()) > MOST_WORDS
    is_deep = len(block) > 3 and not face.is_cover and not text.isupper()
    has_stop = len(text) > 50 and SENTENCE_END.search(text)
    return bool(is_deep or has_stop or any(map(_is_sentence, block)))


def is_telling(text: str) -> bool:
    return any(p.search(text) for p in (words.KIND, words.SUBJECT, words.TOPIC, words.BUILDING))


def is_stray(row: Row, beside: Row) -> bool:
    """A stamp or a note by hand, also one that OCR has misread, is out of line with the type."""
    if row.role in (Role.STAMP, Role.CODE) or (len(row.text) < 6 and not row.is_aligned(beside)):
        return True
    is_in_line = row.is_aligned(beside) and readability(row.text) > 0.6
    return row.role is Role.WORDS and not is_in_line and not is_telling(row.text)
