"""The names of holes."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from enrichers.borehole_logs.heading.labels import entries_after, right_of
from enrichers.borehole_logs.panel import Panel
from enrichers.borehole_logs.vocabulary import HOLE, OF_A_HOLE, is_geological, pattern
from enrichers.layout.phrases import Phrase
from outcrop.enricher import Box
from outcrop.text.lexicon import zipf

_NUMBER = r"(?:n[or°º]s?\b\.?|n°|n\.|number|nummer|num[ée]ro|name|naam|id\b|bezeichnung|ref\w*\.?|#|designation)"
LABEL = pattern(
    rf"(?:name of (?:well|\w*hole)|(?:sondage|forage|sondaggio)(?-i: [a-zà-ü]+){{1,3}}?"
    r"(?= (?-i:[A-Z]|n[°or.]))"
    rf"|(?:sondage|forage|sondaggio) (?:carott|destruct|geogno|pressio)\w+"
    rf"|(?:{HOLE})(?P<plural>s|en)?(?: (?:log|record)(?= ?:| {_NUMBER}))?)(?![^\W\d])"
    rf"(?P<numbered>(?:[ &/-]*{_NUMBER})+)?"
    rf"|\b(?:test|location|exploration|BH|point|aufschluss)(?P<coded>[ -]*{_NUMBER})"
    r"|^(?:identifi\w+|(?:aufschluss|bohr|sondier|proef)\w*(?:name|nummer|bezeichnung)|bezeichnung"
    r"|sigla|indice BSS|registered number)(?= ?:)"
)
OF_THE_HOLE = pattern(
    r"\b(?:dia\w*|type|size|depth|length|bottom|end|base|top|dates?)\.? of (?:the )?$"
)
_WORD = r"(?:[A-ZÄÖÜ][^\W\d_]*\.?[ _./-]{0,2})"
_CODE = r"#? ?\d[A-Za-z0-9]*(?:[-_./][A-Za-z0-9]+)*"
_SUFFIX = r"(?: ?\((?!CONT)[A-Z][A-Z0-9]{0,3}\)| (?:bis|ter)$)?"
BARE_NAME = re.compile(rf"(?:{_WORD}){{0,4}}?(?:[a-z]{{1,3}})?{_CODE}(?![,:]\d|\w){_SUFFIX}")
USUAL = re.compile(
    r"(?:[ABDEKRS]?[BD]H|[KRS]{1,2}B|R?KS|[BR]S|SCH|T[PB]|WS|S[CDP]|P[Zz]|MW|GWM|[BSF])"
    r"[ -]?\d{1,3}[a-zA-Z]?(?:[/-]\d+)?"
    r"|[HNOST][A-Z] ?\d\d ?[NS][EW][ /]?\d+"
)
"""So many holes are named like this that the name needs no label."""
CODE = re.compile(r"[A-Z][A-Z -]*-\d\S*|[A-Z]{1,4} ?\d{1,3}[A-Za-z]?(?:[/-]\d+)?")
LETTERS = re.compile(r"(?:[A-Z]{1,3}[- ])?[A-Z]|[IVX]{2,5}")
PROPER = re.compile(r"[A-ZÄÖÜÉ][^\W\d_]{2,}(?:[ -][A-ZÄÖÜÉ][^\W\d_]*){0,2}")
"""A hole without a number is named by a letter, or after a place."""
KIND = pattern(
    rf"{HOLE}|{OF_A_HOLE.pattern}|^(?:vertical|inclined|rotary|none|unknown|open|dry|yes|see|same)"
    r"|percuss|auger|cor(?:e|ing)|carot|pressio|destruct|p[eé]n[eé]tr|geo|géo|lith|strati|profil"
    r"|method|contract|client|locat|detail|summar|remark|ment$|ung$|tion$|zione$|ique$|ico$|ic$"
)
"""Says what sort of hole it is, or is the next label."""
RARE, COMMON = 2.5, 5.7
"""Zipf values. In a title, only a rare word is a name, and a very common one never is."""
NO_NAME = pattern(
    r"\b(?:sheet|page|blatt|seite|feuille|foglio|blad|scale|ma(?:ss|ß)\w*|[ée]chelle|scala|schaal|dat[aeu]\w*"
    r"|fig\w*|table|appendix|anlage|beilage|depth|tiefe|type|dia\w*|size|level|project|projekt|job|report"
    r"|logs?|N\.?G\.?R|[ck]oord\w*|record|from|section|cr|epc|atp|din|iso|astm|bs ?5930|of|january|june|july)(?![a-z])"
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
        elif size > 1.3 and (code := _end_of_title(phrase)):
            yield Name(code, phrase.boxes[-1], 0.5 * size)
        for found in LABEL.finditer(phrase.text):
            if wordy := _wordy_name(panel, phrase, found):
                yield wordy
            is_label = found["numbered"] or found["coded"] or ":" in phrase.text[found.end() :][:2]
            words_before = phrase.text.count(" ", 0, found.start())
            if (
                found["plural"]
                or OF_THE_HOLE.search(phrase.text[: found.start()][-20:])
                or (not is_label and (words_before > 4 or len(phrase.words) > 9))
            ):
                continue
            for entry in entries_after(panel, phrase, found):
                is_near = is_label or entry.is_own or found.end() == len(phrase.text)
                if is_near and (name := _name(entry.text, bool(is_label))):
                    yield Name(name, entry.box, 1 + bool(is_label) + 0.5 * size)
                    break


def _end_of_title(phrase: Phrase) -> str | None:
    """In any language, a log's title tends to end in the code of its hole."""
    words = phrase.text.split()
    for count in (1, 2) if len(words) < 9 else ():
        code = " ".join(words[-count:])
        if len(words) > count and CODE.fullmatch(code):
            return None if NO_NAME.search(f"{words[-count - 1]} {code}") else code
    return None


def _wordy_name(panel: Panel, phrase: Phrase, label: re.Match[str]) -> Name | None:
    """One without a digit. It counts for less than any other that has a label."""
    before, after = phrase.text[: label.start()].strip(), phrase.text[label.end() :]
    is_label = bool(label["numbered"]) or after.lstrip().startswith(":")
    is_title = phrase.height > 1.15 * panel.height and not (before and after)
    if label["plural"] or not (is_label or is_title):
        return None
    text, box = after.strip(" :.") or before, phrase.box
    if is_label and not after.strip(" :."):
        beside = right_of(panel, phrase)[:1]
        if not beside or ":" not in after:
            return None
        text, box = beside[0].text, beside[0].box
    is_proper = PROPER.fullmatch(text) and not (KIND.search(text) or is_geological(text))
    is_proper = is_proper and zipf(text.split()[0]) < (COMMON if is_label else RARE)
    is_name = (is_proper or LETTERS.fullmatch(text)) and not NO_NAME.search(text)
    return Name(text, box, 0.95) if is_name else None


def name_of(panel: Panel) -> Name | None:
    """Samples are named like holes, so one without a label must stand alone or stand out."""
    names = list(names_on(panel))
    best = max(names, key=lambda name: name.weight, default=None)
    if not best or (best.weight <= 0.75 and len(names) > 1):
        return None
    # The title of a sidetrack's log adds to the name of its well.
    longer = (one for one in names if one.weight >= 1 and one.text.startswith(f"{best.text}-"))
    return next((one._replace(weight=best.weight) for one in longer), best)


def _name(text: str, is_labelled: bool) -> str | None:
    if is_labelled and (misread := re.fullmatch(r"([A-Z]{1,3})l([a-z]?)", text)):
        text = f"{misread[1]}1{misread[2]}"
    text = re.sub(r"(?<=[A-Z])=(?=\d)", "-", re.sub(r"^N[or°][.:]? ?(?=\d)", "", text))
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
