"""What every route works with: the archive, and who is looking at it."""

import secrets
import threading
from contextlib import suppress
from dataclasses import dataclass, field

from flask import abort, current_app, g, request

from ingest.indexing.projector import Projector
from outcrop.access import Viewer
from outcrop.errors import Unavailable
from outcrop.runtime.engine import Engine
from outcrop.settings import Settings
from outcrop.store import Store
from outcrop.store.records import Record, find_record
from search.searcher import Searcher
from search_ui.rendering import Renderer

INDEXING_SECONDS = 5


@dataclass
class Archive:
    settings: Settings
    store: Store
    engine: Engine
    renderer: Renderer
    is_loopback: bool
    owner_key: str = field(default_factory=secrets.token_urlsafe)
    """Lets the commands of whoever owns the data folder use this server."""

    @classmethod
    def open(cls, settings: Settings, *, is_loopback: bool = True) -> "Archive":
        return cls(settings, Store.of(settings), Engine(settings), Renderer(settings), is_loopback)

    def searcher(self) -> Searcher:
        return Searcher(self.settings, self.store, self.engine)

    def index_changes(self) -> None:
        """Waits a little for searches to show a correction. No watcher may be running to do it."""

        def catch_up() -> None:
            with suppress(Unavailable):
                Projector(self.store, self.engine).catch_up()

        thread = threading.Thread(target=catch_up, daemon=True)
        thread.start()
        thread.join(INDEXING_SECONDS)


def archive() -> Archive:
    return current_app.extensions["outcrop"]


def searcher() -> Searcher:
    if "searcher" not in g:
        g.searcher = archive().searcher()
    return g.searcher


def viewer() -> Viewer:
    return g.viewer


def site_url() -> str:
    """Without a slash at its end."""
    return (archive().settings.web.url or request.host_url).rstrip("/")


def record_or_404(document_id: str) -> Record:
    return find_record(archive().store, viewer(), document_id) or abort(
        404, "There is no such document. Its file may have been removed from the folder."
    )
