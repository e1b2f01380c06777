"""Figure types on `figures/`: five folds by source document, under three seeds."""

import json
from pathlib import Path

import click
import numpy as np
from PIL import Image
from sklearn.metrics import f1_score
from sklearn.model_selection import GroupKFold

from enrichers.figures.encoder import ImageEncoder
from outcrop.settings import load_settings
from training.figures.exports import source_document
from training.figures.sources import typed_figures
from training.figures.types import fit_types


@click.command()
@click.argument("data", type=click.Path(exists=True, path_type=Path))
def main(data: Path) -> None:
    paths, encoder = typed_figures(data), ImageEncoder.of(load_settings())
    vectors = np.array([encoder.encode(Image.open(path)) for path in paths])
    labels, scores = np.array([path.parent.name for path in paths]), []
    for seed in range(3):
        found = labels.copy()
        for learnt, held in GroupKFold(5, shuffle=True, random_state=seed).split(
            vectors, groups=list(map(source_document, paths))
        ):
            head = fit_types(vectors[learnt], labels[learnt].tolist())
            found[held] = np.array(head.labels)[head.probabilities(vectors[held]).argmax(axis=1)]
        scores.append(round(f1_score(labels, found, average="macro"), 3))
    click.echo(json.dumps({"macro_f1": scores}))


if __name__ == "__main__":
    main()
