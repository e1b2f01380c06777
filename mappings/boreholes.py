"""What a borehole log adds to its row as an item: the columns that its filters need."""

from typing import Any

from mappings.compounds import compound_parts
from outcrop.enricher import Layer
from outcrop.model.boreholes.edits import Hole
from outcrop.store.archive.json_form import hole_json
from outcrop.text.dates import parse_date
from outcrop.text.lexicon import squeezed, unaccented

MOST_LAYERS = 10_000
"""The engine refuses a row with more."""


def name_key(name: str) -> str:
    """The same for KB-12, kb 12 and KB12."""
    return squeezed(unaccented(name))


def log_columns(hole: Hole, language: str | None) -> dict[str, Any]:
    log = hole.now
    bottoms = (layer.to_m for layer in log.layers if layer.to_m is not None)
    date = parse_date(log.date or "")
    return {
        "words": log.name,
        "year": date.year if date else None,
        "entries": hole_json(hole),
        "log": {
            "number": hole.number,
            "name": name_key(log.name or ""),
            "depth_m": max(bottoms, default=None) if log.depth_m is None else log.depth_m,
            "rock_m": log.rock_m,
            "water_m": [reading.depth_m for reading in log.groundwater],
            "layers": [_layer(layer, language) for layer in log.layers[:MOST_LAYERS]],
        },
    }


def _layer(layer: Layer, language: str | None) -> dict[str, Any]:
    """One with a single depth is searched as lying at that depth."""
    parts = compound_parts(layer.description, language)
    return {
        "from_m": layer.to_m if layer.from_m is None else layer.from_m,
        "to_m": layer.from_m if layer.to_m is None else layer.to_m,
        "lithology": layer.lithology,
        "words": [layer.description, parts, layer.lithology or ""],
    }
