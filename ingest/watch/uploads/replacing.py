"""Puts a mended file in the place of an upload that could not be read. Originals are left alone."""

import os
from contextlib import ExitStack
from pathlib import PurePosixPath

from ingest.watch.uploads import drafts
from ingest.watch.uploads.drafts import Sent
from ingest.watch.uploads.naming import families
from outcrop.access.viewers import Viewer
from outcrop.errors import BadInput
from outcrop.model.messages import Message
from outcrop.model.paths import display_path
from outcrop.settings import Settings
from outcrop.store import Store
from outcrop.store.work import scans, uploads
from outcrop.store.work.uploads import Upload


def replace(settings: Settings, store: Store, sender: Viewer, path: bytes, sent: Sent) -> None:
    """It keeps the old name. Only its ending may differ, as when a file is saved again as PDF."""
    folder, old = drafts.watched_folder(store), PurePosixPath(os.fsdecode(path))
    faulty = uploads.paths_of_faulty(store)
    before = drafts.content_at(folder / old) if path in faulty else None
    if not before or not uploads.has_written(store, path, before):
        raise BadInput(
            "Only an upload that could not be read is replaced, and this file is none, or has changed.",
            "Replace it in the folder itself.",
        )
    if not (named := families([sent.name])):
        raise BadInput.coded("upload_litter")
    if fault := drafts.fault_of_size(settings, sent.size):
        raise BadInput(fault.cause, fault.remedy)
    ending = named[0][0].path().suffix
    new = old if ending.lower() in ("", old.suffix.lower()) else old.with_suffix(ending)
    if new != old and faulty[path] is None:
        raise BadInput(
            t"This sidecar must stay a {old.suffix} file.", "Choose a file of that kind."
        )
    with (
        drafts.explained(),
        drafts.drafted(settings, folder, new, sent) as draft,
        ExitStack() as undo,
    ):
        if draft.content == before and new == old:
            raise BadInput("That is the very file that could not be read.", "Choose another.")
        if new != old:
            if os.path.lexists(folder / new):
                raise BadInput(t"There is a file {new} already.", "Upload yours as a new file.")
            (folder / new).touch(exist_ok=False)
            undo.callback((folder / new).unlink, missing_ok=True)
        note = Message.of("upload_replacing", path=display_path(path))
        entry = Upload(new.name, os.fsencode(new), draft.content, True, path, note)
        with store.transaction():
            uploads.unlist(store, path)
            uploads.record(store, sender.name, [entry])
        draft.file.replace(folder / new)
        undo.pop_all()
        if new != old:
            (folder / old).unlink()
    scans.ask(store)
