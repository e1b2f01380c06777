"""The intrinsic tests of geoscience word vectors by Lawley et al. (2022)."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, pairwise
from pathlib import Path
from typing import Any

import numpy as np

from outcrop.errors import BadInput
from outcrop.text.tables import text_rows
from training.language.word_table import WordTable

Triple = tuple[str, str, str]
"""A word, a related one, and a less related one."""


@dataclass
class WordTests:
    analogies: list[list[str]]
    chains: list[tuple[str, list[str]]]
    clusters: list[list[str]]
    probes: list[str]

    @classmethod
    def load(cls, folder: Path) -> WordTests:
        def rows(name: str) -> list[list[str]]:
            if not (file := folder / f"{name}.csv").exists():
                raise BadInput(f"{folder} has no {file.name}.", "Give the folder of NRCan's tests.")
            return [
                [cell.lower() for cell in row]
                for _, row in text_rows(file.read_bytes(), file.name)[1:]
            ]

        return cls(
            [row[2:6] for row in rows("analogy")],
            [(row[1], list(filter(None, row[5:]))) for row in rows("relatedness")],
            [row[:2] for row in rows("clusters")],
            [row[1] for row in rows("nearest_neighbours")],
        )

    @property
    def words(self) -> set[str]:
        chained = (word for _, chain in self.chains for word in chain)
        return {*chained, *self.probes, *(word for _, word in self.clusters)}.union(*self.analogies)

    def scores(self, vectors: WordTable) -> dict[str, Any]:
        def covered(groups: list[Any]) -> float:
            return _mean([all(word in vectors for word in group) for group in groups])

        return {
            "vocabulary": len(vectors),
            "coverage": {
                "analogy_rows": covered(self.analogies),
                "relatedness_words": covered([[w] for w in {w for _, c in self.chains for w in c}]),
                "cluster_words": covered([[word] for _, word in self.clusters]),
            },
            "analogy": self._analogy(vectors),
            **self._relatedness(vectors),
            "clustering": self._clustering(vectors),
            "nearest_neighbours": {w: vectors.nearest([w]) for w in self.probes if w in vectors},
        }

    def _analogy(self, vectors: WordTable) -> dict[str, float]:
        ranks = []
        for a, x, b, y in (row for row in self.analogies if all(word in vectors for word in row)):
            for wanted, plus, minus in (
                (y, [x, b], a),
                (b, [a, y], x),
                (x, [a, y], b),
                (a, [x, b], y),
            ):
                found = vectors.nearest(plus, [minus], 100)
                ranks.append(found.index(wanted) if wanted in found else 100)
        return {f"top{cut}": _mean([rank < cut for rank in ranks]) for cut in (1, 5, 10, 100)}

    def _relatedness(self, vectors: WordTable) -> dict[str, dict[str, float]]:
        unit = {word: vectors.units[vectors.places[word]] for word in self.words if word in vectors}
        results: dict[str, dict[str, float]] = {"relatedness": {}, "relatedness_of_known_words": {}}
        for kind in ("gradient", "intra", "outra"):
            whole, known = [], []
            for triples in filter(None, (list(self._triples(kind, *row)) for row in self.chains)):
                passed = [
                    unit[w] @ (unit[r] - unit[o]) > 0
                    for w, r, o in triples
                    if {w, r, o} <= unit.keys()
                ]
                whole.append(sum(passed) / len(triples))
                known += [np.mean(passed)] if passed else []
            results["relatedness"][kind], results["relatedness_of_known_words"][kind] = (
                _mean(whole),
                _mean(known),
            )
        return results

    def _triples(self, kind: str, theme: str, chain: list[str]) -> Iterator[Triple]:
        if kind == "gradient":
            for first, middle, last in combinations(chain, 3):
                yield from ((first, middle, last), (last, middle, first))
            return
        for pair in pairwise(chain):
            for other_theme, others in self.chains:
                if (other_theme == theme) == (kind == "intra") and not {*pair} & {*others}:
                    yield from ((*way, other) for other in others for way in (pair, pair[::-1]))

    def _clustering(self, vectors: WordTable) -> float:
        signs: dict[str, list[np.ndarray]] = {}
        for group, word in self.clusters:
            if word in vectors:
                signs.setdefault(group, []).append(vectors[word] > 0)
        pairs = combinations(map(np.array, signs.values()), 2)
        return _mean([(left_out_recall(a, b) + left_out_recall(b, a)) / 2 for a, b in pairs])


def left_out_recall(own: np.ndarray, other: np.ndarray) -> float:
    """Of leave-one-out Bernoulli naive Bayes, in closed form rather than with a fit for each word."""

    def evidence(ones: np.ndarray, count: int) -> np.ndarray:
        chance = (ones + 1) / (count + 2)
        return np.log(np.where(own, chance, 1 - chance)).sum(axis=1) + np.log(max(count, 1e-300))

    return float(
        np.mean(
            evidence(own.sum(axis=0) - own, len(own) - 1) > evidence(other.sum(axis=0), len(other))
        )
    )


def _mean(values: list[Any]) -> float:
    return round(float(np.mean(values)), 3) if values else 0.0
