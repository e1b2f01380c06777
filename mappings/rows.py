"""Projects a document from the store to its rows in the three indices."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import shapely
from shapely.geometry import shape

from mappings.compounds import compound_parts
from mappings.definition import Generation
from outcrop.access import level_of
from outcrop.enricher import Document
from outcrop.geo.geometry import extent_km, short_bounds, valid_geometry
from outcrop.store.attributes import MAIN_TAXONOMY
from outcrop.store.records import Record
from outcrop.text.lexicon import is_prose

FIELDS = {"text", "language", "passages", "passage_vectors", "further_vectors"}
LEAST_LETTERS = 20
"""The vector of a word or two, such as "Appendices", is near any query at all."""
Row = dict[str, Any]


def project(record: Record, generation: Generation, *, plain: bool = False) -> dict[str, list[Row]]:
    """With `plain`, only names and words: what is left when the engine refuses the whole."""
    fields = {} if plain else generation.fields
    document = record.document({"text"} if plain else FIELDS | fields.keys())
    document.values |= dict.fromkeys(FIELDS - document.values.keys())
    parts = [compound_parts(page.text, document["language"]) for page in document.pages]
    passages = _embedded_passages(document, generation)
    figures = [] if plain else list(_figure_rows(record))
    described = {} if plain else _described(record)
    own = {name: plugin_value(document, name, kind) for name, kind in fields.items()}
    labels = [record.title, *record.paths, *described.get("authors", [])]
    labels += [column.value for column in record.columns().values()]
    if record.paths:  # a record without a scan has these as its page
        labels += filter(None, [record.value("description"), *(record.value("keywords") or [])])
    for name, kind in fields.items():
        labels += own[name] or [] if kind in ("keyword", "text") else []
    row = {
        "id": record.id,
        "content": record.content,
        "rule": record.rule,
        "access": level_of(record.rule),
        "report": str(record.entries[0].key) if record.entries else None,
        "status": record.status,
        "problems": record.problems[:5],
        "paths": record.paths,
        "folders": sorted({p[:at] for p in record.paths for at in range(len(p)) if p[at] == "/"}),
        "title": record.title,
        "page_count": record.page_count if record.paths else 0,
        **described,
        "figure_types": sorted({figure["type"] for figure in figures}),
        "text": [*labels, *(page.text for page in document.pages)],
        "parts": [compound_parts(" ".join(labels), document["language"]), *parts],
        "vector": _mean([vector for _, vector in passages]),
        "fields": {name: value for name, value in own.items() if value is not None},
    }
    if not plain:
        row |= _geography(record, [own[name] for name in fields if fields[name] == "geo_shape"])
    pages = [
        {"document": record.id, "page": page.number, "text": page.text, "parts": part}
        for page, part in zip(document.pages, parts)
        if page.text.strip()
    ]
    vectors = [
        {
            "document": record.id,
            "page": passage["page"],
            "passage": passage["text"],
            "is_prose": is_prose(passage["text"]),
            "vector": vector,
        }
        for passage, vector in passages
    ]
    numbered = [
        {"row": number, "language": document["language"], **entry}
        for number, entry in enumerate(pages + vectors)
    ]
    named = [{"id": f"{record.id}:{number}", **entry} for number, entry in enumerate(figures)]
    rows = {"documents": [row], "passages": numbered, "figures": named}
    # After an upgrade, the live index may lack fields until the next one is built.
    mapped = {kind: generation.definition["mappings"][kind]["properties"] for kind in rows}
    return {
        kind: [{name: one[name] for name in one if name in mapped[kind]} for one in own]
        for kind, own in rows.items()
    }


def _described(record: Record) -> Row:
    topics = record.value("topics") or []
    return {
        "authors": record.value("authors") or [],
        "year": record.year,
        "language": record.value("language"),
        "topics": list(
            {topic["label"]: 0 for topic in topics if topic["taxonomy"] == MAIN_TAXONOMY}
        ),
        "other_topics": [
            f"{t['taxonomy']}:{t['label']}" for t in topics if t["taxonomy"] != MAIN_TAXONOMY
        ],
        "topic_certainty": _certainty(record, topics),
        "ages": sorted(
            {unit for age in record.value("ages") or [] for unit in age.get("units", [])}
        ),
    }


def _certainty(record: Record, topics: list[Row]) -> float | None:
    """None for a document whose topics need no review."""
    if not record.paths or not record.page_count or f"topics:{MAIN_TAXONOMY}" in record.corrections:
        return None
    return max(
        (topic["score"] for topic in topics if topic["taxonomy"] == MAIN_TAXONOMY), default=0
    )


def _embedded_passages(document: Document, generation: Generation) -> list[tuple[Row, np.ndarray]]:
    # After a change of model, a document's old vectors do not fit until it has been rerun.
    dimension = generation.definition["mappings"]["passages"]["properties"]["vector"]["dimension"]
    vectors = document["passage_vectors"] or []
    if model := generation.definition["search"]["text_model"]:
        vectors = [by_model.get(model, ()) for by_model in document["further_vectors"] or []]
    pairs = zip(document["passages"] or [], vectors)
    return [
        (passage, vector)
        for passage, vector in pairs
        if len(vector) == dimension and sum(map(str.isalpha, passage["text"])) >= LEAST_LETTERS
    ]


def _figure_rows(record: Record) -> Iterator[Row]:
    for figure in record.figures():
        kept = {
            name: figure.get(name) for name in ("page", "type", "box", "score", "caption", "vector")
        }
        yield {
            "document": record.id,
            "has_vector": kept["vector"] is not None,
            **kept,
            "certainty": None
            if figure.get("annotated")
            else figure.get("certainty", figure["score"]),
        }


def plugin_value(document: Document, name: str, kind: str) -> Any:
    """The document's value, or those of all its pages or passages taken together."""
    held = [document[name], *(page[name] for page in document.pages)]
    values = list(_flattened(value for value in held if value is not None))
    if not values:
        return None
    if kind == "knn_vector":
        return _mean([value for value in values if isinstance(value, np.ndarray)])
    # A value from before the plugin changed the field's kind is left out until it is rerun.
    expected: Any = {"keyword": str, "text": str, "double": float, "geo_shape": dict}.get(kind, ())
    values = [value for value in values if isinstance(value, expected)]
    return list(dict.fromkeys(values)) if kind == "keyword" else values


def _flattened(values: Iterable[Any]) -> Iterator[Any]:
    for value in values:
        yield from _flattened(value) if isinstance(value, list) else [value]


def _mean(vectors: list[np.ndarray]) -> np.ndarray | None:
    mean: Any = np.mean(vectors, axis=0, dtype=np.float32) if vectors else np.zeros(1)
    return mean / np.linalg.norm(mean) if mean.any() else None


def _geography(record: Record, from_plugins: list[list[Row] | None]) -> Row:
    shapes = [
        shape(value) for value in _flattened([record.value("footprint"), from_plugins]) if value
    ]
    if not shapes:
        return {}
    whole = shapely.GeometryCollection(shapes) if shapes[1:] else shapes[0]
    best = (record.value("places") or [None])[0]
    point = shapely.Point(best["lon"], best["lat"]) if best else whole.representative_point()
    return {
        "footprint": valid_geometry(whole),
        "location": [point.x, point.y],
        "bounds": short_bounds(whole),
        "extent_km": extent_km(whole),
    }
