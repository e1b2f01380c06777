"""The vector of a query, from whichever model made the vectors that it is compared with."""

import threading
from functools import lru_cache
from pathlib import Path

import numpy as np

from enrichers.embeddings import TextEncoder
from mappings.definition import Generation
from outcrop.chain import Chain
from outcrop.enricher import Vector
from outcrop.errors import OutcropError
from outcrop.model.kinds import Kind, field_for
from outcrop.settings import Settings

_chains: dict[Path, Chain] = {}
_one_at_a_time = threading.Lock()
"""Plugins are written for a worker, which has one thread."""


def passage_query(
    settings: Settings, generation: Generation | None, text: str
) -> np.ndarray | None:
    """None if the index has no vectors, or those of a plugin that has been changed since."""
    space = generation.definition["text_model"] if generation else TextEncoder.name
    further = generation.tuning.text_model if generation else None
    if further or space == TextEncoder.name:
        return _encoded(TextEncoder.of(settings, further or ""), text)
    if not space:
        return None
    chain = _chain(settings)
    field = field_for(chain.kinds, "meaning")
    return _by_plugin(chain, field, text) if field and chain.kinds[field].space == space else None


def item_query(settings: Settings, field: str, kind: Kind, text: str) -> np.ndarray | None:
    """None if the items' plugin encodes no queries."""
    vector = _by_plugin(_chain(settings), field, text) if kind.dimensions else None
    return vector if vector is not None and len(vector) == kind.dimensions else None


@lru_cache(256)
def _encoded(encoder: TextEncoder, text: str) -> np.ndarray:
    return encoder.encode(text)


def _chain(settings: Settings) -> Chain:
    with _one_at_a_time:
        if settings.data not in _chains:
            _chains[settings.data] = Chain.load(settings)
        return _chains[settings.data]


@lru_cache(256)
def _by_plugin(chain: Chain, field: str, text: str) -> np.ndarray | None:
    for enricher in (one for one in chain.enrichers.values() if field in one.provides):
        try:
            with _one_at_a_time:
                vector = enricher.encode_query(text).get(field)
            if vector is not None:
                return Vector(chain.kinds[field].dimensions or 0).check(vector).astype(np.float32)
        except OutcropError:
            raise
        except Exception as error:
            raise OutcropError(
                t"The plugin {enricher.name} cannot encode a query: {error!r}.",
                "Search in the mode Words, and ask an admin to repair it.",
            ) from error
    return None
