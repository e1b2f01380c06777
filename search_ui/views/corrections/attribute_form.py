"""The form for title, authors, date, place and restriction.

Beside a field's own text, `was:FIELD` holds what the form began with. The lists `none` and
`as_found` name the fields that are to be cleared.
"""

import re
from collections.abc import Callable
from typing import Any

import shapely
from shapely.errors import ShapelyError
from werkzeug.datastructures import MultiDict

from enrichers.places.lookup import locate
from outcrop.access.rules import checked_rule
from outcrop.errors import BadInput
from outcrop.geo.geometry import valid_geometry
from outcrop.model.attributes import AS_FOUND, NONE, PLACES
from outcrop.model.sites import rounded_up
from outcrop.store.archive.corrections import Changes
from outcrop.store.archive.documents import StoredDocument
from search_ui.archive import archive
from search_ui.views.corrections.typed import Refused, typed_date, typed_text

CLEARABLE = ("title", "authors", "date", "place")
"""A document always has a restriction, so that can only be set or undone."""
WHOLE_FORM = ""
"""Stands for the field of a problem that belongs to none."""


def present_texts(stored: StoredDocument) -> dict[str, str]:
    """Its attributes as they would be typed."""
    site = (stored.value(PLACES) or [{}])[0]
    return {
        "title": stored.title,
        "authors": "; ".join(map(str, stored.value("authors") or [])),
        "date": str(stored.value("date") or ""),
        "place": site.get("name") or site.get("text") or "",
    }


def asked_changes(form: MultiDict[str, str]) -> Changes:
    changes: dict[str, Any] = {}
    problems: dict[str, BadInput] = {}
    for name in READERS:
        try:
            changes |= _change(name, form)
        except BadInput as problem:
            problems[name] = problem
    if not changes and not problems:
        problems[WHOLE_FORM] = BadInput("Nothing was changed.", "Enter what should change.")
    if problems:
        raise Refused(problems)
    return changes


def _change(name: str, form: MultiDict[str, str]) -> Changes:
    text, was = (" ".join(form.get(key, "").split()) for key in (name, f"was:{name}"))
    clearings = {"none": NONE, "as_found": AS_FOUND} if name in CLEARABLE else {}
    wanted: list[Any] = [value for key, value in clearings.items() if name in form.getlist(key)]
    is_typed = bool(text) and text != was
    if len(wanted) + is_typed > 1:
        raise BadInput(
            "This asks for two different things.", "Either type a value or tick one box."
        )
    if is_typed:
        return {name: READERS[name](text)}
    if wanted:
        return {name: wanted[0]}
    return {name: NONE} if clearings and was and not text else {}


def _names(text: str) -> list[str]:
    return [name.strip() for name in typed_text(text).split(";") if name.strip()]


def _place(text: str) -> dict[str, Any]:
    if not re.match(r"(?i)(multi)?(point|linestring|polygon) ?\(", text):
        label, found = locate(typed_text(text), archive().settings)
        reach = {"precision_km": rounded_up(found.radius_km)} if found.spacing_km else {}
        return {"name": label, "geometry": valid_geometry(found.shape), **reach}
    try:
        geometry = shapely.from_wkt(text)
        return {"name": geometry.geom_type, "geometry": valid_geometry(geometry)}
    except ValueError, ShapelyError:
        raise BadInput(
            "The place is no geometry.", "Write WKT in degrees, as in `POINT (7.44 46.95)`."
        ) from None


READERS: dict[str, Callable[[str], Any]] = {
    "title": lambda text: typed_text(text) or NONE,
    "authors": _names,
    "date": typed_date,
    "place": _place,
    "access": checked_rule,
}
