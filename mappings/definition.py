"""A definition is everything that fixes an index: the data files, and the plugins' fields."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mappings.overrides import Json, check_mapping, check_settings, flat_settings, merged
from mappings.tuning import Tuning
from outcrop.chain import Chain
from outcrop.enricher import Field, Geo, Keywords, Number, Text, Vector
from outcrop.store import Store

INDICES = ("documents", "passages", "figures")
CHANGEABLE_SETTINGS = (
    "index.number_of_replicas", "index.auto_expand_replicas", "index.refresh_interval",
    "index.max_result_window", "index.max_terms_count",
)  # fmt: skip
ROW_FORMAT = 1
"""Raise this when the same document gives other rows, and indices are built again."""


def _data_file(name: str) -> dict[str, Any]:
    return json.loads(Path(__file__).with_name(f"{name}.json").read_text())


def define(chain: Chain, overrides: Json, dimensions: int | None = None) -> Json:
    """`dimensions` are those of the text model that the overrides name."""
    fields, tuning = chain.fields, Tuning(**overrides.get("search", {}))
    embedders = [e for e in chain.enrichers.values() if "passage_vectors" in e.provides]
    mappings = {index: _data_file(index) for index in INDICES}
    mappings["documents"]["properties"]["fields"]["properties"] = {
        name: mapping for name, kind in sorted(fields.items()) if (mapping := _mapping(name, kind))
    }
    if not tuning.text_model and isinstance(vectors := fields.get("passage_vectors"), Vector):
        dimensions = vectors.dimensions
    for index in ("documents", "passages") if dimensions else ():
        mappings[index]["properties"]["vector"]["dimension"] = dimensions
    settings, own = (
        flat_settings(s) for s in (_data_file("settings"), overrides.get("settings", {}))
    )
    check_settings(settings, own)
    if "index.number_of_replicas" in own:
        settings["index.auto_expand_replicas"] = False
    for index in INDICES:
        check_mapping(index, mappings[index], overrides.get(index, {}))
    return {
        "row_format": ROW_FORMAT,
        "text_model": tuning.text_model or (embedders[0].version if embedders else None),
        "settings": settings | own,
        "mappings": {index: merged(mappings[index], overrides.get(index, {})) for index in INDICES},
        "facets": sorted(
            n for n, kind in fields.items() if isinstance(kind, Keywords) and kind.facet
        ),
        "search": tuning.model_dump(),
        "overrides": overrides,
    }


def redefine(chain: Chain, applied: Json | None) -> Json:
    """With the overrides that were applied before, whatever the admin's files say by now."""
    if not applied:
        return define(chain, {})
    vector = applied["mappings"]["passages"]["properties"]["vector"]
    return define(chain, applied["overrides"], vector["dimension"])


def structure(definition: Json) -> Json:
    """The part that can only change by building new indices."""
    fixed = {n: v for n, v in definition["settings"].items() if n not in CHANGEABLE_SETTINGS}
    return {name: definition[name] for name in ("row_format", "text_model", "mappings")} | {
        "settings": fixed
    }


def _mapping(name: str, kind: Field) -> dict[str, Any] | None:
    match kind:
        case _ if name in ("passage_vectors", "footprint"):
            return None  # these have a place of their own
        case Keywords():
            return {"type": "keyword", "ignore_above": 2000}
        case Text():
            return {"type": "text", "analyzer": "stemmed"}
        case Number():
            return {"type": "double"}
        case Geo():
            return {"type": "geo_shape", "doc_values": False}
        case Vector(dimensions):
            method = {"name": "hnsw", "engine": "lucene", "space_type": "cosinesimil"}
            return {"type": "knn_vector", "dimension": dimensions, "method": method}
    return None


def alias(store: Store, index: str) -> str:
    """Named after the store, so that several archives can share a cluster."""
    return f"outcrop-{store.get('name')}-{index}"


@dataclass
class Generation:
    """One set of the three indices."""

    name: str
    definition: dict[str, Any]
    cursor: int
    role: str
    """`live`; `next`, to go live once it is built; an admin's `candidate`; or `previous`."""

    @property
    def tuning(self) -> Tuning:
        return Tuning(**self.definition["search"])

    @property
    def fields(self) -> dict[str, str]:
        """The plugins' fields, with their types in the engine."""
        mapped = self.definition["mappings"]["documents"]["properties"]["fields"]["properties"]
        return {name: mapping.get("type") for name, mapping in mapped.items()}

    def index(self, kind: str) -> str:
        return f"{self.name}-{kind}"

    def write_alias(self, kind: str) -> str:
        """Writing through an alias cannot create an index by accident, as writing to a name can."""
        return f"{self.name}-{kind}-write"


def generations(store: Store, *roles: str) -> list[Generation]:
    """The live one first."""
    return [
        Generation(row["name"], json.loads(row["definition"]), row["cursor"], row["role"])
        for row in store.rows("SELECT * FROM generations ORDER BY role != 'live'")
        if not roles or row["role"] in roles
    ]


def generation_as(store: Store, role: str) -> Generation | None:
    return next(iter(generations(store, role)), None)
