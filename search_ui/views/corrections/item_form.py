"""The form in which an archivist corrects the entries of any plugin's items."""

import math
from collections.abc import Mapping
from typing import Any

from outcrop.enricher import Item
from outcrop.store.archive.json_form import item_json
from search_ui.views.corrections.typed import (
    DEGREES,
    as_float,
    check_position,
    in_field,
    typed_number,
)

OUTCROPS_OWN = ("page", "box", "score", "certainty", "annotated")
Value = str | float | None


def editable(item: Item) -> dict[str, Value]:
    """Its texts and numbers. Lists and the like stay as the plugin found them."""
    return {
        name: value
        for name, value in item_json(item).items()
        if name not in OUTCROPS_OWN and isinstance(value, Value) and not isinstance(value, bool)
    }


def entered(item: Item, form: Mapping[str, str], prefix: str = "") -> dict[str, Any]:
    """What the person has confirmed of the item, each value of the type that it had."""
    entries = editable(item)
    for name, old in entries.items():
        if prefix + name in form:
            with in_field(prefix + name):
                entries[name] = _value(name, form[prefix + name].strip(), old)
    check_position(entries, prefix)
    return {"box": item.box, **entries}


def _value(name: str, text: str, old: Value) -> Value:
    if isinstance(old, str):
        return text
    if not text:
        return None
    if old is None and name not in DEGREES and not math.isfinite(as_float(text)):
        return text
    number = typed_number(name, text)
    return int(number) if isinstance(old, int) and number.is_integer() else number
