"""The years that a question names, in English, German, French or Italian."""

import re
from collections.abc import Iterator
from datetime import date

DECADES = {
    3: "thirties dreissiger dreißiger trente trenta",
    4: "forties vierziger quarante quaranta",
    5: "fifties fünfziger cinquante cinquanta",
    6: "sixties sechziger soixante sessanta",
    7: "seventies siebziger soixante-dix septante settanta",
    8: "eighties achtziger quatre-vingt quatre-vingts huitante ottanta",
    9: "nineties neunziger quatre-vingt-dix nonante novanta",
}
_TENS = {word: tens for tens, words in DECADES.items() for word in words.split()}
_YEAR = r"(?:18|19|20)\d\d"
_FOUR_OR_TWO = r"(?:(?:18|19|20)\d|'?[3-9])0"
_WORDS = "|".join(sorted(_TENS, key=len, reverse=True))
YEARS = re.compile(
    rf"""(?<![\w/.-])(?:
      (?:between|zwischen|entre|[tf]ra)(?:\ il)?\ (?P<low>{_YEAR})\ (?:and|und|et|e)(?:\ il)?\ (?P<high>{_YEAR})
    | (?P<first>{_YEAR})(?:\ ?(?:[-–/]|\.\.)\ ?|\ (?:to|until|till|bis|à|al?)\ )(?P<last>{_YEAR}|(?<=[-–/])\d\d)
    | (?:ann[ée]es|anni)\ (?P<romance>{_FOUR_OR_TWO}|{_WORDS})
    | (?P<decade>{_FOUR_OR_TWO})(?:'?s|-?ern?(?:-?jahren?)?)
    | (?P<word>(?:{_WORDS})(?<=es|er))(?:n|jahren?)?
    | (?: (?P<before>before|prior\ to|earlier\ than|older\ than|pre|vor|avant|prima\ del)
        | (?P<until>until|till|up\ to|bis|jusqu'(?:en|à)|fino\ al)
        | (?P<after>after|later\ than|newer\ than|post|nach|apr[eè]s|dopo(?:\ il)?)
        | (?P<since>since|seit|ab|depuis|dès|[àa]\ partir\ de|dal)
      )[ -](?P<bound>{_YEAR})(?!\ (?:al?|bis)\ \d)
    | (?P<year>{_YEAR})
    )(?![\w/-]|[.,]\d)""",
    re.IGNORECASE | re.VERBOSE,
)
UNIT = re.compile(
    r" ?(?:%|(?:k?m|ft|feet|met(?:er|re|ri)\w*|mètres|[mkg]a|bp|ppm|ppb|t|kg|l|years|jahren?|ans|anni"
    r"|samples|proben)\b)",
    re.IGNORECASE,
)
NUMBERED = re.compile(
    r"(?:\b[A-Z]{1,5}|(?i:\b(?:n[or]|number|nummer|sheet|blatt|feuille|foglio|sample|probe)\.?)|[#°:]) ?$"
)
"""What follows is a number of something, as in EPM 1975."""


def years_in(text: str) -> Iterator[str]:
    """Each as the filter takes it."""
    for found in YEARS.finditer(text):
        lead = text[max(0, found.start() - 10) : found.start()]
        is_measure = not found["decade"] and not found["word"] and UNIT.match(text, found.end())
        if is_measure or (found[0][0].isdigit() and NUMBERED.search(lead)):
            continue
        first, last = _span(found)
        if (first or 0) <= min(last or 9999, date.today().year):
            yield str(first) if first == last else f"{first or ''}..{last or ''}"


def _span(found: re.Match[str]) -> tuple[int | None, int | None]:
    if decade := (found["romance"] or found["decade"] or found["word"] or "").lower().lstrip("'"):
        start = 10 * _TENS[decade] if decade in _TENS else int(decade)
        start += 1900 * (start < 100)
        return start, start + 9
    if found["bound"]:
        year = int(found["bound"]) - bool(found["before"]) + bool(found["after"])
        return (None, year) if found["before"] or found["until"] else (year, None)
    first = found["low"] or found["first"] or found["year"]
    last = found["high"] or found["last"] or first
    return int(first), int(first[: 4 - len(last)] + last)
