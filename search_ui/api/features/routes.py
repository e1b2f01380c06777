"""The routes of OGC API Features. Each answers with what its viewer may see."""

import math
from datetime import UTC, datetime
from typing import get_origin
from urllib.parse import quote

import orjson
from flask import Blueprint, Response, abort, request

from outcrop.errors import BadInput
from search.features.boreholes import Boreholes
from search.features.collection import Collection, Extent
from search.features.documents import Documents, Footprints
from search.features.request import FeatureRequest
from search.query.request import Parameters
from search_ui.api.features import schemas
from search_ui.api.features.schemas import GEOJSON, JSON, OPENAPI, SCHEMA, Json
from search_ui.archive import item_kinds, searcher, site_url, viewer
from search_ui.guard import needs
from search_ui.identity import FEATURES

routes = Blueprint("features", __name__, url_prefix=FEATURES)
CONFORMS_TO = [
    f"http://www.opengis.net/spec/ogcapi-features-{part}/1.0/conf/{name}"
    for part, name in [(1, "core"), (1, "oas30"), (1, "geojson"), (5, "schemas")]
]
RELATION = "http://www.opengis.net/def/rel/ogc/1.0/"
CRS84 = "http://www.opengis.net/def/crs/OGC/1.3/CRS84"
DESCRIPTIONS = {
    "schema": (f"{RELATION}schema", schemas.properties_schema),
    "geojson-schema": ("describedby", schemas.feature_schema),
    "queryables": (f"{RELATION}queryables", schemas.queryables_schema),
}


@routes.get("/", strict_slashes=False)
@needs("anonymous")
def landing() -> Json:
    """The landing page of OGC API Features, whose address QGIS and GDAL take."""
    links = [
        _link("self", "", JSON),
        _link("service-desc", "/openapi.json", OPENAPI),
        _link("conformance", "/conformance", JSON),
        _link("data", "/collections", JSON),
    ]
    return {"title": "Outcrop", "description": "Documents and boreholes.", "links": links}


@routes.get("/conformance")
@needs("anonymous")
def conformance() -> Json:
    """The parts of OGC API Features that hold."""
    return {"conformsTo": CONFORMS_TO}


@routes.get("/openapi.json")
@needs("anonymous")
def openapi() -> Response:
    """The routes of OGC API Features, with each collection's parameters."""
    return _answer(schemas.openapi(_collections(), _address("")), OPENAPI)


@routes.get("/collections")
@needs("anonymous")
def collections() -> Json:
    """The layers that a GIS can read, each with its extent."""
    described = list(map(_described, _collections()))
    return {"collections": described, "links": [_link("self", "/collections", JSON)]}


@routes.get("/collections/<name>")
@needs("anonymous")
def collection(name: str) -> Json:
    """One layer, with the number and the extent of the features that match."""
    return _described(_collection_or_404(name))


@routes.get("/collections/<name>/<subject>")
@needs("anonymous")
def description(name: str, subject: str) -> Response:
    """A layer's `schema`, `geojson-schema` or `queryables`."""
    _, describe = DESCRIPTIONS.get(subject) or abort(404, f"Choose from {', '.join(DESCRIPTIONS)}.")
    address = _address(f"/collections/{name}/{subject}")
    return _answer(describe(_collection_or_404(name), address), SCHEMA)


@routes.get("/collections/<name>/items")
@needs("anonymous")
def items(name: str) -> Response:
    """A page of a layer's features as GeoJSON, with a link to the next."""
    layer, path = _collection_or_404(name), f"/collections/{name}/items"
    _refuse_unknown_parameters(layer)
    page = layer.page(*_asked(layer))
    # GDAL repeats the parameters of its address unless it finds them spelt as it sent them.
    sent = dict.fromkeys(quote(request.query_string, safe="%&=+,:/;@!$'()*").split("&"))
    links = [_link("self", f"{path}?{'&'.join(sent)}".rstrip("?"), GEOJSON)]
    if page.after:
        kept = [pair for pair in sent if pair and not pair.startswith(("after=", "offset="))]
        following = "&".join([*kept, f"after={quote(page.after)}"])
        links.append(_link("next", f"{path}?{following}", GEOJSON))
    return _answer(
        {
            "type": "FeatureCollection",
            "timeStamp": datetime.now(UTC).strftime("%FT%TZ"),
            "numberMatched": page.total,
            "numberReturned": len(page.features),
            "links": links,
            "features": page.features,
        },
        GEOJSON,
    )


@routes.get("/collections/<name>/items/<feature_id>")
@needs("anonymous")
def item(name: str, feature_id: str) -> Response:
    """One feature as GeoJSON."""
    found = _collection_or_404(name).feature(feature_id) or abort(404, "There is no such feature.")
    links = [
        _link("self", f"/collections/{name}/items/{found['id']}", GEOJSON),
        _link("collection", f"/collections/{name}", JSON),
    ]
    return _answer(found | {"links": links}, GEOJSON)


def _collections() -> list[Collection]:
    seen_by = searcher(), viewer(), site_url()
    holes = [
        Boreholes(*seen_by, field, kind) for field, kind in item_kinds().items() if kind.is_log
    ]
    return [Documents(*seen_by), Footprints(*seen_by), *holes]


def _collection_or_404(name: str) -> Collection:
    named = {one.name: one for one in _collections()}
    return named.get(name) or abort(404, f"Choose a collection from {', '.join(named)}.")


def _asked(layer: Collection) -> tuple[Parameters, FeatureRequest]:
    pairs, own = list(dict.fromkeys(request.args.items(multi=True))), schemas.filter_names(layer)
    search = layer.parameters.parse(pair for pair in pairs if pair[0] in own)
    return search, FeatureRequest.parse(pairs)


def _refuse_unknown_parameters(layer: Collection) -> None:
    """A client would show all features as if they had passed a filter that was ignored."""
    own = schemas.filter_names(layer)
    known = [*FeatureRequest.model_fields, *own]
    for name, values in request.args.lists():
        if name not in known and not (name == "f" and set(values) <= {"json", "geojson"}):
            raise BadInput(
                f"The collection {layer.name} has no parameter `{name[:40]}`.",
                f"Choose from {', '.join(known)}.",
            )
        field = layer.parameters.model_fields[name] if name in own else None
        if field and len(set(values)) > 1 and get_origin(field.annotation) is not list:
            raise BadInput(f"`{name}` has two values.", "Give it once, or filter in the client.")


def _described(layer: Collection) -> Json:
    path, extent = f"/collections/{layer.name}", layer.extent(*_asked(layer))
    links = [_link("self", path, JSON), _link("items", f"{path}/items", GEOJSON)]
    links += [_link(rel, f"{path}/{subject}", SCHEMA) for subject, (rel, _) in DESCRIPTIONS.items()]
    return {
        "id": layer.name, "title": layer.title, "description": layer.description,
        "itemType": "feature", "itemCount": extent.total, "extent": _extent(extent), "links": links,
    }  # fmt: skip


def _extent(extent: Extent) -> Json:
    found: Json = {}
    if extent.bounds:
        # Rounded outwards, since the engine rounds positions down.
        low = [math.floor(side * 1e4) / 1e4 for side in extent.bounds[:2]]
        east, north = (math.floor(side * 1e4 + 1.01) / 1e4 for side in extent.bounds[2:])
        found["spatial"] = {"bbox": [[*low, min(east, 180), min(north, 90)]], "crs": CRS84}
    if extent.years:
        first, last = extent.years
        span = [f"{first:04}-01-01T00:00:00Z", f"{last:04}-12-31T23:59:59Z"]
        found["temporal"] = {"interval": [span]}
    return found


def _address(path: str) -> str:
    return site_url() + FEATURES + path


def _link(relation: str, path: str, media_type: str) -> Json:
    return {"href": _address(path), "rel": relation, "type": media_type}


def _answer(content: Json, media_type: str) -> Response:
    return Response(orjson.dumps(content), content_type=media_type)
