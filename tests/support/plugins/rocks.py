"""Takes the place of the built-in text model. To it, loam and clay mean the same."""

from outcrop import PassageEnricher, Vector

MEANINGS = [("marl",), ("sand",), ("clay", "loam")]


class Rocks(PassageEnricher):
    name, version = "embeddings", "rocks"
    provides = {"passage_vectors": Vector(len(MEANINGS))}

    def enrich(self, passages):
        return {
            "passage_vectors": [
                [0.01 + any(word in text for word in words) for words in MEANINGS]
                for text in passages
            ]
        }
