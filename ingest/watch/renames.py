"""Notices that a restricted folder has been renamed, so that new files in it are closed too."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from ingest.watch.walk import Listing
from outcrop.model.messages import Message
from outcrop.model.paths import Signature, display_path, exact
from outcrop.store import Store
from outcrop.store.access import folders
from outcrop.store.work.notices import notify

MOST_TWINS = 20
"""Files of one name and size. With more, they say nothing about where a folder went."""


def follow_renames(
    store: Store, listing: Listing, known: Mapping[bytes, str], missing: Sequence[bytes]
) -> None:
    """Call before the ledger learns of the change. `missing` are its files that are not listed."""
    renames = [*_by_inode(store, listing, known), *_by_files(store, listing, known, missing)]
    for old, new in renames:
        if rule := folders.follow_rename(store, old, new):
            names = {"old": display_path(old), "new": display_path(new)}
            notify(
                store, f"renamed {names['new']}", Message.of("folder_renamed", rule=rule, **names)
            )


def _by_inode(
    store: Store, listing: Listing, known: Mapping[bytes, str]
) -> Iterator[tuple[bytes, bytes]]:
    """This also follows a folder that is empty, or whose old name is in use again."""
    for name, _, inode in folders.folder_rules(store):
        old = f"{name}/".encode()
        if not name or (here := listing.folders.get(old)) == inode:
            continue
        for new in (prefix for prefix, own in listing.folders.items() if own == inode):
            # A deleted folder's inode is soon given to another.
            files = [path.removeprefix(old) for path in known if path.startswith(old)]
            if new and (not files or any(new + file in listing.files for file in files)):
                yield old, new
        if listing.files or here:
            folders.note_inode(store, name, here)


def _by_files(
    store: Store, listing: Listing, known: Mapping[bytes, str], missing: Sequence[bytes]
) -> Iterator[tuple[bytes, bytes]]:
    """This also follows a copy to another disk, and a folder that a catalogue restricts."""
    lost = defaultdict(list)
    for path in missing:
        for folder in _folders(path):
            if folder not in listing.folders:
                lost[folder].append(path)
    closed = [folder for folder in sorted(lost) if folders.closings_within(store, folder)]
    if not closed:
        return
    by_name, by_inode = defaultdict(list), {}
    for path, mark in zip(listing.files, map(Signature.parse, listing.files.values())):
        by_name[path.rpartition(b"/")[2], mark.size].append(path)
        by_inode[mark[:3]] = path
    older = Counter(folder for path in known for folder in _folders(path))
    ruled = {f"{one.folder}/" for one in folders.folder_rules(store)}
    for old in closed:
        twins: dict[bytes, list[bytes]] = defaultdict(list)
        for path in lost[old]:
            mark, rest = Signature.parse(known[path]), path.removeprefix(old)
            alike = by_name[path.rpartition(b"/")[2], mark.size]
            moved = [by_inode[mark[:3]]] if mark[:3] in by_inode else []
            for twin in moved or (alike if len(alike) <= MOST_TWINS else []):
                if twin.endswith(b"/" + rest):
                    twins[twin.removesuffix(rest)].append(twin)
        for new, found in twins.items():
            # Files that went into a folder with a life of its own are no rename.
            others = older[new] - sum(twin in known for twin in found)
            if 2 * len(found) >= len(lost[old]) and others < len(found) and exact(new) not in ruled:
                yield old, new


def _folders(path: bytes) -> list[bytes]:
    return [path[: place + 1] for place, byte in enumerate(path) if byte == ord("/")]
