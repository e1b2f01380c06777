"""Puts uploads into the watched folder, whole, and never over another file.

A document and the files that are named after it are saved together or not at all, and take the
same number if a name is taken. So no document arrives without the sidecar that restricts it.
"""

import itertools
import os
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path

from ingest.readers.georeference.companions import TABLE, ending_of
from ingest.watch.sidecars import DOCUMENT
from ingest.watch.uploads import drafts
from ingest.watch.uploads.drafts import Draft, Sent
from ingest.watch.uploads.naming import Member, families, is_skipped
from outcrop.access.viewers import Viewer
from outcrop.errors import BadInput
from outcrop.model.messages import Message
from outcrop.settings import Settings
from outcrop.store import Store
from outcrop.store.archive.transcripts import is_paired
from outcrop.store.work import scans, uploads
from outcrop.store.work.uploads import Upload


class Uploader:
    def __init__(self, settings: Settings, store: Store, sender: Viewer) -> None:
        self._settings, self._store, self._sender = settings, store, sender.name
        self._folder = drafts.watched_folder(store)

    def sort_out(self, offered: Sequence[tuple[str, int]]) -> list[list[Member]]:
        """Of names and sizes. Lists those that are not worth sending, and groups the others."""
        names = [name for name, _ in offered]
        left = [Upload(name, note=Message("upload_litter")) for name in names if is_skipped(name)]
        wanted = []
        for family in families(names):
            kept = []
            for member in family:
                name, size = offered[member.position]
                # A faulty sidecar restricts its document, and a missing one would not.
                is_needed = member.is_accompanying and len(family) > 1
                if not is_needed and (fault := drafts.fault_of_size(self._settings, size)):
                    left.append(Upload(name, note=fault))
                else:
                    kept.append(member)
            wanted += [kept] if kept else []
        self._record(left)
        return wanted

    def save(self, files: Sequence[Sent]) -> None:
        """What becomes of each is in the sender's list."""
        for family in self.sort_out([(file.name, file.size) for file in files]):
            own = {member: files[member.position] for member in family}
            try:
                with drafts.explained():
                    self._save_family(own)
            except BadInput as error:
                self._record([Upload(file.name, note=error.message) for file in own.values()])

    def _save_family(self, family: Mapping[Member, Sent]) -> None:
        with ExitStack() as cleanup:
            written = {
                member: cleanup.enter_context(
                    drafts.drafted(self._settings, self._folder, member.path(), file)
                )
                for member, file in family.items()
            }
            for number in itertools.count(1):
                with ExitStack() as undo:
                    if (new := self._reserve(written, number, undo)) is None:
                        self._check_may_be_renamed(list(family))
                        continue
                    # First, since the ledger looks up here which restrictions a file takes.
                    self._record([
                        _upload(family[one].name, one, number, draft, is_new=one in new)
                        for one, draft in written.items()
                    ])  # fmt: skip
                    for member in new:
                        written[member].file.replace(self._folder / member.path(number))
                    undo.pop_all()
                    scans.ask(self._store)
                    return

    def _reserve(
        self, written: Mapping[Member, Draft], number: int, undo: ExitStack
    ) -> list[Member] | None:
        """Gives those that are not there already, or None if another file has one of the names."""
        targets = {member: self._folder / member.path(number) for member in written}
        new = [member for member, target in targets.items() if not os.path.lexists(target)]
        if not all(_is_copy(targets[one], written[one]) for one in written.keys() - new):
            return None
        for member in new:
            try:
                targets[member].touch(exist_ok=False)
            except FileExistsError:  # someone else has been quicker
                return None
            undo.callback(targets[member].unlink, missing_ok=True)
        return new

    def _check_may_be_renamed(self, family: Sequence[Member]) -> None:
        """A second sidecar must not seem to be in force when it describes nothing."""
        if not any(map(self._may_be_document, family)):
            raise BadInput.coded("upload_name_taken", path=str(family[0].path()))

    def _may_be_document(self, member: Member) -> bool:
        path = os.fsencode(member.path())
        is_named_after_one = member.is_accompanying and DOCUMENT.search(path.rpartition(b".")[0])
        is_attached = uploads.is_sidecar(self._store, path) or is_paired(self._store, path)
        return not (is_named_after_one or is_attached or ending_of(path) not in (None, TABLE))

    def _record(self, entries: Sequence[Upload]) -> None:
        if entries:
            uploads.record(self._store, self._sender, entries)


def _is_copy(file: Path, draft: Draft) -> bool:
    is_as_large = file.lstat().st_size == draft.file.stat().st_size
    return is_as_large and drafts.content_at(file) == draft.content


def _upload(name: str, member: Member, number: int, draft: Draft, *, is_new: bool) -> Upload:
    path = os.fsencode(member.path(number))
    renamed = Message.of("upload_renamed", path=str(member.path(number))) if number > 1 else None
    stands_for = member.wanted_path if member.wanted_path != path else None
    note = renamed if is_new else Message("upload_known")
    return Upload(name, path, draft.content, is_new, stands_for, note)
