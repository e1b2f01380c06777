"""Puts together the items that a plugin found and those that people entered."""

import base64
import secrets
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from pydantic import ValidationError

from outcrop.enricher import Box, Item

SAME_BOX = 0.5
"""The overlap from which a box is the same as one that a person saw on an earlier scan."""
Entries = Sequence[Mapping[str, Any]]


def found_items[Shape: Item](value: Any, page: int | None, shape: type[Shape]) -> Iterator[Shape]:
    """Those in a field's value: of a page, or with None of the whole document."""
    for entry in value if isinstance(value, list) else ():
        # A value from before the plugin changed the field's kind waits for its rerun.
        with suppress(ValidationError, TypeError):
            item = shape(**{"page": page, **entry})
            if item.page:
                yield item


def corrected_items(found: Sequence[Item], entered: Mapping[int, Entries]) -> list[Item]:
    """Page by page. What someone entered for a page takes the place of what was found on it."""
    items = [item for item in found if item.page not in entered]
    for page, entries in entered.items():
        unclaimed = [item for item in found if item.page == page]
        for entry in entries:
            overlaps = [overlap(item.box, entry["box"]) for item in unclaimed]
            values = dict(entry)
            if max(overlaps, default=0) >= SAME_BOX:
                twin = unclaimed.pop(overlaps.index(max(overlaps)))
                values = twin.model_dump(exclude_unset=True) | values | {"box": twin.box}
            sure = {"page": page, "score": 1.0, "certainty": 1.0, "annotated": True}
            items.append(Item(**values | sure))
    return sorted(items, key=lambda item: item.page or 0)


def item_change(field: str, found: Item, edit: Mapping[str, Any]) -> dict[str, Any]:
    """One edit of one item, to be stored. It keeps the item as it had been read, under `seen`."""
    seen = found.model_dump_json(exclude_unset=True, exclude={"vector"})
    packed = base64.b64encode(zlib.compress(seen.encode())).decode()
    return {f"{field}:{found.page}:{secrets.token_hex(6)}": {**edit, "seen": packed}}


def unpacked[Shape: Item](seen: str, shape: type[Shape]) -> Shape:
    return shape.model_validate_json(zlib.decompress(base64.b64decode(seen)))


def overlap(first: Box, second: Box) -> float:
    """Their intersection as a share of their union."""
    if tuple(first) == tuple(second):
        return 1.0
    shared = shared_area(first, second)
    union = area(first) + area(second) - shared
    return shared / union if union > 0 else 0.0


def area(box: Box) -> float:
    return max(box[2] - box[0], 0) * max(box[3] - box[1], 0)


def shared_area(first: Box, second: Box) -> float:
    left, top = max(first[0], second[0]), max(first[1], second[1])
    return area((left, top, min(first[2], second[2]), min(first[3], second[3])))
