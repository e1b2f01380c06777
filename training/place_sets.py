"""Scores place names end to end, on texts whose names people have located."""

from pathlib import Path
from typing import Any

import numpy as np

from enrichers.places.names.gazetteer import Gazetteer
from enrichers.places.names.toponyms import find_toponyms
from outcrop.errors import BadInput
from outcrop.geo.places import distances_km
from outcrop.text.lexicon import likely_language
from training.json_lines import json_lines

RIGHT_KM = 161


def load_texts(path: Path) -> list[dict[str, Any]]:
    texts = list(json_lines(path))
    try:
        for entry in texts:
            entry["text"].strip()
            for place in entry["places"]:
                place |= {name: float(place[name]) for name in ("start", "end", "lon", "lat")}
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        raise BadInput(
            f"{path} cannot be scored: {error!r}.",
            "Each line needs `text` and `places`, each with `start`, `end`, `lon` and `lat`.",
        ) from error
    return texts


def score_places(texts: list[dict[str, Any]], gazetteer: Gazetteer) -> dict[str, Any]:
    """A name counts as found only with exactly its span. Accuracy is over those found."""
    marked = proposed = 0
    errors = []
    for entry in texts:
        truth = {(p["start"], p["end"]): (p["lon"], p["lat"]) for p in entry["places"]}
        unlocated = {(p["start"], p["end"]) for p in entry.get("unlocated", [])}
        marked += len(truth)
        for toponym in find_toponyms(entry["text"], likely_language(entry["text"]), gazetteer):
            for span in {(m.start, m.end) for m in toponym.mentions} - unlocated:
                proposed += 1
                if span in truth:
                    errors.append(
                        distances_km(np.array(truth[span]), np.array(toponym.place[2:4])).item()
                    )
    return {
        "names": marked,
        "precision": round(len(errors) / max(proposed, 1), 3),
        "recall": round(len(errors) / max(marked, 1), 3),
        "accuracy_161km": round(sum(km <= RIGHT_KM for km in errors) / max(len(errors), 1), 3),
    }
