"""What the name of a file or folder says of its place in a report."""

import re
from typing import NamedTuple

from outcrop.text.lexicon import unaccented

Words = tuple[str, ...]

ATTACHED = frozenset(
    """plate plates appendix appendices appendixes appx annex annexes annexure annexures
    enclosure enclosures encl attachment attachments figure figures fig figs
    beilage beilagen beil anlage anlagen anl anhang anhange anhaenge anh tafel tafeln
    abbildung abbildungen abb planbeilage planbeilagen annexe planche planches appendice appendici
    allegato allegati tavola tavole tav figura bijlage bijlagen bijl plaat platen figuur figuren
    """.split()
)
"""Words for what only exists as a part of something else."""
SHEETS = frozenset(
    """app map maps plan plans drawing table tables section karte karten plane tabelle profil
    carte cartes tableau coupe carta mappa tabella kaart kaarten tabel tekening""".split()
)
"""Words for what may as well stand alone."""
REPORTS = frozenset(
    """report text main body final bericht hauptbericht schlussbericht textteil gutachten
    rapport texte principal relazione rapporto testo tekst hoofdrapport verslag""".split()
)
LINKS = frozenset("to of for zu zum zur du de au al alla della bij van".split())
NUMBER_SIGNS = frozenset("cr no nr n".split())
BATCHES = frozenset(
    """scan scans scanned img image images dsc dscn photo foto bild pic doc document dokument
    file datei page seite batch box boite doos karton schachtel ordner folder roll reel film fiche
    sheet blatt feuille foglio blad tile bh borehole bohrung sondage boring well""".split()
)
"""What is numbered within these has only its box, its map sheet or its scanner in common."""
WORD = re.compile(r"[^\W\d_]+|[0-9]+")
HUMP = re.compile(r"(?<=[a-z])(?=[A-Z][a-z])")
DESIGNATOR = re.compile(r"0*\d{1,2}|[a-z]|[ivx]{2,5}")
YEAR = r"(?:1[89]|20)\d\d"
_MONTH, _DAY = r"(?:0[1-9]|1[0-2])", r"(?:0[1-9]|[12]\d|3[01])"
DATE = re.compile(
    rf"{YEAR}(?:{_MONTH}{_DAY}?)?|\d\d{_MONTH}{_DAY}|{_DAY}{_MONTH}(?:{YEAR}|\d\d)|\d{{10,}}"
)


class Numbered(NamedTuple):
    report: Words
    number: int


def words_of(name: str) -> Words:
    """The same for `Bericht_12-Beilage` and `bericht12Beilage`."""
    spaced = HUMP.sub(" ", name)
    return tuple(WORD.findall(spaced.lower() if spaced.isascii() else unaccented(spaced)))


def without_report_words(words: Words) -> Words:
    """`Bericht 123` and `123 Text` are both about `123`."""
    return tuple(word for word in words if word not in REPORTS)


def is_telling(words: Words) -> bool:
    """Whether they name one report. A year or a small number may stand for many."""
    numbers = [word for word in identifiers(words) if not DATE.fullmatch(word)]
    return bool(numbers) or not all(word.isdecimal() for word in words)


def named_reports(words: Words) -> list[Words]:
    """The names that the report may have, if this is a part that is named after it."""
    found = [words[:at] for at in range(1, len(words)) if _is_marker(words, at)][::-1]
    if is_unnamed_part(words):  # as in "Beilage 2 zu Bericht 123"
        rest = words[1:]
        rest = rest[1:] if rest and DESIGNATOR.fullmatch(rest[0]) else rest
        found += [rest[at:] for at in range(min(3, len(rest))) if LINKS.issuperset(rest[:at])]
    return found


def is_unnamed_part(words: Words) -> bool:
    """As `Plate 3` and `Anhang` are, but not `Plate tectonics`, `Map of Bern` or `Map 1091`."""
    if not words or words[0] not in ATTACHED | SHEETS:
        return False
    return bool(DESIGNATOR.fullmatch(words[1])) if words[1:] else words[0] in ATTACHED


def numbered(words: Words) -> Numbered | None:
    """As in `cr_24526_10`: a report's own number, and then that of the file."""
    if len(words) < 2 or not words[-1].isdecimal() or len(words[-1]) > 3:
        return None
    *before, own, _ = words
    if not own.isdecimal() or not BATCHES.isdisjoint(before):
        return None
    is_announced = bool(before) and before[-1] in NUMBER_SIGNS
    least_digits = 3 if not REPORTS.isdisjoint(before) else 4 if before else 5
    if is_announced or (len(own.lstrip("0")) >= least_digits and not DATE.fullmatch(own)):
        return Numbered(words[:-1], int(words[-1]))
    return None


def identifiers(words: Words) -> set[str]:
    """Numbers that are too large to count plates."""
    numbers = (word.lstrip("0") for word in words if word.isdecimal())
    return {number for number in numbers if len(number) > 2}


def _is_marker(words: Words, at: int) -> bool:
    """A word such as "plate" must be numbered or come last, or it may be the subject."""
    if words[at] not in ATTACHED and words[at] not in SHEETS:
        return False
    is_counted = at + 1 == len(words) or bool(DESIGNATOR.fullmatch(words[at + 1]))
    return is_counted or bool(identifiers(words[:at]) and words[at] in ATTACHED)
