"""What a document's place names say of its site."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from enrichers.places.clues.clue import Clue
from enrichers.places.names.mentions import Mention
from enrichers.places.names.offsets import Offset, offset_at
from enrichers.places.names.roles import is_locating, is_namesake, telling
from enrichers.places.names.toponyms import Toponym, holds
from outcrop.geo.geometry import earth
from outcrop.geo.places import Place, distances_km
from outcrop.text.lexicon import LANGUAGES, frequencies

NAME_ODDS, TITLE_ODDS, STATED_ODDS, OFFSET_ODDS, REGION_ODDS = 2.5, 2.5, 1.5, 6.0, 1.5
FRONT_CHARACTERS, MOST_MENTIONS, METROPOLIS = 3000, 60, 500_000
KNOWN_TOWN, COMMON_ZIPF, SURROUNDINGS_KM = 30_000, 3.5, 100
BEARING_ERROR, LEAST_OFFSET_KM = 0.3, 2.0
"""People name one of eight directions, and often give the distance by road."""
SUBJECT = re.compile(r",? (?:which )?(?:is|lies|liegt|est|è)(?: \w+){0,3}\W*$")


def name_clues(text: str, title: str, toponyms: list[Toponym], language: str | None) -> list[Clue]:
    toponyms = [_doubted(toponym, toponyms, language) for toponym in toponyms]
    weights = [_weight(text, toponym, toponyms) for toponym in toponyms]
    totals = {True: 1.0, False: 1.0}
    for toponym, weight in zip(toponyms, weights):
        totals[toponym.place.is_wide] += weight
    clues = []
    for toponym, weight in zip(toponyms, weights):
        place, sure = toponym.place, toponym.belief * toponym.share
        first = max(toponym.mentions[:MOST_MENTIONS], key=lambda mention: telling(text, mention))
        source, odds = ("region", REGION_ODDS) if place.is_wide else ("name", NAME_ODDS)
        odds *= weight / totals[place.is_wide]
        clue = Clue(source, "name", place[2:4], place.radius_km, odds, toponym.name, first.start)
        clue.kind, clue.place, clue.share = place.kind, place, toponym.share
        clues.append(clue)
        if _is_titled(toponym, title):
            own = "titled region" if place.is_wide else "title"
            clues.append(replace(clue, source=own, odds=TITLE_ODDS * sure))
        if not place.is_wide and (stated := _statement(text, toponym, language)) is not None:
            odds = STATED_ODDS * sure * _earliness(stated, text)
            clues.append(replace(clue, source="statement", odds=odds, position=stated))
    return clues + _agreed(list(_offsets(text, toponyms, language)))


def _doubted(toponym: Toponym, toponyms: list[Toponym], language: str | None) -> Toponym:
    """A village called "Annex" or "Wright" is a word or a person, unless the text names its surroundings."""
    place = toponym.place
    if place.kind == "own" or place.population > KNOWN_TOWN or not _is_word(toponym.name, language):
        return toponym
    others = [other.place for other in toponyms if other is not toponym]
    km = distances_km(np.array(place[2:4]), np.array([other[2:4] for other in others]))
    is_surrounded = (km < SURROUNDINGS_KM).any() or any(holds(other, place) for other in others)
    return toponym if is_surrounded else replace(toponym, belief=toponym.belief / 5)


def _is_word(name: str, language: str | None) -> bool:
    return (
        frequencies(language if language in LANGUAGES else "en").get(name.casefold(), 0)
        > COMMON_ZIPF
    )


def _weight(text: str, toponym: Toponym, toponyms: list[Toponym]) -> float:
    mentions, place = toponym.mentions[:MOST_MENTIONS], toponym.place
    attention = sum(
        telling(text, m) * (1 + 2 * math.exp(-m.start / FRONT_CHARACTERS)) for m in mentions
    )
    is_held = any(other.place.kind == "region" and holds(other.place, place) for other in toponyms)
    # Capitals are where people meet and publish, more often than where they dig.
    is_capital = place.kind == "town" and place.population > METROPOLIS
    fame = 0.5 if is_capital or place.kind == "county" else 1.3 if place.kind == "own" else 1
    return (
        toponym.belief * toponym.share * min(attention, attention**0.7) * fame * (1 + is_held / 2)
    )


def _is_titled(toponym: Toponym, title: str) -> bool:
    pattern = rf"\b{re.escape(toponym.name)}\b"
    found = re.finditer(pattern, title, re.IGNORECASE)
    return any(not is_namesake(title, Mention(*one.span(), one[0], 0)) for one in found)


def _statement(text: str, toponym: Toponym, language: str | None) -> int | None:
    """Where the text first says that something lies at this place."""
    for mention in toponym.mentions[:MOST_MENTIONS]:
        is_stated = telling(text, mention) > 0.35 and is_locating(text, mention.start)
        if is_stated and not offset_at(text, mention, language):
            return mention.start
    return None


def _earliness(position: int, text: str) -> float:
    """A document says where its site is near its start, and turns to other places later."""
    return 0.25 + 0.75 * math.exp(-position / max(2 * FRONT_CHARACTERS, len(text) / 4))


def _offsets(text: str, toponyms: list[Toponym], language: str | None) -> Iterator[Clue]:
    ends = {mention.end for toponym in toponyms for mention in toponym.mentions}
    for toponym in toponyms:
        place = toponym.place
        for mention in () if place.is_wide else toponym.mentions[:MOST_MENTIONS]:
            if not (offset := offset_at(text, mention, language)):
                continue
            subject = SUBJECT.search(text, max(0, offset.start - 40), offset.start)
            role = 1.0 if is_locating(text, offset.start) else 0.5
            role *= 0.2 if offset.is_of_town or offset.bearing is None else 1
            # "Cloncurry lies 795 km west of Townsville" locates the town, and not the site.
            role *= 0.2 if subject and subject.start() in ends else 1
            odds = (
                OFFSET_ODDS * role * toponym.belief * toponym.share * _earliness(offset.start, text)
            )
            words = " ".join(text[offset.start : offset.end].split())
            point, radius = _displaced(place, offset)
            clue = Clue("offset", "name", point, radius, odds, words, offset.start, "offset")
            yield replace(clue, place=place, share=toponym.share)


def _displaced(place: Place, offset: Offset) -> tuple[tuple[float, float], float]:
    least = max(LEAST_OFFSET_KM, place.built_km, place.radius_km * bool(place.bounds))
    if offset.bearing is None:
        return place[2:4], least + offset.km
    lon, lat, _ = earth().fwd(place.lon, place.lat, offset.bearing, 1000 * offset.km)
    return (lon, lat), least + BEARING_ERROR * offset.km


def _agreed(offsets: list[Clue]) -> list[Clue]:
    """Offsets that point to the same ground become one, nearest to the most exact of them."""
    merged: list[Clue] = []
    left = sorted(offsets, key=lambda clue: clue.radius_km / clue.odds)
    while left:
        points, radii = np.array([c.point for c in left]), np.array([c.radius_km for c in left])
        agree = distances_km(points[0], points)[0] <= np.maximum(radii, radii[0])
        odds = np.array([clue.odds for clue in left])[agree]
        lon, lat = np.average(points[agree], axis=0, weights=odds / radii[agree] ** 2)
        total = odds.max() * (odds.sum() / odds.max()) ** 0.7
        merged.append(replace(left[0], point=(lon, lat), odds=total))
        left = [clue for clue, is_used in zip(left, agree) if not is_used]
    return merged
