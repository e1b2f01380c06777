"""Stamps that say a document is confidential."""

import re

from outcrop.enricher import Data, Document, DocumentEnricher

STAMP = re.compile(
    r"^.{0,25}(?<!non-)(?<!non )(?<!not )(?<!nicht )\b(?:confidenti[ae]l(?:le)?|in[ -]confidence"
    r"|vertraulich|geheim|riservat[oa]|confidenziale|not for (?:public )?release)\b.{0,25}$",
    re.IGNORECASE | re.MULTILINE,
)


class Stamps(DocumentEnricher):
    """`stamped_page`: the first page on which such a word stands nearly alone on its line."""

    name, version = "stamps", 1
    requires = {"text"}
    provides = {"stamped_page": Data(int, role="stamp")}

    def enrich(self, document: Document) -> dict[str, int | None]:
        stamped = (page.number for page in document.pages if STAMP.search(page.text))
        return {"stamped_page": next(stamped, None)}
