"""Logs from typed lines, in place of the built-in ones. It imports only `outcrop`.

`Hole NAME LON LAT LEVEL` opens a log, and `FROM-TO ROCK` is a layer, which `~` makes doubtful.
"""

import re

from outcrop import BoreholeLog, Items, Layer, PageEnricher

HOLE, LAYER = (
    re.compile(r"Hole (\S+) (\S+) (\S+) (\S+)"),
    re.compile(r"([\d.]+)-([\d.]+) (\w+)(~?)"),
)


class TypedLogs(PageEnricher):
    name, version = "typed_logs", 1
    requires = {"text"}
    provides = {"borehole_logs": Items(BoreholeLog)}

    def enrich(self, page):
        logs = []
        for place, line in enumerate(page.text.splitlines()):
            box = (0.04, (10 + 8 * place) / 297, 0.5, (18 + 8 * place) / 297)
            if found := HOLE.match(line):
                name, lon, lat, level = found.groups()
                logs.append(BoreholeLog(box=box, name=name, lon=lon, lat=lat, elevation_m=level))
            elif found := LAYER.match(line):
                top, bottom, rock, is_doubtful = found.groups()
                logs[-1].certainty = 0.5 if is_doubtful else logs[-1].certainty
                logs[-1].layers.append(
                    Layer(
                        page=page.number, box=box, from_m=top, to_m=bottom, description=rock,
                        lithology=rock, doubt="Read from the scale." if is_doubtful else None,
                    )
                )  # fmt: skip
        return {"borehole_logs": logs}
