"""Checks a log against itself, marks what does not fit, and says how sure it is."""

from itertools import pairwise

from outcrop.enricher import BoreholeLog, Layer, Spot
from outcrop.model.phrases import phrase

NOT_MEETING = phrase("It does not start where the layer above ends.")
FROM_LAYERS = phrase("It is the bottom of the last layer.")
OTHER_DEPTH = phrase("The layers end at another depth.")
BELOW_HOLE = phrase("It lies below the end of the hole.")
SAME_M, SLACK_M = 0.025, 0.15


def checked(log: BoreholeLog) -> BoreholeLog:
    log.layers = _rising(log.layers)
    for above, layer in pairwise(log.layers):
        if layer.from_m is None or (
            above.to_m is not None and abs(above.to_m - layer.from_m) < SAME_M
        ):
            layer.from_m = above.to_m
        elif above.to_m is not None:
            layer.doubt = layer.doubt or NOT_MEETING
    last = log.layers[-1] if log.layers else None
    if last and last.to_m is not None:
        if log.depth_m is None:
            log.depth_m = last.to_m
            log.spots["depth_m"] = Spot(page=last.page, box=last.box, doubt=FROM_LAYERS)
        elif abs(log.depth_m - last.to_m) > SLACK_M:
            log.spots["depth_m"].doubt = OTHER_DEPTH
    for reading in log.groundwater:
        if log.depth_m is not None and reading.depth_m > log.depth_m + SLACK_M:
            reading.doubt = BELOW_HOLE
    log.words = "\n".join(filter(None, [log.name, *(layer.description for layer in log.layers)]))
    log.score = 0.95 if log.name else 0.6
    log.certainty = round(log.score * _sure_share(log), 2)
    return log


def _rising(layers: list[Layer]) -> list[Layer]:
    """A layer of no thickness gives its words to the next."""
    kept: list[Layer] = []
    words = ""
    for layer in layers:
        floor = kept[-1].to_m if kept else None
        top = max((depth for depth in (layer.from_m, floor) if depth is not None), default=None)
        layer.description = f"{words} {layer.description}".strip()
        words = layer.description
        if layer.to_m is None or top is None or layer.to_m > top:
            kept.append(layer)
            words = ""
    return kept


def _sure_share(log: BoreholeLog) -> float:
    """Half for the layers, and half for the values of the heading."""
    layers = [bool(layer.description) - 0.5 * bool(layer.doubt) for layer in log.layers]
    keys = ("name", "position", "elevation_m", "depth_m")
    values = [0.6 if key not in log.spots else 0.4 if log.spots[key].doubt else 1 for key in keys]
    return (max(sum(layers), 0) / max(len(layers), 1) + sum(values) / len(values)) / 2
