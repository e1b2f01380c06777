"""Brings the ledger in line with the folder. Scans are the truth; events only hasten them."""

import errno
import fcntl
import hashlib
import os
import time
from pathlib import Path

from ingest.watch.companions import take_in_companions
from ingest.watch.renames import follow_renames
from ingest.watch.sidecars import Sidecars
from ingest.watch.transcripts import Transcripts
from ingest.watch.walk import Listing, walk
from outcrop.model.messages import Message
from outcrop.model.parts.grouping import Grouping
from outcrop.model.paths import Signature, display_path, signature
from outcrop.model.reasons import reason_of
from outcrop.settings import Settings
from outcrop.store import Store, state
from outcrop.store.archive import ledger, parts
from outcrop.store.backup import is_store
from outcrop.store.work import notices, scans

HASHING_SECONDS = 3.0
EMPTIED_FILES = 10
"""A folder that loses this many files at once and is left empty has more likely been unmounted."""
SETTLING, UNHASHED, EMPTY = map(Message, ("settling", "unhashed", "empty"))
NOTICED_FOLDERS = 10


def content_of(path: Path, expected: str, settings: Settings) -> str | None:
    """The file's hash, or None if it is changing. Raises OSError if it is locked or unreadable."""
    with open(os.open(path, os.O_RDONLY | os.O_NONBLOCK | os.O_NOFOLLOW), "rb") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
            fcntl.lockf(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
            fcntl.lockf(file, fcntl.LOCK_UN)
            fcntl.flock(file, fcntl.LOCK_UN)
        except OSError as error:
            if error.errno in (errno.EAGAIN, errno.EACCES):
                raise OSError(errno.EAGAIN, "locked by another program") from error
        size = os.fstat(file.fileno()).st_size
        if size > settings.limits.file_megabytes * 1e6:
            # It will be refused, so it is not worth reading; its first part tells it from others.
            content = f"{size}-{hashlib.sha256(file.read(1 << 20)).hexdigest()}"
        else:
            content = hashlib.file_digest(file, "sha256").hexdigest()
        return content if signature(os.fstat(file.fileno())) == expected else None


class Scanner:
    def __init__(self, settings: Settings, store: Store, folder: Path) -> None:
        self._settings, self._store, self._folder = settings, store, folder
        self._sidecars = Sidecars(store, folder)
        self._transcripts = Transcripts(store, folder)
        self._known: dict[bytes, str] = {}
        self._known_version: object = object()
        self._seen: dict[bytes, tuple[str, float]] = {}
        """Files that are not in the ledger as they are: their signature, and since when."""
        self.waiting: dict[bytes, Message] | None = None
        self._backups: dict[bytes, str] = {}
        """Stores of Outcrop that lie in the folder. They are no documents."""
        self._grouping = Grouping()
        self._is_grouped = False
        """Whether the store knows the report of each plate, with the paths as they are."""
        self.walk_seconds = self.cpu_seconds = 0.0

    @property
    def is_behind(self) -> bool:
        return UNHASHED in (self.waiting or {}).values()

    @property
    def is_unsettled(self) -> bool:
        """Whether another scan soon would get further."""
        return any(reason in (SETTLING, UNHASHED) for reason in (self.waiting or {}).values())

    def scan(self) -> None:
        version = state.RESTORED.get(self._store), state.PURGED.get(self._store)
        if version != self._known_version:
            self._known, self._known_version = ledger.known_files(self._store), version
            self.waiting, self._is_grouped = None, False
        request = scans.asked(self._store)
        started, used = time.monotonic(), time.thread_time()
        listing = walk(self._folder, [self._settings.data, self._settings.cache])
        self.walk_seconds = time.monotonic() - started
        walk_cpu_seconds = time.thread_time() - used
        owners = take_in_companions(self._store, listing, self._known)
        self._transcripts.take_in(listing, self._known)
        for path in self._sidecars.take_in(listing, self._transcripts.paths, owners):
            listing.files.pop(path, None)
        self._backups = {
            p: mark for p, mark in self._backups.items() if listing.files.get(p) == mark
        }
        for path in self._backups:
            del listing.files[path]
        changed, missing, known = {}, [], self._known
        if listing.files != known:
            changed = {
                path: mark for path, mark in listing.files.items() if known.get(path) != mark
            }
            missing = [path for path in known if path not in listing.files]
        held = self._held_folders(listing, missing)
        missing = [path for path in missing if not path.startswith(tuple(held))]
        follow_renames(self._store, listing, known, missing)
        waiting = self._take_in(changed)
        # A moved file stays until its new path is in, so that it does not blink out of search.
        arriving = {
            _identity(changed[path]) for path in waiting if waiting[path] in (SETTLING, UNHASHED)
        }
        emptied = [path for path in waiting if path in known and waiting[path] == EMPTY]
        moving = {path for path in (*missing, *emptied) if _identity(known[path]) in arriving}
        # So does its transcript, or it would be read again without.
        moving.update(*[self._transcripts.of_scan.get(path, ()) for path in moving])
        if gone := [path for path in (*missing, *emptied) if path not in moving]:
            ledger.forget_files(self._store, gone)
            for path in gone:
                del known[path]
            self._is_grouped = False
        self._transcripts.withdraw_gone(listing, known)
        self._sidecars.withdraw_gone(listing, known, tuple(held))
        self._regroup()
        self._report(listing, held, waiting)
        scans.answer(self._store, request)
        # What an idle scan costs, without the reading of whatever has changed.
        self.cpu_seconds = min(time.thread_time() - used, 1.5 * walk_cpu_seconds)

    def _regroup(self) -> None:
        if not self._is_grouped:
            paths = map(os.fsdecode, self._known.keys() - self._transcripts.paths)
            parts.save(self._store, self._grouping.reports_of(paths))
            self._is_grouped = True

    def _held_folders(self, listing: Listing, missing: list[bytes]) -> dict[bytes, Message]:
        """Folders whose files are out of sight rather than deleted."""
        held = {
            prefix: Message.of("folder_unreadable", folder=self._shown(prefix), reason=reason)
            for prefix, reason in listing.unreadable.items()
        }
        for name, identity in state.MOUNTS.get(self._store).items():
            prefix = os.fsencode(name)
            lost = sum(path.startswith(prefix) for path in missing)
            if lost and lost == sum(path.startswith(prefix) for path in self._known):
                replaced = identity is not None and listing.mounts.get(prefix) != identity
                empty = not any(path.startswith(prefix) for path in listing.files)
                if replaced or (empty and (identity is None or lost >= EMPTIED_FILES)):
                    held.setdefault(
                        prefix, Message.of("folder_unmounted", folder=self._shown(prefix))
                    )
        return held

    def _take_in(self, changed: dict[bytes, str]) -> dict[bytes, Message]:
        """Records the files that have settled, and says why each of the others waits."""
        now, settle = time.time(), self._settings.watch.settle_seconds
        self._seen = {
            path: self._seen[path] if self._seen.get(path, ("",))[0] == mark else (mark, now)
            for path, mark in changed.items()
        }
        # The files of a moved folder are the very same, and need no hashing.
        unmoved = {mark: path for path, mark in self._known.items()} if changed else {}
        # A first scan of terabytes takes hours, so it stops now and then to look for new files.
        deadline = time.monotonic() + max(HASHING_SECONDS, 5 * self.walk_seconds)
        waiting: dict[bytes, Message] = {}
        order = sorted(changed, key=lambda p: (-self._seen[p][1], Signature.parse(changed[p]).size))
        # A scan comes in after its transcripts, so that it is read once.
        beside = self._transcripts.of_scan
        order = [one for path in order for one in (*beside.get(path, ()), path) if one in changed]
        for path in dict.fromkeys(order):
            mark, since = self._seen[path]
            size, _, _, changed_ns = Signature.parse(mark)
            is_awaiting = SETTLING in map(waiting.get, beside.get(path, ()))
            if is_awaiting or now - min(since, changed_ns / 1e9) < settle:
                waiting[path] = SETTLING
            elif not size:
                waiting[path] = EMPTY
            elif time.monotonic() > deadline:
                waiting[path] = UNHASHED
            elif reason := self._record(path, mark, since, unmoved.get(mark)):
                waiting[path] = reason
        return waiting

    def _record(self, path: bytes, mark: str, since: float, twin: bytes | None) -> Message | None:
        file = self._folder / os.fsdecode(path)
        content = twin and ledger.content_at(self._store, ledger.File(twin, mark))
        if not content and is_store(file):
            self._backups[path] = mark
            return None
        try:
            content = content or content_of(file, mark, self._settings)
        except FileNotFoundError:
            return SETTLING
        except OSError as error:
            return Message.of("inaccessible", reason=reason_of(error))
        if not content:
            return SETTLING
        ledger.record_file(self._store, ledger.File(path, mark), content, since)
        self._is_grouped &= path in self._known
        self._known[path] = mark
        return None

    def _report(
        self, listing: Listing, held: dict[bytes, Message], waiting: dict[bytes, Message]
    ) -> None:
        store = self._store
        before = state.MOUNTS.get(store)
        mounts: dict[str, list[int] | None] = {
            os.fsdecode(prefix): identity for prefix, identity in listing.mounts.items()
        }
        mounts |= {
            name: before[name] for name in before if os.fsencode(name).startswith(tuple(held))
        }
        if mounts != before:
            state.MOUNTS.set(store, mounts)
        if waiting != self.waiting:
            ledger.note_waiting(store, waiting)
            self.waiting = waiting
        if (names := sorted(map(os.fsdecode, held))) != state.OUT_OF_SIGHT.get(store):
            state.OUT_OF_SIGHT.set(store, names)
        shown = {display_path(prefix): held[prefix] for prefix in sorted(held)[:NOTICED_FOLDERS]}
        notices.notify_group(store, "folder ", shown)

    def _shown(self, prefix: bytes) -> str:
        return display_path(os.fsencode(self._folder) + b"/" + prefix)


def _identity(mark: str) -> str:
    """What a rename leaves as it was: size, time of writing and inode."""
    return mark.rpartition(" ")[0]
