"""What people have typed onto a page: notes, comments and stamps."""

from outcrop.enricher import Data, Page, PageEnricher
from outcrop.text.lexicon import squeezed

STAMP_LETTERS = 40


class Notes(PageEnricher):
    """Adds them after the page's own `text`."""

    name, version = "notes", 1
    requires = {"text"}
    provides = {"text": Data(str)}

    def enrich(self, page: Page) -> dict[str, str]:
        if not page.sheet.notes:
            return {}
        had, lines = squeezed(page.text), set(map(squeezed, page.text.splitlines()))
        # A stamp counts only on a line of its own, so its words within a sentence are no repeat.
        new = [
            note
            for note in dict.fromkeys(page.sheet.notes)
            if squeezed(note) not in (had if len(note) > STAMP_LETTERS else lines)
        ]
        return {"text": "\n\n".join([page.text, *new]).lstrip("\n")} if new else {}
