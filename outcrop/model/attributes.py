"""A document's attributes. People outrank catalogues, and catalogues outrank models."""

from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from shapely.geometry import shape

from outcrop.model.kinds import Kinds, fields_of
from outcrop.model.records import Record

STATED = ("title", "authors", "date", "keywords", "language", "description")
"""What a catalogue or a person can say of any document, whichever plugins run."""
FOOTPRINT, PLACES = "footprint", "places"


class Attribute(NamedTuple):
    value: Any
    source: str


class Correction(NamedTuple):
    value: Any
    author: str


def found_attributes(kinds: Kinds) -> list[str]:
    """The fields of enrichers that are attributes."""
    stated = [name for name in STATED if name != "description"]
    return [*stated, *fields_of(kinds, "labels"), PLACES, FOOTPRINT]


def merge_attributes(
    paths: Sequence[str],
    found: Mapping[str, Any],
    kinds: Kinds,
    records: Sequence[Record],
    corrections: Mapping[str, Correction],
) -> dict[str, Attribute]:
    """`records` come with the weightiest last."""
    name = PurePosixPath(paths[0]).stem.replace("_", " ") if paths else "Untitled"
    merged = {"title": Attribute(name, "from the file name")}
    merged |= {n: Attribute(value, "read from the document") for n, value in found.items() if value}
    for record in records:
        data: Mapping[str, Any] = record.data
        merged |= {n: Attribute(data[n], record.source) for n in STATED if data.get(n)}
        if footprint := data.get(FOOTPRINT):
            merged |= _placed("Catalogue footprint", footprint, record.source, found.get(PLACES))
    for field, (value, author) in corrections.items():
        source = f"corrected by {author}"
        name, _, scheme = field.partition(":")
        if field in STATED:
            merged[field] = Attribute(value, source)
        elif field == "place":
            merged |= _placed(value["name"], value["geometry"], source, None)
        elif (kind := kinds.get(name)) and kind.scheme:
            before = merged[name].value if name in merged else []
            sure = {"score": 1.0, "annotated": True}
            chosen = [{kind.scheme: scheme, kind.key: label, **sure} for label in value]
            others = [entry for entry in before if entry[kind.scheme] != scheme]
            merged[name] = Attribute(chosen + others, source)
    return merged


def _placed(name: str, geometry: Any, source: str, others: Any) -> dict[str, Attribute]:
    point = shape(geometry).representative_point()
    place = {"text": name, "page": None, "lon": point.x, "lat": point.y, "score": 1.0}
    return {
        FOOTPRINT: Attribute(geometry, source),
        PLACES: Attribute([place | {"evidence": source}, *(others or [])], source),
    }
