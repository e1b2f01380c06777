"""What every route works with: the archive, and who is looking at it."""

import secrets
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NoReturn

from flask import abort, current_app, g, redirect, request, url_for
from flask_babel import gettext, ngettext
from werkzeug import Response

from ingest.indexing.projector import Projector
from outcrop.access.viewers import ANONYMOUS, Viewer
from outcrop.errors import Unavailable
from outcrop.model.kinds import Kinds
from outcrop.runtime.engine import Engine
from outcrop.runtime.peers import Address
from outcrop.settings import Settings
from outcrop.store import Store
from outcrop.store.archive.documents import StoredDocument, follow_link
from outcrop.store.work import chains
from search.searcher import Searcher
from search_ui.pictures.renderer import Renderer

INDEXING_SECONDS = 5


@dataclass
class Archive:
    settings: Settings
    store: Store
    engine: Engine
    renderer: Renderer
    address: Address | None
    """On which the server listens."""
    owner_key: str = field(default_factory=secrets.token_urlsafe)
    """Lets the commands of whoever owns the data folder use this server."""

    @classmethod
    def open(cls, settings: Settings, address: Address | None = None) -> Archive:
        return cls(settings, Store.of(settings), Engine(settings), Renderer(settings), address)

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


def item_kinds() -> Kinds:
    generation = searcher().indices.generation
    return generation.items if generation else chains.item_kinds(archive().store)


def viewer() -> Viewer:
    return g.viewer


def site_url() -> str:
    """Without a slash at its end."""
    return (archive().settings.web.url or request.host_url).rstrip("/")


def sign_in_first() -> Response:
    return redirect(url_for("accounts.sign_in", next=request.full_path.rstrip("?")), 303)


def document_or_404(document_id: str) -> StoredDocument:
    """Someone who is signed out is asked to sign in, whether or not there is such a document."""
    if stored := follow_link(archive().store, viewer(), document_id):
        return stored
    is_page = request.endpoint == "documents.document"
    is_followed = request.method == "GET" and "text/html" in request.accept_mimetypes.values()
    if viewer() == ANONYMOUS and (is_page or is_followed):
        abort(sign_in_first())
    return abort(
        404, gettext("There is no such document. Its file may have been removed from the folder.")
    )


def page_or_404(document_id: str, number: int) -> StoredDocument:
    stored = document_or_404(document_id)
    if not 1 <= number <= stored.page_count:
        no_such_page(stored)
    return stored


def no_such_page(stored: StoredDocument) -> NoReturn:
    count = stored.page_count
    abort(404, ngettext("The document has %(num)s page.", "The document has %(num)s pages.", count))


def original_or_404(stored: StoredDocument) -> Path:
    return stored.original() or abort(
        404,
        gettext("The file is not in the folder as it was read. It may be changing, or unmounted."),
    )
