"""Stamps that say a document is confidential."""

import re

from enrichers.layout.spacing import broken_at_gaps
from outcrop.enricher import Data, Document, DocumentEnricher, Page, text_of

STAMP = re.compile(
    r"(?<!non-)(?<!non )(?<!not )(?<!nicht )\b(?:confidenti[ae]l(?:le)?|in[ -]confidence"
    r"|vertraulich|geheim|riservat[oa]|confidenziale|not for (?:public )?release)\b",
    re.IGNORECASE,
)
ALONE = re.compile(rf"^.{{0,25}}{STAMP.pattern}.{{0,25}}$", re.IGNORECASE | re.MULTILINE)


class Stamps(DocumentEnricher):
    """`stamped_page`: the first page on which such a word stands nearly alone on its line."""

    name, version = "stamps", 2
    requires = {"text", "lines"}
    provides = {"stamped_page": Data(int, role="stamp")}

    def enrich(self, document: Document) -> dict[str, int | None]:
        stamped = (page.number for page in document.pages if _is_stamped(page))
        return {"stamped_page": next(stamped, None)}


def _is_stamped(page: Page) -> bool:
    if not STAMP.search(page.text):
        return False
    # A stamp may share its line with a heading that stands far from it.
    return bool(ALONE.search(f"{page.text}\n{text_of(broken_at_gaps(page.lines))}"))
