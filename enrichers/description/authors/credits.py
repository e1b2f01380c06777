"""The names that a page credits, each with the worth of the way in which it does."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from enrichers.description import vocabulary as words
from enrichers.description.bylines import has_unknown_names
from enrichers.description.names import JOB, LEGAL_FORM, body_in, people_in
from enrichers.description.roles import Role
from enrichers.description.rows import SMALL_WORD, Face, Row
from outcrop.text.lexicon import squeezed, zipf

LABELS = {words.AUTHOR_LABEL: 5.0, words.MAKER_LABEL: 2.4, words.WEAK_LABEL: 1.9}
COPYRIGHT = re.compile(r"(?i:©|copyright)[\s©\d,–-]*(?i:by )?([^\W\d].{2,80})|property of (.+)")
IN_A_SENTENCE = re.compile(
    r"\b(?:report|study|document)\b.{0,30}\b(?:prepared|compiled|written) by (.+)"
)
PUBLISHER = re.compile(r"(?i)verlag|publish|\bpress\b|elsevier|springer|wiley|microsoft|adobe")
GROUP = re.compile(r"(?i)\bgroup(?: \(.*)?$")
SHORT_NAME = re.compile(r"[A-ZÀ-Ž][^\W\d]{2,}(?:[ -][A-ZÀ-Ž&][^\W\d]*){0,3}")
GENERAL_WORD = re.compile(
    r"(?i)(?:explorations?|mining|mines|minerals|resources|australia|petroleum|oil|gold|coal|energy"
    r"|consulting|international|holdings|operations)\b"
)
"""A firm's name that starts with one of these has its first word in the row above."""


class Credit(NamedTuple):
    score: float
    names: list[str]
    is_body: bool = False


def _is_like_a_firm(row: Row) -> bool:
    """A rare name with no legal form, which heads an address, or the page with a firm's last word."""
    if not SHORT_NAME.fullmatch(row.text) or zipf(row.text.split()[0]) > 4:
        return False
    first, _, last = row.text.rpartition(" ")
    if first and row.top < 0.15 and GENERAL_WORD.fullmatch(last):
        return not words.TOPIC.search(first)
    is_first = not (row.above and row.lines_from(row.above) < 2) and row.role is Role.WORDS
    return is_first and any(
        r.role is Role.ADDRESS and row.lines_from(r) < 2.5 for r in row.downwards(1)
    )


def _is_person(row: Row, face: Face) -> bool:
    """Among the labels of a drawing, two bare capitals stand for a thing, not for forenames."""
    is_drawing = not face.is_cover and face.prose < 3
    return row.role is Role.PERSON and not (is_drawing and re.match("[A-Z]{2} ", row.text))


def _is_running_head(row: Row, face: Face) -> bool:
    """One that names a firm beside the title."""
    return face.is_at_edge(row) and row.role is Role.WORDS and bool(LEGAL_FORM.search(row.text))


def _named(score: float, text: str, row: Row, *, is_expected: bool = False) -> Iterator[Credit]:
    """For the names that the text starts with, which may run on in the rows below."""
    if names := people_in(text, is_expected=is_expected):
        for below in row.downwards(6):
            is_open = bool(re.search(r"(?:,|&|\b(?:and|und|et))$", row.text))
            is_list = is_open or below.role is Role.PERSON or below.text.startswith(("and ", "&"))
            if not is_list or row.lines_from(below) > 3 or not row.is_like(below, 0.25):
                break
            names += people_in(below.text, is_expected=is_open and len(names) > 1)
            row = below
        yield Credit(score, names)
    elif body := body_in(text):
        above = row.above
        is_cut = GENERAL_WORD.match(body) and above and row.lines_from(above) < 2.2
        if is_cut and above and SHORT_NAME.fullmatch(above.text):
            body = f"{above.text} {body}"
        yield Credit(score, [body], is_body=True)


def under_labels(face: Face) -> Iterator[Credit]:
    for label, score in LABELS.items():
        for own, values in face.labelled(label):
            # A line of prose may start with "by" as well.
            is_prose = own.text[0].islower() and any(
                _is_prose(r) and own.lines_from(r) < 1.8 for r in own.upwards(1)
            )
            if own.role is Role.LABEL and not is_prose:
                yield from _value(score, own, values)
    for row in face.rows:
        if " by " in row.text and (credit := IN_A_SENTENCE.search(row.text)):
            yield from _named(2.8, credit[1], row)


def _is_prose(row: Row) -> bool:
    is_cut = row.text[0].islower() and len(SMALL_WORD.findall(row.text)) > 3
    return is_cut or bool(words.FINITE_VERB.search(row.text))


def _value(score: float, label: Row, values: list[tuple[str, Row]]) -> list[Credit]:
    values = [
        (text, row)
        for text, row in values
        if row is label or row.role not in (Role.LABEL, Role.FIELD)
    ]
    for text, row in values:
        if found := list(_named(score, text, row, is_expected=True)):
            # The firm of the person often stands below the name.
            firms = [r for r in row.downwards(2) if r.role is Role.BODY and not found[0].is_body]
            is_own = firms and not any(r.role is Role.LABEL for r in row.downwards(1)) and score > 3
            return [*found, *(_named(score - 2, firms[0].text, firms[0]) if is_own else ())]
    for text, row in values[:1]:
        is_sure = row is label or label.text.endswith(":") or score > 3
        if (
            is_sure
            and SHORT_NAME.fullmatch(text)
            and not words.KIND.search(text)
            and not JOB.match(text)
        ):
            return [Credit(score * 0.6, [text], is_body=True)]
    return []


def beside_title(title: Sequence[Row], face: Face, others: set[Row]) -> Iterator[Credit]:
    above = [row for row in title[0].upwards(2) if title[0].top - row.top < 0.12]
    for rows in (title[-1].downwards(3), above, title[0].mates):
        for step, row in enumerate(rows):
            if row in others or row.role in (Role.LABEL, Role.SECTION) or _is_prose(row):
                break
            if _is_person(row, face):
                first = _first_of_list(row)
                yield from _named(4.0 - 0.4 * step, first.text, first)
            elif row not in title and not step and has_unknown_names(row):
                yield from _named(3.2, row.text, row, is_expected=True)
            elif row.role is Role.BODY and face.prose < 13 and row.size > title[0].size / 2:
                yield from _named(2.0, row.text, row)


def _first_of_list(row: Row) -> Row:
    for above in row.upwards(4):
        is_labelled = row.before and row.before.role is Role.LABEL
        if is_labelled or above.role is not Role.PERSON or row.lines_from(above) > 3:
            break
        row = above
    return row


def signatures(face: Face) -> Iterator[Credit]:
    """The names after a letter's closing, or after the place and date that end a text."""
    for place, row in enumerate(face.rows):
        if len(row.text) > 45 and "salutations" not in row.text:
            continue
        is_closing = words.CLOSING.match(row.text)
        if is_closing or (
            row.top > 0.3 and not face.is_cover and words.PLACE_AND_DATE.match(row.text)
        ):
            for other in face.rows[place + 1 : place + 5]:
                if other.role is Role.PERSON or (other.role is Role.BODY and is_closing):
                    yield from _named(3.4, other.text, other)


def unlabelled(face: Face, others: set[Row], domains: set[str]) -> Iterator[Credit]:
    """Letterheads, logos, footers and the names on a cover."""
    rows = (
        face.rows
        if len(face.rows) < 45 and face.prose < 13
        else [*face.rows[:16], *face.rows[16:][-20:]]
    )
    for row in rows:
        if (
            row in others
            or PUBLISHER.search(row.text)
            or (row.top > face.start_of_list and not face.is_at_edge(row))
        ):
            continue
        is_edge = face.is_at_edge(row) or row.top < 0.15
        score = 1.2 + 0.6 * face.is_cover + 0.5 * is_edge + 0.4 * (row.size > 1.2 * face.usual_size)
        has_address = any(
            one.role is Role.ADDRESS
            for one in (row, *row.downwards(3 * (is_edge or face.is_cover)))
        )
        has_job = any(len(r.text) < 50 and JOB.search(r.text) for r in (row, *row.downwards(1)))
        if owner := COPYRIGHT.search(row.text):
            body = body_in(owner[1] or owner[2])
            yield from [Credit(score + 0.3, [body], is_body=True)] if body else ()
        elif _is_prose(row) or (face.prose > 12 and not is_edge and row.top > 0.3 and not has_job):
            continue
        elif _is_person(row, face) and not (row.before and row.before.text.endswith(":")):
            yield from _named(
                (2.6 if face.is_cover else 1.4 if is_edge else 0.8)
                + 1.8 * bool(has_job or (is_edge and has_address)),
                row.text,
                row,
            )
        elif row.role in (Role.BODY, Role.ADDRESS, Role.STAMP) or _is_running_head(row, face):
            is_stamp = any(
                words.RECEIPT.search(r.text) for r in (*row.upwards(2), row, *row.downwards(1))
            )
            # Legends and tables have groups too.
            is_placed = has_address or len(face.rows) < 25 or row.top < 0.13
            is_vague = GROUP.search(row.text) and not (
                is_placed and zipf(row.text.split()[0]) < 4.5
            )
            score += 0.5 * has_address - 1.2 * is_stamp - 1.8 * bool(is_vague)
            yield from _named(score, row.text, row)
        elif squeezed(row.text) in domains or _is_like_a_firm(row):
            yield Credit(score - 0.3, [row.text], is_body=True)
