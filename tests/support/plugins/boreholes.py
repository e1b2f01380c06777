import re

from outcrop import Document, DocumentEnricher, Keywords

BOREHOLE = re.compile(r"\bKB-\d+")


class Boreholes(DocumentEnricher):
    """Names of the boreholes that a report mentions."""

    name, version = "boreholes", 1
    requires = {"text"}
    provides = {"boreholes": Keywords(facet=True)}

    def enrich(self, document: Document) -> dict[str, list[str]]:
        return {"boreholes": sorted(set(BOREHOLE.findall(document.text)))}
