"""Runs the web application."""

import logging
import socket
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager

import waitress

from enrichers.embeddings import TextEncoder
from enrichers.figures.encoder import DescriptionEncoder
from enrichers.places.gazetteer import Gazetteer
from outcrop.errors import BadInput
from outcrop.services.service import try_lock
from outcrop.settings import Settings
from search_ui.app import create_app
from search_ui.archive import Archive

THREADS = 12


def listen(port: int, *, in_container: bool) -> socket.socket:
    try:
        return socket.create_server(("0.0.0.0" if in_container else "127.0.0.1", port))
    except OSError as error:
        raise BadInput(
            f"Port {port} cannot be used: {str(error.strerror).partition(' (')[0]}.",
            "Stop what uses it, or choose another with --port.",
        ) from error


@contextmanager
def serving(settings: Settings, listener: socket.socket) -> Iterator[str]:
    """Serves from other threads, and gives the address."""
    archive = Archive.open(settings)
    archive.engine.start()
    TextEncoder.of(settings).prepare()
    DescriptionEncoder.of(settings).prepare()
    Gazetteer.of(settings).prepare()
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    app = create_app(archive)
    server = waitress.create_server(
        app, sockets=[listener], threads=THREADS, ident="Outcrop",
        max_request_body_size=2 * app.config["MAX_CONTENT_LENGTH"],
        clear_untrusted_proxy_headers=False,  # the guard must see them
    )  # fmt: skip
    port = listener.getsockname()[1]
    note = settings.private_folder("run/web") / str(port)  # `outcrop search` looks for it
    lock = try_lock(note)
    archive.renderer.warm_up()
    for work in (server.run, archive.searcher.warm_up):
        threading.Thread(target=work, daemon=True).start()
    with closing(archive.renderer):
        try:
            yield f"http://localhost:{port}/"
        finally:
            note.unlink(missing_ok=True)
            if lock:
                lock.close()
