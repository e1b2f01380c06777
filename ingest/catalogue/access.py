"""The rule that a catalogue's cell gives.

Only a sentence that is understood word for word opens a record. A condition of use neither opens
nor closes it. Whatever else is said of access closes it.
"""

import re
from enum import Enum, auto
from functools import lru_cache

from ingest.catalogue import wordings
from outcrop.access.rules import INTERNAL, PUBLIC, RESTRICTED, parse_rule
from outcrop.text.lexicon import unaccented

YES, NO = (
    "yes y true wahr vrai 1 x ja oui si sì".split(),
    "no n false falsch faux 0 nein non nee".split(),
)
NONE = ("none", "keine", "aucune", "aucun", "nessuna", "nessuno", "geen")
OPENING_COLUMN = re.compile("public(?: access)?|offentlich|open file|freigabe|openbaar")
CLOSING_COLUMN = re.compile(
    "restri|confiden|vertraul|vertrouw|chrank|embargo|sperr|riserv|constr|contrainte|geheim|limita|beperk"
)
GENERAL_COLUMN = re.compile(r"constraint|contrainte|limitation|rights|vincoli")
SENTENCE_END = re.compile(r"[;|\n]|(?<=[\w)\"][.!])(?<!\bart\.)\s")
ACCESS, USE = (re.compile(rf"\b(?:{words})\b") for words in (wordings.ACCESS, wordings.USE))
LONG_SENTENCE = 10


class Subject(Enum):
    """What a column is about."""

    ACCESS = auto()
    USE = auto()
    BOTH = auto()


def subject_of(column: str) -> Subject:
    """For the plain name of a column that may say who has access."""
    if ACCESS.search(column):
        return Subject.BOTH if USE.search(column) else Subject.ACCESS
    return Subject.BOTH if GENERAL_COLUMN.search(column) else Subject.ACCESS


@lru_cache(maxsize=1024)
def conditions_in(text: str, column: str, subject: Subject) -> frozenset[str] | None:
    """None if it is not understood, and empty if it says nothing of access."""
    if subject != Subject.USE and (rule := parse_rule(text) or _answer(text, column)):
        return frozenset(rule)
    if subject == Subject.USE:
        text = re.sub(r"\s*\n(?=[a-z])", " ", " \n".join(map(str.strip, text.splitlines())))
    parts = SENTENCE_END.split(unaccented(text).replace("’", "'"))
    sentences = [
        s for part in parts if (s := " ".join(part.replace("'", "' ").split()).strip(" .!"))
    ]
    # A disclaimer runs on in sentences that have no telling word.
    is_disclaimer = subject == Subject.BOTH and any(map(wordings.DISCLAIMER.search, sentences))
    rules = [_of_sentence(sentence, subject, is_disclaimer) for sentence in sentences]
    return None if None in rules else frozenset().union(*filter(None, rules))


def _answer(text: str, column: str) -> set[str] | None:
    """For a column whose name asks a question, as `Confidential` and `Embargo until` do."""
    value, is_opening = text.casefold().rstrip("."), bool(OPENING_COLUMN.fullmatch(column))
    if (is_opening or CLOSING_COLUMN.search(column)) and value in (*YES, *NO, *NONE):
        return {PUBLIC} if (value in YES) == is_opening else {RESTRICTED}
    return parse_rule(f"embargo {text}") if re.search("embargo|sperr|until|bis", column) else None


def _of_sentence(sentence: str, subject: Subject, is_disclaimer: bool) -> set[str] | None:
    if wordings.OPEN_ACCESS.fullmatch(sentence):
        return {PUBLIC}
    if wordings.NO_LIMITATION.fullmatch(sentence):
        is_of_use = subject == Subject.USE or USE.search(sentence)
        return {PUBLIC} if ACCESS.search(sentence) or not is_of_use else set()
    if wordings.NO_CONDITIONS.fullmatch(sentence):
        return set()
    if wordings.UNKNOWN_CONDITIONS.fullmatch(sentence):
        return None if subject == Subject.ACCESS else set()
    rest = wordings.HARMLESS.sub("copyright", sentence)
    written = parse_rule(sentence)
    if _closes(rest):
        return written if written and PUBLIC not in written else {RESTRICTED}
    if written and (subject != Subject.USE or PUBLIC not in written):
        return written
    if ACCESS.search(rest) and not re.search(r"\bliab|haftung|responsab", rest):
        return None
    if wordings.IN_HOUSE.search(rest):
        return {INTERNAL} if subject == Subject.USE else None
    if subject == Subject.USE or _is_term_of_use(rest, subject, is_disclaimer):
        return set()
    return None


def _closes(sentence: str) -> bool:
    is_of_use = wordings.TERMS.search(sentence) and USE.search(sentence)
    is_restricting = wordings.RESTRICTING.search(sentence) and not is_of_use
    return bool(is_restricting or wordings.CLOSED.search(sentence))


def _is_term_of_use(sentence: str, subject: Subject, is_disclaimer: bool) -> bool:
    if subject == Subject.BOTH and wordings.DISCLAIMER.search(sentence):
        return True
    if wordings.DOUBT.search(wordings.PURPOSE.sub("", sentence)):
        return False
    is_known = wordings.TERMS.search(sentence) or wordings.DISCLAIMER.search(sentence)
    return bool(is_known) or (is_disclaimer and sentence.count(" ") >= LONG_SENTENCE)
