"""A well report gives its hole's name, position and depth once, on a page far from the log."""

from functools import cached_property
from itertools import islice

from enrichers.borehole_logs.heading import read_heading
from enrichers.borehole_logs.heading.names import name_key
from enrichers.borehole_logs.panel import Panel
from enrichers.borehole_logs.sheet import Heading, Printed
from enrichers.borehole_logs.vocabulary import GROUND
from enrichers.layout.level_page import level_pages
from outcrop.enricher import Page

MOST_PAGES = 8


class DataSheets:
    def __init__(self, pages: list[Page]) -> None:
        """The `pages` are those without a log."""
        self._pages = pages

    @cached_property
    def _headings(self) -> list[Heading]:

        likely = (page for page in self._pages if page["pixels"] and GROUND.search(page.text))
        headings = [
            read_heading(Panel.of(page, level))
            for page in islice(likely, MOST_PAGES)
            for level in islice(level_pages(page), 1)
        ]
        return [one for one in headings if "name" in one.values and len(one.values) > 2]

    def __call__(self, name: str | None) -> dict[str, Printed]:
        """Without a name, the values of the only hole that has such a page."""
        keys = [name_key(heading.text("name") or "") for heading in self._headings]
        wanted = name_key(name) if name else keys[0] if len(set(keys)) == 1 else None
        values: dict[str, Printed] = {}
        for key, heading in zip(keys, self._headings):
            # One of the two may have the operator in front.
            if wanted and (key.endswith(wanted) or wanted.endswith(key)):
                values = heading.values | values
        return values
