"""All matches of a search as a file, written as they come."""

import csv
import io
import itertools
import json
import re
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import IO, Any, NamedTuple

from outcrop.model.sites import sureness
from search.showing.answers import Hit, ItemHit
from search.showing.links import snippet_path
from search.showing.snippets import plain_text

COLUMNS = (
    "id", "title", "authors", "year", "language", "topics", "other_topics", "figure_types", "ages", "page_count",
    "access", "status", "paths", "url", "score", "lon", "lat",
)  # fmt: skip
SITE_COLUMNS = {"site": "string", "basis": "string", "precision_km": "float"}
PAGE_COLUMNS = {"page": "Int32", "snippet": "string", "page_url": "string"}
ITEM_COLUMNS = ("id", "document", "title", "page", "type", "box", "score", "url", "lon", "lat")
NUMBERS = {"year": "Int32", "page_count": "Int32", "score": "float", "lon": "float", "lat": "float"}
TEX = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
TEX |= {"{": r"\textbraceleft{}", "}": r"\textbraceright{}"} | {
    sign: f"\\{sign}" for sign in "&%$#_"
}
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
BATCH = 5000
BYTE_ORDER_MARK = "\ufeff".encode()
"""Tells Excel that a CSV file is in UTF-8."""


class Entry(NamedTuple):
    whole: Mapping[str, Any]
    """As JSON has it."""
    cells: Mapping[str, Any]
    geometry: Mapping[str, Any] | None


class Export(NamedTuple):
    header: dict[str, str]
    """Each column with its type in pandas."""
    entries: Iterator[Entry]


def of_documents(matches: Iterator[Hit], fields: Sequence[str], site: str, query: str) -> Export:
    named = {name if name not in COLUMNS else f"field_{name}": name for name in fields}
    # A plugin's field keeps the column that it had before there were these.
    later = {
        name if name not in named else f"{prefix}_{name}": (name, kind)
        for prefix, kinds in (("place", SITE_COLUMNS), ("best", PAGE_COLUMNS))
        for name, kind in kinds.items()
    }

    def entry(match: Hit) -> Entry:
        whole = {**match, "url": site + snippet_path(match["id"], None)}
        for best in match["pages"][:1]:
            whole["page"], whole["snippet"] = best["number"], plain_text(best["snippet"])
            whole["page_url"] = site + snippet_path(match["id"], best, q=query)
        lon, lat = match["location"] or (None, None)
        own = {column: match["fields"].get(name) for column, name in named.items()}
        own |= {column: whole.get(name) for column, (name, _) in later.items()}
        return Entry(whole, whole | {"lon": lon, "lat": lat} | own, match.get("footprint"))

    header = {name: NUMBERS.get(name, "string") for name in (*COLUMNS, *named)}
    return Export(
        header | {column: kind for column, (_, kind) in later.items()}, map(entry, matches)
    )


def of_items(matches: Callable[[], Iterator[ItemHit]], site: str) -> Export:
    """Goes through them twice, since only the items themselves tell which entries there are."""
    types: dict[str, set[type]] = {name: set() for name in ITEM_COLUMNS}
    for match in matches():
        for name, cell in match.items():
            types.setdefault(name, set()).update([] if cell is None else [type(cell)])

    def entry(match: ItemHit) -> Entry:
        whole = {**match, "url": f"{site}/documents/{match['document']}?page={match['page']}"}
        point = [match.get("lon"), match.get("lat")]
        return Entry(
            whole, whole, None if None in point else {"type": "Point", "coordinates": point}
        )

    header = {
        name: "Int64" if own == {int} else "float" if own and own <= {int, float} else "string"
        for name, own in types.items()
        if name != "has_vector"
    }
    return Export(header, map(entry, matches()))


def _flat(entry: Entry, header: Mapping[str, str]) -> dict[str, Any]:
    def flat(cell: Any) -> Any:
        if isinstance(cell, list) and not any(isinstance(one, list | dict) for one in cell):
            return "; ".join(map(str, cell))
        return json.dumps(cell, ensure_ascii=False) if isinstance(cell, list | dict) else cell

    return {name: flat(entry.cells.get(name)) for name in header}


def _csv(export: Export) -> Iterator[bytes]:
    yield BYTE_ORDER_MARK
    rows = (_flat(entry, export.header).values() for entry in export.entries)
    for row in itertools.chain([export.header], rows):
        line = io.StringIO()
        csv.writer(line).writerow(map(inert, row))
        yield line.getvalue().encode()


def inert(cell: Any) -> Any:
    """A spreadsheet must not run a title as a formula, whichever separator it splits at."""
    if not isinstance(cell, str):
        return cell
    return re.sub(r"(?:^|(?<=[;\t\r\n]))(?=[ \"]*[=+@-])", "'", cell)


def json_array(opening: str, items: Iterator[Any], closing: str) -> Iterator[bytes]:
    yield opening.encode()
    for place, item in enumerate(items):
        yield f"{',' * (place > 0)}\n{json.dumps(item, ensure_ascii=False)}".encode()
    yield f"\n{closing}\n".encode()


def _json(export: Export) -> Iterator[bytes]:
    return json_array("[", (entry.whole for entry in export.entries), "]")


def features_of(export: Export) -> Iterator[dict[str, Any]]:
    for entry in export.entries:
        yield {
            "type": "Feature",
            "geometry": entry.geometry,
            "properties": _flat(entry, export.header),
        }


def _geojson(export: Export) -> Iterator[bytes]:
    return json_array('{"type": "FeatureCollection", "features": [', features_of(export), "]}")


def append_layer(path: Path, name: str, export: Export, geometry_type: str = "Unknown") -> None:
    """To a GeoPackage, which gets the layer also if there are no entries."""
    import geopandas

    batches = itertools.batched(features_of(export), BATCH, strict=False)
    for batch in itertools.chain([next(batches, ())], batches):
        frame = geopandas.GeoDataFrame.from_features(batch, 4326, ["geometry", *export.header])
        mode = "a" if path.exists() else "w"
        frame.astype(export.header).to_file(
            path, layer=name, mode=mode, geometry_type=geometry_type
        )


def _geopackage(export: Export) -> Iterator[bytes]:
    with tempfile.TemporaryDirectory() as folder:
        append_layer(path := Path(folder, "matches.gpkg"), "matches", export)
        with path.open("rb") as file:
            yield from iter(lambda: file.read(1 << 16), b"")


def _bibtex(export: Export) -> Iterator[bytes]:
    for match, _, _ in export.entries:
        # Braces keep a firm's name, or one with "and" in it, in one piece.
        authors = (
            f"{{{_tex(name)}}}" if re.search(r"\band\b|&|,.*,", name) else _tex(name)
            for name in match["authors"]
        )
        entry = {
            "title": f"{{{_tex(match['title'])}}}",
            "author": " and ".join(authors),
            "year": match["year"],
            "url": match["url"],
            "note": _tex(_site_in_words(match)),
            "annote": "page" in match and _tex(f"p. {match['page']}: {match['snippet']}"),
        }
        lines = "".join(f"  {name} = {{{text}}},\n" for name, text in entry.items() if text)
        yield f"@misc{{outcrop-{match['id']},\n{lines}}}\n\n".encode()


def _site_in_words(match: Mapping[str, Any]) -> str:
    if not match["location"]:
        return ""
    lon, lat = match["location"]
    position = f"{abs(lat):.5f} {'NS'[lat < 0]}, {abs(lon):.5f} {'EW'[lon < 0]}"
    return "Site: " + "; ".join(filter(None, [match["site"], position, sureness(match)]))


def _tex(text: str) -> str:
    return " ".join(text.split()).translate(str.maketrans(TEX))


class Format(NamedTuple):
    label: str
    media_type: str
    write: Callable[[Export], Iterator[bytes]]


class FileFormat[One](NamedTuple):
    """For items that have formats of their own, such as tables."""

    media_type: str
    write: Callable[[Iterable[One], IO[bytes]], None]


FORMATS = {
    "csv": Format("CSV", "text/csv", _csv),
    "json": Format("JSON", "application/json", _json),
    "geojson": Format("GeoJSON", "application/geo+json", _geojson),
    "gpkg": Format("GeoPackage", "application/geopackage+sqlite3", _geopackage),
    "bib": Format("BibTeX", "text/x-bibtex", _bibtex),
}
ITEM_FORMATS = {ending: kind for ending, kind in FORMATS.items() if ending != "bib"}
