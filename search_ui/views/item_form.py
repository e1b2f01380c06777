"""The form in which an archivist corrects the entries of any plugin's items."""

import math
import re
from collections.abc import Mapping
from typing import Any

from outcrop.enricher import Item
from outcrop.errors import BadInput
from outcrop.model.tables.grid import one_line
from outcrop.store.archive.json_form import item_json

OUTCROPS_OWN = ("page", "box", "score", "certainty", "annotated")
DEGREES = {"lon": 180, "lat": 90}
LONGEST_TEXT = 5000
Value = str | float | None


def editable(item: Item) -> dict[str, Value]:
    """Its texts and numbers. Lists and the like stay as the plugin found them."""
    return {
        name: value
        for name, value in item_json(item).items()
        if name not in OUTCROPS_OWN and isinstance(value, Value) and not isinstance(value, bool)
    }


def entered(item: Item, typed: Mapping[str, str]) -> dict[str, Any]:
    """What the person has confirmed of the item, each value of the type that it had."""
    entries = {
        name: _value(name, typed[name].strip(), old) if name in typed else old
        for name, old in editable(item).items()
    }
    check_position(entries)
    return {"box": item.box, **entries}


def check_position(entries: Mapping[str, Any]) -> None:
    if (entries.get("lon") is None) != (entries.get("lat") is None):
        raise BadInput("A position needs both lon and lat.", "Go back, and give both or neither.")


def typed_text(text: str) -> str:
    text = "".join(filter(str.isprintable, one_line(text)))
    if len(text) > LONGEST_TEXT:
        raise BadInput(f"The text has over {LONGEST_TEXT:,} characters.", "Shorten it.")
    return text


def typed_number(name: str, text: str, label: str | None = None) -> float:
    number = _float(text)
    if not math.isfinite(number) or abs(number) > DEGREES.get(name, math.inf):
        raise BadInput(
            f"{text!r} is no value for {label or name}.", "Go back, and write a number such as 7.5."
        )
    if name not in DEGREES and re.fullmatch(r"-?[1-9]\d{0,2},\d{3}", text):
        raise BadInput(
            f"{text} may mean two numbers.", "Write it with a decimal point, or no sign."
        )
    return number


def _float(text: str) -> float:
    try:
        return float(text.replace(",", ".").replace("−", "-"))
    except ValueError:
        return math.nan


def _value(name: str, text: str, old: Value) -> Value:
    if isinstance(old, str):
        return text
    if not text:
        return None
    if old is None and name not in DEGREES and not math.isfinite(_float(text)):
        return text
    number = typed_number(name, text)
    return int(number) if isinstance(old, int) and number.is_integer() else number
