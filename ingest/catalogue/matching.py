"""Which stored records an export updates.

An identifier alone does not tell, since 1, 2, 3 are in every list. So the records that an export
shares with a stored catalogue vote on whether it is that catalogue, whatever its file is called.
"""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher

from ingest.catalogue.questions import Unclear
from outcrop.model.phrases import phrase
from outcrop.model.records import NewRecord, RecordData
from outcrop.store.archive.catalogues import StoredRecord, Update
from outcrop.text.lexicon import squeezed, unaccented

WORLDWIDE = re.compile(
    r"[\da-f]{8}-?(?:[\da-f]{4}-?){3}[\da-f]{12}|\b10\.\d{4,}/|^(?:urn|https?|ark):", re.I
)
"""Identifiers that no two reports share."""
WEIGHTS = {"authors": (1, -1), "date": (1, -1), "footprint": (1, -1), "description": (2, 0)}
"""What it counts if a field is the same, and if it differs."""
LEAST_TO_REFUSE = 3


@dataclass
class Matching:
    updates: dict[int, Update] = field(default_factory=dict)
    """By the place of the new record."""
    updated: dict[str, int] = field(default_factory=dict)
    """The catalogues of other names that this is a new export of, with the records that it takes."""
    kept_apart: dict[str, int] = field(default_factory=dict)
    """The other catalogues that have some of its identifiers, with how many."""


def match(
    records: Sequence[NewRecord], stored: Sequence[StoredRecord], name: str, *, is_named: bool
) -> Matching:
    """`is_named` if a person has said that the export belongs to the catalogue `name`."""
    pairs: dict[str, dict[int, StoredRecord]] = defaultdict(dict)
    for place, old in _pairs(records, stored):
        pairs[old.catalogue][place] = old
    matching = Matching()
    for catalogue in sorted(pairs, key=lambda one: (one != name, -len(pairs[one]), one)):
        scores = {place: _likeness(records[place], old) for place, old in pairs[catalogue].items()}
        alike, unlike = sum(s > 0 for s in scores.values()), sum(s < 0 for s in scores.values())
        if catalogue == name and not is_named and unlike >= max(LEAST_TO_REFUSE, 4 * alike):
            raise Unclear(
                "name",
                phrase(
                    t"The catalogue {name} has other reports under {unlike} of these identifiers."
                ),
                phrase("Keep both catalogues, or replace those reports."),
            )
        for place, old in pairs[catalogue].items():
            if place in matching.updates:
                continue
            if catalogue == name:
                matching.updates[place] = Update(old.key, is_certain=True)
                continue
            is_same = alike >= max(unlike, 1) or WORLDWIDE.search(records[place].identifier)
            if is_same:
                matching.updates[place] = Update(old.key, is_certain=scores[place] > 0)
            counts = matching.updated if is_same else matching.kept_apart
            counts[catalogue] = counts.get(catalogue, 0) + 1
    return matching


def _pairs(
    records: Sequence[NewRecord], stored: Sequence[StoredRecord]
) -> Iterator[tuple[int, StoredRecord]]:
    """Each stored record that may be an earlier state of a new one, with that one's place."""
    places = {record.identity: place for place, record in enumerate(records)}
    paired: dict[str, set[int]] = defaultdict(set)
    nameless: dict[str, list[StoredRecord]] = defaultdict(list)
    for old in stored:
        if old.identity in places:
            paired[old.catalogue].add(places[old.identity])
            yield places[old.identity], old
        else:
            nameless[old.catalogue].append(old)
    # A record with no identifier or file is known by its description, which may have been mended.
    for catalogue, left in nameless.items():
        for key_of in (_title, _imprint):
            free = [place for place in range(len(records)) if place not in paired[catalogue]]
            new = _unique(free, lambda place: key_of(records[place].data))  # noqa: B023
            found = set()
            for key, old in _unique(left, lambda one: key_of(one.data)).items():  # noqa: B023
                if key in new and _is_mended(records[new[key]].data, old.data):
                    paired[catalogue].add(new[key])
                    found.add(old.key)
                    yield new[key], old
            left = [old for old in left if old.key not in found]


def _unique[One](many: Sequence[One], key_of: Callable[[One], Hashable]) -> dict[Hashable, One]:
    groups: dict[Hashable, list[One]] = defaultdict(list)
    for one in many:
        groups[key_of(one)].append(one)
    return {key: group[0] for key, group in groups.items() if key and len(group) == 1}


def _title(data: RecordData) -> str:
    return squeezed(unaccented(data.get("title", "")))


def _imprint(data: RecordData) -> str:
    return repr((data["authors"], data["date"])) if "authors" in data and "date" in data else ""


def _is_mended(new: RecordData, old: RecordData) -> bool:
    """Whether it only adds to the old one or respells it. Next year's report does neither."""
    short, long = sorted((data.get("date", "") for data in (new, old)), key=len)
    ours, theirs = (set(re.findall(r"\w{3,}", " ".join(d.get("authors", [])))) for d in (new, old))
    has_same_authors = not ours or not theirs or bool(ours & theirs)
    return long.startswith(short) and has_same_authors and _is_respelled(_title(new), _title(old))


def _is_respelled(new: str, old: str) -> bool:
    # Titles in a series differ in a number, or in their last letter.
    if new[-1:] != old[-1:] or re.findall(r"\d+", new) != re.findall(r"\d+", old):
        return False
    return new == old or SequenceMatcher(None, new[:300], old[:300], False).ratio() > 0.93


def _likeness(new: NewRecord, old: StoredRecord) -> int:
    """Above zero if they seem to be one report, and below if they seem to be two."""
    score = 10 * bool(WORLDWIDE.search(new.identifier))
    if (ours := _title(new.data)) and (theirs := _title(old.data)):
        is_similar = ours in theirs or theirs in ours or _is_respelled(ours, theirs)
        score += 2 if ours == theirs else 1 if is_similar else -2
    # Where the file is all that names a record, two catalogues of one archive share it too.
    if new.identifier and new.files and old.files:
        score += 3 if set(new.files) & set(old.files) else -1
    for name, (same, other) in WEIGHTS.items():
        if (value := new.data.get(name)) and (before := old.data.get(name)):
            score += same if json.dumps(value) == json.dumps(before) else other
    return score
