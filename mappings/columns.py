"""What each kind of field gives to its document's row.

Labels and items have columns of their own where `documents.json` maps them, under the names that
`own_column` and `columns_of` give. All other fields stand under `fields`.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from outcrop.enricher import Document, Item
from outcrop.model.kinds import Kind, fields_of
from outcrop.store.archive.documents import StoredDocument

Column = list[str] | float | None


def own_column(field: str, kind: Kind) -> str:
    return f"{field.removesuffix('s')}_types" if kind.name == "items" else field


def columns_of(stored: StoredDocument, items: Mapping[str, Sequence[Item]]) -> dict[str, Column]:
    columns: dict[str, Column] = {
        own_column(field, Kind("items")): _types(own) for field, own in items.items()
    }
    for field in fields_of(stored.kinds, "labels"):
        kind, entries = stored.kinds[field], stored.value(field) or []
        if not kind.scheme:
            columns[field] = sorted(set(_labels(entries, kind)))
            continue
        main = [entry for entry in entries if entry[kind.scheme] == kind.main]
        is_settled = f"{field}:{kind.main}" in stored.corrections
        needs_review = stored.paths and stored.page_count and not is_settled
        certainty = max((entry["score"] for entry in main), default=0)
        columns[field] = _labels(main, kind)
        columns[f"other_{field}"] = _labels([e for e in entries if e not in main], kind)
        columns[f"{field.removesuffix('s')}_certainty"] = certainty if needs_review else None
    return columns


def plugin_value(stored: StoredDocument, document: Document, name: str, engine_type: str) -> Any:
    """The document's value, or those of all its pages or passages taken together."""
    kind = stored.kinds.get(name, Kind())
    held = [document[name], *(page[name] for page in document.pages)]
    if kind.name == "items":
        held = [_types(stored.items(name))]
    elif kind.name == "labels":
        held = [_labels(stored.value(name) or [], kind)]
    values = list(flattened(value for value in held if value is not None))
    if not values:
        return None
    if engine_type == "knn_vector":
        return mean_vector([value for value in values if isinstance(value, np.ndarray)])
    # A value from before the plugin changed the field's kind is left out until it is rerun.
    types: dict[str, Any] = {"keyword": str, "text": str, "double": float, "geo_shape": dict}
    values = [value for value in values if isinstance(value, types.get(engine_type, ()))]
    return list(dict.fromkeys(values)) if engine_type == "keyword" else values


def flattened(values: Iterable[Any]) -> Iterator[Any]:
    for value in values:
        yield from flattened(value) if isinstance(value, list) else [value]


def mean_vector(vectors: list[np.ndarray]) -> np.ndarray | None:
    mean: Any = np.mean(vectors, axis=0, dtype=np.float32) if vectors else np.zeros(1)
    return mean / np.linalg.norm(mean) if mean.any() else None


def _types(items: Sequence[Item]) -> list[str]:
    return sorted({item.type for item in items if item.type})


def _labels(entries: Sequence[Mapping[str, Any]], kind: Kind) -> list[str]:
    """Those of another scheme than the main one begin with its name."""
    labels = (
        f"{entry[kind.scheme]}:{label}"
        if kind.scheme and entry[kind.scheme] != kind.main
        else label
        for entry in entries
        for label in flattened([entry.get(kind.key, [])])
    )
    return list(dict.fromkeys(labels))
