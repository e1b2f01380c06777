"""Adds to a heading what completes it, such as a subtitle or the name of a permit."""

import re

from enrichers.description import vocabulary as words
from enrichers.description.bylines import has_unknown_names
from enrichers.description.roles import Role
from enrichers.description.rows import Face, Row
from enrichers.description.titles.headings import (
    MOST_WORDS,
    WIDEST_GAP,
    Block,
    block_around,
    is_free,
    is_running,
    is_stray,
    is_telling,
    names_subject,
)
from enrichers.description.titles.wording import is_linked, readability
from outcrop.text.lexicon import squeezed

MOST_BLOCKS = 5
COMMON = re.compile(
    r"(?i)\b(?:well (?:completion|report)|end of well|site investigation|field report)"
)
PERIOD = re.compile(
    r"(?i)\bfor (?:the )?(?:\w+ ){0,2}(?:period|year|months)\b"
    r"(?: (?:end\w+|from|to|\w{3,9} \d{4}|[\d./-]+\w{0,2})\b)*"
)


def grown(block: Block, face: Face) -> list[Block]:
    blocks = [block]
    size = max(row.size for row in block)
    for is_upwards in (False, True):
        for _ in range(MOST_BLOCKS if face.is_cover else 2):
            if not (other := _completion(blocks, face, size, is_upwards)):
                break
            blocks.insert(0 if is_upwards else len(blocks), other)
    return blocks


def _completion(blocks: list[Block], face: Face, size: float, is_upwards: bool) -> Block | None:
    text = " ".join(row.text for block in blocks for row in block)
    edge = blocks[0][0] if is_upwards else blocks[-1][-1]
    own = _own_words(text)
    has_subject = bool(words.SUBJECT.search(own))
    is_whole = bool(words.KIND.search(text)) and (has_subject or len(own.split()) > 7)
    if not (row := _next_words(edge, face, is_upwards, is_whole)):
        return None
    taken = {one for block in blocks for one in block}
    other = [one for one in block_around(row, face) if one not in taken]
    is_centred = abs(row.left + row.right - edge.left - edge.right) < 2 * row.height
    is_cell = len(row.mates) > 2 and row.size < 0.8 * size and not (is_centred and is_upwards)
    if not other or is_running(other, face) or is_cell:
        return None
    more = " ".join(one.text for one in other)
    if len(f"{text} {more}".split()) > MOST_WORDS or squeezed(more) in squeezed(text):
        return None
    upper, lower = (more, text) if is_upwards else (text, more)
    is_open, is_generic = is_linked(upper, lower), not has_subject and len(own.split()) < 5
    if not face.is_cover:
        stands_out = row.size > 1.15 * face.usual_size or (more.isupper() and text.isupper())
        is_subtitle = not is_upwards and row.size > 0.6 * size and len(more.split()) > 3
        is_needed = is_generic and len(other) < 3 and (stands_out or is_telling(more))
        is_wanted = is_open or is_needed or (stands_out and (is_subtitle or is_telling(more)))
        is_near = row.lines_from(edge) < 3.2 and row.block not in ("header", "footer")
        return other if is_wanted and is_near else None
    gap = abs(row.top - edge.top)
    is_letterhead = min(row.top, edge.top) < 0.15 and gap > 0.08 and not re.search(r"\d", upper)
    # Small type close under the name of an agency is the rest of its stamp.
    is_stamped = any(r.role is Role.BODY and row.lines_from(r) < 1.5 for r in row.upwards(1))
    is_small = row.size < (0.6 if is_stamped or (is_whole and not is_open) else 0.4) * size
    is_far = gap > WIDEST_GAP * (1 if is_whole else 1.6)
    if is_far or is_small or (is_letterhead and not words.KIND.search(upper)):
        return None
    is_equal = row.size > 0.85 * size or (not is_whole and len(own.split()) < 8)
    is_close = row.lines_from(edge) < 4 and is_equal
    is_needed = is_generic and (row.is_like(edge) or len(more.split()) > 2)
    return other if is_open or is_close or is_needed or is_telling(more) else None


def _own_words(text: str) -> str:
    """Without those that every report of its kind has, such as "for the period ending"."""
    return COMMON.sub(" ", PERIOD.sub(" ", text))


def _next_words(edge: Row, face: Face, is_upwards: bool, is_whole: bool) -> Row | None:
    """On a cover, the firm, a number or a stamp may stand between the parts of a title."""
    for row in edge.upwards(4) if is_upwards else edge.downwards(4):
        if has_unknown_names(row) or words.DEGREE.search(row.text):
            break
        if face.is_cover and is_stray(row, edge):
            continue
        is_worded = is_free(row, face) and readability(row.text) > 0.3
        if is_worded or (face.is_cover and names_subject(row)):
            return row
        is_credit = row.role in (Role.LABEL, Role.PERSON, Role.SECTION)
        if is_credit or not face.is_cover or is_whole:
            break
    return None
