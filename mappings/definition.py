"""A definition is everything that fixes an index: the data files, and the plugins' fields."""

import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TypedDict

from mappings.columns import own_column
from mappings.overrides import (
    Json,
    check_mapping,
    check_settings,
    flat_settings,
    merged,
    override_for,
)
from mappings.tokenizers import tokenizers
from mappings.tuning import Tuning
from outcrop.chain import Chain
from outcrop.model.attributes import FOOTPRINT
from outcrop.model.kinds import Kind, Kinds, field_for, fields_of, kinds_from, kinds_json
from outcrop.store import Store, state
from outcrop.store.work import indexing

CHANGEABLE_SETTINGS = (
    "index.number_of_replicas", "index.auto_expand_replicas", "index.refresh_interval",
    "index.max_result_window", "index.max_terms_count",
)  # fmt: skip
ROW_FORMAT = 1
"""Raise this when the same document gives other rows, and indices are built again."""
SHOWN_TYPES = ("keyword", "text", "double")


class Definition(TypedDict):
    row_format: int
    text_model: str | None
    settings: Json
    mappings: dict[str, Json]
    """By the kind of index: documents, passages, summaries, and each field of items."""
    items: dict[str, Json]
    facets: list[str]
    search: Json
    overrides: Json


DEFINITION: state.Entry[Definition | None] = state.Entry("definition", None)
"""What is live, or should become so."""
PREVIOUS_DEFINITION: state.Entry[Definition | None] = state.Entry("previous_definition", None)


def _data_file(name: str) -> Json:
    return json.loads(Path(__file__).with_name(f"{name}.json").read_text())


def packaged_settings() -> Json:
    return flat_settings(merged(_data_file("settings"), {"analysis": {"tokenizer": tokenizers()}}))


def define(chain: Chain, overrides: Json, dimensions: int | None = None) -> Definition:
    """`dimensions` are those of the text model that the overrides name."""
    kinds, tuning = chain.kinds, Tuning(**overrides.get("search", {}))
    meaning = kinds.get(field_for(kinds, "meaning") or "", Kind())
    items = {field: kinds[field] for field in fields_of(kinds, "items")}
    mappings = {index: _data_file(index) for index in ("documents", "passages", "summaries")}
    mappings |= {field: _items_mapping(kind) for field, kind in items.items()}
    columns = mappings["documents"]["properties"]
    columns["fields"]["properties"] = fields = {
        name: mapping for name, kind in kinds.items() if (mapping := _mapping(name, kind, columns))
    }
    dimensions = dimensions if tuning.text_model else meaning.dimensions
    for index in ("passages", "summaries") if dimensions else ():
        mappings[index]["properties"]["vector"]["dimension"] = dimensions
    settings, own = packaged_settings(), flat_settings(overrides.get("settings", {}))
    check_settings(settings, own)
    if "index.number_of_replicas" in own:
        settings["index.auto_expand_replicas"] = False
    for index in mappings:
        check_mapping(index, mappings[index], override_for(overrides, index))
    return {
        "row_format": ROW_FORMAT,
        "text_model": tuning.text_model or meaning.space,
        "settings": settings | own,
        "mappings": {i: merged(mappings[i], override_for(overrides, i)) for i in mappings},
        "items": kinds_json(items),
        "facets": [name for name in fields if kinds[name].facet],
        "search": tuning.model_dump(),
        "overrides": overrides,
    }


def redefine(chain: Chain, applied: Definition | None) -> Definition:
    """With the overrides that were applied before, whatever the admin's files say by now."""
    if not applied:
        return define(chain, {})
    vector = applied["mappings"]["passages"]["properties"]["vector"]
    return define(chain, applied["overrides"], vector["dimension"])


def structure(definition: Definition) -> Json:
    """The part that can only change by building new indices."""
    fixed = {n: v for n, v in definition["settings"].items() if n not in CHANGEABLE_SETTINGS}
    return {
        "row_format": definition["row_format"],
        "text_model": definition["text_model"],
        "mappings": definition["mappings"],
        "settings": fixed,
    }


def _mapping(name: str, kind: Kind, columns: Json) -> Json | None:
    """Of a field under `fields`. None if it is not indexed, or has a place of its own."""
    match kind.name:
        case _ if name == FOOTPRINT or kind.role == "meaning" or kind.is_tabular or kind.is_log:
            return None
        case "labels" | "items" if own_column(name, kind) in columns:
            return None
        case "keywords" | "labels" | "items":
            return {"type": "keyword", "ignore_above": 2000}
        case "text":
            return {"type": "text", "analyzer": "stemmed"}
        case "number":
            return {"type": "double"}
        case "geo":
            return {"type": "geo_shape", "doc_values": False}
        case "vector":
            return _data_file("summaries")["properties"]["vector"] | {"dimension": kind.dimensions}
    return None


def _items_mapping(kind: Kind) -> Json:
    mapping = _data_file("items")
    columns = mapping["properties"]
    columns[kind.key] = columns.pop("words")
    columns["vector"]["dimension"] = kind.dimensions
    if not kind.dimensions:
        del columns["vector"]
    return merged(mapping, _data_file("boreholes")) if kind.is_log else mapping


def alias(store: Store, index: str) -> str:
    """Named after the store, so that several archives can share a cluster."""
    return f"outcrop-{state.NAME.get(store)}-{index}"


@dataclass
class Generation:
    """One set of indices."""

    name: str
    definition: Definition
    cursor: int
    role: indexing.Role

    @property
    def tuning(self) -> Tuning:
        return Tuning(**self.definition["search"])

    @property
    def kinds(self) -> list[str]:
        """Of its indices, the documents' first."""
        return list(self.definition["mappings"])

    @cached_property
    def items(self) -> Kinds:
        return kinds_from(self.definition["items"])

    @property
    def shown_fields(self) -> dict[str, str]:
        """Those of `fields` that fit into a table."""
        return {name: kind for name, kind in self.fields.items() if kind in SHOWN_TYPES}

    def dimension(self, kind: str) -> int | None:
        return self.definition["mappings"][kind]["properties"].get("vector", {}).get("dimension")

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
        Generation(name, json.loads(definition), cursor, role)
        for name, definition, cursor, role in indexing.generations(store)
        if not roles or role in roles
    ]


def generation_as(store: Store, role: str) -> Generation | None:
    return next(iter(generations(store, role)), None)
