"""Items as a third party would provide them. It imports only `outcrop`."""

import re

from outcrop import Item, Items, PageEnricher

SAMPLE = re.compile(r"Sample (\w+): (\w+) at ([\d.]+) m(?: near ([\d.]+)/([\d.]+))?")
ROCKS = ("marl", "sand", "clay")


class Sample(Item):
    name: str
    depth_m: float


def rock_vector(text):
    return [0.01 + (rock in text) for rock in ROCKS]


class Samples(PageEnricher):
    name, version = "samples", 1
    requires = {"text"}
    provides = {"samples": Items(Sample, dimensions=len(ROCKS))}

    def encode_query(self, query):
        return {"samples": rock_vector(query.replace("loam", "clay"))}

    def enrich(self, page):
        return {
            "samples": [
                Sample(
                    box=(0.1, 0.1 * place, 0.9, 0.1 * place + 0.08), words=found[0], type=found[2],
                    name=found[1], depth_m=found[3], lon=found[4], lat=found[5],
                    vector=rock_vector(found[2]),
                )
                for place, found in enumerate(SAMPLE.finditer(page.text))
            ]
        }  # fmt: skip
