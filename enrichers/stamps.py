"""Stamps that say a document is confidential."""

import re
from itertools import pairwise

from outcrop.enricher import Data, Document, DocumentEnricher, Line, Page

STAMP = re.compile(
    r"(?<!non-)(?<!non )(?<!not )(?<!nicht )\b(?:confidenti[ae]l(?:le)?|in[ -]confidence"
    r"|vertraulich|geheim|riservat[oa]|confidenziale|not for (?:public )?release)\b",
    re.IGNORECASE,
)
ALONE = re.compile(rf"^.{{0,25}}{STAMP.pattern}.{{0,25}}$", re.IGNORECASE | re.MULTILINE)
WIDE_GAP = 0.03
"""As a share of the page."""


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
    return bool(ALONE.search("\n".join([page.text, *map(_broken_at_gaps, page.lines)])))


def _broken_at_gaps(line: Line) -> str:
    """A stamp may share its line with a heading that stands far from it."""
    text, axis = [line.words[0].text if line.words else ""], line.turn // 90 % 2
    for (_, before), (word, after) in pairwise(line.words):
        gap = max(after[axis] - before[axis + 2], before[axis] - after[axis + 2])
        text += ["\n" if gap > WIDE_GAP else " ", word]
    return "".join(text)
