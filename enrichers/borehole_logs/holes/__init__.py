"""Joins a document's sheets into holes, and checks and places each."""

from collections.abc import Callable, Iterator

from enrichers.borehole_logs.holes.checks import checked
from enrichers.borehole_logs.holes.grouping import holes_of
from enrichers.borehole_logs.holes.joining import Hole
from enrichers.borehole_logs.holes.placing import Placer
from enrichers.borehole_logs.holes.voting import voted
from enrichers.borehole_logs.lithology import complete
from enrichers.borehole_logs.sheet import Heading, LogSheet, Printed
from outcrop.enricher import BoreholeLog, Spot
from outcrop.model.phrases import phrase

UNPLACED = phrase("The grid of these coordinates is not known.")
DataSheet = Callable[[str | None], dict[str, Printed]]
"""What the rest of the document says of the hole of that name, or of its only hole."""


def logs_of(sheets: list[LogSheet], data_sheet: DataSheet, placer: Placer) -> Iterator[BoreholeLog]:
    holes = holes_of(sheets)
    for hole in holes:
        heading = voted(hole.sheets)
        name = heading.text("name")
        if "coordinates" not in heading.values and (name or len(holes) == 1):
            heading.values = data_sheet(name) | heading.values
        yield complete(checked(_log(hole, heading, placer)))


def _log(hole: Hole, heading: Heading, placer: Placer) -> BoreholeLog:
    spots = {
        "position" if key == "coordinates" else key: Spot(page=v.page, box=v.box, doubt=v.doubt)
        for key, v in heading.values.items()
    }
    lon = lat = None
    if printed := heading.values.get("coordinates"):
        lon, lat, doubt = placer.place(str(printed.value), printed.page) or (None, None, UNPLACED)
        spots["position"].doubt = doubt or printed.doubt
    first = hole.sheets[0]
    return BoreholeLog(
        page=first.page, box=first.box, pages=sorted({sheet.page for sheet in hole.sheets}),
        name=heading.text("name"), coordinates=heading.text("coordinates"), lon=lon, lat=lat,
        elevation_m=heading.number("elevation_m"), depth_m=heading.number("depth_m"),
        date=heading.text("date"), layers=hole.closed(heading.number("depth_m")),
        groundwater=heading.groundwater, spots=spots,
    )  # fmt: skip
