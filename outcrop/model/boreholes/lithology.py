"""Gives each layer of a log its main lithology, and the log its depth to rock."""

import re
from collections.abc import Sequence

from outcrop.enricher import BoreholeLog, Layer
from outcrop.model.boreholes.materials import is_solid, main_material, mentions
from outcrop.text.lexicon import unaccented

DITTO = re.compile(
    r"\W*(?:(?:same )?as (?:above|before|previous|sheet)|same\b|dit+o\b|do\.|idem|id\.|wie (?:oben|vor)"
    r"|comme (?:ci-dessus|prec)|come sopra|als boven)"
)
ROTTEN = re.compile(
    r"(?:completely|highly|totally) decomposed|(?:completely|totally|extremely) weathered"
    r"|^\W*decomposed|residual soil|saprolit|grade (?:iv|vi?)\b|\bzersetzt|\bvergrust"
    r"|(?:vollstandig|vollig) verwittert|(?:completement|totalement) (?:altere|decompose)|arenise"
    r"|completamente (?:alterat|decompost)|volledig verweerd"
)
"""Rock that has weathered to a soil."""
CARRIED = {"backfill", "boulder", "cobble", "alluvium", "colluvium", "scree", "moraine"}
"""A rock that is named together with one of these has been brought here."""
PROVEN_M = 5.0
"""Less rock than this, with soil below it, is taken for a boulder."""
SEAM_M = 1.0
"""A thinner layer of soil within rock is a seam, and a thinner unknown one hides no rockhead."""


def complete(log: BoreholeLog) -> BoreholeLog:
    """A copy with `lithology` and `rock_m`. A lithology that a layer has already is kept."""
    layers: list[Layer] = []
    for layer in log.layers:
        lithology = layer.lithology or main_material(layer.description)
        if layers and _is_ditto(layer):
            lithology = layers[-1].lithology
        layers.append(layer.model_copy(update={"lithology": lithology}))
    return log.model_copy(update={"layers": layers, "rock_m": _depth_to_rock(layers)})


def _is_ditto(layer: Layer) -> bool:
    text = layer.description
    return bool(DITTO.match(unaccented(text))) and not main_material(text)


def _depth_to_rock(layers: Sequence[Layer]) -> float | None:
    """The top of the first rock that goes on to the end of the hole, or for `PROVEN_M`."""
    first, rock_m, is_rock = None, 0.0, False
    for place, layer in enumerate(layers):
        is_rock = is_rock if _is_ditto(layer) else _is_bedrock(layer)
        if is_rock:
            first, rock_m = place if first is None else first, rock_m + _thickness(layer)
            if rock_m >= PROVEN_M:
                break
        elif layer.lithology and not _is_seam(layer, rock_m):
            first, rock_m = None, 0.0
    return layers[first].from_m if first is not None and _shows_top(layers, first) else None


def _is_seam(layer: Layer, rock_above_m: float) -> bool:
    return layer.lithology not in CARRIED and _thickness(layer) < min(SEAM_M, rock_above_m)


def _shows_top(layers: Sequence[Layer], place: int) -> bool:
    """Not if the log is silent on the ground just above, where the rock may have begun."""
    known = (one.to_m for one in reversed(layers[:place]) if one.lithology)
    return (layers[place].from_m or 0) - (next(known, 0) or 0) <= SEAM_M


def _is_bedrock(layer: Layer) -> bool:
    if not is_solid(layer.lithology):
        return False
    opening = re.split(r"\.\s|\bwith\b", unaccented(layer.description), maxsplit=1)[0]
    named = {one.term for one in mentions(layer.description) if not one.is_aside}
    return not ROTTEN.search(opening) and not named & CARRIED


def _thickness(layer: Layer) -> float:
    return 0.0 if layer.from_m is None or layer.to_m is None else layer.to_m - layer.from_m
