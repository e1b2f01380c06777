"""Sends a picture of a page, so that a browser asks again before it shows one that it has kept."""

import io
from collections.abc import Callable

from flask import Response, g, request, send_file

from outcrop.access.rules import INTERNAL, PUBLIC
from outcrop.store.archive.documents import StoredDocument
from search_ui.access_log import log_reading


def send_picture(
    stored: StoredDocument,
    number: int,
    draw: Callable[[], bytes],
    media_type: str = "image/jpeg",
    variant: object = "",
) -> Response:
    """`variant` is what the picture depends on besides its address and its file."""
    log_reading(stored, number)
    tag = f"{stored.content}-{number}-{variant}"
    picture = b"" if tag in request.if_none_match else draw()
    response = send_file(io.BytesIO(picture), media_type or "image/jpeg", etag=tag)
    response.cache_control.private = True
    g.may_be_kept = stored.rule in (PUBLIC, INTERNAL)
    return response
