"""Pages for formats that have none. Corrections are tied to pages, so the breaks must not move."""

import re
import textwrap
import unicodedata

from outcrop.enricher import Sheet, Source

PAGE_CHARACTERS = 3000


class FlowingText(Source):
    def __init__(self, text: str) -> None:
        self._pages = paginate(unicodedata.normalize("NFC", text))
        self.page_count = len(self._pages)

    def sheet(self, number: int) -> Sheet:
        return Sheet(self._pages[number - 1])


def paginate(text: str) -> list[str]:
    """A page ends at a form feed or when it is full."""
    pages: list[str] = []
    for section in text.split("\f"):
        page = ""
        for line in section.splitlines():
            long = len(line) > PAGE_CHARACTERS
            for piece in (
                textwrap.wrap(line, PAGE_CHARACTERS, break_on_hyphens=False) if long else [line]
            ):
                if len(page) + len(piece) > PAGE_CHARACTERS:
                    pages.append(page)
                    page = ""
                page += piece + "\n"
        pages.append(page)
    return [re.sub(r"\n\s*\n", "\n\n", page).strip() for page in pages if page.strip()] or [""]
