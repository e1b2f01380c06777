"""Weighs all clues against each other, for the site and for how far off it may be."""

from dataclasses import dataclass, replace

import numpy as np

from enrichers.places.clues.clue import Clue
from outcrop.geo.places import distances_km

CONFIRMATION = 3.0
"""How many times likelier a sure clue of another source makes one that agrees with it."""
SLACK_KM, NAME_SLACK_KM = 5, 40
"""A report names the towns all around its site, so a name confirms from further away."""
LEAST_CONFIDENCE, COVERED, REGIONAL_KM = 0.5, 0.85, 300


@dataclass
class Verdict:
    site: Clue | None
    confidence: float
    chances: np.ndarray
    """For each clue, the probability that the site lies on its ground."""


def weigh(clues: list[Clue]) -> Verdict:
    """The likeliest clue. In doubt its radius grows, or a region takes its place, or nothing."""
    if not clues:
        return Verdict(None, 0, np.zeros(0))
    points, radii = np.array([c.point for c in clues]), np.array([c.radius_km for c in clues])
    km, is_wide = distances_km(points, points), np.array([_is_wide(clue) for clue in clues])
    mass, unnamed = _confirmed(clues, km, radii)
    meets = _meets(clues, km, radii)
    # A region does not vouch for each town in it, but a town does for its region.
    counts = is_wide[:, None] | ~is_wide
    vouching, rival = (meets & counts) @ mass, (~meets & counts) @ mass
    chances = vouching / (vouching + rival + 1)
    best, total = int(np.argmax(mass * ~is_wide)), mass[~is_wide].sum() + unnamed
    nearby = ~is_wide & (km[best] < REGIONAL_KM)
    confidence = clues[best].share * mass[nearby].sum() / total
    # A document about several sites far apart has printed each, so one stands for them all.
    is_printed = np.array([clue.source == "coordinates" for clue in clues])
    printed_share = mass[is_printed].sum() / total
    is_scattered = is_printed[best] and confidence < LEAST_CONFIDENCE <= printed_share
    nearby = ~is_wide if is_scattered else nearby
    if not is_wide[best] and (confidence >= LEAST_CONFIDENCE or is_scattered):
        agrees = meets[best] | [_is_beside(c, clues[best], far) for c, far in zip(clues, km[best])]
        reach = np.where(agrees, radii[best], km[best] + np.minimum(radii, radii[best]))
        radius = np.quantile(reach[nearby], COVERED, weights=mass[nearby], method="inverted_cdf")
        return Verdict(replace(clues[best], radius_km=float(radius)), confidence, chances)
    regions = np.flatnonzero(is_wide & (chances >= LEAST_CONFIDENCE))
    if not len(regions):
        return Verdict(None, 0, chances)
    smallest = int(regions[radii[regions].argmin()])
    return Verdict(clues[smallest], float(chances[smallest]), chances)


def _is_beside(clue: Clue, site: Clue, km: float) -> bool:
    """The towns around a position, and the one that it is measured from, are not its rivals."""
    is_around = clue.source == "name" and not _is_town(site) and km < NAME_SLACK_KM
    return is_around or (_is_town(clue) and clue.place == site.place)


def _is_town(clue: Clue) -> bool:
    return clue.place is not None and clue.kind != "offset"


def _is_wide(clue: Clue) -> bool:
    return clue.place is not None and clue.place.is_wide


def _confirmed(clues: list[Clue], km: np.ndarray, radii: np.ndarray) -> tuple[np.ndarray, float]:
    """Each clue's odds after it has heard the other sources, and those of a site that none names."""
    odds, sources = np.array([c.odds for c in clues]), np.array([c.source for c in clues])
    reach = radii + np.where(sources == "name", NAME_SLACK_KM, SLACK_KM)
    closeness = 1 / (1 + (km / (reach + radii[:, None])) ** 6)
    # A wide clue confirms a narrow one inside it fully, and gains little in return.
    agreement = closeness * np.minimum(1, reach / radii[:, None])
    # A town in the title and in a sentence is one witness, and no confirmation of itself.
    agreement[(km < 0.01) & (radii == radii[:, None])] /= CONFIRMATION
    mass, unnamed = odds.copy(), 1.0
    for source in set(sources):
        own = sources == source
        voices = CONFIRMATION * odds[own] / (1 + odds[own].sum())
        mass *= np.where(own, 1, 1 + agreement[:, own] @ voices)
        if source.endswith("region"):  # it speaks as much for any other spot in it
            unnamed *= 1 + (closeness[:, own] @ voices).max()
    # A position outside all that the document names is misprinted or misread as often as not.
    is_alone = (sources == "coordinates") & (mass < 1.01 * odds)
    mass[is_alone] /= unnamed
    return mass, unnamed


def _meets(clues: list[Clue], km: np.ndarray, radii: np.ndarray) -> np.ndarray:
    """Whether two clues can both be right."""
    meets = km <= radii + radii[:, None]
    countries = np.array([clue.place.country if clue.place else "" for clue in clues])
    is_country = np.array([clue.kind == "country" for clue in clues])
    is_abroad = (countries != countries[:, None]) & (countries != "") & (countries[:, None] != "")
    return meets & ~(is_abroad & (is_country | is_country[:, None]))
