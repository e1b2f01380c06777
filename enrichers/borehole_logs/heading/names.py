"""The names of holes."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from enrichers.borehole_logs.heading.labels import entries_after
from enrichers.borehole_logs.panel import Panel
from enrichers.borehole_logs.vocabulary import HOLE, pattern
from outcrop.enricher import Box

_NUMBER = (
    r"(?:n[or°º]s?\b\.?|n°|n\.|number|nummer|num[ée]ro|name|naam|id\b|ref\w*\.?|#|designation)"
)
LABEL = pattern(
    rf"(?:name of (?:well|\w*hole)|(?:sondage|forage|sondaggio)(?-i: [a-zà-ü]+){{1,3}}?"
    r"(?= (?-i:[A-Z]|n[°or.]))"
    rf"|(?:sondage|forage|sondaggio) (?:carott|destruct|geogno|pressio)\w+"
    rf"|(?:{HOLE}|\bvrtina)(?P<plural>s|en)?)(?![^\W\d])"
    rf"(?P<numbered>(?:[ &/-]*{_NUMBER})+)?"
    rf"|\b(?:test|location|exploration|BH|point|aufschluss)(?P<coded>[ -]*{_NUMBER})"
)
_WORD = r"(?:[A-ZÄÖÜ][^\W\d_]*\.?[ _./-]{0,2})"
_CODE = r"#? ?\d[A-Za-z0-9]*(?:[-_./][A-Za-z0-9]+)*"
BARE_NAME = re.compile(rf"(?:{_WORD}){{0,4}}?(?:[a-z]{{1,3}})?{_CODE}(?![,:]\d|\w)")
USUAL = re.compile(
    r"(?:[ABDEKRS]?[BD]H|[KRS]{1,2}B|R?KS|[BR]S|SCH|T[PB]|WS|S[CDP]|PZ|[BSF])[ -]?\d{1,3}[a-zA-Z]?(?:[/-]\d+)?"
)
"""So many holes are named like this that the name needs no label."""
CODE = re.compile(r"[A-Z]{2,}[A-Z -]*-\d\S*")
NO_NAME = pattern(
    r"\b(?:sheet|page|blatt|seite|feuille|foglio|blad|scale|ma(?:ss|ß)\w*|[ée]chelle|scala|schaal|dat[aeu]\w*"
    r"|fig\w*|table|appendix|anlage|beilage|depth|tiefe|type|dia\w*|size|level|project|projekt|job|report"
    r"|logs?|record|from|section|cr|epc|atp|din|iso|astm|bs ?5930|of|january|june|july)(?![a-z])"
    r"|^\d+[./-]\d+[./-]\d+$|^\d+[.,]\d+$|\d ?(?:mm?|cm|ft)$"
)
IN_TEXT = re.compile(rf"(?<![\w#-]){_WORD}{{1,3}}{_CODE}(?![,:]\d|\w)")


class Name(NamedTuple):
    text: str
    box: Box
    weight: float
    """How sure it is to be the title of a log."""


def names_on(panel: Panel) -> Iterator[Name]:
    for phrase in panel.phrases:
        size = min(phrase.height / panel.height, 2)
        if USUAL.fullmatch(phrase.text):
            yield Name(phrase.text, phrase.box, 0.6 * size)
        elif size > 1.15 and CODE.fullmatch(phrase.text) and not NO_NAME.search(phrase.text):
            yield Name(phrase.text, phrase.box, 0.5 * size)
        for found in LABEL.finditer(phrase.text):
            is_label = found["numbered"] or found["coded"] or ":" in phrase.text[found.end() :][:2]
            words_before = phrase.text.count(" ", 0, found.start())
            if found["plural"] or (not is_label and (words_before > 4 or len(phrase.words) > 9)):
                continue
            for entry in entries_after(panel, phrase, found):
                is_near = is_label or entry.is_own or found.end() == len(phrase.text)
                if is_near and (name := _name(entry.text, bool(is_label))):
                    yield Name(name, entry.box, 1 + bool(is_label) + 0.5 * size)
                    break


def name_of(panel: Panel) -> Name | None:
    """Samples are named like holes, so one without a label must stand alone or stand out."""
    names = list(names_on(panel))
    best = max(names, key=lambda name: name.weight, default=None)
    return best if best and (best.weight > 0.75 or len(names) == 1) else None


def _name(text: str, is_labelled: bool) -> str | None:
    if is_labelled and (misread := re.fullmatch(r"([A-Z]{1,3})l([a-z]?)", text)):
        text = f"{misread[1]}1{misread[2]}"
    found = BARE_NAME.match(text)
    if not found or NO_NAME.search(found[0]):
        return None
    rest = text[found.end() :]
    if re.match(r" ?(?:mm?|cm|ft|inch|%|[\"”°])(?![\w-])", rest):
        return None
    is_sentence = re.match(r",? [a-z]+ [a-z]+", rest)
    is_amount = re.fullmatch(r"[a-z ]*\d{4,}", found[0])
    return None if (is_sentence or is_amount) and not is_labelled else found[0].lstrip("# ")


def name_in(text: str) -> str | None:
    """In a caption, or the heading of a column."""
    for label in LABEL.finditer(text):
        if name := _name(text[label.end() :].lstrip(" :"), True):
            return name
    for found in IN_TEXT.finditer(text):
        words = found[0].split()
        while words and NO_NAME.search(words[0]):
            del words[0]
        name = " ".join(words)
        if (
            name[:1].isalpha()
            and not NO_NAME.search(name)
            and not re.search(r" \d{3}|\d\.\d", name)
        ):
            return name
    return None


def name_key(name: str) -> str:
    """The same for HAG GT-01 and Hag GT 1, and for what OCR confuses."""
    plain = re.sub(r"(?<!\d)0+(?=\d)", "", name.upper())
    return re.sub(r"[\W_]", "", plain).translate(str.maketrans("OIL", "011"))
