"""Trains a new version of a taxonomy's model, and sets it beside the present one."""

import json
from collections.abc import Sequence
from dataclasses import asdict, replace
from datetime import datetime
from pathlib import Path
from typing import Any

from enrichers.figures.finder import FIGURES
from enrichers.topics import topics_enricher
from enrichers.topics.models import LinearModel, TopicModel, load_model
from enrichers.topics.taxonomies import shipped_model
from outcrop.chain import digest
from outcrop.errors import BadInput
from outcrop.runtime.trained import Shelf
from outcrop.settings import Settings
from training.random_search import best_parameters, random_search
from training.reports import write_report
from training.topics.examples import Example, split
from training.topics.recipe import Recipe
from training.topics.scoring import doubts, predict, scores
from training.topics.vectors import embed


def with_knowledge(recipe: Recipe, taxonomy: str, *, from_shipped: bool) -> Recipe:
    """With the admin's descriptions, and for a few corrections the shipped model to start from."""
    classes = topics_enricher(recipe.settings).options.taxonomies.get(taxonomy, {})
    shipped = shipped_model(taxonomy) if from_shipped and not classes else None
    prior = load_model(shipped) if shipped else None
    described = {label: [f"{label}\n{text}"] for label, text in classes.items()}
    return replace(
        recipe, described=described, prior=prior if isinstance(prior, LinearModel) else None
    )


def train_topics(
    recipe: Recipe, taxonomy: str, examples: Sequence[Example], trials: int, folds: int
) -> dict[str, Any]:
    """Gives the new model's card."""
    settings, shelf = recipe.settings, Shelf.of(recipe.settings, taxonomy)
    if taxonomy == FIGURES:
        raise BadInput(f"{FIGURES} cannot name a taxonomy.", "Choose another name.")
    if not recipe.base:
        embed(settings, examples)
    learnt, test = split(examples)

    def score(parameters: dict[str, Any]) -> float:
        trial = replace(recipe, parameters={**recipe.parameters, **parameters})
        return scores(trial.cross_validate(learnt, folds))["macro_f1"]

    given = [str(recipe.base), recipe.augment, recipe.two_step, recipe.parameters, folds]
    journal = shelf.folder / f".search-{digest([given, [(e.text, e.labels) for e in learnt]])}"
    tried = (
        random_search(score, recipe.space, asdict(recipe.options), trials, journal)
        if trials
        else []
    )
    recipe = replace(recipe, parameters={**recipe.parameters, **best_parameters(tried)})
    model, present = recipe.fit(learnt), _present(settings, taxonomy)
    predictions = predict(settings, model, test)
    card = {
        "trained": datetime.now().isoformat(timespec="seconds"),
        "examples": len(examples),
        "base": recipe.base and recipe.base.name,
        "options": asdict(recipe.options),
        "trials": tried,
        "new": scores(predictions) if test else None,
        "present": scores(predict(settings, present, test)) if test and present else None,
    }
    with shelf.adding() as folder:
        if test and not recipe.base:
            # The model in use learns from the test split too. Its twin stays, for fair comparisons.
            model.save(folder / "twin")
            model = recipe.fit(examples)
        model.save(folder)
        (folder / "card.json").write_text(json.dumps(card))
        if test:
            write_report(
                folder / "report.html",
                "topics",
                name=taxonomy,
                scores=card["new"],
                trials=tried,
                doubts=doubts(predictions),
            )
    return card


def trials_of(folder: Path | None) -> list[dict[str, Any]]:
    card = folder and folder / "card.json"
    return json.loads(card.read_text())["trials"] if card and card.exists() else []


def _present(settings: Settings, taxonomy: str) -> TopicModel | None:
    enricher = topics_enricher(settings)
    if (folder := enricher.folders.get(taxonomy)) and (folder / "twin").exists():
        return load_model(folder / "twin")
    return enricher.model(taxonomy) if taxonomy in enricher.folders else None
