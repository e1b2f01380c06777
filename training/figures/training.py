"""Trains a new version of the figure model, and sets it beside the present one."""

import json
import shutil
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

import numpy as np

from enrichers.figures.encoder import ImageEncoder
from enrichers.figures.finder import FIGURES, REGIONS, SHIPPED, TYPES, FigureFinder, cut_out
from enrichers.head import Head
from outcrop.chain import digest
from outcrop.errors import BadInput
from outcrop.runtime.trained import Shelf
from outcrop.settings import Settings
from training.figures.exports import TypedPage, is_held_out
from training.figures.scoring import outcomes, scores
from training.figures.sources import LabelledPage
from training.figures.types import USUAL_COST, fit_types
from training.random_search import Space, best_parameters, random_search
from training.reports import write_report

SPACE: Space = {"learning_rate": (5e-5, 2e-3), "scale": (0.05, 0.5), "type_cost": (1.0, 100.0)}


@dataclass(frozen=True)
class FigureOptions:
    epochs: int = 20
    """With 0, the shipped detector is kept, and only the types are learnt."""
    learning_rate: float = 2e-4
    scale: float = 0.15
    type_cost: float = USUAL_COST


def train_figures(
    settings: Settings, pages: Sequence[TypedPage], options: FigureOptions, trials: int, work: Path
) -> dict[str, Any]:
    """Gives the new model's card. A quarter of the source documents is kept for the test."""
    shelf, encoder = Shelf.of(settings, FIGURES), ImageEncoder.of(settings)
    learnt = [page for page in pages if not page.is_held_out]
    test = [page for page in pages if page.is_held_out]
    if not any(page.boxes for page in learnt):
        learnt, test = list(pages), []
    if not any(page.boxes for page in learnt):
        raise BadInput("No page has a box.", "Label some figures first.")
    seen = {p.path: [encoder.encode(cut_out(p.image, box)) for _, box in p.boxes] for p in learnt}

    def fit(some: Sequence[TypedPage], chosen: FigureOptions, folder: Path) -> FigureFinder:
        from training.figures.regions import train_regions

        labels = [name for page in some for name, _ in page.boxes]
        pictures = np.array([vector for page in some for vector in seen[page.path]])
        fit_types(pictures, labels, chosen.type_cost, Head.load(SHIPPED / TYPES)).save(
            folder / TYPES
        )
        if chosen.epochs:
            train_regions(
                map(LabelledPage.of, some), Path(mkdtemp(dir=work)), folder / REGIONS, SHIPPED / REGIONS,
                epochs=chosen.epochs, lr0=chosen.learning_rate, scale=chosen.scale,
            )  # fmt: skip
        return FigureFinder(settings, folder)

    def score(parameters: dict[str, Any]) -> float:
        checks = [page for page in learnt if is_held_out(f"check {page.source}")]
        rest = [page for page in learnt if page not in checks]
        if not checks or not any(page.boxes for page in rest):
            raise BadInput("There are too few documents for a search.", "Leave out --trials.")
        finder = fit(rest, replace(options, **parameters), Path(mkdtemp(dir=work)))
        return _scored(finder, checks)["map"]

    journal = (
        shelf.folder
        / f".search-{digest([options.epochs, [(p.path.name, p.boxes) for p in learnt]])}"
    )
    tried = random_search(score, SPACE, asdict(options), trials, journal) if trials else []
    options = replace(options, **best_parameters(tried))
    present = scores(outcomes(FigureFinder(settings, shelf.active), test)) if test else None
    with shelf.adding() as folder:
        finder = fit(learnt, options, folder)
        card = {
            "trained": datetime.now().isoformat(timespec="seconds"),
            "examples": len(pages),
            "options": asdict(options),
            "trials": tried,
            "new": _scored(finder, test) if test else None,
            "present": present,
        }
        (folder / "card.json").write_text(json.dumps(card))
        if test:
            write_report(
                folder / "report.html",
                "figures",
                name="test split",
                scores=card["new"],
                trials=tried,
            )
    return card


def _scored(finder: FigureFinder, pages: Sequence[TypedPage]) -> dict[str, Any]:
    result = scores(outcomes(finder, pages))
    if finder.detector.variant:  # a trial's converted copy is of no further use
        shutil.rmtree(finder.detector.folder)
    return result
