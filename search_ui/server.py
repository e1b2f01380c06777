"""Runs the web application."""

import logging
import socket
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from ipaddress import ip_address

import waitress

from enrichers.embeddings import TextEncoder
from enrichers.figures.encoder import DescriptionEncoder
from enrichers.places.names.gazetteer import Gazetteer
from outcrop.access.viewers import OWNER
from outcrop.chain.loading import is_enabled
from outcrop.errors import BadInput
from outcrop.runtime.services.service import try_lock
from outcrop.settings import Settings
from outcrop.store import Store
from outcrop.store.access import accounts
from search_ui.app import create_app
from search_ui.archive import Archive

THREADS = 12


def listen(settings: Settings, host: str, port: int) -> socket.socket:
    store = Store.of(settings)
    if (password := settings.web.first_admin_password) and not accounts.has_accounts(store):
        accounts.add(store, OWNER, "admin", "admin", [], password)
    try:
        family, _, _, _, address = socket.getaddrinfo(
            "127.0.0.1" if host == "localhost" else host, port
        )[0]
        if not ip_address(address[0]).is_loopback and not accounts.has_accounts(store):
            raise BadInput(
                f"Listening on {host} needs accounts.",
                "Add one with `outcrop users add NAME --role admin`.",
            )
        return socket.create_server(address, family=family)
    except OSError as error:
        raise BadInput(
            f"Port {port} on {host} cannot be used: {str(error.strerror).partition(' (')[0]}.",
            "Stop what uses it, or choose another with --port.",
        ) from error


@contextmanager
def serving(settings: Settings, listener: socket.socket) -> Iterator[str]:
    """Serves from other threads, and gives the address."""
    host, port = listener.getsockname()[:2]
    archive = Archive.open(settings, (host, port))
    archive.engine.start()
    for enricher, encoder in (("embeddings", TextEncoder), ("figures", DescriptionEncoder)):
        if is_enabled(settings, enricher):
            encoder.of(settings).prepare()
    Gazetteer.of(settings).prepare()
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    app = create_app(archive)
    server = waitress.create_server(
        app, sockets=[listener], threads=THREADS, ident="Outcrop",
        max_request_body_size=2 * app.config["MAX_CONTENT_LENGTH"],
        clear_untrusted_proxy_headers=False,  # the guard must see them
    )  # fmt: skip
    host = "localhost" if host in ("127.0.0.1", "0.0.0.0", "::") else host
    note = settings.private_folder("run/web") / str(port)  # `outcrop search` looks for it
    lock = try_lock(note)
    note.write_text(f"{socket.gethostname()} {host} {port} {archive.owner_key}")
    archive.renderer.warm_up()
    for work in (server.run, archive.searcher().warm_up):
        threading.Thread(target=work, daemon=True).start()
    with closing(archive.renderer):
        try:
            yield settings.web.url or f"http://{f'[{host}]' if ':' in host else host}:{port}/"
        finally:
            note.unlink(missing_ok=True)
            if lock:
                lock.close()
