"""Lists the documents in a folder: no litter, no links, and nothing of Outcrop's own."""

import os
import re
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path

from outcrop.model.paths import signature
from outcrop.model.reasons import reason_of

LITTER = re.compile(
    rb"[.]|~\$|(?:thumbs\.db|ehthumbs\.db|desktop\.ini|@eadir|\$recycle\.bin|#recycle|__macosx"
    rb"|system volume information|lost\+found|icon\r)\Z",
    re.IGNORECASE,
)
UNFINISHED = (b".part", b".partial", b".filepart", b".crdownload", b".tmp", b".swp", b".lnk", b"~")
DATA_FOLDER = frozenset({b"store.sqlite", b"store.sqlite.lock"})
"""What shows that a folder is a copy of a data folder, with its passwords and its index."""


def is_litter(name: bytes) -> bool:
    return name.lower().endswith(UNFINISHED) or bool(LITTER.match(name))


@dataclass
class Listing:
    """Paths are relative, and those of folders end in a slash; the top one is empty."""

    files: dict[bytes, str] = field(default_factory=dict)
    unreadable: dict[bytes, str] = field(default_factory=dict)
    mounts: dict[bytes, list[int]] = field(default_factory=dict)
    """Device and inode of the top folder, and of each in which another file system begins."""
    folders: dict[bytes, int] = field(default_factory=dict)
    """Each with its inode."""
    links: list[bytes] = field(default_factory=list)


def walk(folder: Path, skipping: Collection[Path] = ()) -> Listing:
    listing, root = Listing(), os.fsencode(folder) + b"/"
    own = {(stat.st_dev, stat.st_ino) for stat in (p.stat() for p in skipping if p.exists())}
    pending: list[tuple[bytes, int | None]] = [(b"", None)]
    while pending:
        prefix, outer_device = pending.pop()
        try:
            stat = os.stat(root + prefix)
            if (stat.st_dev, stat.st_ino) in own:
                continue
            listing.folders[prefix] = stat.st_ino
            if stat.st_dev != outer_device:
                listing.mounts[prefix] = [stat.st_dev, stat.st_ino]
            entries = list(os.scandir(root + prefix))
            if prefix and DATA_FOLDER.issubset([entry.name for entry in entries]):
                continue
            for entry in entries:
                if is_litter(name := entry.name):
                    continue
                # A link's target is either listed by itself, or outside the folder.
                if entry.is_file(follow_symlinks=False):
                    try:
                        listing.files[prefix + name] = signature(entry.stat())
                    except FileNotFoundError:
                        continue
                elif entry.is_dir(follow_symlinks=False):
                    pending.append((prefix + name + b"/", stat.st_dev))
                else:
                    listing.links.append(prefix + name)
        except OSError as error:
            if not prefix or not isinstance(error, FileNotFoundError):
                listing.unreadable[prefix] = reason_of(error)
    return listing
