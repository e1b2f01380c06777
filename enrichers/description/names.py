"""Recognises the names of people, firms and agencies."""

import re
from itertools import groupby
from pathlib import Path

from enrichers.description.vocabulary import BUILDING, KIND, SUBJECT, TOPIC
from outcrop.text.lexicon import unaccented, zipf

GIVEN_NAMES = frozenset(Path(__file__).with_name("given_names.txt").read_text("utf-8").split())
PARTICLES = frozenset("van von de der den ten ter di da del della la le du el al dos".split())
JOINTS = PARTICLES | set("of and & + for the für und et des pour e per en voor".split())
AROUND_A_NAME = re.compile(
    r"\([^()]*\)|<[^<>]*>|\b(?:Dr|DR|Drs|Prof|PROF|Ing|Ir|[Dd]ipl|Dott|Geol|Mr|MR|Mrs|Ms|Herr|Frau|phil|nat"
    r"|rer|sc)\b\.?(?:ssa)?-?"
    r"|\b(?:[BM]\.? ?(?:(?:App)?Sc|Eng)|Ph\.? ?D|MPH|MBA|(?<=, )M[DS](?! [A-Z][a-z])|FGS|P\.?Eng|P\.?Geo"
    r"|Hons|[MF]?AusIMM|MAIG|C\.?Eng|C\.?Geol|Jr|ETH|SIA|et al)\b\.?"
    r"|, ?P\.?[EG]\.?(?![\w.]| [A-Z][a-z])|(?<=[a-zà-ž]{2}) [a-e](?=,|$| and)|,[a-e]\b|[\d*∗†‡§¹²³⁴-⁹]+"
    r"|(?<=[^\W\d]{2})['’‘\"“”!?°^-]+(?![^\W\d])"
)
"""Honours, degrees and the marks of footnotes, also as OCR reads them."""
JOB = re.compile(
    r"\b(?:(?:senior|chief|principal|project|exploration|consulting|beratender?|staff|district|government) )*"
    r"(?:\w*g[ée]olog(?:ist|e|in|ue|o|s)|geologists|geophysicist|geoscientist|engineer|manager|director"
    r"|consultant)\b.*",
    re.IGNORECASE,
)
INITIALS = re.compile(r"(?:[A-ZÀ-Ý][hr]?\.-?){1,4}[A-Z]?|[A-Z](?:-[A-Z]\.?)?")
BARE_INITIALS = re.compile(r"(?![NS][EW]?$|[AEIW]$)[A-Z]{1,2}")
SEPARATOR = re.compile(r"[,;·•&/]|\s(?:and|und|et|en|e|with|AND|UND|ET)\s|^and\s|\sand$")
LEGAL_FORM = re.compile(
    r"(?<![\w.])(?:(?i:(?:pty|proprietary|co)[.,]* ?(?:ltd|limited)|ltd|limited|inc|incorporated|llc|llp|plc|gmbh"
    r"|corporation|corp|sàrl|sarl|s\.p\.a|s\.r\.l|srl|p/l|pty)|N\.? ?L|[BN]\.?V|A\.?G|S\.?A|SpA|ASA|KG|VOF"
    r"|(?<=[a-z&] )Co|(?<=[A-Z&] )CO(?=\.)|Company|COMPANY|Cie)(?![\w-])\.?"
)
AGENCY = re.compile(
    r"\b(?:geological survey|(?:department|dept\.?|ministry|bureau|division|office|school|faculty|institute) (?:of|for)"
    r"|\w+ (?:department|dept)|universit\w+|hochschule|fakultät|faculté|facoltà|(?:bundes|landes)(?:amt"
    r"|anstalt)|amt für|\w*institut\w*|istituto"
    r"|geologische\w? (?:dienst|landes\w+|bundes\w+)|service (?:géologique|de)|servizio|bureau d\w+"
    r"|office fédéral|ufficio|rijks\w+|ministerie|[ck]ommissione?|geologengruppe|dipartimento|département"
    r"|society|\w*gesellschaft|société|società|genootschap)\b",
    re.IGNORECASE,
)
TRADE = re.compile(
    r"\b(?:consultants|consulting|consultancy|engineers|associates|partners?|laboratories|services|group"
    r"|geotechnics|contractors|ingenieure|ingénieurs|conseils|\w*büro|\w+bureau|studio (?:di geologia|tecnico))\b",
    re.IGNORECASE,
)
GROUND = re.compile(
    r"(?i)\b(?:formation|member|beds|\w*stone|\w{4}ite|shale|street|road|avenue|terrace|creek|river|basin"
    r"|range|valley|mine|library|station|seam|schist|fault|zone|horizon|unit|appendix|figure|venture|no|nr"
    r"|geo(?:sci|serv|consult)\w+|queensland|australia)\b(?<!white)(?<!thwaite)"
)
"""Places and rocks are named after people."""


def people_in(text: str, *, is_expected: bool = False) -> list[str]:
    """The names that make up the text, or that it starts with.

    Unless a label or the place makes one expect them, initials or a given name must show them.
    """
    names: list[str] = []
    text = re.sub(r"(?<![\w-])([A-Z]),(?=[A-Z][,.]| [A-Z]{3})", r"\1.", text)  # OCR's J,C, SMITH
    parts = [p.strip(" :-–") for p in SEPARATOR.split(JOB.sub("", AROUND_A_NAME.sub(" ", text)))]
    parts = [" ".join(re.sub(r"\.(?=[^\W\d_]{3})", ". ", part).split()) for part in parts if part]
    while parts:
        part = parts.pop(0)
        if parts and len(part.split()) == 1 and _are_forenames(parts[0]):
            part = f"{parts.pop(0)} {part}"  # Smith, J.
        if not _is_person(part, is_expected or bool(names)):
            break
        names.append(_in_usual_case(part))
    return names


def _are_forenames(text: str) -> bool:
    return all(INITIALS.fullmatch(w) or unaccented(w) in GIVEN_NAMES for w in text.split())


def _is_person(text: str, is_expected: bool) -> bool:
    words = [word for word in text.split() if word.lower() not in PARTICLES or word == "Al"]
    if not 1 < len(words) < 6 or not all(word[0].isupper() for word in words):
        return False
    spelt = [word.rstrip(".") for word in words if not INITIALS.fullmatch(word)]
    if not spelt or not all(re.fullmatch(r"[^\W\d_]+(?:['’-][^\W\d_]+)*", w) for w in spelt):
        return False
    if (
        any(p.search(text) for p in (LEGAL_FORM, AGENCY, TRADE, TOPIC, GROUND))
        or len(spelt[-1]) < 2
    ):
        return False
    has_initials = len(spelt) < len(words) and "." in text and len(spelt) < 3
    if unaccented(spelt[0]).partition("-")[0] in GIVEN_NAMES and not KIND.search(text):
        return len(spelt) < 4 and (is_expected or has_initials or not SUBJECT.search(text))
    if has_initials and not INITIALS.fullmatch(words[-1]) and not KIND.search(text):
        # In the capitals of a form, an unknown word before initials is a label.
        is_forename = words[0] == spelt[0] and zipf(spelt[0]) < 3.5 and not text.isupper()
        return len(spelt) == 1 or is_expected or is_forename
    # Two letters in a row may as well be an abbreviation, as in MT ISA.
    is_spaced = len(words[0]) == 1 and not (KIND.search(text) or SUBJECT.search(text))
    if (is_spaced or words[-1].istitle()) and BARE_INITIALS.fullmatch("".join(words[:-1])):
        return is_expected or zipf(words[-1]) < (5.1 if is_spaced else 4.3)
    is_rare = min(map(zipf, spelt)) < 4.5 and not (KIND.search(text) or SUBJECT.search(text))
    return is_expected and len(spelt) < 4 and is_rare


def _in_usual_case(name: str) -> str:
    words = name.split()
    if INITIALS.fullmatch(words[-1]):
        words = [*words[1:], words[0]]  # Smith J.
    elif not words[-1].endswith(".") or len(words[-1]) > 3:
        words[-1] = words[-1].rstrip(".")
    is_initials = len(words[0]) < 3 or not re.search(r"[AEIOUY]", words[0])
    return " ".join(
        word.title() if word.isupper() and (place or not is_initials) else word
        for place, word in enumerate(words)
    )


def body_in(text: str) -> str | None:
    """The first firm or agency that the text names, as printed."""
    if not (LEGAL_FORM.search(text) or AGENCY.search(text) or TRADE.search(text)):
        return None
    for part in re.split(r"[|•·;:©]| [-–—] |,(?! ?(?i:inc|ltd|llc|s\.a))", text):
        found = LEGAL_FORM.search(part) or AGENCY.search(part) or TRADE.search(part)
        if not found or not found[0][0].isupper():
            continue
        before = _name_words(part[: found.start()].split()[::-1], is_backwards=True)[::-1]
        if found.re is LEGAL_FORM:
            rest = part[found.end() :]
            further = LEGAL_FORM.search(rest[:30])
            after = rest[: further.end()].split() if further and len(rest.split()) < 4 else []
        elif found.re is TRADE and before:
            after = []
        else:
            after = _name_words(part[found.end() :].split(), is_backwards=False)
        # A logo beside the name repeats it.
        name = " ".join(
            next(same) for _, same in groupby([*before, *found[0].split(), *after], str.lower)
        )
        is_named = before or (found.re is not LEGAL_FORM and after)
        if is_named and not _is_a_subject(name, found[0], after):
            return name
    return None


def _is_a_subject(name: str, sign: str, after: list[str]) -> bool:
    """Such as "Geological Survey of the Red Hill Area" or "Geology of Red Hill Group"."""
    if sign in ("AG", "SA") and (SUBJECT.search(name) or BUILDING.search(name)):
        return True  # a canton or a state
    is_rock = sign.lower() == "group" and " of " in name.lower()
    return is_rock or bool(KIND.search(name) or SUBJECT.search(" ".join(after)))


def _name_words(words: list[str], *, is_backwards: bool) -> list[str]:
    """The capitalised words with which the list starts, and the small ones between them."""
    taken: list[str] = []
    for word in words[:7]:
        plain = word.lower()
        is_name = word.lstrip("(\"'")[:1].isupper() or plain.startswith(("d'", "l'", "géolog"))
        ends_name = plain in ("by", "to", "for", "with", "on", "from", "the", "copyright")
        if (is_backwards and ends_name) or KIND.search(word) or not (is_name or plain in JOINTS):
            break
        taken.append(word)
    while taken and taken[-1].lower() in JOINTS:
        taken.pop()
    return taken
