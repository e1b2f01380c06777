"""Scores typed boxes as COCO does, and counts what is taken for what."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from enrichers.figures.finder import FigureFinder
from outcrop.enricher import Box
from training.figures.exports import TypedPage

NOTHING = "(nothing)"
OVERLAPS, RECALLS = np.linspace(0.5, 0.95, 10), np.linspace(0, 1, 101)
LEAST_SCORE = 0.05


@dataclass
class Outcome:
    truth: list[tuple[str, Box]]
    found: list[tuple[str, Box, float]]


def outcomes(finder: FigureFinder, pages: Sequence[TypedPage]) -> list[Outcome]:
    """Against a set that knows only figures and tables, every other type counts as a figure."""
    is_coarse = {name for page in pages for name, _ in page.boxes} <= {"figure", "table"}
    results = []
    for page in pages:
        if is_coarse:
            regions = finder.detector.find(page.image, LEAST_SCORE)
            found = [
                ("table" if r.table_share > 0.5 else "figure", r.box, r.score) for r in regions
            ]
        else:
            found = [
                (f["type"], f["box"], f["score"]) for f in finder.find(page.image, LEAST_SCORE)
            ]
        if scored := page.about.get("annotated_classes"):
            found = [one for one in found if ("table" if one[0] == "table" else "figure") in scored]
        results.append(Outcome(page.boxes, sorted(found, key=lambda one: -one[2])))
    return results


def scores(results: Sequence[Outcome]) -> dict[str, Any]:
    types = sorted({name for result in results for name, _ in result.truth})
    table = np.array(
        [[_precision(results, name, least) for least in OVERLAPS] for name in types]
    ).reshape(-1, 10)

    def figures(rows: np.ndarray) -> dict[str, float]:
        parts = {"map": rows, "ap50": rows[:, 0], "ap75": rows[:, 5]}
        return {
            name: round(float(part.mean()), 4) if types else 0.0 for name, part in parts.items()
        }

    boxes = [name for result in results for name, _ in result.truth]
    return {
        "pages": len(results),
        **figures(table),
        "per_type": {
            n: figures(row[None]) | {"boxes": boxes.count(n)} for n, row in zip(types, table)
        },
        "confusions": [
            _confusion(results, iou, score) for iou in (0.5, 0.75) for score in (0.25, 0.4, 0.7)
        ],
    }


def overlap(a: Box, b: Box) -> float:
    shared = max(min(a[2], b[2]) - max(a[0], b[0]), 0) * max(min(a[3], b[3]) - max(a[1], b[1]), 0)
    return shared / (sum((box[2] - box[0]) * (box[3] - box[1]) for box in (a, b)) - shared)


def _claim(left: list[tuple[str, Box]], box: Box, least: float) -> str | None:
    """Takes the labelled box that this one covers best out of those left, and gives its type."""
    best = max(left, key=lambda one: overlap(one[1], box), default=None)
    if best is None or overlap(best[1], box) < least - 1e-9:
        return None
    left.remove(best)
    return best[0]


def _precision(results: Sequence[Outcome], name: str, least: float) -> float:
    marks, wanted = [], 0
    for result in results:
        left = [one for one in result.truth if one[0] == name]
        wanted += len(left)
        marks += [
            (s, bool(_claim(left, box, least))) for kind, box, s in result.found if kind == name
        ]
    right = np.cumsum([is_right for _, is_right in sorted(marks, key=lambda mark: -mark[0])])
    precision = np.maximum.accumulate((right / np.arange(1, len(right) + 1))[::-1])[::-1]
    return float(np.append(precision, 0)[np.searchsorted(right / wanted, RECALLS - 1e-9)].mean())


def _confusion(results: Sequence[Outcome], iou: float, score: float) -> dict[str, Any]:
    pairs = []
    for result in results:
        left = list(result.truth)
        pairs += [
            (_claim(left, box, iou) or NOTHING, n) for n, box, s in result.found if s >= score
        ]
        pairs += [(name, NOTHING) for name, _ in left]
    labels = [*sorted({name for pair in pairs for name in pair} - {NOTHING}), NOTHING]
    counts = [[pairs.count((truth, found)) for found in labels] for truth in labels]
    return {"iou": iou, "score": score, "labels": labels, "counts": counts}
