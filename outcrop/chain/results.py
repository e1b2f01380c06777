"""What one enricher made of one page, batch or document, and how results add up to a document."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import msgpack
import numpy as np

from outcrop.enricher import Document, Page
from outcrop.model.messages import Message

Stage = Literal["document", "page", "passages"]
PASSAGE_BATCH = 32
OPENING = "(opening)"
"""The step before all enrichers, in which a reader opens the file."""


class Step(NamedTuple):
    enricher: str
    stage: Stage = "document"
    number: int = 0
    """Of the page or the batch of passages, from 1."""


@dataclass
class Result:
    step: Step
    data: bytes | None = None
    """The packed values. None if the step failed, or was left out because its input had."""
    problem: Message | None = None
    seconds: float = 0.0

    @property
    def values(self) -> dict[str, Any]:
        return {} if self.data is None else unpack(self.data)


def pack(values: dict[str, Any]) -> bytes:
    return zlib.compress(msgpack.packb(values, default=_plain, unicode_errors="replace"), 3)


def unpack(data: bytes) -> dict[str, Any]:
    return msgpack.unpackb(zlib.decompress(data), ext_hook=_array, strict_map_key=False)


def _plain(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        is_vector = value.dtype == np.float16 and value.ndim == 1
        return msgpack.ExtType(1, value.astype("<f2").tobytes()) if is_vector else value.tolist()
    if isinstance(value, np.generic):
        return value.item()
    raise TypeError(f"{type(value).__name__} cannot be stored")


def _array(code: int, data: bytes) -> np.ndarray:
    return np.frombuffer(data, "<f2")


def assemble(results: Iterable[Result], page_count: int, fields: Iterable[str]) -> Document:
    """Takes results in the chain's order, so that a refined value replaces the first."""
    wanted = list(fields)
    pages = [Page(number, dict.fromkeys(wanted)) for number in range(1, page_count + 1)]
    document = Document(pages, dict.fromkeys(wanted))
    batches: dict[str, list[dict[str, Any]]] = {}
    for result in results:
        values = {name: value for name, value in result.values.items() if name in wanted}
        if result.step.stage == "page":
            pages[result.step.number - 1].values.update(values)
        elif result.step.stage == "document":
            document.values.update(values)
        else:
            batches.setdefault(result.step.enricher, []).append(values)
    for parts in batches.values():
        # With a batch missing, the rest would no longer line up with the passages.
        for name in set.intersection(*map(set, parts)):
            document.values[name] = [value for part in parts for value in part[name]]
    return document
