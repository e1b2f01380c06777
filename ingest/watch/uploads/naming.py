"""Where in the folder each uploaded file belongs, and which files belong together."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from ingest.readers.georeference import companions
from ingest.readers.transcripts import pairing
from ingest.watch import sidecars
from ingest.watch.walk import is_litter
from outcrop.model.paths import folded

SUBFOLDER = "Uploads"
STEM_BYTES, ENDING_BYTES = 200, 40
FORBIDDEN = re.compile(r'[\x00-\x1f\x7f<>:"|?*\ud800-\udfff]')
"""On a Windows share, or in UTF-8."""
ACCOMPANYING = (*sidecars.ALL_ENDINGS, *companions.ENDINGS, *pairing.ENDINGS)


class Member(NamedTuple):
    """A file of a family: a document, or one that is named after it."""

    position: int
    """Among the files that were sent."""
    folders: tuple[str, ...]
    stem: str
    """The same for the whole family, but for its case."""
    ending: str

    @property
    def is_accompanying(self) -> bool:
        return accompanies(self.ending)

    def path(self, number: int = 1) -> PurePosixPath:
        """Within the watched folder. A number above 1 gives a whole family other names."""
        stem = _safe(self.stem, STEM_BYTES) + f" ({number})" * (number > 1)
        folders = (_safe(name, STEM_BYTES) for name in self.folders)
        return PurePosixPath(SUBFOLDER, *folders, stem + _safe(self.ending, ENDING_BYTES))

    @property
    def wanted_path(self) -> bytes:
        """As it was named, which is how a catalogue knows it."""
        parts = SUBFOLDER, *self.folders, self.stem + self.ending
        return "/".join(parts).encode(errors="replace")


def parts_of(name: str) -> list[str]:
    """Browsers part folders by a slash. What stands before a backslash is the sender's own disk."""
    parts = (part.strip(" ") for part in name.rpartition("\\")[2].split("/"))
    return [part for part in parts if part.strip(".")]


def is_skipped(name: str) -> bool:
    parts = parts_of(name)
    return not parts or any(is_litter(part.encode(errors="replace")) for part in parts)


def accompanies(name: str) -> bool:
    """Whether it may be a sidecar, a transcript or a companion."""
    return name.encode(errors="replace").lower().endswith(ACCOMPANYING)


def split_name(name: str) -> tuple[str, str]:
    stem, ending = os.path.splitext(name)
    return (stem, ending) if len(ending.encode(errors="replace")) <= ENDING_BYTES else (name, "")


def families(names: Sequence[str]) -> list[list[Member]]:
    """Of those that are not skipped. In each, a document comes after the files that describe it."""
    files = {n: parts_of(name) for n, name in enumerate(names) if not is_skipped(name)}
    stems: dict[str, bool] = defaultdict(bool)
    """Whether a file of that stem is a document for sure."""
    for *folders, name in files.values():
        stems[_key(folders, split_name(name)[0])] |= not accompanies(name)
    grouped: dict[tuple[str, int], list[Member]] = defaultdict(list)
    repeats = Counter[str]()
    for position, (*folders, name) in files.items():
        stem = split_name(name)[0]
        if accompanies(name):
            known = [one for one in _beginnings(name) if _key(folders, one) in stems] or [stem]
            stem = next((one for one in known if stems.get(_key(folders, one))), known[-1])
        member = Member(position, tuple(folders), stem, name.removeprefix(stem))
        # Two files of one name cannot take the same number, and a share may know no case.
        path = folded(str(member.path()))
        grouped[_key(folders, stem), repeats[path]].append(member)
        repeats[path] += 1
    return [sorted(own, key=lambda one: not one.is_accompanying) for own in grouped.values()]


def _beginnings(name: str) -> Iterator[str]:
    """Up to each of the dots near its end, the longest first."""
    stem = name
    while stem := stem.rpartition(".")[0]:
        if len(name.removeprefix(stem).encode(errors="replace")) <= ENDING_BYTES:
            yield stem


def _key(folders: Sequence[str], stem: str) -> str:
    return "/".join([*folders, folded(stem)])


def _safe(name: str, most_bytes: int) -> str:
    return FORBIDDEN.sub("_", name).encode()[:most_bytes].decode(errors="ignore")
