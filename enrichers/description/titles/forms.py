"""Titles that a letter or a form gives under a label, and the hole or project that a form is about."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, takewhile

from enrichers.description import vocabulary as words
from enrichers.description.names import JOB
from enrichers.description.roles import Role
from enrichers.description.rows import Face, Row
from enrichers.description.titles.headings import block_around, is_running
from enrichers.description.titles.wording import joined, readability
from outcrop.text.lexicon import squeezed

LABELLED = 4.4
"""The worth of a label, which is more than that of any type."""
HOLE_NAME = re.compile(
    r"[A-ZÀ-Ž][\w./-]{0,14}(?: [\w./#-]{1,12}){0,2}(?<=\d)[A-Za-z]?|\d{1,4}[A-Za-z]?"
)


def labelled_titles(face: Face) -> Iterator[tuple[float, str, list[Row]]]:
    for own, values in face.labelled(words.TITLE_LABEL):
        for text, row in values:
            if (row is own or row.role is Role.WORDS) and not JOB.fullmatch(text):
                yield LABELLED, *_whole_value(text, row, face)
                break


def _whole_value(text: str, row: Row, face: Face) -> tuple[str, list[Row]]:
    """The value of a field may run on in the rows below."""
    block = block_around(row, face)
    rest = list(takewhile(_has_no_label, block[block.index(row) + 1 :]))
    if rest and not is_running(rest, face):
        text = joined([[replace(row, text=text), *rest]])
    return text, [row, *rest]


def _has_no_label(row: Row) -> bool:
    return not (row.before and len(row.before.text) < 25)


def with_subject(text: str, last: Row, face: Face) -> str:
    """The heading of a form is the same for every hole, so the name from its fields is added."""
    if len(text.split()) > 4 or not words.KIND.search(text) or re.search(r"\d", text):
        return text
    beside = (r.text for r in last.mates if r.size > 0.6 * last.size and r.role is Role.WORDS)
    for name in chain(_holes(face), filter(HOLE_NAME.fullmatch, beside), _projects(face)):
        if len(name) < 90 and squeezed(name) not in squeezed(text):
            return f"{text}, {name}"
    return text


def named_by_fields(face: Face) -> str | None:
    """For a form that has no heading, its project and hole."""
    project = next((name for name in _projects(face) if " " in name), None)
    return project and ", ".join([project, *list(_holes(face))[:1]])


def _holes(face: Face) -> Iterator[str]:
    for own, values in face.labelled(words.HOLE_LABEL):
        for text, row in values:
            is_value = (
                row is own
                or HOLE_NAME.fullmatch(text)
                or (own.text.endswith(":") and row is own.after)
            )
            if is_value and re.search(r"\d", text):
                yield text


def _projects(face: Face) -> Iterator[str]:
    for own, values in face.labelled(words.PROJECT_LABEL):
        for text, row in values:
            if (row is own or row.role is Role.WORDS) and readability(text) > 0.5:
                yield _whole_value(text, row, face)[0]
