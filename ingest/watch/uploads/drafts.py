"""An upload is written under a hidden name first, so that no scan meets half a file."""

import hashlib
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePath
from typing import IO, NamedTuple

from outcrop.errors import BadInput
from outcrop.model.messages import Message
from outcrop.model.reasons import reason_of
from outcrop.settings import Settings
from outcrop.store import Store, state
from outcrop.store.backup import is_store


class Sent(NamedTuple):
    name: str
    """With the folders that it lay in."""
    stream: IO[bytes]

    @property
    def size(self) -> int:
        return self.stream.seek(0, os.SEEK_END)


class Draft(NamedTuple):
    file: Path
    content: str


def watched_folder(store: Store) -> Path:
    """Raises unless uploads can go there."""
    if not (folder := state.FOLDER.get(store)):
        raise BadInput("No folder is watched yet.", "Start `outcrop up FOLDER`.")
    # What is written to the mount point of an absent share is hidden when the share returns.
    if "" in state.OUT_OF_SIGHT.get(store) or not os.path.isdir(folder):
        raise BadInput("The folder cannot be reached.", "Upload when it is back.")
    if not os.access(folder, os.W_OK):
        raise BadInput("Outcrop cannot write to the folder.", "Copy files into it yourself.")
    return Path(folder)


def fault_of_size(settings: Settings, size: int) -> Message | None:
    if size > (limit := settings.limits.file_megabytes) * 1e6:
        return Message.of("too_many_megabytes", size=size / 1e6, limit=limit)
    return None if size else Message("upload_empty")


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BadInput.coded("upload_failed", reason=reason_of(error)) from error


@contextmanager
def drafted(settings: Settings, folder: Path, path: PurePath, sent: Sent) -> Iterator[Draft]:
    """Beside this path of the watched folder. It is deleted unless it has been given a name."""
    for inner in reversed(path.parents[:-1]):
        if (folder / inner).is_symlink() or folder / inner in (settings.data, settings.cache):
            raise BadInput.coded("upload_barred", folder=str(inner))
        (folder / inner).mkdir(exist_ok=True)
    file = (folder / path).with_name(f".{secrets.token_hex(8)}.part")
    try:
        with file.open("xb") as written:
            sent.stream.seek(0)
            shutil.copyfileobj(sent.stream, written)
        if is_store(file):
            raise BadInput.coded("upload_store")
        sent.stream.seek(0)
        yield Draft(file, _digest(sent.stream))
    finally:
        with suppress(OSError):
            file.unlink()


def content_at(file: Path) -> str | None:
    """None for a link, a folder, or a file that cannot be read."""
    with suppress(OSError):
        if file.is_file(follow_symlinks=False):
            with file.open("rb") as opened:
                return _digest(opened)
    return None


def _digest(stream: IO[bytes]) -> str:
    return hashlib.file_digest(stream, "sha256").hexdigest()  # type: ignore[call-overload]
