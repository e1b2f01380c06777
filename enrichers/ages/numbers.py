"""Ages that are given as a number of years."""

import re
from collections.abc import Iterator

_NUMBER = r"\d{1,3}(?:[’', ]\d{3}){1,5}(?= ?(?:y|J|j|a|±|\+))|\d{1,10}(?:[.,]\d{1,6})?"
_AMOUNT = r"(?:\d{1,6}(?:[.,]\d{1,6})?|\.\d{1,6})"
# OCR and fonts with a wrong map turn ± into a plus, a look-alike or a control character.
_SIGN = (
    r"(?:[±∓]|\+ ?[/_]? ?[-−–_]|\+|-/\+|\\pm|[士土£‡Æ\ufffd\x01-\x08\ue000-\uf8ff]"
    r"|plus(?: or |/|[ -])?minus|plus ou moins|più o meno)"
)
_ERROR = (
    rf"\s{{0,2}}[(\[]?(?:\+ ?{_AMOUNT}\s?[/,]?\s?[-−–] ?{_AMOUNT}|[-−–] ?{_AMOUNT} ?/ ?\+ ?{_AMOUNT}"
    rf"|{_SIGN}\s{{0,2}}{_AMOUNT}(?: ?%"
    rf"|(?: ?[/(\[]{_AMOUNT}[)\]]?){{0,2}}))[)\]]?(?: ?\([12] ?(?:σ|s|sigma|SD)\))?"
    rf"| ?\({_AMOUNT}\)"
)
UNITS_OF_TIME = {
    1e3: r"Ga|billion years|Mrd\.? Jahren?|Milliarden Jahren?|milliards d['’]années|miliardi di anni|miljard jaar",
    1.0: r"Ma|Myr|m\.y\.|million years|Mio\.? ?J(?:ahren?|\.)|Millionen Jahren?|millions d['’]années"
    r"|milioni di anni|miljoen jaar",
    1e-3: r"ka|kyr",
    1e-6: r"(?:years|yrs?|Jahren?|ans|anni|jaar) B\.?P\.?",
}
NUMERIC = re.compile(
    rf"(?=\d)(?<![\w.,/])(?:(?P<first>{_NUMBER})(?:{_ERROR})?? ?(?:[-–]|to|bis|à|and|und|et|tot) ?)??"
    rf"(?P<last>{_NUMBER})(?:{_ERROR})?\s?(?:"
    + "|".join(f"(?P<u{place}>{names})" for place, names in enumerate(UNITS_OF_TIME.values()))
    + r")(?![\w/-])"
)
ANY_UNIT = re.compile("|".join(UNITS_OF_TIME.values()))
LONGEST = 90
# "400 kyr cycles" and "lasted 2 Myr" are lengths of time, and "20 Ga ppm" is gallium.
NO_AGE_AFTER = re.compile(
    r"\W{0,2}(?:cycl|zykl|period|eccentr|obliq|preces|older|younger|later"
    r"|earlier|after|before(?! present)|long|ppm|Ge\b)| (?:error|uncertaint)",
    re.IGNORECASE,
)
NO_AGE_BEFORE = re.compile(
    r"(?:last\w*|duration of|within|during|für|pendant|every|by|[12] ?(?:σ|sigma) ?[=:]"
    r"|(?i:errors?|uncertaint(?:y|ies)|precision|deviation|\w*fehler|unsicherheit|erreur|incertitude"
    r"|errore|incertezza|onzekerheid)(?: bars?)?(?: (?:of|is|was|von|de|di|van))?)"
    r"\W*(?:about|some|ca\.|only|up to|less than)?\W*$"
)
SIGN_BEFORE = re.compile(rf"(?:{_SIGN}|[/(] ?[-−–])\s*$")
NUMBER_BEFORE = re.compile(r"(\d+(?:[.,]\d+)?) {1,3}(?:[^\W\d] ?|6 )?$")
LARGEST_ERROR = 0.1


def numeric_ages(text: str) -> Iterator[tuple[str, float, float]]:
    """Each as printed, with its older and its younger end in millions of years."""
    done = 0
    # Most numbers on a page are no ages, so the search starts from the units.
    for unit in ANY_UNIT.finditer(text):
        found = NUMERIC.search(text, max(done, unit.start() - LONGEST), unit.end() + 1)
        done = unit.end()
        if not found:
            continue
        scale = next(s for place, s in enumerate(UNITS_OF_TIME) if found[f"u{place}"])
        numbers = [_number(n, scale) for n in found.group("first", "last") if n]
        lead = text[max(0, found.start() - 40) : found.start()]
        if NO_AGE_AFTER.match(text, found.end()) or _is_no_age(lead, numbers[0]):
            continue
        ends = [round(number * scale, 6) for number in numbers]
        if min(ends) > 0 and max(ends) <= 4567:
            yield " ".join(found[0].split()), max(ends), min(ends)


def _is_no_age(lead: str, number: float) -> bool:
    # A small number straight after a large one is an error bar whose sign was lost.
    before = NUMBER_BEFORE.search(lead)
    is_error = before and number < LARGEST_ERROR * float(before[1].replace(",", "."))
    return bool(is_error or SIGN_BEFORE.search(lead) or NO_AGE_BEFORE.search(lead))


def _number(text: str, scale: float) -> float:
    if re.fullmatch(r"[1-9]\d{0,2}(?:[’', ]\d{3})+", text) and (
        scale < 1 or "," not in text or text[:2] in ("1,", "2,", "3,")
    ):
        return float(re.sub(r"\D", "", text))
    return float(re.sub(r"[’', ]", "", ".".join(text.rsplit(",", 1))))
