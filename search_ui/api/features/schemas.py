"""Describes the collections: their properties as JSON Schema, and their routes as OpenAPI 3.0."""

from collections.abc import Sequence
from importlib.metadata import version
from typing import Any

from search.features.collection import Collection
from search.features.request import MOST_FEATURES, FeatureRequest
from search.query.request import Parameters

Json = dict[str, Any]
JSON, GEOJSON, SCHEMA = "application/json", "application/geo+json", "application/schema+json"
OPENAPI = "application/vnd.oai.openapi+json;version=3.0"
TYPES = {"string": "string", "float": "number", "Int32": "integer"}
NO_FILTERS = {"size", "sort", "like", "type", *FeatureRequest.model_fields}
"""Parameters of a search that mean nothing here, or that the standard defines anew."""


def filter_names(collection: Collection) -> list[str]:
    return [name for name in collection.parameters.model_fields if name not in NO_FILTERS]


def properties_schema(collection: Collection, address: str) -> Json:
    """The standard's form, which QGIS reads."""
    geometry = {"format": f"geometry-{collection.geometry_type}", "x-ogc-role": "primary-geometry"}
    listed = {"id": {"type": "string", "x-ogc-role": "id"}} | _properties(collection)
    ordered = {name: listed[name] | {"x-ogc-propertySeq": n} for n, name in enumerate(listed, 1)}
    return _schema(collection, address, ordered | {"geometry": geometry})


def feature_schema(collection: Collection, address: str) -> Json:
    """That of a whole GeoJSON feature, which GDAL reads."""
    inner = {"type": "object", "properties": _properties(collection)}
    return _schema(collection, address, {"id": {"type": "string"}, "properties": inner})


def queryables_schema(collection: Collection, address: str) -> Json:
    asked = _query_parameters(collection.parameters)
    own = {name: asked[name] for name in filter_names(collection)}
    described = {n: one["schema"] | {"description": one["description"]} for n, one in own.items()}
    return _schema(collection, address, described) | {"additionalProperties": False}


def openapi(collections: Sequence[Collection], root: str) -> Json:
    """Clients find the size of a page in `components`, and filters in each collection's path."""
    common = _query_parameters(FeatureRequest)
    common["limit"]["schema"]["maximum"] = MOST_FEATURES
    common["bbox"]["schema"] = {"type": "array", "minItems": 4, "maxItems": 6, "items": {"type": "number"}}  # fmt: skip
    common["datetime"]["schema"] = {"type": "string"}
    for name in ("bbox", "datetime"):
        common[name]["explode"] = False
    shared = [{"$ref": f"#/components/parameters/{name}"} for name in common]
    key = {"name": "featureId", "in": "path", "required": True, "schema": {"type": "string"}}
    paths = {
        "/": _get("The landing page.", JSON),
        "/conformance": _get("The parts of the standard that hold.", JSON),
        "/openapi.json": _get("This description.", OPENAPI),
        "/collections": _get("The collections.", JSON),
    }
    for one in collections:
        path, own = f"/collections/{one.name}", _query_parameters(one.parameters)
        filters = [*shared, *(own[name] for name in filter_names(one))]
        paths |= {
            path: _get(one.description, JSON),
            f"{path}/items": _get("A page of the features that match.", GEOJSON, filters),
            f"{path}/items/{{featureId}}": _get("One feature.", GEOJSON, [key]),
            f"{path}/schema": _get("The types of its properties.", SCHEMA),
            f"{path}/geojson-schema": _get("The shape of a feature.", SCHEMA),
            f"{path}/queryables": _get("Its filters.", SCHEMA),
        }
    ways = {name: {"type": "http", "scheme": name} for name in ("bearer", "basic")}
    return {
        "openapi": "3.0.3",
        "info": {"title": "Outcrop", "version": version("outcrop")},
        "servers": [{"url": root}],
        "security": [{}, *({name: []} for name in ways)],
        "paths": paths,
        "components": {"parameters": common, "securitySchemes": ways},
    }


def _properties(collection: Collection) -> dict[str, Json]:
    return {name: {"type": TYPES[kind]} for name, kind in collection.header.items()}


def _schema(collection: Collection, address: str, properties: Json) -> Json:
    head = {"$schema": "https://json-schema.org/draft/2020-12/schema", "$id": address}
    return head | {"title": collection.title, "type": "object", "properties": properties}


def _query_parameters(model: type[Parameters]) -> dict[str, Json]:
    """With no more of each schema than OpenAPI 3.0 and JSON Schema write alike."""
    found = {}
    for name, whole in model.model_json_schema()["properties"].items():
        entries = whole.get("anyOf", [whole])[0]
        kept = ("type", "items", "enum", "minimum", "maximum")
        schema = {key: entries[key] for key in kept if key in entries}
        schema |= {"default": whole["default"]} if whole.get("default") else {}
        found[name] = {
            "name": name, "in": "query", "description": whole["description"], "required": False,
            "style": "form", "explode": schema["type"] == "array", "schema": schema,
        }  # fmt: skip
    return found


def _get(summary: str, media_type: str, parameters: Sequence[Json] = ()) -> Json:
    responses = {
        "200": {"description": "The answer.", "content": {media_type: {}}},
        "default": {"description": "An error with its cause and remedy.", "content": {JSON: {}}},
    }
    return {"get": {"summary": summary, "parameters": list(parameters), "responses": responses}}
