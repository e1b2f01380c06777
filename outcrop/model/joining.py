"""Which records a file belongs to: by its path, its name, its folder or an identifier in it.

A record is filed under keys, and a file looks up a few. Keys hold a path backwards, so that ten
thousand files that are all called `report.pdf` each find their own record and no other.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from outcrop.model.paths import ENDING, display_path, exact, folded, folders_of, spelled

YEAR = re.compile(r"(?:1[89]|20)\d\d")
ABSOLUTE = re.compile(r"[/\\]|[A-Za-z]:")
LONGEST_IDENTIFIER = 8
SAME_ENDING, OTHER_ENDING, FOLDER = 1.5, 1.3, 1.0


class Name(NamedTuple):
    """A key under which a record is filed."""

    key: str
    written: str | None
    """The path as the catalogue has it, or None for an identifier."""


class Candidate(NamedTuple):
    record: int
    catalogue: str
    name: Name


class Link(NamedTuple):
    record: int
    is_exact: bool
    """Whether the record names this very path, or a folder on it. Only then can it open the file."""
    describes: bool = True
    """False for the record of a folder in which the file has a record of its own."""


def record_names(files: Sequence[str], identifier: str) -> list[Name]:
    if not files:
        return [Name(f"id:{key}", None)] if (key := "-".join(_tokens(identifier))) else []
    return [
        Name(key, file)
        for file in files
        for key in (_key("file", ENDING.sub("", folded(file))), _key("folder", folded(file)))
    ]


def sidecar_names(paths: Iterable[bytes], opened: Sequence[bytes]) -> list[Name]:
    return [Name(_beside(path), exact(path) if path in opened else None) for path in paths]


def keys_for(path: bytes) -> tuple[list[str], list[str]]:
    """The keys to look up, and the beginnings of keys: a catalogue may start from higher up."""
    own = folded(display_path(path))
    wholes = [("file", ENDING.sub("", own)), *(("folder", name) for name in folders_of(own)[1:])]
    ends = [
        _key(kind, whole.split("/", depth)[-1])
        for kind, whole in wholes
        for depth in range(whole.count("/") + 1)
    ]
    identifiers = [f"id:{name}" for name, _ in _identifiers(own)]
    return [_beside(path), *identifiers, *ends], [_key(kind, whole) for kind, whole in wholes]


def links_for(path: bytes, candidates: Iterable[Candidate], root: str) -> set[Link]:
    """From each catalogue, the records that fit best. `root` is the watched folder's name."""
    own = folded(display_path(path))
    by_identifier = {f"id:{name}": fit for name, fit in _identifiers(own)}
    fitting: dict[str, list[tuple[float, Candidate]]] = defaultdict(list)
    for candidate in candidates:
        key, written = candidate.name
        if key.startswith("beside:"):
            fit = FOLDER
        else:
            fit = _fit(own, key, folded(written)) if written else by_identifier[key]
        if fit:
            fitting[candidate.catalogue].append((fit, candidate))
    links: dict[int, Link] = {}
    for scored in fitting.values():
        best = max(fit for fit, _ in scored)
        for fit, (record, _, (key, written)) in scored:
            if fit == best or key.startswith("folder:"):
                is_exact = fit == best and _is_exact(exact(path), key, written, root)
                link = Link(record, is_exact, fit == best)
                links[record] = max(link, links.get(record, link))
    return set(links.values())


def _key(kind: str, path: str) -> str:
    return f"{kind}:{'/'.join(reversed(path.split('/')))}/"


def _beside(path: bytes) -> str:
    return f"beside:{display_path(path)}"


def _is_exact(own: str, key: str, written: str | None, root: str) -> bool:
    if written is None or key.startswith("beside:"):
        return written is not None
    named = spelled(written)
    if ABSOLUTE.match(written):
        # The catalogue's machine may have the watched folder elsewhere, but under its own name.
        before, *after = re.split(f"(?i)(?:^|/){re.escape(root)}/", named, maxsplit=1)
        named = after[0] if after else before
    return named == own or (key.startswith("folder:") and own.startswith(f"{named}/"))


def _fit(own: str, key: str, named: str) -> float:
    """The catalogue may name the file from another root, with another ending, or its folder."""
    ours, theirs = own.split("/"), named.split("/")
    if key.startswith("folder:"):
        forms = [(ours[:depth], theirs, FOLDER + depth / 100) for depth in range(1, len(ours))]
    else:
        our_stem, their_stem = (ENDING.sub("", whole).split("/") for whole in (own, named))
        forms = [(ours, theirs, SAME_ENDING), (our_stem, their_stem, OTHER_ENDING)]
    fits = (
        # Of two that share as much, the one that is the whole path fits better.
        bonus + shared + 0.001 * (len(first) == len(second))
        for first, second, bonus in forms
        if first[-(shared := min(len(first), len(second))) :] == second[-shared:]
    )
    return max(fits, default=0)


def _tokens(text: str) -> list[str]:
    """The same for `CR 024526`, `cr_24526` and `CR24526`."""
    return [run.lstrip("0") or "0" for run in re.findall(r"\d+|[^\W\d_]+", folded(text))]


def _identifiers(path: str) -> Iterator[tuple[str, float]]:
    """What in a path may be an identifier, the likeliest last. All rank below a named path."""
    *folders, name = path.split("/")
    tokens = _tokens(ENDING.sub("", name))
    for start in reversed(range(len(tokens))):
        for end in range(start + 1, min(len(tokens), start + LONGEST_IDENTIFIER) + 1):
            run = "-".join(tokens[start:end])
            if _is_distinct(run, 5 if start else 3):
                yield run, (0.2 if start else 0.4) + len(run) / 1000
    for depth, folder in enumerate(folders):
        if _is_distinct(run := "-".join(_tokens(folder)), 3):
            yield run, 0.6 + depth / 1000
    yield "-".join(tokens), 0.9


def _is_distinct(name: str, least: int) -> bool:
    return len(name) >= least and bool(re.search(r"\d", name)) and not YEAR.fullmatch(name)
