"""Checks a scanned table against its ink: for words that OCR missed, and cells that look wrong."""

from enrichers.layout.boxes import middle_of, touching
from enrichers.layout.rules import Rules
from enrichers.ocr.networks import LineRecogniser
from enrichers.tables.grid import Grid, grid_of
from enrichers.tables.grid.text_lines import Token
from enrichers.tables.proofreading.ink import Ink
from enrichers.tables.proofreading.second_look import look_again
from enrichers.tables.proofreading.unread import completed
from outcrop.enricher import Box


def proofread_grid(
    pieces: list[list[Token]], rules: Rules, box: Box, ink: Ink, recogniser: LineRecogniser
) -> Grid | None:
    found = completed(pieces, ink, recogniser)
    if grid := grid_of(found.pieces, Rules([*rules.across, *found.rules], rules.down), box):
        look_again(grid, ink, recogniser)
        boxes = list(map(grid.box_of, grid.cells))
        for cell, near in zip(grid.cells, touching(boxes, list(map(middle_of, found.illegible)))):
            cell.has_unread_ink = bool(near)
    return grid
