"""UTM coordinates whose zone a document does not tell. Its report may, if it is an appendix."""

import bisect
from collections.abc import Sequence

from enrichers.places.printed.coordinates import Printed
from enrichers.places.printed.grids import COLUMN_HEADS
from enrichers.places.printed.systems import grid
from outcrop.model.parts.zoning import GridPair

ANY_ZONE = "EPSG:32731"


def unplaced_pairs(pages: Sequence[str], starts: Sequence[int]) -> list[GridPair]:
    if not any(map(COLUMN_HEADS.search, pages)):
        return []
    zone, pairs = grid(ANY_ZONE), []
    for found in Printed(pages, None, [], [], [ANY_ZONE]).coordinates():
        if found.system == zone.name:
            x, y = zone.to_degrees.transform(*found.points[0], direction="INVERSE")
            pairs.append((round(x), round(y), bisect.bisect_right(starts, found.start)))
    return pairs
