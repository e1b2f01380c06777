"""The places that a question names. Nearly any word is a village somewhere, so few of them count."""

import math
import re
from collections.abc import Iterator
from functools import cache

from enrichers.ages.mentions import ONLY_GERMAN, TOWNS
from enrichers.ages.timescale import SPELLINGS
from enrichers.places.lookup import seat_or_itself
from enrichers.places.names.gazetteer import Gazetteer
from enrichers.places.names.mentions import NO_PLACE, PERSON_AFTER, PERSON_BEFORE, SIDES
from enrichers.places.names.toponyms import holds
from outcrop.geo.places import Place
from outcrop.model.boreholes.materials import UNITS, term_for
from outcrop.text.concepts import concepts
from outcrop.text.lexicon import frequencies, unaccented
from search.query.stop_words import STOP_WORDS

WORD = re.compile(r"(?:(?i:st|ste|mt)\.|[^\W\d_]+(?:-[^\W\d_]+)*)(?![\w-])")
NEAR = re.compile(
    r"\b(?:near|around|close to|outside|(?:vicinity|north|south|east|west|town|village) of|bei|nahe"
    r"|(?:nähe|umgebung|lich|halb) von|raum|gemeinde|(?:près|autour|environs|proximité|commune) d[eu']"
    r"|presso|(?:vicino|intorno) ad?|(?:pressi|dintorni|comune) di) ?$",
    re.IGNORECASE,
)
WITHIN = re.compile(
    r"(?:\b(?:in|at|from|across|im|um|aus|à|au|aux|en|dans l[ae]|ad?|nel|nell[ae])|\bin (?:the|der|den)) $",
    re.IGNORECASE,
)
CALLED_AREA = re.compile(
    r"\b(?:kanton|cantone?|provinc(?:e|ia)|state|county)(?: of| d[eiu]| del)? $", re.IGNORECASE
)
LANDFORMS = frozenset(
    "plateau plateaux lacs lakes rivers lagunes littoral coast cascades montagnes collines savanes "
    "highland highlands midland midlands valley valle centre centro federal confederation".split()
)
"""Each is also the name of a large region somewhere."""
LONGEST, MOST_WORDS = 4, 60
LEAST_FAME = {"near": 0.0, "within": 2.5, "capital": 4.0, "": 4.0}
"""In powers of ten of its people, by what stands before the name. A name in small letters needs more."""
SMALL_LETTERS, CITY, METROPOLIS, LARGE_COUNTRY = 0.5, 5.0, 5.5, 8.0


def places_in(text: str, language: str, gazetteer: Gazetteer) -> Iterator[tuple[str, bool]]:
    """Each as it is typed, and whether it is an area."""
    words, first = list(WORD.finditer(text))[:MOST_WORDS], 0
    while first < len(words):
        last, place = _longest(text, words, first, language, gazetteer)
        if place:
            start, end = words[first].start(), words[last].end()
            if words[last + 1 :] and text[end : words[last + 1].start()] == ", ":
                last, end, place = _narrowed(text, words, first, last, place, gazetteer)
            called = CALLED_AREA.search(text, max(0, start - 16), start)
            yield text[called.start() if called else start : end], bool(called or place.bounds)
        first = last + 1


def _longest(
    text: str, words: list[re.Match[str]], first: int, language: str, gazetteer: Gazetteer
) -> tuple[int, Place | None]:
    """The name that starts at this word: its last word, and its place if it is meant as one."""
    start = words[first].start()
    if words[first][0] in STOP_WORDS or text[max(0, start - 1) : start].isdigit():
        return first, None
    lead = text[max(0, start - 24) : start]
    is_near = NEAR.search(lead) or CALLED_AREA.search(lead)
    cue = "near" if is_near else "within" if WITHIN.search(lead) else ""
    if not cue and language != "de" and _stands_out(words, first):
        cue = "capital"
    for last in reversed(range(first, min(first + LONGEST, len(words)))):
        name = text[start : words[last].end()]
        if words[last][0] in STOP_WORDS or not re.fullmatch(r"[\w .'-]+", name):
            continue
        # A rare word of any case is worth a look-up, but not each run of ordinary words.
        if last > first and not cue and not (name[0].isupper() and words[last][0][0].isupper()):
            continue
        if places := gazetteer.named(name):
            place = max(places, key=lambda one: _fame(one, places[one]))
            is_other = cue != "near" and _goes_on(text, words[last].end(), language)
            is_person = PERSON_BEFORE.search(lead) or PERSON_AFTER.match(text, words[last].end())
            fame = _fame(place, places[place])
            if not (is_other or is_person) and _is_meant(name, fame, cue, language):
                return last, seat_or_itself(place, places)
    return first, None


def _stands_out(words: list[re.Match[str]], place: int) -> bool:
    """By its capital, which says nothing at the start or in a title."""
    others = [word[0] for word in words[max(place - 1, 0) : place + 2] if word is not words[place]]
    return place > 0 and words[place][0].istitle() and all(map(str.islower, others))


def _narrowed(
    text: str, words: list[re.Match[str]], first: int, last: int, place: Place, gazetteer: Gazetteer
) -> tuple[int, int, Place]:
    """ "Paris, Texas" is one name."""
    namesakes = gazetteer.named(text[words[first].start() : words[last].end()])
    for final in reversed(range(last + 1, min(last + LONGEST, len(words)))):
        areas = gazetteer.named(text[words[last + 1].start() : words[final].end()])
        for inner in namesakes:
            if any(area.kind != inner.kind and holds(area, inner) for area in areas):
                return final, words[final].end(), inner
    return last, words[last].end(), place


def _fame(place: Place, is_main: bool) -> float:
    if place.kind == "own":
        return CITY
    # A county is less spoken of than a town of as many people, and an old or foreign name too.
    lesser = 0.7 * (place.kind == "county") + 0.5 * (place.kind == "region") + 0.8 * (not is_main)
    return math.log10(max(place.population, 100)) - lesser + 1.5 * (place.kind == "country")


def _is_meant(name: str, fame: float, cue: str, language: str) -> bool:
    """A place is about as often written of as it is large. A name more common is a word."""
    plain = unaccented(name)
    is_age = plain in SPELLINGS and plain not in (
        TOWNS if language == "de" else TOWNS | ONLY_GERMAN
    )
    is_term = plain in _terms() or term_for(name) or CALLED_AREA.fullmatch(f"{name} ")
    if is_age or is_term or NO_PLACE.fullmatch(name) or SIDES.fullmatch(name):
        return False
    is_small = name[0].islower()
    may_be_code = name.isupper() or len(name) < 4
    if may_be_code and (is_small or cue not in ("near", "within")) and fame < LARGE_COUNTRY:
        return False
    if fame < LEAST_FAME[cue] + SMALL_LETTERS * is_small:
        return False
    table, parts = frequencies(language), re.findall(r"\w+", name.casefold())
    common = min(table.get(part, 0) for part in parts) - 2 * bool(parts[1:])
    # German gives every noun a capital, and so there it vouches only for a city.
    is_vouched = bool(cue) and not is_small and (language != "de" or fame >= CITY)
    allowed = max(2.4, 0.55 * min(fame, 8) + 1.1) + 0.3 * (cue == "near")
    if is_vouched:
        allowed += 0.7 if cue == "capital" and fame < METROPOLIS else 1.5
    else:
        allowed += -0.3 if is_small and not cue else 0.7 * (fame >= METROPOLIS)
    return common <= allowed


def _goes_on(text: str, end: int, language: str) -> bool:
    """It only begins a name, such as the London Clay, which reaches far beyond its town."""
    following = WORD.match(text, end + 1) if text[end : end + 1] == " " else None
    if not following or not following[0].istitle():
        return False
    return language != "de" or following[0].lower() in UNITS or bool(term_for(following[0]))


@cache
def _terms() -> frozenset[str]:
    return LANDFORMS | {unaccented(form.text) for concept in concepts() for form in concept.forms}
