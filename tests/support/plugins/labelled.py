"""Takes a document's labels and pictures from lines of its text, with no model."""

import math
import re

from outcrop import Data, DocumentEnricher, Item, Items, Keywords


def direction(degrees):
    return [math.cos(math.radians(degrees)), math.sin(math.radians(degrees))]


class Figure(Item):
    caption: str = ""


class Labelled(DocumentEnricher):
    """A figure's vector is an angle, and so is a description's."""

    name, version = "labelled", 1
    requires = {"text"}
    provides = {
        "topics": Data(),
        "language": Data(str),
        "date": Data(str),
        "authors": Data(),
        "rigs": Keywords(facet=True),
        "figures": Items(Figure, words="caption", dimensions=2, least_cosine=0.9),
    }

    def encode_query(self, query):
        angle = re.search(r"\d+", query)
        return {"figures": direction(int(angle[0]) if angle else 180)}

    def enrich(self, document):
        def said(name):
            return re.findall(rf"^{name}: (.*)", document.text, re.MULTILINE)

        topics = [(topic.rpartition("/")) for topic in said("Topic")]
        figures = [f"{figure} ".split(" ", 2) for figure in said("Figure")]
        return {
            "topics": [
                {"taxonomy": t or "survey", "label": name, "score": 1} for t, _, name in topics
            ],
            "language": "en",
            "date": next(iter(said("Year")), None),
            "authors": said("Author"),
            "rigs": said("Rig"),
            "figures": [
                Figure(
                    page=1,
                    box=(0, 0, 1, 1),
                    type=kind,
                    caption=words.strip(),
                    vector=direction(int(angle)),
                )
                for kind, angle, words in figures
            ],
        }
