"""Firms, people, places, ships and projects that are named like a geological age."""

import re
from collections.abc import Set

from enrichers.proper_names import FIRM_AFTER, is_in_name

ROCK = re.compile(
    r"[ -](?i:\w*(?:stones?|stein|kalk|mergel)|rocks?|sediments?|strata|basin|group|formation"
    r"|beds|age|period|sands?|clays?|shales?|granites?|volcanics|coal measures|cover|basement"
    r"|aquifer|reservoirs?|sequence|series)\b"
)
THING_AFTER = re.compile(
    r"[ -](?:(?:Resources|Energy|Mining|Minerals|Exploration|Petroleum|Drilling"
    r"|Oil(?: (?:and|&) Gas)?)(?![ -][A-Z]|\w)|(?:Project|Projekt|Prospect|Mine|Colliery"
    r"|Mountains|Railways?|World|Explorer|PROJECT|PROSPECT|MINE)\b"
    r"|(?i:education|institution|treatment|crush|recovery|sector|road))|-\d\d?[A-Z]?(?![\w.,]?\d| ?[Mk]a)\b"
)
PROJECT_BEFORE = re.compile(
    r"\b(?:\w*[Pp]ro[jg]e[ck]?t(?:to)?|PRO[JG]E[CK]?T)(?: ?:)? [\"“„«'‘]? ?$"
)
REGIONS = {"calabrian", "campanian", "aquitanian", "messinian", "mississippian", "dogger", "perm"}
REGION_AFTER = re.compile(
    r" (?i:arc|coast|plain|gulf|river|valley|region|margin|ignimbrite|bank)\b"
)
SURNAMES = {
    "malm",
    "dogger",
    "lias",
    "keuper",
    "trias",
    "kreide",
    "devon",
    "wurm",
    "danian",
    "senon",
}
# U., M., L., O. and E. also stand for upper, middle, lower and early.
PERSON_BEFORE = re.compile(
    r"(?:(?<![\w.])(?:[A-Z]\. ?[A-Z]|(?![UMLOE])[A-Z])\. ?"
    r"|(?:\bby|\bdoor|(?i:author|autor|auteur|bearbeiter|verfasser|geologist|geologe)\w{0,2}:"
    r"|Dr\.|Prof\.|Mrs?\.?|Herr|Frau) (?:[A-Z]\.|(?!Upper|Middle|Lower|Early|Late)[A-Z][a-zà-ÿ]+) )$"
)
PERSON_AFTER = re.compile(r" et al\b|,? \(?(?:1[89]|20)\d\d[a-z]?[);]|, [A-Z]\.")
NEXT_WORD = re.compile(r"[ -]([A-ZÀ-Þ][^\W\d_]+)")


def is_namesake(text: str, word: re.Match[str], plain: str, firms: Set[str]) -> bool:
    """`plain` is the word in lower case without accents, and `firms` come from `firm_name`."""
    start, end = word.span()
    if ROCK.match(text, end):
        return False
    lead = text[max(0, start - 40) : start]
    is_person = plain in SURNAMES and (PERSON_BEFORE.search(lead) or PERSON_AFTER.match(text, end))
    return bool(
        is_person
        or (plain in REGIONS and REGION_AFTER.match(text, end))
        or THING_AFTER.match(text, end)
        or PROJECT_BEFORE.search(lead)
        or is_in_name(text, start, end)
        or _with_next_word(text, word) in firms
    )


def firm_name(text: str, word: re.Match[str]) -> str | None:
    """The first two words of a firm that begins here. A report soon drops the legal form."""
    firm = FIRM_AFTER.match(text, word.end())
    is_firm = firm and firm["rest"] and word[0][0].isupper() and not ROCK.match(text, word.end())
    return _with_next_word(text, word) if is_firm else None


def _with_next_word(text: str, word: re.Match[str]) -> str | None:
    following = NEXT_WORD.match(text, word.end())
    return f"{word[0]} {following[1]}".casefold() if following else None
