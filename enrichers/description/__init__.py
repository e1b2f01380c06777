"""What a catalogue would say of a document, read from the document itself."""

from typing import Any

from enrichers.description.imprint import find_authors, find_date
from enrichers.description.keywords import find_keywords
from enrichers.description.rows import rows_of
from enrichers.description.titles import find_title
from outcrop.enricher import Data, Document, DocumentEnricher
from outcrop.text.dates import parse_date

FRONT_PAGES = 4


class Description(DocumentEnricher):
    name, version = "description", 2
    requires = {"text", "lines", "pixels", "clean_text", "language", "metadata"}
    provides = {
        "title": Data(str),
        "authors": Data(list[str]),
        "date": Data(str),
        "keywords": Data(list[str]),
    }

    def enrich(self, document: Document) -> dict[str, Any]:
        stated = document["metadata"] or {}
        written = [page for page in document.pages if page.text.strip()]
        front = [rows_of(page) for page in written[:FRONT_PAGES]]
        authors, date = find_authors(front[:2]), find_date(front, document["language"])
        # What a PDF or an image says of its author and date is of whoever scanned or printed it.
        is_printed = bool(document.pages[0]["pixels"])
        if not is_printed:
            date = date or parse_date(stated.get("created", ""))
            authors = authors or [
                name for name in stated.get("author", "").split("; ") if " " in name
            ]
        return {
            "title": find_title(front[:3], stated.get("title", ""), is_printed=is_printed),
            "authors": authors or None,
            "date": str(date) if date else None,
            "keywords": find_keywords(document["clean_text"]) or None,
        }
