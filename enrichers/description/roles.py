"""What a row is, as far as its own words show."""

import re
from enum import Enum, auto
from functools import lru_cache

from enrichers.body import ADDRESS, CONTACT
from enrichers.description import vocabulary as words
from enrichers.description.names import JOB, body_in, people_in
from outcrop.text.dates import find_dates
from outcrop.text.lexicon import zipf

LETTERS = re.compile(r"[^\W\d_]{2,}")
NUMBER = re.compile(r"(?<!\S)[-+~<]?\d+[.,]\d+(?![.\d])")
DATA = re.compile(r'^(?:~\w|"\w+",)|\.(?: ?\.){4}|(?:[,;|][^ ,;|]+){3}|^\d+[.,]\d+ ?m? ?[-–] ?\d')
"""A line of a data file, of a table of contents or of a log."""
SERIAL = re.compile(r"\d{6}|[ -](?:19|20)\d\d[ /-][A-Z]?\d{3}")
"""A barcode, or a report's number in a yearly series."""
REFERENCE = re.compile(r"[A-ZÀ-Ž][\w'’-]+, ?[A-Z][., ].{0,90}\b(?:19|20)\d\d[a-c]?[.,:)]+ \w")
FIELD = re.compile(r"[^\W\d][\w ./()'-]{1,28}:(?: |$)")
TOWN = re.compile(
    r"^(?:[A-Z]{1,2}-)?\d{4,5}(?: [A-Z]{2})? [A-ZÀ-Ž]\S+$|^[A-Z][\w ]+, [\w ]+ \d{5}$"
)
SET_OFF = re.compile(
    r"(?:[,:](?: (?:den|le|il|lì|im|am))?|(?i:dated?|datum|(?:report|bericht|rapporto?) (?:of|vom|du|del|van))) *$"
)


class Role(Enum):
    WORDS = auto()
    """Nothing in it speaks against a title."""
    CODE = auto()
    DATA = auto()
    DATE = auto()
    LABEL = auto()
    """It names an author, a client or the like, or announces one."""
    FIELD = auto()
    PERSON = auto()
    BODY = auto()
    """A firm or an agency."""
    ADDRESS = auto()
    STAMP = auto()
    SECTION = auto()


@lru_cache(4096)
def role_of(text: str) -> Role:
    spelt = LETTERS.findall(text)
    digits = sum(map(str.isdigit, text))
    if digits > 1 and _is_dateline(text):
        return Role.DATE
    if (digits > 3 and len(NUMBER.findall(text)) > 1) or DATA.search(text):
        return Role.DATA
    is_serial = digits > 5 and max(map(len, spelt), default=0) < 4 and SERIAL.search(text)
    if not spelt or is_serial or "_" in text.strip("_"):
        return Role.CODE
    if words.SECTION.fullmatch(text) or words.GREETING.match(text):
        return Role.SECTION
    if words.STAMP.search(text) or words.DEGREE.search(text):
        return Role.STAMP
    if digits > 3 and REFERENCE.match(text):
        return Role.DATA
    if _is_credit(text):
        return Role.LABEL
    if words.FIELD_LABEL.match(text) or words.TITLE_LABEL.match(text):
        return Role.FIELD
    if CONTACT.search(text) or (digits and _is_address(text)):
        return Role.ADDRESS
    return _role_of_name(text) or (Role.FIELD if _is_field(text) else Role.WORDS)


def _is_dateline(text: str) -> bool:
    """Whether it is a date with at most a label or a place before it."""
    found = next(find_dates(text), (None,))[0] if len(text) < 60 else None
    if not found or LETTERS.search(text[found.end() :]):
        return False
    before = text[: found.start()]
    if found["only_year"] and (words.SUBJECT.search(text) or re.search(r"\d", before)):
        return False
    return not LETTERS.search(before) or (bool(SET_OFF.search(before)) and len(before.split()) < 4)


def _is_address(text: str) -> bool:
    # "EL 1234" has the shape of a state and a postcode, and a building site has a street.
    is_subject = re.search(r"\b(?:[EMP]L|[A-Z]P),? \d{4,5}\W*$", text) or words.KIND.search(text)
    is_site = words.BUILDING.search(text)
    return bool(ADDRESS.search(text) or TOWN.search(text)) and not (is_subject or is_site)


def _is_credit(text: str) -> bool:
    if any(p.match(text) for p in (words.OTHERS_LABEL, words.MAKER_LABEL, words.WEAK_LABEL)):
        return True
    if not (label := words.AUTHOR_LABEL.match(text)):
        return False
    # "von" and "di" may as well carry a title on.
    rest = text[label.end() :]
    is_plain = len(label[0]) > 5 or label[0].lower().startswith("by") or not rest
    is_rare = all(zipf(word) < 4 for word in rest.split())
    is_expected = "," in rest or is_rare or (label[0].islower() and rest[:4].isupper())
    return is_plain or bool(people_in(rest, is_expected=is_expected) or body_in(rest))


def _role_of_name(text: str) -> Role | None:
    if (body := body_in(text)) and not words.KIND.search(text):
        is_affiliation = text.count(",") > 1 and not words.SUBJECT.search(text.partition(",")[0])
        if is_affiliation or len(LETTERS.findall(text.replace(body, "").partition(",")[0])) < 3:
            return Role.BODY
    is_cited = re.search(r"\d{4}\W+\w+ \w+ \w", text)
    return Role.PERSON if (people_in(text) and not is_cited) or JOB.fullmatch(text) else None


def _is_field(text: str) -> bool:
    heads = len(words.COLUMN_HEAD.findall(text))
    if heads > 0.55 * len(LETTERS.findall(text)) and not words.KIND.search(text):
        return not re.search(r"\d", text)
    if not (field := FIELD.match(text)):
        return False
    value = text[field.end() :]
    if words.KIND.search(field[0]):
        return bool(re.match(r"(?i)(?:date|type|name|status) ", text)) and not value
    is_named = words.PROJECT_LABEL.match(text) or words.HOLE_LABEL.match(text)
    return len(value.split()) < 4 or bool(FIELD.search(value) or is_named)
