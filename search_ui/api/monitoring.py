"""Routes for machines that watch Outcrop."""

from collections.abc import Mapping
from typing import Any

from flask import Blueprint, Response
from flask.typing import ResponseReturnValue
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, Gauge, generate_latest

from ingest.watch.status import status
from outcrop.store.state import NAME
from search_ui.archive import archive, viewer
from search_ui.guard import ANYONE, needs

routes = Blueprint("monitoring", __name__)
GAUGES = {
    "pages": "Pages that are searchable",
    "queue": "Documents that wait to be read",
    "pages_per_second": "Speed of reading in the last minute",
    "seconds_left": "Estimated time until the queue is empty",
    "waiting_count": "Files that are empty, locked or still being written",
    "poor_page_count": "Pages with poor OCR",
    "running": "Whether a watcher runs",
    "paused": "Whether reading is paused",
}


@routes.get("/healthz")
@needs(ANYONE)
def health() -> ResponseReturnValue:
    checks = {"store": bool(NAME.get(archive().store)), "engine": archive().engine.is_up()}
    return checks, 200 if all(checks.values()) else 503


@routes.get("/metrics")
@needs("archivist")
def metrics() -> Response:
    state, registry = status(archive().settings, archive().store, viewer()), CollectorRegistry()

    def gauge(name: str, text: str, *labels: str) -> Gauge:
        return Gauge(f"outcrop_{name.removesuffix('_count')}", text, labels, registry=registry)

    numbers: Mapping[str, Any] = state
    for name, text in GAUGES.items():
        gauge(name, text).set(numbers[name] or 0)
    gauge("engine_up", "Whether OpenSearch answers").set(archive().engine.is_up())
    gauge("notices", "Conditions that need attention").set(len(state["notices"]))
    documents = gauge("documents", "Documents in each state", "state")
    for name, count in state["documents"].items():
        documents.labels(name).set(count)
    seconds = gauge("enricher_seconds_per_page", "Mean time of an enricher", "enricher")
    for name, timing in state["enrichers"].items():
        seconds.labels(name).set(timing["seconds_per_page"])
    return Response(generate_latest(registry), content_type=CONTENT_TYPE_LATEST)
