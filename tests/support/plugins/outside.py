"""What third parties would write. It imports only `outcrop`."""

import numpy as np

from outcrop import Data, DocumentEnricher, Geo, Number, PageEnricher, Reader, Sheet, Source, Vector


class Darkness(PageEnricher):
    name, version = "darkness", 1
    requires = {"image"}
    provides = {"darkness": Number()}

    def enrich(self, page):
        return {"darkness": page.image and 1 - np.asarray(page.image).mean() / 255}


class Licence(DocumentEnricher):
    name, version = "licence", 1
    requires = {"text"}
    provides = {"licence_area": Geo(), "letter_counts": Vector(3)}

    def enrich(self, document):
        if "licence" not in document.text:
            return {}
        bow_tie = [[(10, 50), (12, 52), (12, 50), (10, 52), (10, 50)]]
        counts = [document.text.count(letter) for letter in "eil"]
        return {
            "licence_area": {"type": "Polygon", "coordinates": bow_tie},
            "letter_counts": counts,
        }


class Latin(DocumentEnricher):
    name, version = "language", 1
    provides = {"language": Data(str)}

    def enrich(self, document):
        return {"language": "la"}


class Backwards(Source):
    page_count = 1

    def __init__(self, path):
        self.text = path.read_text()[4:][::-1]

    def sheet(self, number):
        return Sheet(self.text)


class BackwardsReader(Reader):
    name, version = "backwards", 1

    def accepts(self, path, head):
        return head.startswith(b"REV:")

    def open(self, path):
        return Backwards(path)
