"""The admin's own mapping files in the data folder, which are laid over the packaged ones."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from mappings.tuning import Tuning
from outcrop.errors import BadInput
from outcrop.settings import Settings, explain
from outcrop.text.decoding import decoded

FILES = ("settings", "documents", "passages", "summaries", "search")
Json = dict[str, Any]
FIXED_SETTINGS = ("index.knn", "index.knn.derived_source.enabled")
FIXED_OPTIONS = ("type", "index", "doc_values", "enabled", "dynamic", "index_options")


def folder(settings: Settings) -> Path:
    return settings.data / "mappings"


def refusal(file: str, field: str, fault: str) -> BadInput:
    return BadInput(f"mappings/{file}.json, {field}: {fault}.", "Nothing has changed. Correct it.")


def read_overrides(settings: Settings, item_fields: Sequence[str]) -> Json:
    overrides, names = {}, (*FILES, *item_fields)
    for path in sorted(folder(settings).glob("*.json")):
        if path.stem not in names:
            raise refusal(path.stem, "its name", f"it must be one of {', '.join(names)}")
        try:
            overrides[path.stem] = json.loads(decoded(path.read_bytes()))
        except ValueError as error:
            raise refusal(path.stem, "as JSON", str(error)) from None
        if not isinstance(overrides[path.stem], dict):
            raise refusal(path.stem, "as JSON", "it must be an object in { }")
    try:
        Tuning(**overrides.get("search", {}))
    except ValidationError as error:
        raise refusal("search", *explain(error).split(": ", 1)) from None
    return overrides


def override_for(overrides: Json, index: str) -> Json:
    """A document's `vector` lies in the summaries, and may be tuned in either file."""
    documents = overrides.get("documents", {})
    columns = documents.get("properties")
    if (
        index not in ("documents", "summaries")
        or not isinstance(columns, dict)
        or "vector" not in columns
    ):
        return overrides.get(index, {})
    if index == "documents":
        return documents | {"properties": {n: c for n, c in columns.items() if n != "vector"}}
    return merged({"properties": {"vector": columns["vector"]}}, overrides.get(index, {}))


def merged(base: Json, own: Json) -> Json:
    result = dict(base)
    for name, value in own.items():
        is_nested = isinstance(value, dict) and isinstance(base.get(name), dict)
        result[name] = merged(base[name], value) if is_nested else value
    return result


def leaves(tree: Json, prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in tree.items():
        if isinstance(value, dict):
            yield from leaves(value, f"{prefix}{name}.")
        else:
            yield f"{prefix}{name}", value


def flat_settings(tree: Json) -> Json:
    """The engine takes them nested or with dots, and with or without the leading `index`."""
    return {f"index.{name.removeprefix('index.')}": value for name, value in leaves(tree)}


def check_settings(base: Json, own: Json) -> None:
    for name, value in own.items():
        if name in FIXED_SETTINGS and value != base[name]:
            raise refusal("settings", name, "vector search depends on it, so it cannot change")


def check_mapping(file: str, base: Json, own: Json) -> None:
    """Refuses what the engine would accept, and then die of or answer wrongly with."""
    if unknown := sorted(own.keys() - {"properties"}):
        raise refusal(
            file, unknown[0], "fields belong under `properties`, and nothing else may change"
        )
    before, after = dict(leaves(base)), dict(leaves(merged(base, own)))
    vectors = [n.removesuffix("type") for n, value in after.items() if value == "knn_vector"]
    for name in sorted(before.keys() | after.keys()):
        field, _, option = name.removeprefix("properties.").rpartition(".")
        if before.get(name) == after.get(name):
            continue
        vector = next((vector for vector in vectors if name.startswith(vector)), None)
        if vector and after.get(f"{vector}method.engine") != "lucene":
            raise refusal(
                file, field, 'a vector needs "engine": "lucene"; any other kills the engine'
            )
        if vector and not name.startswith(f"{vector}method.parameters."):
            raise refusal(
                file, field, f"of a vector, only method.parameters can change, not {option}"
            )
        if name not in after or (option in FIXED_OPTIONS and f"properties.{field}.type" in before):
            raise refusal(file, field, f"searches depend on its `{option}`, so it cannot change")
