"""One hole of a document that may have thousands."""

from dataclasses import replace
from typing import Any

from outcrop.enricher import BoreholeLog
from outcrop.model.boreholes.edits import Hole, revised_logs
from outcrop.model.items import found_items
from outcrop.model.kinds import log_fields
from outcrop.store.archive.documents import StoredDocument


def find_hole(stored: StoredDocument, field: str, number: int) -> Hole | None:
    """The same as in `stored.holes`, which would build every log and keep them all.

    A correction only touches the logs of its own page, and so only those are built.
    """
    if field not in log_fields(stored.kinds):
        return None
    document = stored.load([field])
    values = [(None, document[field]), *((page.number, page[field]) for page in document.pages)]
    entries: list[dict[str, Any]] = [
        {"page": page} | entry
        for page, own in values
        if isinstance(own, list)
        for entry in own
        if isinstance(entry, dict)
    ]
    if not 1 <= number <= len(entries):  # a corrected log outlives a reading that has lost it
        return next((one for one in replace(stored).holes(field) if one.number == number), None)
    page = entries[number - 1]["page"]
    edits = [
        (page, one.value)
        for name, one in stored.corrections.items()
        if name.startswith(f"{field}:{page}:")
    ]
    places = (
        [n for n, entry in enumerate(entries, 1) if entry["page"] == page] if edits else [number]
    )
    found = found_items([entries[place - 1] for place in places], None, BoreholeLog)
    own = (one for one in revised_logs(found, edits) if one.number == places.index(number) + 1)
    return next((one._replace(number=number) for one in own), None)
