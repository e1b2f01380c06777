"""Decides which names are places, and which place each one is, by its neighbours in the text."""

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from enrichers.places.names.gazetteer import Gazetteer
from enrichers.places.names.mentions import Mention, find_mentions
from outcrop.geo.places import Place, distances_km, name_key
from outcrop.text.lexicon import LANGUAGES, frequencies

MOST_NAMES, ROUNDS = 250, 3
KIND_BONUS = {
    "country": 1.5,
    "region": -0.3,
    "county": -0.7,
    "town": 0.0,
    "locality": 0.0,
    "own": 0.0,
}
OWN_POPULATION, OTHER_NAME_PENALTY = 100_000, 1.3
NEAR_KM, SUPPORT, PAIRED, HOME = 90, 3.4, 4.0, 2.5
IN_REGION, IN_COUNTRY = 0.3, 0.04
IN_TITLE, CALLED_AREA, CITY, SEAT_KM = 1.5, 2.0, 50_000, 60
AREA_BEFORE = re.compile(
    r"\b(?:(kantons?|cantone?|provinci[ae]|province|state)|(?:land)?kreis|bezirk|county)(?: of| d[eiu])? $",
    re.IGNORECASE,
)
AREA_WORD = re.compile(r" (?:(territory|province|state|canton)|count(?:y|ies))\b", re.IGNORECASE)
LEAST_BELIEF, LEAST_SHARE = 0.5, 0.42
NOWHERE = Place("", "", 0, 0)


@dataclass
class Toponym:
    name: str
    mentions: list[Mention] = field(default_factory=list)
    candidates: dict[Place, float] = field(default_factory=dict)
    """Each with what speaks for it before its neighbours are heard, in powers of ten."""
    place: Place = NOWHERE
    belief: float = 0.0
    """That it names a place at all."""
    share: float = 0.0
    """The probability of that place among its namesakes."""
    is_called_area: bool = False


def find_toponyms(
    text: str,
    language: str | None,
    gazetteer: Gazetteer,
    anchors: Sequence[Place] = (),
    title: str = "",
    mentions: Sequence[Mention] | None = None,
) -> list[Toponym]:
    """`anchors` are places known to be near: printed coordinates, and the home region."""
    mentions = list(find_mentions(text, gazetteer) if mentions is None else map(copy, mentions))
    names: dict[str, Toponym] = {}
    for mention in mentions:
        toponym = names.setdefault(name_key(mention.name), Toponym(mention.name))
        toponym.mentions.append(mention)
        if not toponym.candidates:
            named = gazetteer.named(mention.name)
            toponym.candidates = {place: _prior(place, is_main) for place, is_main in named.items()}
    _pair_neighbours(text, mentions, names)
    small_words = set(re.findall(r"\b[a-zà-ž]{3,}", text))
    evidence = {key: _evidence(toponym, language, small_words) for key, toponym in names.items()}
    title_key = f" {name_key(title)} "
    for key in (key for key in names if f" {key} " in title_key):
        evidence[key] += IN_TITLE
    kept = sorted((key for key in names if evidence[key] > -3), key=lambda key: -evidence[key])[
        :MOST_NAMES
    ]
    toponyms = [names[key] for key in kept]
    for toponym in toponyms:
        _prefer_areas(text, toponym)
    if toponyms:
        _resolve(toponyms, np.array([evidence[key] for key in kept]), anchors)
    return [t for t in toponyms if t.belief > LEAST_BELIEF and t.share > LEAST_SHARE]


def holds(area: Place, place: Place) -> bool:
    if area.kind == "country":
        return area.country == place.country
    return area.kind in ("region", "county") and area.region == place.region


def _prior(place: Place, is_main: bool) -> float:
    population = OWN_POPULATION if place.kind == "own" else max(place.population, 300)
    return math.log10(population) + KIND_BONUS[place.kind] - OTHER_NAME_PENALTY * (not is_main)


def _pair_neighbours(text: str, mentions: list[Mention], names: dict[str, Toponym]) -> None:
    """ "Gela, Sicily" and "Spiez (BE)" say which one is meant."""
    paired: dict[str, set[Place]] = defaultdict(set)
    elsewhere: set[str] = set()
    for inner, outer in pairwise([*mentions, Mention(len(text), len(text), "", 0)]):
        candidates = names[name_key(inner.name)].candidates
        inside = set()
        if outer.name and re.fullmatch(
            r"[,(\s]{1,3}(?:in )?(?:\w+ern )?", text[inner.end : outer.start]
        ):
            areas = names[name_key(outer.name)].candidates
            pairs = [(p, a) for p in candidates for a in areas if holds(a, p) and p.kind != a.kind]
            inside = {place for place, _ in pairs}
            paired[name_key(outer.name)].update(area for _, area in pairs)
            outer.cue = max(outer.cue, 2.0) if pairs else outer.cue
            is_town = all(
                one.kind in ("town", "locality") and one.population < CITY for one in candidates
            )
            if not pairs and is_town and all(area.is_wide for area in areas):
                elsewhere.add(name_key(inner.name))
        if code := re.match(
            r",? \(?([A-Z])\.?([A-Za-z])(?:\b|([a-z]{1,3})\.)", text[inner.end : inner.end + 10]
        ):
            letters = "".join(filter(None, code.groups())).upper()
            inside |= {
                p for p in candidates if p.kind != "region" and _abbreviates(letters, p.region)
            }
        if inside:
            paired[name_key(inner.name)] |= inside
            inner.cue = max(inner.cue + 2, 3.0 if inner.cue > -2 else 0)
    # The text puts it where the gazetteer has no such place, so all its namesakes are wrong.
    for key in (key for key in elsewhere if not paired[key]):
        for mention in names[key].mentions:
            mention.cue = -6.0
    for key, places in paired.items():
        for place in places:
            names[key].candidates[place] += PAIRED


def _prefer_areas(text: str, toponym: Toponym) -> None:
    """ "Yukon Territory" is no town, however large one of that name may be."""
    words = [
        AREA_WORD.match(text, one.end)
        or AREA_BEFORE.search(text, max(0, one.start - 16), one.start)
        for one in toponym.mentions
    ]
    if 2 * sum(map(bool, words)) >= len(words):
        kinds = {"region" if word[1] else "county" for word in words if word}
        for place in toponym.candidates:
            toponym.candidates[place] += CALLED_AREA * (place.kind in kinds)
        toponym.is_called_area = True


def _abbreviates(letters: str, region: str) -> bool:
    code = region.partition(".")[2]
    is_american = region.startswith("US.") and code[:1] == letters[0] and code[1:] in letters[1:]
    return code == letters or (is_american and len(letters) > 2)


def _evidence(toponym: Toponym, language: str | None, small_words: set[str]) -> float:
    """A place is about as often written of as it is large. A name more common is a word."""
    words = re.findall(r"\w+", toponym.name.casefold())
    table = frequencies(language if language in LANGUAGES else "en")
    fame = max(toponym.candidates.values())
    common = min(table.get(word, 0) for word in words) if not words[1:] else 0
    excess = max(0.0, common - max(2.6, 0.55 * min(fame, 8) + 0.9))
    cues = [mention.cue for mention in toponym.mentions]
    evidence = (
        0.6 * (min(fame, 8) - 4.6) + 0.7 * max(cues) + 0.6 * float(np.mean(cues)) - 2.2 * excess
    )
    is_short_capitals = toponym.name.isupper() and len(toponym.name) < 5 and fame < 7
    is_word = not words[1:] and toponym.name.lower() in small_words and fame < 7
    return (
        evidence
        + 0.5 * bool(words[1:])
        - 2.5 * is_word
        - 3 * is_short_capitals
        - (len(toponym.name) < 4)
    )


def _resolve(toponyms: list[Toponym], evidence: np.ndarray, anchors: Sequence[Place]) -> None:
    places = [place for toponym in toponyms for place in toponym.candidates]
    prior = np.array([score for toponym in toponyms for score in toponym.candidates.values()])
    sizes = [len(toponym.candidates) for toponym in toponyms]
    owner, starts = np.repeat(np.arange(len(sizes)), sizes), np.cumsum([0, *sizes[:-1]])
    affinity = _affinity(places, places) * (owner[:, None] != owner)
    anchored = HOME * _affinity(places, anchors).max(axis=1, initial=0)
    support = anchored
    for _ in range(ROUNDS + 1):
        score = prior + support
        odds = 10 ** (0.8 * (score - np.maximum.reduceat(score, starts)[owner]))
        share = odds / np.add.reduceat(odds, starts)[owner]
        heard = np.add.reduceat(share * support, starts)
        belief = 1 / (1 + np.exp(-1.5 * (evidence + 0.55 * heard - 0.6)))
        support = anchored + SUPPORT * np.log1p(1.7 * affinity @ (share * belief[owner])).clip(
            0, 1.6
        )
    for index, toponym in enumerate(toponyms):
        own = slice(starts[index], starts[index] + sizes[index])
        best = starts[index] + int(share[own].argmax())
        # A town and the county named after it are one answer.
        km = distances_km(np.array(places[best][2:4]), np.array([p[2:4] for p in places[own]]))[0]
        toponym.place, toponym.share = places[best], float(share[own][km < 100].sum())
        if toponym.place.kind in ("region", "county") and not toponym.is_called_area:
            towns = (p for p, far in zip(places[own], km) if far < SEAT_KM and _is_seat(p, toponym))
            toponym.place = next(towns, toponym.place)
        toponym.belief = float(belief[index])


def _is_seat(place: Place, toponym: Toponym) -> bool:
    """Plain "Zürich" is the city, and not its canton."""
    is_named_so = name_key(place.name) == name_key(toponym.name)
    return place.kind == "town" and is_named_so and holds(toponym.place, place)


def _affinity(places: Sequence[Place], others: Sequence[Place]) -> np.ndarray:
    """From 0 to 1: how much naming one of the others speaks for each place."""

    def column(name: str, of: Sequence[Place]) -> np.ndarray:
        return np.array([getattr(place, name) for place in of], str)

    def same(name: str) -> np.ndarray:
        ours = column(name, places)[:, None]
        return (ours == column(name, others)) & (ours != "")

    def either_is(kind: str) -> np.ndarray:
        return (column("kind", places) == kind)[:, None] | (column("kind", others) == kind)

    km = distances_km(np.array([p[2:4] for p in places]), np.array([p[2:4] for p in others]))
    near = np.exp(-km / NEAR_KM, dtype=np.float32) * ~(either_is("country") | either_is("region"))
    in_region = same("region") * np.where(either_is("region"), 0.8, IN_REGION)
    in_country = same("country") * np.where(either_is("country"), 0.3, IN_COUNTRY)
    return np.maximum(near, np.maximum(in_region, in_country, dtype=np.float32))
