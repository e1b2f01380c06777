"""Takes a document's site from its file or from its text, with no model and no gazetteer."""

import json
import re

from outcrop import Data, DocumentEnricher, Geo
from outcrop.model.sites import site_of


class Stated(DocumentEnricher):
    name, version = "stated", 1
    requires = {"text", "metadata"}
    provides = {"places": Data(), "footprint": Geo(), "title": Data(str)}

    def enrich(self, document):
        title = re.search(r"^Title: (.*)", document.text, re.MULTILINE)
        found = {"title": title and title[1]}
        if footprint := json.loads(document["metadata"].get("footprint", "null")):
            site = {"text": document["metadata"]["footprint_source"], "basis": "file"}
            site |= site_of(footprint)
        elif said := re.search(
            r"^Site: (\S+) (\S+) (\S+) (\S+) (\S+)", document.text, re.MULTILINE
        ):
            lon, lat, km = map(float, said.groups()[1:4])
            site = {"text": said[1], "lon": lon, "lat": lat, "precision_km": km, "basis": said[5]}
            footprint = {"type": "Point", "coordinates": [lon, lat]}
        else:
            return found
        return found | {"places": [site | {"page": 1, "score": 0.9}], "footprint": footprint}
