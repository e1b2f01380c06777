"""From a page to the sheets of logs on it."""

import re
from collections.abc import Iterator
from itertools import pairwise

from enrichers.borehole_logs.drawn import read_drawn
from enrichers.borehole_logs.heading import read_heading
from enrichers.borehole_logs.heading.names import Name, name_key, names_on
from enrichers.borehole_logs.inches import with_decimal_feet
from enrichers.borehole_logs.panel import Panel
from enrichers.borehole_logs.ranges import RANGE, read_ranges
from enrichers.borehole_logs.sheet import LogSheet, Strata
from enrichers.borehole_logs.tabled import SUMMED, may_hold_log, read_table
from enrichers.borehole_logs.unread import Read, with_unread_numbers
from enrichers.borehole_logs.vocabulary import (
    DEPTH,
    DESCRIPTION,
    OF_A_HOLE,
    ground_words,
    is_foreign,
)
from enrichers.layout.boxes import around
from enrichers.layout.level_page import LevelPage, level_pages, with_rules
from outcrop.enricher import Box, Page, Table

DIGITS = re.compile(r"(?m)^\W?\d|\d(?:\S| m| ft)?$")
RULES_OF_A_FORM = 10
SENTENCE = 8
"""A line of more words is no label of a form."""


def sheets_on(page: Page, tables: list[Table], read: Read | None) -> list[LogSheet]:
    """`read` reads a number from the pixels of a scan."""
    text = page.text
    if not page["pixels"] or len(DIGITS.findall(text)) < 2:
        return []
    tables, may_be_log = [table for table in tables if may_hold_log(table)], _may_be_log(page)
    levels = list(level_pages(page)) if tables or may_be_log else []
    for given in sorted(levels, key=lambda level: -len(level.pieces)):
        level = with_rules(given, page) if "layout" not in page.values and page.image else given
        panel = Panel.of(page, level)
        tabled = [sheet for table in tables for sheet in _of_table(panel, table)]
        if read and may_be_log:
            panel = with_unread_numbers(panel, read)
        converted = with_decimal_feet(panel)
        own = list(_of_panels(converted)) if may_be_log else []
        tabled = [] if own and converted is not panel else tabled
        # A log's ruled form is often taken for a table, but only a table has no scale.
        sure = [sheet for sheet in own if sheet.strata.is_sure]
        listed = [sheet for sheet in sure if sheet.strata.form == "listed"]
        if _layers(tabled) >= max(1, _layers(listed)) and not any(
            s.strata.is_to_scale for s in sure
        ):
            return tabled
        if own:
            return _with_turned_heading(
                own, page, [other for other in levels if other is not given]
            )
    return []


def _with_turned_heading(
    sheets: list[LogSheet], page: Page, others: list[LevelPage]
) -> list[LogSheet]:
    """On a long sheet, the title block may stand at right angles to the log."""
    heading = sheets[0].heading
    for level in others if len(sheets) == 1 and "coordinates" not in heading.values else ():
        if "name" in (values := read_heading(Panel.of(page, level)).values):
            is_fuller = "coordinates" in values
            heading.values = heading.values | values if is_fuller else values | heading.values
    return sheets


def _may_be_log(page: Page) -> bool:
    """A quick test that most pages fail."""
    text, lines = page.text, page.text.splitlines()
    rules = (page.values.get("layout") or {}).get("rules", ())
    if len(rules) >= RULES_OF_A_FORM and is_foreign(text):
        return True
    is_prose = text.count(" ") > SENTENCE * len(lines) * 0.7
    labels = "\n".join(x for x in lines if not is_prose or x.count(" ") < SENTENCE or ":" in x)
    if DESCRIPTION.search(labels) and (DEPTH.search(text) or OF_A_HOLE.search(labels)):
        return True
    is_likely = DEPTH.search(labels) or OF_A_HOLE.search(labels) or any(map(RANGE.match, lines))
    return bool(is_likely or len(lines) < 2 * len(DIGITS.findall(text))) and ground_words(text) > 1


def _layers(sheets: list[LogSheet]) -> int:
    return sum(len(sheet.strata.layers) for sheet in sheets)


def _of_table(panel: Panel, table: Table) -> list[LogSheet]:
    (box,), h = panel.frame.level([table.box]), panel.height
    above = panel.near(box[1] - 4 * h, 4 * h)[::-1]
    titles = [p for p in (*above, *panel.near(box[3] + 2 * h, 2 * h)) if len(p.words) < 14]
    sheets = list(read_table(table, panel.page.number, " ; ".join(p.text for p in titles), panel))
    if len(sheets) == 1:
        # The table's own heading ends at the prose above it.
        prose = [p.bottom for p in panel.phrases if p.bottom < box[1] and len(p.words) > 12]
        top = max([box[1] - 25 * h, *prose])
        head = read_heading(
            panel.part((0, top, panel.box[2], box[3] + 4 * h)), sheets[0].strata.reached
        )
        head.values |= sheets[0].heading.values
        if "name" in head.values and sheets[0].strata.layers[0].doubt != SUMMED:
            sheets[0].strata.is_sure = True
        sheets[0].heading = head
    return sheets


def _of_panels(whole: Panel) -> Iterator[LogSheet]:
    parts = [whole.part(box) for box in _parts(whole)]
    sheets = [sheet for part in parts if part.pieces and (sheet := _sheet(part))]
    if sum(sheet.strata.is_sure for sheet in sheets) > 1:
        yield from sheets
    elif sheet := _sheet(whole):
        yield sheet


def _parts(panel: Panel) -> list[Box]:
    """Where a page has the titles of several holes, beside or below each other."""
    h, names = panel.height, list(names_on(panel))
    best = max((name.weight for name in names), default=0)
    titles = list({name_key(n.text): n for n in names[::-1] if n.weight > best - 0.15}.values())
    if len(titles) < 2:
        return []
    bands: list[list[Name]] = []
    for title in sorted(titles, key=lambda title: title.box[1]):
        if bands and title.box[1] < bands[-1][0].box[1] + 3 * h:
            bands[-1].append(title)
        else:
            bands.append([title])
    tops = [0.0, *(band[0].box[1] - 0.5 * h for band in bands[1:]), panel.box[3]]
    boxes = []
    for band, (top, bottom) in zip(bands, pairwise(tops)):
        lefts = sorted(title.box[0] for title in band)
        spans = [(p.left, p.right) for p in panel.pieces if band[0].box[1] < p.middle < bottom]
        lead = lefts[0] - min(left for left, _ in spans) + h
        cuts = [0.0, *(left - lead for left in lefts[1:]), panel.box[2]]
        boxes += [(left, top, right, bottom) for left, right in pairwise(cuts)]
    return boxes


def _sheet(panel: Panel) -> LogSheet | None:
    strata = _better(read_drawn(panel), read_ranges(panel))
    if not strata or not strata.layers:
        return None
    boxes = [piece.box for piece in panel.pieces]
    box = panel.on_page([around(boxes)])
    return LogSheet(
        page=panel.page.number, box=box, heading=read_heading(panel, strata.reached), strata=strata
    )


def _better(drawn: Strata | None, listed: Strata | None) -> Strata | None:
    """Within a drawn log, ranges mostly belong to remarks and samples."""
    if not drawn or not listed or not drawn.is_sure:
        return listed or drawn
    printed = sum(layer.to_m is not None and not layer.doubt for layer in drawn.layers)
    meeting = 1 + sum(a.to_m == b.from_m for a, b in pairwise(listed.layers))
    if drawn.end_m is None and 2 * meeting > len(listed.layers) > max(2, 0.7 * printed):
        return listed  # its depths are those of the ranges
    if drawn.is_to_scale:
        return listed if meeting > max(2, printed) and meeting >= len(drawn.layers) - 1 else drawn
    return listed if 2 * meeting > printed else drawn
