"""A document's attributes. People outrank catalogues, and catalogues outrank models."""

import re
from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from outcrop.geo.places import LEAST_KM
from outcrop.model.kinds import Kinds, fields_of
from outcrop.model.phrases import phrase
from outcrop.model.records import Record
from outcrop.model.site_labels import with_site_label
from outcrop.model.sites import Basis, completed, site_of

STATED = ("title", "authors", "date", "keywords", "language", "description")
"""What a catalogue or a person can say of any document, whichever plugins run."""
FOOTPRINT, PLACES = "footprint", "places"
FOUND, NAMED = phrase("read from the document"), phrase("from the file name")
NONE: list[str] = []
"""As a correction: the document has no such value, whatever is found or catalogued."""
AS_FOUND = None
"""As a correction: the earlier ones no longer hold."""
TOWN_LABEL = re.compile(r".*, [A-Z]{2}")
"""The first release kept no precision with a typed place, but gave a town its country."""
UNPLACED = "unplaced_by"
"""In a file's metadata, the georeference that names no coordinate system."""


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
    named = {"title": Attribute(name, NAMED)}
    merged = dict(named)
    places = with_site_label(list(map(completed, found.get(PLACES) or [])))
    merged |= {n: Attribute(v, FOUND) for n, v in {**found, PLACES: places}.items() if v}
    for record in records:
        data: Mapping[str, Any] = record.data
        merged |= {n: Attribute(data[n], record.source) for n in STATED if data.get(n)}
        if footprint := data.get(FOOTPRINT):
            site = _site(phrase("Catalogue footprint"), footprint, "catalogue")
            merged |= _placed(site, footprint, record.source, places)
    for field, (value, author) in corrections.items():
        source = phrase(t"corrected by {author}")
        name, _, scheme = field.partition(":")
        if field in STATED:
            merged[field] = Attribute(value, source)
        elif field == "place" and value:
            merged |= _placed(_typed_site(value), value["geometry"], source, [])
        elif (kind := kinds.get(name)) and kind.scheme:
            before = merged[name].value if name in merged else []
            sure = {"score": 1.0, "annotated": True}
            chosen = [{kind.scheme: scheme, kind.key: label, **sure} for label in value]
            others = [entry for entry in before if entry[kind.scheme] != scheme]
            merged[name] = Attribute(chosen + others, source)
    return cleared_of(merged, corrections, named)


def cleared_names(corrections: Mapping[str, Correction]) -> set[str]:
    """The attributes of which a person has said that the document has none."""
    fields = {field for field, one in corrections.items() if one.value == NONE}
    return fields.intersection(STATED) | ({PLACES, FOOTPRINT} if "place" in fields else set())


def cleared_of(
    merged: Mapping[str, Attribute],
    corrections: Mapping[str, Correction],
    left: Mapping[str, Attribute],
) -> dict[str, Attribute]:
    """What is cleared goes, unless `left` has a value for it: every document needs a title."""
    cleared = cleared_names(corrections)
    kept = {name: one for name, one in merged.items() if name not in cleared}
    return kept | {name: left[name] for name in cleared & left.keys()}


def _site(name: str, geometry: Any, basis: Basis) -> dict[str, Any]:
    return {"text": name, "page": None, **site_of(geometry), "score": 1.0, "basis": basis}


def _typed_site(typed: Mapping[str, Any]) -> dict[str, Any]:
    site = _site(typed["name"], typed["geometry"], "person")
    is_town = typed["geometry"]["type"] == "Point" and TOWN_LABEL.fullmatch(typed["name"])
    precision = typed.get("precision_km") or (LEAST_KM if is_town else site["precision_km"])
    return site | {"precision_km": precision}


def _placed(
    site: dict[str, Any], geometry: Any, source: str, others: list[dict[str, Any]]
) -> dict[str, Attribute]:
    return {
        FOOTPRINT: Attribute(geometry, source),
        PLACES: Attribute([site | {"evidence": source}, *others], source),
    }
