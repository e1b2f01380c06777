"""Makes layers of a sheet's boundaries and the descriptions between them."""

from itertools import pairwise

from enrichers.borehole_logs.drawn.body import Body
from enrichers.borehole_logs.drawn.boundaries import Boundary
from enrichers.borehole_logs.drawn.descriptions import cuts_of
from enrichers.borehole_logs.panel import Panel, wording
from enrichers.borehole_logs.vocabulary import END_NOTE, ground_words
from enrichers.layout.phrases import Phrase
from outcrop.enricher import Layer
from outcrop.model.phrases import phrase

SHARED = phrase("It shares its description with the layer above.")


def layers_of(
    panel: Panel, body: Body, rows: list[Phrase], boundaries: list[Boundary], unit: float,
    is_at_surface: bool, ends_at_last: bool = False,
) -> list[Layer]:  # fmt: skip
    """With `ends_at_last`, words below the last boundary may be the foot of the sheet."""
    ends = [row.middle for row in rows if END_NOTE.match(row.text)]
    rows = [row for row in rows if not ends or row.middle < ends[0]]
    top, from_m = Boundary(0, body.top), 0.0 if is_at_surface else None
    while boundaries and boundaries[0].depth <= 0:
        top, from_m, boundaries = boundaries[0], 0.0, boundaries[1:]
        above = top.divider.y if top.divider else top.y - panel.height
        rows = [row for row in rows if row.middle > above]
    cuts = cuts_of(boundaries, rows, panel.height)
    places = [0, *(cut for cut in cuts if cut is not None), len(rows)]
    blocks = (rows[first:end] for first, end in pairwise(places))
    layers: list[Layer] = []
    for upper, lower, cut in zip([top, *boundaries], [*boundaries, None], [0, *cuts]):
        if cut is not None:
            block = next(blocks)
        band = (body.left, upper.y, body.right, lower.y if lower else body.bottom)
        to_m = round(lower.depth * unit, 2) if lower else None
        layers.append(
            Layer(
                page=panel.page.number, description=wording(block), from_m=from_m, to_m=to_m,
                box=panel.on_page([row.box for row in block] if block else [band]),
                doubt=(lower and lower.doubt) or (SHARED if cut is None else None),
            )
        )  # fmt: skip
        from_m = to_m
    if ends_at_last and (layers[-1].doubt or not ground_words(layers[-1].description)):
        layers.pop()
    return layers
