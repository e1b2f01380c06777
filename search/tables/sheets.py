"""A table as it is exported: joined over its pages, with its source and its decimal sign."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath

from outcrop.model.tables.grid import Place, places_of
from outcrop.model.tables.joining import Part
from outcrop.store.archive.documents import StoredDocument
from outcrop.text.numbers import document_sign, leading_sign, sign_votes

OWN_SIGN = 3
"""With so many more clear numbers a table overrules its document, as a laboratory's may."""


@dataclass
class Sheet:
    parts: list[Part]
    title: str
    path: str
    url: str | None
    decimal_sign: str | None

    @property
    def head(self) -> Part:
        return self.parts[0]

    @property
    def stem(self) -> str:
        return PurePosixPath(self.path).stem

    @property
    def pages(self) -> str:
        first, last = self.head.page, self.parts[-1].page
        return f"{first}-{last}" if last > first else str(first)

    def rows(self) -> Iterator[list[str]]:
        for part in self.parts:
            yield from part.table.rows[part.repeated :]

    def places(self) -> Iterator[Place]:
        """Their rows are counted through all parts."""
        above = 0
        for part in self.parts:
            for row in places_of(part.table)[part.repeated :]:
                yield from (one._replace(row=one.row - part.repeated + above) for one in row)
            above += len(part.table.rows) - part.repeated


def sheets_of(
    stored: StoredDocument, field: str, numbers: Collection[int] | None = None,
    site: str | None = None,
) -> Iterator[Sheet]:  # fmt: skip
    """Each whole table once: all, or those that have a part with one of these numbers."""
    if not (parts := stored.tables(field)):
        return
    sign = document_sign(_cells(parts), stored.plain_text())
    path = next(iter(stored.paths), stored.id)
    for head in dict.fromkeys(p.head for p in parts if numbers is None or p.number in numbers):
        own = leading_sign(sign_votes(_cells(head.whole)), by=OWN_SIGN)
        url = site and f"{site}/documents/{stored.id}?page={head.page}"
        yield Sheet(head.whole, stored.title, path, url, own or sign)


def _cells(parts: list[Part]) -> Iterator[str]:
    return (text for part in parts for row in part.table.rows for text in row)
