"""What every route works with: the archive, and who is looking at it."""

from dataclasses import dataclass

from flask import abort, current_app

from outcrop.access import OWNER, Viewer
from outcrop.engine import Engine
from outcrop.settings import Settings
from outcrop.store import Store
from outcrop.store.records import Record, find_record
from search.searcher import Searcher
from search_ui.rendering import Renderer


@dataclass
class Archive:
    settings: Settings
    store: Store
    engine: Engine
    searcher: Searcher
    renderer: Renderer

    @classmethod
    def open(cls, settings: Settings) -> "Archive":
        store, engine = Store.of(settings), Engine(settings)
        return cls(settings, store, engine, Searcher(settings, store, engine), Renderer(settings))


def archive() -> Archive:
    return current_app.extensions["outcrop"]


def viewer() -> Viewer:
    """Only requests from this machine get this far, and its user owns the archive."""
    return OWNER


def record_or_404(document_id: str) -> Record:
    return find_record(archive().store, viewer(), document_id) or abort(
        404, "There is no such document. Its file may have been removed from the folder."
    )
