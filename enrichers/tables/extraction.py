"""From a page to its tables."""

import math
import re
from collections.abc import Iterator
from itertools import pairwise

from PIL import Image

from enrichers.layout.boxes import around, middle_of, touching
from enrichers.layout.columns import is_prose
from enrichers.layout.level_page import FEWEST_PIECES, LevelPage, level_pages, with_rules
from enrichers.layout.spacing import broken_at_gaps
from enrichers.ocr.networks import LineRecogniser
from enrichers.tables.finding.graph import Sketch, graph_of
from enrichers.tables.finding.joining import joined
from enrichers.tables.finding.network import TableFinder
from enrichers.tables.finding.regions import Region, regions_of
from enrichers.tables.grid import Grid, grid_of
from enrichers.tables.grid.text_lines import Token, height_of
from enrichers.tables.proofreading import proofread_grid
from enrichers.tables.proofreading.ink import Ink
from enrichers.tables.proofreading.oxides import mend_oxides
from enrichers.tables.surroundings import Surroundings, surroundings_of
from outcrop.enricher import IMAGE_PIXELS, Cell, Page, Table

LEGIBLE_PIXELS = 14
"""In smaller text, a second look at a cell is worse than the first."""
BULLETS = set("•·▪-–*o")
WORTH_RULES = 0.2
"""From this probability of a table on, a page is rendered to look for rules."""


def tables_of(
    page: Page, finder: TableFinder, recogniser: LineRecogniser | None
) -> Iterator[Table]:
    """Without a recogniser, no cell is read from the scan."""
    for level in filter(_has_cells, level_pages(page) if _may_have_cells(page) else ()):
        verdict = finder.judge(graph_of(Sketch.of(level)))
        if not any(level.rules) and (verdict.inside > WORTH_RULES).sum() > 2 and page.image:
            level = with_rules(level, page)
            verdict = finder.judge(graph_of(Sketch.of(level)))
        regions = joined(level, regions_of(level, verdict))
        for region, outside in zip(regions, surroundings_of(level, regions)):
            pieces = _tokens(page, level, region) + _turned_tokens(page, level, region)
            height = height_of(token for piece in pieces for token in piece)
            if recogniser and (scan := _scan(page, level, region, height)):
                ink = Ink(scan, level, region.box, height)
                grid = proofread_grid(pieces, level.rules, region.box, ink, recogniser)
            else:
                grid = grid_of(pieces, level.rules, region.box)
            if grid:
                mend_oxides(grid)
                yield _table(grid, level, region, outside)


def _may_have_cells(page: Page) -> bool:
    layout = page.values.get("layout")
    return not layout or layout["rules"] or any(b["role"] == "cells" for b in layout["blocks"])


def _has_cells(level: LevelPage) -> bool:
    """Whether pieces stand side by side, other than in columns of prose or after bullets."""
    in_order = sorted(level.pieces, key=lambda piece: piece.middle)
    pairs = [(a, b) for a, b in pairwise(in_order) if a.is_beside(b)]
    cells = sum(
        not (is_prose(a) and is_prose(b)) and a.text not in BULLETS and b.text not in BULLETS
        for a, b in pairs
    )
    return len(pairs) > 1 and (any(level.rules) or cells > 1)


def _scan(page: Page, level: LevelPage, region: Region, height: float) -> Image.Image | None:
    """The page in full detail, if the table is part of a picture that is sharp enough."""
    (box,), pictures = level.frame.page_boxes([region.box]), page.sheet.pictures
    (holding,) = touching([middle_of(box)], [picture.box for picture in pictures])
    if not holding:
        return None
    printed = [word.box for font in page.sheet.layer.printed for run in font for word in run.words]
    scale = min(pictures[holding[0]].scale, math.sqrt(IMAGE_PIXELS / math.prod(page["pixels"])))
    if len(touching([box], printed)[0]) >= FEWEST_PIECES or height * scale < LEGIBLE_PIXELS:
        return None
    return page.sheet.render(scale) if scale > 1 else page.image


def _tokens(page: Page, level: LevelPage, region: Region) -> list[list[Token]]:
    """With the confidence that OCR had in each."""
    pieces = [level.pieces[index] for index in region.pieces]
    runs = [[Token(w.text, *box) for w, box in zip(p.words, p.boxes)] for p in pieces]
    if unsure := page.values.get("unsure_words"):
        tokens = [token for run in runs for token in run]
        middles = [middle_of(word.box) for piece in pieces for word in piece.words]
        for token, near in zip(tokens, touching(middles, [box for box, _ in unsure])):
            token.confidence = min((unsure[index][1] for index in near), default=1.0)
    return runs


def _turned_tokens(page: Page, level: LevelPage, region: Region) -> list[list[Token]]:
    """The labels that stand on end. OCR also takes a column of dashes for such a line of ones."""
    turned = [line for line in page.lines if line.words and (line.turn - level.frame.turn) % 180]
    labels = [line for line in broken_at_gaps(turned) if re.search(r"[^\W\d]{2}", line.text)]
    boxes = level.frame.level([around(word.box for word in line.words) for line in labels])
    (inside,) = touching([region.box], list(map(middle_of, boxes)))
    return [[Token(labels[index].text, *boxes[index], is_turned=True)] for index in inside]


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
        box=box, score=round(region.score, 3), certainty=round(certainty, 3), caption=caption,
        header_rows=grid.header_rows, rows=rows, cells=cells, turn=level.frame.turn,
        opens_page=outside.opens_page, closes_page=outside.closes_page,
    )  # fmt: skip
