"""From a page to its tables."""

import math
import re
from collections.abc import Iterator

from PIL import Image

from enrichers.layout.boxes import around, touching
from enrichers.layout.rules import Rules
from enrichers.layout.spacing import broken_at_gaps
from enrichers.ocr.networks import LineRecogniser
from enrichers.tables.finding.graph import Sketch, graph_of
from enrichers.tables.finding.joining import joined
from enrichers.tables.finding.network import TableFinder
from enrichers.tables.finding.regions import FEWEST_PIECES, Region, regions_of
from enrichers.tables.grid import Grid, grid_of
from enrichers.tables.grid.text_lines import Token, height_of
from enrichers.tables.level_page import LevelPage, level_pages, with_rules
from enrichers.tables.proofreading.ink import Ink
from enrichers.tables.proofreading.second_look import look_again
from enrichers.tables.proofreading.unread import completed
from enrichers.tables.surroundings import Surroundings, surroundings_of
from enrichers.tables.table import Cell, Table
from outcrop.enricher import IMAGE_PIXELS, Box, Page
from outcrop.settings import Settings

LEGIBLE_PIXELS = 14
"""In smaller text, a second look at a cell is worse than the first."""
WORTH_RULES = 0.2
"""From this probability of a table on, a page is rendered to look for rules."""


def tables_of(page: Page, settings: Settings) -> Iterator[Table]:
    finder = TableFinder.of(settings)
    for level in level_pages(page):
        verdict = finder.judge(graph_of(Sketch.of(level)))
        if not any(level.rules) and (verdict.inside > WORTH_RULES).sum() > 2 and page.image:
            level = with_rules(level, page)
            verdict = finder.judge(graph_of(Sketch.of(level)))
        regions = joined(level, regions_of(level, verdict))
        for region, outside in zip(regions, surroundings_of(level, regions)):
            if grid := _grid(page, level, region, settings):
                yield _table(grid, level, region, outside)


def _grid(page: Page, level: LevelPage, region: Region, settings: Settings) -> Grid | None:
    pieces = _tokens(page, level, region)
    height = height_of(token for piece in pieces for token in piece)
    scan = _scan(page, level.frame.page_boxes([region.box])[0])
    if not scan or height * scan.width / page["pixels"][0] < LEGIBLE_PIXELS:
        return grid_of(pieces, level.rules, region.box)
    ink, recogniser = Ink(scan, level, region.box, height), LineRecogniser.of(settings)
    found = completed(pieces, ink, recogniser)
    rules = Rules([*level.rules.across, *found.rules], level.rules.down)
    if grid := grid_of(found.pieces, rules, region.box):
        look_again(grid, ink, recogniser)
        boxes = list(map(grid.box_of, grid.cells))
        middles = [((x0 + x1) / 2, (y0 + y1) / 2) * 2 for x0, y0, x1, y1 in found.illegible]
        for cell, near in zip(grid.cells, touching(boxes, middles)):
            cell.has_unread_ink = bool(near)
    return grid


def _scan(page: Page, box: Box) -> Image.Image | None:
    """The page in full detail, if that box is part of a picture. Without OCR, no cell is read."""
    x, y = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
    scales = [
        scale for (x0, y0, x1, y1), scale in page.sheet.pictures if x0 < x < x1 and y0 < y < y1
    ]
    if not scales or "unsure_words" not in page.values:
        return None
    printed = [word.box for font in page.sheet.layer.printed for run in font for word in run.words]
    if len(touching([box], printed)[0]) >= FEWEST_PIECES:
        return None
    scale = min(scales[0], math.sqrt(IMAGE_PIXELS / math.prod(page["pixels"])))
    return page.sheet.render(scale) if scale > 1 else page.image


def _tokens(page: Page, level: LevelPage, region: Region) -> list[list[Token]]:
    """With the confidence that OCR had in each, and the headers that stand on end."""
    pieces = [level.pieces[index] for index in region.pieces]
    runs = [[Token(w.text, *box) for w, box in zip(p.words, p.boxes)] for p in pieces]
    if unsure := page.values.get("unsure_words"):
        tokens = [token for run in runs for token in run]
        boxes = [word.box for piece in pieces for word in piece.words]
        middles = [((x0 + x1) / 2, (y0 + y1) / 2) * 2 for x0, y0, x1, y1 in boxes]
        for token, near in zip(tokens, touching(middles, [box for box, _ in unsure])):
            token.confidence = min((unsure[index][1] for index in near), default=1.0)
    for line in broken_at_gaps(
        [line for line in page.lines if line.words and (line.turn - level.frame.turn) % 180]
    ):
        (box,) = level.frame.level([around(word.box for word in line.words)])
        if (
            re.search(r"[^\W\d]{2}", line.text)
            and touching([((box[0] + box[2]) / 2, (box[1] + box[3]) / 2) * 2], [region.box])[0]
        ):
            runs.append([Token(line.text, *box, is_turned=True)])
    return runs


def _table(grid: Grid, level: LevelPage, region: Region, outside: Surroundings) -> Table:
    rows = [[""] * (len(grid.xs) - 1) for _ in grid.ys[1:]]
    box, *boxes = level.frame.page_boxes([region.box, *map(grid.box_of, grid.cells)])
    cells = []
    for cell, cell_box in zip(grid.cells, boxes):
        rows[cell.rows.start][cell.columns.start] = cell.text
        cells.append(
            Cell(
                row=cell.rows.start, column=cell.columns.start, row_span=len(cell.rows),
                column_span=len(cell.columns), box=cell_box,
                confidence=round(cell.confidence, 2),
            )
        )  # fmt: skip
    caption = f"{outside.caption} {grid.title}".strip()
    certainty = region.score * min(cell.confidence for cell in cells)
    return Table(
        box=box, score=round(region.score, 3), certainty=round(certainty, 3), caption=caption, rows=rows, cells=cells,
        header_rows=grid.header_rows, turn=level.frame.turn, opens_page=outside.opens_page,
        closes_page=outside.closes_page,
    )  # fmt: skip
