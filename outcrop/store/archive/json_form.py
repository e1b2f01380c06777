"""A document as `outcrop enrich` and the API give it."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, NewType

import numpy as np

from outcrop.enricher import BoreholeLog, Item
from outcrop.model.attributes import PLACES, cleared_names
from outcrop.model.boreholes.edits import Hole
from outcrop.model.kinds import Kinds, fields_of
from outcrop.model.messages import Problem
from outcrop.store.archive.documents import StoredDocument

DocumentJson = NewType("DocumentJson", dict[str, Any])
"""Its keys depend on the plugins, so it is only for printing and sending."""


def document_json(stored: StoredDocument) -> DocumentJson:
    items = fields_of(stored.kinds, "items")
    hidden = {*items, *(name for name, kind in stored.kinds.items() if not kind.shown)}
    document = stored.load(set().union(*stored.provides.values()) - hidden)
    attributes, cleared = stored.attributes, cleared_names(stored.corrections)
    own = {
        **_shown({name: value for name, value in document.values.items() if name not in cleared}),
        "id": stored.id,
        "status": stored.status,
        **{name: attribute.value for name, attribute in attributes.items()},
        "year": stored.year,
        "sources": {name: attribute.source for name, attribute in attributes.items()},
        "catalogue": {name: attribute.value for name, attribute in stored.columns().items()},
        "pages": [
            {"number": page.number, "text": "", "source": "text", **_shown(page.values)}
            for page in document.pages
        ],
        **{field: _items_json(stored, field) for field in items},
    }
    return DocumentJson(unread_json(stored.kinds, stored.paths, stored.problems) | own)


def unread_json(kinds: Kinds, paths: list[str], problems: Sequence[Problem]) -> DocumentJson:
    """The fields that every document has, as they are for a file that could not be read."""
    blank: dict[str, Any] = {"id": None, "paths": paths, "status": "failed"}
    blank |= {"problems": [problem.as_json() for problem in problems]}
    blank |= dict.fromkeys(("title", "language", "year"))
    lists = ("authors", "pages", PLACES, *fields_of(kinds, "labels", "items"))
    return DocumentJson(blank | {name: [] for name in lists})


def item_json(item: Item, *without: str) -> dict[str, Any]:
    return _plain(item.model_dump(exclude_unset=True, exclude={"vector", *without}))


def log_json(log: BoreholeLog) -> dict[str, Any]:
    """What the log does not give is null."""
    whole = log.model_dump(mode="json", exclude={"vector", "words", "type"})
    return whole | {"pages": log.pages or [whole["page"]]}


def hole_json(hole: Hole) -> dict[str, Any]:
    return log_json(hole.now) | {"number": hole.number}


def _items_json(stored: StoredDocument, field: str) -> list[dict[str, Any]]:
    """Tables and logs in reading order, and of other items the surest first."""
    if stored.kinds[field].is_log:
        return list(map(hole_json, stored.holes(field)))
    if stored.kinds[field].is_tabular:
        return [item_json(part.table) | part.place_json() for part in stored.tables(field)]
    return [item_json(one) for one in sorted(stored.items(field), key=lambda item: -item.score)]


def _shown(values: Mapping[str, Any]) -> dict[str, Any]:
    return _plain({name: value for name, value in values.items() if value is not None})


def _plain(values: Mapping[str, Any]) -> dict[str, Any]:
    return json.loads(json.dumps(values, default=_listed))


def _listed(value: Any) -> Any:
    return value.astype(float).round(4).tolist() if isinstance(value, np.ndarray) else repr(value)
