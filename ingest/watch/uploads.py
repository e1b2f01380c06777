"""Puts an uploaded file into the watched folder, whole, and never over another."""

import itertools
import os
import re
import secrets
import shutil
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from typing import IO

from ingest.watch.walk import is_litter
from outcrop.errors import BadInput

SUBFOLDER = "Uploads"
NAME_BYTES = 200


def is_writable(folder: Path) -> bool:
    return os.access(folder, os.W_OK)


def save_upload(folder: Path, name: str, content: IO[bytes]) -> Path:
    """Gives its path within the folder."""
    plain = Path(re.sub(r'[\x00-\x1f\x7f<>:"|?*]', "_", PureWindowsPath(name).name).lstrip(". "))
    stem = plain.stem.encode(errors="replace")[:NAME_BYTES].decode(errors="ignore")
    suffix, inside = plain.suffix[:12], folder / SUBFOLDER
    if not stem or is_litter(f"{stem}{suffix}".encode(errors="replace")):
        raise BadInput(f"{name} is named like a temporary file, which is not read.", "Rename it.")
    if inside.is_symlink():
        raise BadInput(f"{inside} is a link, and links are not read.", "Make it a folder.")
    draft = inside / f".{secrets.token_hex(8)}.part"
    try:
        inside.mkdir(exist_ok=True)
        with draft.open("xb") as file:
            shutil.copyfileobj(content, file)
        target = _reserve(inside, stem, suffix)
        draft.replace(target)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise BadInput(
            f"{name} cannot be saved in {folder}: {error.strerror}.",
            "Check the folder's permissions and free space.",
        ) from error
    return target.relative_to(folder)


def _reserve(folder: Path, stem: str, suffix: str) -> Path:
    numbers = itertools.count(2)
    target = folder / f"{stem}{suffix}"
    while True:
        try:
            target.touch(exist_ok=False)
        except FileExistsError:
            target = folder / f"{stem} ({next(numbers)}){suffix}"
        else:
            return target
