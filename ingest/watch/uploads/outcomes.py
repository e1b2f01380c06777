"""What has become of each file that someone has uploaded."""

from typing import Literal, NamedTuple, get_args

from ingest.readers.georeference.companions import ending_of
from outcrop.access.viewers import Viewer
from outcrop.model.messages import Message
from outcrop.model.paths import display_path
from outcrop.store import Store
from outcrop.store.work import overview, uploads
from outcrop.store.work.overview import Standing
from outcrop.store.work.uploads import Sighting

Fate = Literal[
    "refused", "failed", "partial", "waiting", "duplicate", "searchable", "attached", "gone",
    "skipped",
]  # fmt: skip
FATES: tuple[Fate, ...] = get_args(Fate)
"""Those that need attention come first."""
OF_STATES: dict[str, Fate] = {
    "failed": "failed", "partial": "partial", "ok": "searchable", "enriching": "searchable",
}  # fmt: skip


class Outcome(NamedTuple):
    key: int
    name: str
    path: str | None
    fate: Fate
    notes: list[Message]
    document_id: str | None = None
    other: str | None = None
    """The file that it is a duplicate of, or is attached to."""


def outcomes(store: Store, sender: Viewer) -> list[Outcome]:
    with store.transaction(write=False):
        listed = uploads.listed(store, sender.name)
        documents = overview.standings(store, [one.upload.content for one in listed])
    found = (_outcome(one, documents.get(one.upload.content or "")) for one in listed)
    return sorted(found, key=lambda one: FATES.index(one.fate))


def _outcome(seen: Sighting, document: Standing | None) -> Outcome:
    name, path, note = seen.upload.name, seen.upload.path, seen.upload.note

    def outcome(fate: Fate, why: Message | None = None, other: bytes | None = None) -> Outcome:
        is_read = document and fate in (*OF_STATES.values(), "duplicate")
        return Outcome(
            seen.key, name, None if path is None else display_path(path), fate,
            [one for one in (note, why) if one],
            document.id if document and is_read else None, display_path(other) if other else None,
        )  # fmt: skip

    if path is None:
        return outcome("skipped" if note == Message("upload_litter") else "refused")
    if not seen.is_scanned or seen.waits_for:
        return outcome("waiting")
    if seen.sidecar_problem:
        return outcome("failed", seen.sidecar_problem)
    if seen.owner or seen.is_sidecar or (ending_of(path) and not document):
        return outcome("attached", other=seen.owner)
    if not document:
        return outcome("gone")
    fate = OF_STATES.get(document.state, "waiting")
    if fate == "searchable" and seen.twin and document.copies > 1:
        return outcome("duplicate", other=seen.twin)
    return outcome(fate, document.problem if fate in ("failed", "partial") else None)
