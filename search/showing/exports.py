"""All matches of a search as a file, written as they come."""

import csv
import io
import itertools
import json
import re
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

Match = dict[str, Any]
COLUMNS = (
    "id", "title", "authors", "year", "language", "topics", "other_topics", "figure_types", "ages", "page_count",
    "access", "status", "paths", "url", "score",
)  # fmt: skip
NUMBERS = {"year": "Int32", "page_count": "Int32", "score": "float", "lon": "float", "lat": "float"}
TEX = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
TEX |= {"{": r"\textbraceleft{}", "}": r"\textbraceright{}"} | {
    sign: f"\\{sign}" for sign in "&%$#_"
}
BATCH = 5000


def _flat(match: Match, fields: list[str]) -> dict[str, Any]:
    lon, lat = match["location"] or (None, None)
    row = {name: match.get(name) for name in COLUMNS} | {"lon": lon, "lat": lat}
    row |= {
        name if name not in row else f"field_{name}": match["fields"].get(name) for name in fields
    }
    return {
        name: "; ".join(map(str, cell)) if isinstance(cell, list) else cell
        for name, cell in row.items()
    }


def _header(fields: list[str]) -> list[str]:
    return list(_flat({"location": None, "fields": {}}, fields))


def _csv(matches: Iterator[Match], fields: list[str]) -> Iterator[bytes]:
    yield "\ufeff".encode()  # tells Excel that this is UTF-8
    rows = (_flat(match, fields).values() for match in matches)
    for row in itertools.chain([_header(fields)], rows):
        line = io.StringIO()
        csv.writer(line).writerow(map(_inert, row))
        yield line.getvalue().encode()


def _inert(cell: Any) -> Any:
    """A spreadsheet must not run a title as a formula, whichever separator it splits at."""
    if not isinstance(cell, str):
        return cell
    return re.sub(r"(?:^|(?<=[;\t\r\n]))(?=[ \"]*[=+@-])", "'", cell)


def _array(opening: str, items: Iterator[Any], closing: str) -> Iterator[bytes]:
    yield opening.encode()
    for place, item in enumerate(items):
        yield f"{',' * (place > 0)}\n{json.dumps(item, ensure_ascii=False)}".encode()
    yield f"\n{closing}\n".encode()


def _json(matches: Iterator[Match], fields: list[str]) -> Iterator[bytes]:
    return _array("[", matches, "]")


def _feature(match: Match, fields: list[str]) -> dict[str, Any]:
    return {
        "type": "Feature",
        "geometry": match.get("footprint"),
        "properties": _flat(match, fields),
    }


def _geojson(matches: Iterator[Match], fields: list[str]) -> Iterator[bytes]:
    features = (_feature(match, fields) for match in matches)
    return _array('{"type": "FeatureCollection", "features": [', features, "]}")


def _geopackage(matches: Iterator[Match], fields: list[str]) -> Iterator[bytes]:
    import geopandas

    header = _header(fields)
    types = {name: NUMBERS.get(name, "string") for name in header}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "matches.gpkg")
        while (batch := list(itertools.islice(matches, BATCH))) or not path.exists():
            features = [_feature(match, fields) for match in batch]
            frame = geopandas.GeoDataFrame.from_features(features, 4326, ["geometry", *header])
            mode = "a" if path.exists() else "w"
            frame.astype(types).to_file(path, mode=mode, geometry_type="Unknown")
        with path.open("rb") as file:
            yield from iter(lambda: file.read(1 << 16), b"")


def _bibtex(matches: Iterator[Match], fields: list[str]) -> Iterator[bytes]:
    for match in matches:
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
        }
        lines = "".join(f"  {name} = {{{text}}},\n" for name, text in entry.items() if text)
        yield f"@misc{{outcrop-{match['id']},\n{lines}}}\n\n".encode()


def _tex(text: str) -> str:
    return " ".join(text.split()).translate(str.maketrans(TEX))


class Format(NamedTuple):
    label: str
    media_type: str
    write: Callable[[Iterator[Match], list[str]], Iterator[bytes]]


FORMATS = {
    "csv": Format("CSV", "text/csv", _csv),
    "json": Format("JSON", "application/json", _json),
    "geojson": Format("GeoJSON", "application/geo+json", _geojson),
    "gpkg": Format("GeoPackage", "application/geopackage+sqlite3", _geopackage),
    "bib": Format("BibTeX", "text/x-bibtex", _bibtex),
}
