"""What the words and the place around a date say of whose date it is."""

import re
from collections.abc import Iterator
from itertools import takewhile

from enrichers.description import vocabulary as words
from enrichers.description.roles import LETTERS, NUMBER, Role
from enrichers.description.rows import Face, Row
from outcrop.text.dates import month_in_letters

OWN = re.compile(
    r"(?:\b(?:date|\w*datum|data|issued?|published(?: online)?|erstellt|ausgabe|stand|[ée]dition|edizione|uitgave"
    r"|compiled|prepared|submitted|revised|signed|date of (?:report|issue|\w+tion)|v|year|jahr)"
    r"(?: (?:am|on|le|il|in|op))?|©|\(c\)|copyright|\bday of|^dated)\W*$",
    re.IGNORECASE,
)
END_OF_WORK = re.compile(
    r"\b(?:complet\w+|finish\w*|end(?:e|ed|ing)?|drilled|logged|checked|approved|drawn|tested|accepted|gebohrt"
    r"|ausgeführt|ausführung\w*|aufgenommen|gezeichnet|exécut\w+|eseguito|uitgevoerd|to|bis|d\.d)\b(?: \w+)?\W*$",
    re.IGNORECASE,
)
"""That is a log's date, and near that of a report."""
OF_WORK = re.compile(
    r"(?i)(?:completion|end|finish|sampl\w+|survey|test|drilling|bohr|ausführungs) ?dat\w+\W*$"
)
RUBBER_STAMP = re.compile(r"\W?\d\d? ?[A-Z]{3} ?\d{2,4}")
FOREIGN = re.compile(
    r"(?:\b(?:grant\w*|expir\w+|received|eingang\w*|eingegangen|reçu|ontvangen|scanned|digiti[sz]ed|released?"
    r"|download\w*|accessed|retrieved|assessed|open file|since|seit|depuis|established|gegründet|until|due|spud\w*"
    r"|commence\w*|start\w*|application|renewal|source|quelle)\b[^,;\d]{0,16}"
    r"|\b(?:ISO|DIN|BS|SN|NEN|ASTM|form|formular)\b[^,;]{0,12})$",
    re.IGNORECASE,
)
NUMBER_OF = re.compile(
    r"(?i)(?:\b(?:act|box|tel|fax|[AM]G[DA]|GDA|NAD|n[or]|number|job|project|ep[mc]?|[emp]l|cr)\W*|[-#/\w])$"
)
CITED = re.compile(
    r"(?:\b(?:y?our|their|previous|earlier|see|to|ihr\w*|unser\w*|zu[mr]?|siehe|gemäss|[nv]otre|au|nostr[oa]"
    r"|alla?|uw|ons|onze|op)\b.{0,30}\b(?:of|dated|vom|du|del|van|d\.d\.)|et al\.?,?|\b[A-Z]\.,? \("
    r"|\b(?:schreiben|auftrag|offerte|letter|lettre|lettera|brief) (?:vom|of|dated|du|del|van))\W*$",
    re.IGNORECASE,
)
UNIT = re.compile(r" ?(?:m|ft|km|ppm|[NE])\b|[%°\w]|[-–]\d{4}")
PRINTED = re.compile(
    r"(?i)\b(?:print(?:ed)?|plot(?:ted)?|gedruckt|druckdatum)(?: date| on| am)?\W*$"
)
YEAR = re.compile(r"(?:19|20)\d\d(?![.,]?\d)")
PLANNED = re.compile(
    r"(?i)\b(?:will|until|expir|due|plan|propos|next|renew|valid|term|bis|soll|wird|prévu|sera|zal)"
)
PAST = re.compile(r"\b(?:was|were|had|wurden?|erfolgte|été|stat[oaie]|werd(?:en)?)\b")
IN_A_YEAR = re.compile(
    r"(?i)\b(?:in|im|en|nel|during|\w+(?:ber|bre|ary|uar)|march|april|ma[iy]|ju[nl][eiy]|august),? $"
)
CITATION = re.compile(r"(?:[A-Z][a-z]+|al\.)(?:, | \()\d{4}[a-c]?[);]")


def worth_of(found: re.Match[str], row: Row, face: Face) -> float:
    """From 0, for what is surely not the document's own date, to 3.4."""
    before, after = row.text[: found.start()], row.text[found.end() :]
    others = len(LETTERS.findall(f"{before} {after}"))
    is_year = bool(found["only_year"])
    is_bare = is_year or bool(found["bare_month"] or (found["iso_year"] and not found["iso_day"]))
    label = before[-60:] if any(map(str.isalpha, before)) or "©" in before else _label_beside(row)
    is_number = is_bare and (
        len(NUMBER.findall(row.text)) > 1 or UNIT.match(after) or NUMBER_OF.search(before[-12:])
    )
    if is_number or FOREIGN.search(label) or (CITED.search(label) and "day of" not in label):
        return 0.0
    # An appendix or a section may have the number 3.2.11.
    is_short = found["sign"] == "." and len(found["year"]) == 2
    if is_short and (
        (after and not before and row.role is not Role.DATE) or words.PART.fullmatch(label.strip())
    ):
        return 0.0
    if PRINTED.search(label):
        return 1.8
    if not others and (column := _column_of_dates(row)) > 1:
        return (
            0.0 if is_bare else 2.0 if column < 5 and face.is_cover else 1.3
        )  # revisions, readings
    if OWN.search(label) and others < 12 and not OF_WORK.search(label):
        return 2.4 if is_year else 3.4
    is_edge = face.is_at_edge(row) or not face.is_main
    stands_out = face.is_cover or row.size > 1.15 * face.usual_size
    if words.FINITE_VERB.search(row.text) or (
        others > 6 and not is_edge and not stands_out and not is_bare
    ):
        return 0.3
    if END_OF_WORK.search(label) or OF_WORK.search(label):
        return 1.2 if is_year else 1.8
    if is_bare:
        return _of_a_year(row, face, others, is_edge)
    in_letters = bool(month_in_letters(found))
    if row.role is not Role.DATE:
        return (2.0 if in_letters else 1.5) - 0.4 * (not is_edge and not stands_out)
    near = (*row.upwards(2), *row.downwards(2))
    is_receipt = any(words.RECEIPT.search(r.text) and row.lines_from(r) < 5 for r in near)
    if is_receipt or RUBBER_STAMP.fullmatch(row.text) or not face.is_main:
        return 1.5
    if len(row.mates) > 3:
        return 1.3  # in a table
    return 3.0 if in_letters or others else 2.0 + 0.6 * face.is_cover


def _column_of_dates(row: Row) -> int:
    """How many dates stand below each other here, under one head."""
    if row.before and re.search(r"(?i):$|dat(?:e|um)", row.before.text):
        return 1
    sides = row.upwards(3), row.downwards(3)
    return 1 + sum(
        len(list(takewhile(lambda r: r.role is Role.DATE and len(r.mates) > 1, side)))
        for side in sides
    )


def _of_a_year(row: Row, face: Face, others: int, is_edge: bool) -> float:
    if not others:
        is_alone = len(row.mates) < 3 and len(row.text.strip(" .-–()")) < 8
        return 2.0 * (face.is_cover and is_alone and row.text[-4:-2] != "00")
    if row.role is Role.STAMP:
        return 1.9 if is_edge else 1.2  # the head of a journal
    if row.role is Role.DATE:
        return 2.2 * (face.is_cover or is_edge)
    is_heading = face.is_cover or (is_edge and others < 10)
    return 1.2 * (is_heading and row.role is not Role.ADDRESS)


def _label_beside(row: Row) -> str:
    if (before := row.before) and len(before.text) < 40 and LETTERS.search(before.text):
        return before.text
    above = row.above
    return above.text if above and row.lines_from(above) < 3 and len(above.text) < 60 else ""


def years_reported(text: str) -> Iterator[int]:
    """Those of works that the text cites, and of events that it tells in the past tense."""
    for found in YEAR.finditer(text):
        start, end = found.span()
        near = text[max(0, start - 70) : end + 40]
        is_told = IN_A_YEAR.search(text[max(0, start - 12) : start]) and PAST.search(near)
        if CITATION.search(text[max(0, start - 20) : end + 2]) or (
            is_told and not PLANNED.search(near)
        ):
            yield int(found[0])
