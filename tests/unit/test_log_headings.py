"""What the head of a log says of its hole, in the wording and layout of many forms."""

import re
from contextlib import closing

import pytest
from support.drawn_logs import Paper
from support.log_headings import HEADINGS, draw_heading

from enrichers.borehole_logs.heading import read_heading
from enrichers.borehole_logs.panel import Panel
from enrichers.layout import Layout
from enrichers.layout.level_page import level_pages
from ingest.readers.opening import OpenFile
from outcrop.chain import Chain
from outcrop.enricher import Options, Page
from outcrop.settings import load_settings


@pytest.fixture(scope="module")
def heading_of(tmp_path_factory):
    folder, paper = tmp_path_factory.mktemp("headings"), Paper()
    settings = load_settings(folder / "data")
    chain = Chain.load(settings, ["layer"])
    for text, *_ in HEADINGS:
        draw_heading(paper, text)

    def read(place):
        page = Page(place + 1, sheet=file.sheet(place + 1))
        for enricher in (chain.enrichers["layer"], Layout(Options(), settings)):
            page.values.update(enricher.enrich(page))
        return read_heading(Panel.of(page, next(level_pages(page))))

    with closing(OpenFile(paper.saved(folder / "heads.pdf"), chain.readers)) as file:
        yield read


@pytest.mark.parametrize("place", range(len(HEADINGS)))
def test_name_position_ground_level_and_depth(heading_of, place):
    _, name, position, ground, depth = HEADINGS[place]
    heading = heading_of(place)
    assert heading.text("name") == name
    assert (heading.number("elevation_m"), heading.number("depth_m")) == (ground, depth)
    digits = re.sub(r"\D", "", heading.text("coordinates") or "")
    assert bool(digits) == bool(position)
    assert all(part.replace(".", "") in digits for part in (position or "").split())
