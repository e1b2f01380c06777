"""From a page to its tables."""

from collections.abc import Iterator

from enrichers.layout.boxes import touching
from enrichers.tables.finding.graph import Sketch, graph_of
from enrichers.tables.finding.network import TableFinder
from enrichers.tables.finding.regions import Region, regions_of
from enrichers.tables.grid import Grid, grid_of
from enrichers.tables.grid.text_lines import Token
from enrichers.tables.level_page import LevelPage, level_pages, with_rules
from enrichers.tables.surroundings import Surroundings
from enrichers.tables.table import Cell, Table
from outcrop.enricher import Page
from outcrop.settings import Settings

WORTH_RULES = 0.2
"""From this probability of a table on, a page is rendered to look for rules."""


def tables_of(page: Page, settings: Settings) -> Iterator[Table]:
    finder = TableFinder.of(settings)
    for level in level_pages(page):
        verdict = finder.judge(graph_of(Sketch.of(level)))
        if not any(level.rules) and (verdict.inside > WORTH_RULES).sum() > 2 and page.image:
            level = with_rules(level, page)
            verdict = finder.judge(graph_of(Sketch.of(level)))
        regions = regions_of(level, verdict)
        for region in regions:
            pieces = _tokens(page, level, region)
            if grid := grid_of(pieces, level.rules, region.box):
                yield _table(grid, level, region, Surroundings(level, region, regions))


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
    return runs


def _table(grid: Grid, level: LevelPage, region: Region, around: Surroundings) -> Table:
    rows = [[""] * (len(grid.xs) - 1) for _ in grid.ys[1:]]
    box, *boxes = level.frame.page_boxes([region.box, *map(grid.box_of, grid.cells)])
    cells = []
    for cell, cell_box in zip(grid.cells, boxes):
        rows[cell.rows.start][cell.columns.start] = cell.text
        cells.append(
            Cell(
                row=cell.rows.start, column=cell.columns.start, row_span=len(cell.rows),
                column_span=len(cell.columns), box=cell_box,
                confidence=min((token.confidence for token in cell.tokens), default=1.0),
            )
        )  # fmt: skip
    return Table(
        box=box, score=round(region.score, 3), caption=around.caption, rows=rows, cells=cells,
        header_rows=grid.header_rows, turn=level.frame.turn, opens_page=around.opens_page,
        closes_page=around.closes_page,
    )  # fmt: skip
