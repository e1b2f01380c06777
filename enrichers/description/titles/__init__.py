"""Finds the title: every heading near the front is a candidate, and the evidence for each is weighed."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from enrichers.description import vocabulary as words
from enrichers.description.front import Front
from enrichers.description.names import LEGAL_FORM
from enrichers.description.roles import LETTERS, Role
from enrichers.description.rows import Face, Row
from enrichers.description.titles import evidence
from enrichers.description.titles.completing import grown
from enrichers.description.titles.evidence import compact
from enrichers.description.titles.forms import labelled_titles, named_by_fields, with_subject
from enrichers.description.titles.headings import block_around, is_free, is_running
from enrichers.description.titles.wording import joined, readability, tidied
from outcrop.text.lexicon import squeezed

LEAST_SCORE, BEST_SCORE = 2.4, 7.5
MOST_SEEDS, ECHO_PAGES = 8, 10
MACHINE_MADE = re.compile(
    r"^(?:microsoft|untitled|unbenannt|sans titre|senza titolo|naamloos|do[ck]ument\s*\d*$|scan|slide"
    r"|folie|powerpoint)|\.\w{2,4}$|_|\\",
    re.IGNORECASE,
)


class Title(NamedTuple):
    text: str
    rows: Sequence[Row] = ()
    face: Face | None = None


def find_title(front: Front, stated: str) -> Title | None:
    """`stated` is the file's own idea of its title, which is often a template's or a program's."""
    stated = "" if MACHINE_MADE.search(stated) else " ".join(stated.split())
    texts = [compact(text) for text in front.texts[:ECHO_PAGES]]
    best, most = None, LEAST_SCORE
    for face, main, handicap in _with_handicaps(front.faces):
        if most + handicap > BEST_SCORE:
            continue
        others = texts[: face.place] + texts[face.place + 1 :]
        for score, text, rows in (*_headings(face, main), *labelled_titles(face)):
            score += evidence.of_wording(text, face) - handicap
            score += evidence.of_echo(rows, others, compact(stated))
            if score > most and not words.PART.fullmatch(text):
                best, most = Title(with_subject(text, rows[-1], face), rows, face), score
    if not best and front.faces and (named := named_by_fields(front.faces[0])):
        best = Title(named)
    if stated and _is_borne_out(stated, best, front, texts):
        best = best._replace(text=stated) if best else Title(stated)
    return best and best._replace(text=tidied(best.text))


def _with_handicaps(faces: list[Face]) -> Iterator[tuple[Face, Face, float]]:
    """A title page may follow covers and forms, but seldom the text itself."""
    handicap = step = 0.0
    for face in faces:
        if face.is_main:
            handicap, main = handicap + step, face
            step = min(0.5 + face.prose / 10, 1.5) if face.has_look else 1.5
        # A few words across the page are a stamp, or the heads of columns.
        yield face, main, handicap + (0 if face.is_main else 1.0 if len(face.rows) > 20 else 2.5)


def _headings(face: Face, main: Face) -> Iterator[tuple[float, str, list[Row]]]:
    if not face.has_look and face.rows[0].role is Role.DATA:
        return
    worded = [row for row in face.rows if sum(map(len, LETTERS.findall(row.text))) > 4]
    seeds = worded[:5]
    if face.has_look:
        large = sorted(worded, key=lambda row: -row.size)[:MOST_SEEDS]
        named = [row for row in worded if len(row.text) < 70 and words.KIND.search(row.text)]
        greeted = [
            r
            for row in worded[:40]
            if words.GREETING.match(row.text)
            for r in (row.above, row.below)
            if r
        ]
        # The title block of a drawing starts with the firm.
        firms = [row.below for row in worded[-30:] if row.below and LEGAL_FORM.search(row.text)]
        seeds = [*large, *seeds, *named[:MOST_SEEDS], *named[-2:], *greeted, *firms]
    # A paper may start below the references of the one before it.
    seeds = [r for r in seeds if r.top < face.start_of_list or r.size > 1.4 * face.usual_size]
    seeds = [
        row for row in dict.fromkeys(seeds) if is_free(row, face) and readability(row.text) > 0.3
    ]
    # Large words at the foot of a cover are a stamp or a logo, and no rival to the title.
    rivals = (row for row in seeds if len(row.text) > 11 and not (face.is_cover and row.top > 0.8))
    largest = max((row.size for row in rivals), default=face.usual_size)
    usual = max(face.usual_size, main.usual_size)
    seen: set[Row] = set()
    for seed in seeds:
        if seed not in seen:
            seen.update(block := block_around(seed, face))
            if not is_running(block, face):
                blocks = grown(block, face)
                rows = [row for one in blocks for row in one]
                score = evidence.of_look(block, face, usual, max(largest, usual))
                yield score + evidence.of_setting(rows, face), joined(blocks), rows


def _is_borne_out(stated: str, found: Title | None, front: Front, texts: list[str]) -> bool:
    is_shown = any(compact(stated) in text for text in texts[:3])
    if not any(face.has_look for face in front.faces):
        return is_shown or not found
    # The file spells it better than OCR reads it.
    return squeezed(found.text) == squeezed(stated) if found else is_shown and stated.count(" ") > 1
