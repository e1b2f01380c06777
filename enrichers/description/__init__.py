"""What a catalogue would say of a document, read from the document itself."""

from typing import Any

from outcrop.enricher import Data, Document, DocumentEnricher
from outcrop.text.dates import parse_date


class Description(DocumentEnricher):
    name, version = "description", 4
    requires = {"text", "lines", "pixels", "clean_text", "language", "metadata"}
    may_use = {"layout", "filed_logs"}
    provides = {
        "title": Data(str),
        "authors": Data(list[str]),
        "date": Data(str),
        "keywords": Data(list[str]),
    }

    def enrich(self, document: Document) -> dict[str, Any]:
        # Their patterns take long to compile, and every process that loads the chain would pay.
        from enrichers.description.authors import find_authors
        from enrichers.description.dating import find_date
        from enrichers.description.front import Front
        from enrichers.description.keywords import find_keywords
        from enrichers.description.titles import find_title

        stated = document["metadata"] or {}
        front, created = Front(document), parse_date(stated.get("created", ""))
        title = find_title(front, stated.get("title", ""))
        authors = find_authors(front, title, stated.get("author", ""))
        date = find_date(front, title, document["language"], created)
        # What a PDF or an image says of its author and date is of whoever scanned or printed it.
        if not document.pages[0]["pixels"]:
            date = date or created
            authors = authors or [
                name for name in stated.get("author", "").split("; ") if " " in name
            ]
        if document.pages[0].values.get("filed_logs") is not None:
            title, authors = None, []  # its first lines are the names of groups and columns
        return {
            "title": title.text if title else None,
            "authors": authors or None,
            "date": str(date) if date else None,
            "keywords": find_keywords(document["clean_text"]) or None,
        }
