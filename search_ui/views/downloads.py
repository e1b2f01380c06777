"""What the downloads of tables and of borehole logs share."""

import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack

from flask import Response, send_file

from outcrop.store.archive.documents import StoredDocument, find_document
from search.showing.exports import FileFormat
from search_ui.archive import archive, viewer


def visible_documents(ids: Iterable[str]) -> Iterator[StoredDocument]:
    return filter(None, (find_document(archive().store, viewer(), key) for key in ids))


def send_written[One](form: FileFormat[One], items: Iterable[One], name: str) -> Response:
    """Written first, so that a failure is an error and not half a file."""
    with ExitStack() as on_failure:
        folder = archive().settings.private_folder("run")
        file = on_failure.enter_context(tempfile.TemporaryFile(dir=folder))
        form.write(items, file)
        file.seek(0)
        on_failure.pop_all()
    return send_file(file, form.media_type, True, name)
