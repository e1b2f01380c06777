"""Paths within the watched folder. The ledger keeps them as the bytes that the disk has."""

import os
import re
import unicodedata
from typing import NamedTuple

ENDING = re.compile(r"\.(?:[a-z]\w{1,3})$")


def display_path(path: bytes) -> str:
    return path.decode("utf-8", "backslashreplace")


def spelled(path: str) -> str:
    """As it is written, with one kind of separator and of accent. An opening goes by this."""
    parts = unicodedata.normalize("NFC", path).replace("\\", "/").split("/")
    return "/".join(part for part in parts if part not in ("", "."))


def exact(path: bytes) -> str:
    """A path on the disk as `spelled` gives it. There, a backslash is no separator."""
    return unicodedata.normalize("NFC", display_path(path))


def folded(path: str) -> str:
    """The same for every spelling. A closing goes by this."""
    return spelled(path).casefold()


def stem(path: bytes) -> str:
    """The same for `a/Report.TIF` and `a/report.pdf`."""
    return ENDING.sub("", folded(display_path(path)))


def folders_of(path: str) -> list[str]:
    """All that hold this path, from the top one, which is empty."""
    parts = path.split("/")
    return ["/".join(parts[:depth]) for depth in range(len(parts))]


def signature(stat: os.stat_result) -> str:
    """Changes with any write, even one that keeps the size and sets the old time back."""
    return f"{stat.st_size} {stat.st_mtime_ns} {stat.st_ino} {stat.st_ctime_ns}"


class Signature(NamedTuple):
    """The parts of a `signature`. The first three outlast a rename."""

    size: int
    written_ns: int
    inode: int
    changed_ns: int

    @classmethod
    def parse(cls, text: str) -> Signature:
        return cls(*map(int, text.split()))
