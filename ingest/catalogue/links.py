"""Joins files to catalogue records: by path, by name or by identifier."""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath

from outcrop.store import Store
from outcrop.store.restrictions import folder_key

ENDING = re.compile(r"\.(?:[a-z]\w{1,3})$")
YEAR = re.compile(r"(?:1[89]|20)\d\d")
LONGEST_IDENTIFIER = 8


def name_key(text: str) -> str:
    """The same for `CR 024526`, `cr_24526` and `CR24526`."""
    return "-".join(_tokens(text))


def path_name(path: str) -> str:
    return name_key(ENDING.sub("", PurePosixPath(path).name))


def link_file(store: Store, key: int, path: bytes) -> None:
    store.connection.executemany(
        "INSERT OR IGNORE INTO links VALUES (?, ?, ?)",
        [(key, path, record) for record in records_for(store, path)],
    )


def records_for(store: Store, path: bytes) -> set[int]:
    """From each catalogue, the records that name the file most exactly."""
    if not store.value("SELECT 1 FROM records"):
        return set()
    own = folder_key(path.decode(errors="replace"))
    by_identifier = dict(_identifiers(own))
    names = {*by_identifier, *map(path_name, own.split("/"))}
    best: dict[str, tuple[float, set[int]]] = {}
    for name, named_path, record, catalogue in store.rows(
        "SELECT name, path, record, catalogue FROM record_names JOIN records ON key = record "
        "WHERE name IN (SELECT value FROM json_each(?))",
        json.dumps(list(names)),
    ):
        fit = _fit(own, named_path) if named_path else by_identifier.get(name, 0)
        if fit > best.get(catalogue, (0,))[0]:
            best[catalogue] = fit, set()
        if fit and fit == best[catalogue][0]:
            best[catalogue][1].add(record)
    return set().union(*(records for _, records in best.values()))


def show_records(store: Store, records: Iterable[int]) -> None:
    """A record is a document of its own for as long as it has no scan."""
    store.log_change(
        store.column(
            "UPDATE documents SET present = NOT present "
            "WHERE record IN (SELECT value FROM json_each(?)) AND present = (EXISTS (SELECT 1 "
            "FROM current_links JOIN documents scan ON scan.key = document "
            "WHERE current_links.record = documents.record AND scan.present) "
            "OR (SELECT data ->> 'is_sidecar' FROM records WHERE key = documents.record) IS 1) "
            "RETURNING id",
            json.dumps(list(records)),
        )
    )


def _tokens(text: str) -> list[str]:
    return [run.lstrip("0") or "0" for run in re.findall(r"\d+|[^\W\d_]+", folder_key(text))]


def _identifiers(path: str) -> Iterator[tuple[str, float]]:
    """What in a path may be an identifier, the likeliest last. All rank below a named path."""
    *folders, name = path.split("/")
    tokens = _tokens(ENDING.sub("", name))
    for start in reversed(range(len(tokens))):
        for end in range(start + 1, min(len(tokens), start + LONGEST_IDENTIFIER) + 1):
            run = "-".join(tokens[start:end])
            if _is_distinct(run, 5 if start else 3):
                yield run, (0.2 if start else 0.4) + len(run) / 1000
    for depth, folder in enumerate(map(name_key, folders)):
        if _is_distinct(folder, 3):
            yield folder, 0.6 + depth / 1000
    yield "-".join(tokens), 0.9


def _is_distinct(name: str, least: int) -> bool:
    return len(name) >= least and bool(re.search(r"\d", name)) and not YEAR.fullmatch(name)


def _fit(own: str, named: str) -> float:
    """The catalogue may name the file from another root, with another ending, or its folder."""
    if named.startswith("/"):  # by a sidecar
        return float(own == named[1:])
    ours, theirs = own.split("/"), named.split("/")
    forms = [(ours, theirs, 1.5)]
    stems = [[*parts[:-1], ENDING.sub("", parts[-1])] for parts in (ours, theirs)]
    forms += [(stems[0], stems[1], 1.3)]
    forms += [(ours[:depth], theirs, 1 + depth / 100) for depth in range(1, len(ours))]
    fits = (
        bonus + shared
        for first, second, bonus in forms
        if first[-(shared := min(len(first), len(second))) :] == second[-shared:]
    )
    return max(fits, default=0)
