"""Projects a document from the store to its rows in each index."""

import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import shapely
from shapely.geometry import shape

from mappings.boreholes import log_columns
from mappings.columns import columns_of, flattened, mean_vector, plugin_value
from mappings.compounds import compound_parts
from mappings.definition import Generation
from outcrop.access.rules import level_of
from outcrop.enricher import BoreholeLog, Document, Item, Table
from outcrop.geo.geometry import extent_km, short_bounds, valid_geometry
from outcrop.model.attributes import FOOTPRINT, PLACES
from outcrop.model.kinds import field_for
from outcrop.model.tables.joining import Part
from outcrop.model.tables.words import missing_cells, table_words
from outcrop.store.archive.documents import StoredDocument
from outcrop.store.archive.json_form import item_json
from outcrop.text.lexicon import is_prose

LEAST_LETTERS = 20
"""The vector of a word or two, such as "Appendices", is near any query at all."""
BULKY = {Table: ("cells",), BoreholeLog: ("layers", "groundwater", "spots")}
Row = dict[str, Any]
"""As the engine takes it."""


class Passage(NamedTuple):
    page: int
    text: str
    vector: np.ndarray


def project(
    stored: StoredDocument, generation: Generation, *, plain: bool = False
) -> dict[str, list[Row]]:
    """With `plain`, only names and words: what is left when the engine refuses the whole."""
    if "part_of" not in generation.definition["mappings"]["documents"]["properties"]:
        stored.report = None  # an older index could not hide what a part takes, once that closes
    document = stored.load(["text"] if plain else ["text", "language", *generation.fields])
    language = document.values.get("language")
    for field in () if plain else generation.items:
        _add_missing_cells(document, stored.tables(field))
    parts = [compound_parts(page.text, language) for page in document.pages]
    passages = [] if plain else _embedded_passages(stored, generation)
    items = {field: [] if plain else stored.items(field) for field in generation.items}
    pages = [
        {"page": page.number, "text": page.text, "parts": part}
        for page, part in zip(document.pages, parts)
        if page.text.strip()
    ]
    vectors = [
        {"page": page, "passage": text, "is_prose": is_prose(text), "vector": vector}
        for page, text, vector in passages
    ]
    summary = mean_vector([passage.vector for passage in passages])
    rows: dict[str, list[Row]] = {
        "documents": [_document_row(stored, generation, document, parts, None if plain else items)],
        "passages": [
            {"document": stored.id, "row": number, "language": language, **entry}
            for number, entry in enumerate(pages + vectors)
        ],
        # Apart from the document's row, so that a new name or rule sends no vector again.
        "summaries": [] if summary is None else [{"document": stored.id, "vector": summary}],
        **{
            field: _field_rows(stored, generation, field, items[field], language) for field in items
        },
    }
    # After an upgrade, the live index may lack fields until the next one is built.
    return {
        kind: [
            {name: one[name] for name in one if name in mapping["properties"]} for one in rows[kind]
        ]
        for kind, mapping in generation.definition["mappings"].items()
    }


def _document_row(
    stored: StoredDocument, generation: Generation, document: Document, parts: list[str],
    items: Mapping[str, Sequence[Item]] | None,
) -> Row:  # fmt: skip
    """Without `items`, the plain row."""
    fields = {} if items is None else generation.fields
    own = {name: plugin_value(stored, document, name, kind) for name, kind in fields.items()}
    described: Row = {}
    if items is not None:
        described = {
            "authors": stored.value("authors") or [],
            "year": stored.year,
            "language": stored.value("language"),
            **columns_of(stored, items),
            **_geography(stored, [own[name] for name in fields if fields[name] == "geo_shape"]),
        }
    paths = stored.paths
    labels = [stored.title, *paths, *described.get("authors", [])]
    labels += [column.value for column in stored.columns().values()]
    if paths:  # a record without a scan has these as its page
        labels += filter(None, [stored.value("description"), *(stored.value("keywords") or [])])
    for name, kind in fields.items():
        labels += own[name] or [] if kind in ("keyword", "text") else []
    labels = [unicodedata.normalize("NFC", label) for label in labels]  # macOS decomposes accents
    return described | {
        "id": stored.id,
        "content": stored.content,
        "rule": stored.rule,
        "access": level_of(stored.rule),
        "report": str(stored.records[0].key) if stored.records else None,
        "part_of": stored.report and stored.report.id,
        "status": stored.status,
        "awaits_vectors": not stored.has_been_given(field_for(stored.kinds, "meaning")),
        "problems": [problem.as_json() for problem in stored.problems[:5]],
        "paths": paths,
        "folders": sorted({p[:at] for p in paths for at in range(len(p)) if p[at] == "/"}),
        "title": stored.title,
        "page_count": stored.page_count if paths else 0,
        "text": [*labels, *(page.text for page in document.pages)],
        "parts": [compound_parts(" ".join(labels), document.values.get("language")), *parts],
        "fields": {name: value for name, value in own.items() if value is not None},
    }


def _embedded_passages(stored: StoredDocument, generation: Generation) -> list[Passage]:
    model = generation.tuning.text_model
    if not (field := field_for(stored.kinds, "further meanings" if model else "meaning")):
        return []
    # After a change of model, a document's old vectors do not fit until it has been rerun.
    if stored.kinds[field].space not in (None, generation.definition["text_model"]):
        return []
    document = stored.load(["passages", field])
    vectors = [one.get(model, ()) if model else one for one in document[field] or []]
    dimension = generation.dimension("passages")
    return [
        Passage(passage["page"], passage["text"], vector)
        for passage, vector in zip(document["passages"] or [], vectors)
        if len(vector) == dimension and sum(map(str.isalpha, passage["text"])) >= LEAST_LETTERS
    ]


def _add_missing_cells(document: Document, tables: Sequence[Part]) -> None:
    """A cell that was corrected, or read for its table alone, is then found like any word."""
    for part in tables:
        for page in document.pages[part.page - 1 : part.page]:
            if missing := missing_cells(part.table, page.text):
                page.values["text"] = f"{page.text}\n{missing}"


def _field_rows(
    stored: StoredDocument, generation: Generation, field: str, items: Sequence[Item],
    language: str | None,
) -> list[Row]:  # fmt: skip
    rows = list(_item_rows(stored, generation, field, items))
    for row, part in zip(rows, stored.tables(field) if rows else ()):
        words = table_words(part)
        row["words"] = f"{words}\n{compound_parts(words, language)}"
        row["entries"] |= part.place_json()
    for row, hole in zip(rows, stored.holes(field) if generation.items[field].is_log else ()):
        row |= log_columns(hole, language)
    return rows


def _item_rows(
    stored: StoredDocument, generation: Generation, field: str, items: Sequence[Item]
) -> Iterator[Row]:
    words, dimension = generation.items[field].key, generation.dimension(field)
    for number, item in enumerate(items):
        has_vector = item.vector is not None and len(item.vector) == dimension
        certainty = item.score if item.certainty is None else item.certainty
        row = {
            "id": f"{stored.id}:{number}",
            "document": stored.id,
            "page": item.page,
            "type": item.type,
            "box": item.box,
            "score": item.score,
            "certainty": None if item.annotated else certainty,
            words: getattr(item, words, None),
            "location": None if item.lon is None else [item.lon, item.lat],
            "has_vector": has_vector,
            "vector": item.vector if has_vector else None,
        }
        bulky = next((names for shape, names in BULKY.items() if isinstance(item, shape)), ())
        yield row | {"entries": item_json(item, *row, *bulky)}


def _geography(stored: StoredDocument, from_plugins: list[list[Row] | None]) -> Row:
    shapes = [shape(value) for value in flattened([stored.value(FOOTPRINT), from_plugins]) if value]
    if not shapes:
        return {}
    whole = shapely.GeometryCollection(shapes) if shapes[1:] else shapes[0]
    best = (stored.value(PLACES) or [None])[0]
    point = shapely.Point(best["lon"], best["lat"]) if best else whole.representative_point()
    site = best or {}
    return {
        "site": site.get("name") or site.get("text"),
        "basis": site.get("basis"),
        "precision_km": site.get("precision_km"),
        FOOTPRINT: valid_geometry(whole),
        "location": [point.x, point.y],
        "bounds": short_bounds(whole),
        "extent_km": extent_km(whole),
    }
