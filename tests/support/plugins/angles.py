"""Takes the place of the built-in text model. A text's meaning is the angle that it names."""

import math
import re

from outcrop import PassageEnricher, Vector


def direction(text):
    degrees = re.search(r"\bat (\d+)", text)
    angle = math.radians(int(degrees[1]) if degrees else 180)
    return [math.cos(angle), math.sin(angle)]


class Angles(PassageEnricher):
    name, version = "embeddings", "angles"
    provides = {"passage_vectors": Vector(2)}

    def encode_query(self, query):
        return {"passage_vectors": direction(query)}

    def enrich(self, passages):
        return {"passage_vectors": list(map(direction, passages))}
