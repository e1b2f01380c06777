"""A definition is everything that fixes an index: the data files, and the plugins' fields."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from outcrop.chain import Chain
from outcrop.enricher import Field, Geo, Keywords, Number, Text, Vector
from outcrop.store import Store

INDICES = ("documents", "passages", "figures")
ROW_FORMAT = 1
"""Raise this when the same document gives other rows, and indices are built again."""


def _data_file(name: str) -> dict[str, Any]:
    return json.loads(Path(__file__).with_name(f"{name}.json").read_text())


def define(chain: Chain) -> dict[str, Any]:
    fields = chain.fields
    embedders = [e for e in chain.enrichers.values() if "passage_vectors" in e.provides]
    mappings = {index: _data_file(index) for index in INDICES}
    mappings["documents"]["properties"]["fields"]["properties"] = {
        name: mapping for name, kind in sorted(fields.items()) if (mapping := _mapping(name, kind))
    }
    if isinstance(vectors := fields.get("passage_vectors"), Vector):
        for index in ("documents", "passages"):
            mappings[index]["properties"]["vector"]["dimension"] = vectors.dimensions
    return {
        "row_format": ROW_FORMAT,
        "text_model": embedders[0].version if embedders else None,
        "settings": _data_file("settings"),
        "mappings": mappings,
        "facets": sorted(
            n for n, kind in fields.items() if isinstance(kind, Keywords) and kind.facet
        ),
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
    live: bool

    @property
    def fields(self) -> dict[str, str]:
        """The plugins' fields, with their types in the engine."""
        mapped = self.definition["mappings"]["documents"]["properties"]["fields"]["properties"]
        return {name: mapping["type"] for name, mapping in mapped.items()}

    def index(self, kind: str) -> str:
        return f"{self.name}-{kind}"

    def write_alias(self, kind: str) -> str:
        """Writing through an alias cannot create an index by accident, as writing to a name can."""
        return f"{self.name}-{kind}-write"


def generations(store: Store) -> list[Generation]:
    return [
        Generation(row["name"], json.loads(row["definition"]), row["cursor"], bool(row["live"]))
        for row in store.rows("SELECT * FROM generations ORDER BY live DESC")
    ]
