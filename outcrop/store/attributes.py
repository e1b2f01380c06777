"""A document's attributes. People outrank catalogues, and catalogues outrank models."""

from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from shapely.geometry import shape

from outcrop.store.corrections import Correction

FOUND = (
    "title", "authors", "date", "keywords", "language", "topics", "ages", "places", "footprint",
)  # fmt: skip
"""The fields of enrichers that are attributes."""
MAIN_TAXONOMY = "survey"
STATED = ("title", "authors", "date", "keywords", "language", "description")


class Attribute(NamedTuple):
    value: Any
    source: str


class Entry(NamedTuple):
    """A catalogue record that a document is joined to."""

    key: int
    catalogue: str
    data: dict[str, Any]

    @property
    def source(self) -> str:
        return f"from {self.catalogue}"


def merge_attributes(
    paths: Sequence[str],
    found: Mapping[str, Any],
    entries: Sequence[Entry],
    corrections: Mapping[str, Correction],
) -> dict[str, Attribute]:
    """`entries` come with the weightiest last."""
    name = PurePosixPath(paths[0]).stem.replace("_", " ") if paths else "Untitled"
    merged = {"title": Attribute(name, "from the file name")}
    merged |= {n: Attribute(found[n], "read from the document") for n in FOUND if found.get(n)}
    for entry in entries:
        merged |= {n: Attribute(entry.data[n], entry.source) for n in STATED if entry.data.get(n)}
        if footprint := entry.data.get("footprint"):
            merged |= _placed("Catalogue footprint", footprint, entry.source, found.get("places"))
    for field, (value, author) in corrections.items():
        source = f"corrected by {author}"
        if field in STATED:
            merged[field] = Attribute(value, source)
        elif field == "place":
            merged |= _placed(value["name"], value["geometry"], source, None)
        elif field.startswith("topics:"):
            taxonomy = field.removeprefix("topics:")
            before = merged["topics"].value if "topics" in merged else []
            chosen = [
                {"taxonomy": taxonomy, "label": label, "score": 1.0, "annotated": True}
                for label in value
            ]
            others = [topic for topic in before if topic["taxonomy"] != taxonomy]
            merged["topics"] = Attribute(chosen + others, source)
    return merged


def _placed(name: str, geometry: Any, source: str, others: Any) -> dict[str, Attribute]:
    point = shape(geometry).representative_point()
    place = {"text": name, "page": None, "lon": point.x, "lat": point.y, "score": 1.0}
    return {
        "footprint": Attribute(geometry, source),
        "places": Attribute([place | {"evidence": source}, *(others or [])], source),
    }
