"""Whether a row beside a heading names its authors, also by names that no list knows."""

import re

from enrichers.description import vocabulary as words
from enrichers.description.names import JOB, body_in, people_in
from enrichers.description.roles import Role
from enrichers.description.rows import Row

AFTER_AN_AUTHOR = re.compile(r"(?i)universit|institut|supervisor|^abstract|\w@\w")


def is_byline(row: Row) -> bool:
    if row.role is Role.LABEL:
        return bool(words.AUTHOR_LABEL.match(row.text))
    return row.role is Role.PERSON or has_unknown_names(row)


def has_unknown_names(row: Row) -> bool:
    """They show by being several, or by the employer or post that follows them."""
    if row.role not in (Role.WORDS, Role.BODY) or not row.above:
        return False
    names = people_in(row.text, is_expected=True)
    if not names or (row.size > 1.05 * row.above.size and not row.text.isupper()):
        return False
    rest = row.text.partition(",")[2]
    is_employed = body_in(rest) or re.search(r"Geo[a-z]", rest)
    is_smaller = row.size < 0.9 * row.above.size
    surname = f"{names[0].split()[-1]},"  # as the paper's own citation starts
    below = row.downwards(2)
    is_placed = is_smaller and any(
        _follows_an_author(r) or r.text.startswith(surname) for r in below
    )
    return len(names) > 2 or bool(is_employed) or is_placed


def _follows_an_author(row: Row) -> bool:
    return any(p.search(row.text) for p in (AFTER_AN_AUTHOR, words.DEGREE)) or bool(
        JOB.match(row.text)
    )
