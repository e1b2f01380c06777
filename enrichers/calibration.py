"""Made-up texts and pictures, on which a network's 8-bit ranges are set."""

import random
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from outcrop.text.lexicon import LANGUAGES, frequencies


def texts(count: int) -> Iterator[str]:
    """Sentences about geology, runs of words in each language, and rows of numbers."""
    chance = random.Random(0)
    files = sorted(Path(__file__).with_name("topics").glob("*.toml"))
    described = [
        text for file in files for text in _strings(tomllib.loads(file.read_text("utf-8")))
    ]
    vocabularies = [list(frequencies(language))[:20_000] for language in LANGUAGES]
    for index in range(count):
        length = chance.choice([4, 30, 100, 180])
        if index % 2:
            yield " ".join(" ".join(chance.sample(described, 12)).split()[:length])
            continue
        known, numbers = chance.choice(vocabularies), chance.choice([0, 0.1, 0.6])
        case: Any = chance.choice([str, str, str.title, str.upper])
        yield " ".join(
            f"{chance.uniform(0, 900):.{chance.randrange(3)}f}"
            if chance.random() < numbers
            else case(known[int(len(known) ** chance.random()) - 1])
            for _ in range(length)
        )


def _strings(value: Any) -> list[str]:
    if isinstance(value, dict | list):
        parts = value.values() if isinstance(value, dict) else value
        return [text for part in parts for text in _strings(part)]
    return [value] if isinstance(value, str) else []


def pictures(count: int) -> Iterator[Image.Image]:
    """Plots, maps, sections, rough surfaces and tables, in colour and in grey."""
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure
    from scipy.ndimage import gaussian_filter

    chance = np.random.default_rng(0)
    for index in range(count):
        canvas = FigureCanvasAgg(figure := Figure(chance.uniform(3, 8, 2), dpi=80))
        axes, noise = figure.subplots(), chance.normal(size=(120, 120))
        match index % 6:
            case 0:
                axes.plot(noise[:, : chance.integers(1, 6)].cumsum(0), chance.choice(["-", "o"]))
            case 1:
                axes.contourf(gaussian_filter(noise, 9), cmap=chance.choice(["terrain", "Set3"]))
            case 2:
                axes.clabel(axes.contour(gaussian_filter(noise, 7), colors="k", linewidths=0.6))
            case 3:
                axes.stackplot(range(120), gaussian_filter(noise, (0, 9))[:6] + 0.5, hatch="/.")
            case 4:
                axes.set_position((0, 0, 1, 1))
                rough = sum(gaussian_filter(noise, size) * size for size in (0.6, 2, 8))
                axes.imshow(rough, chance.choice(["copper", "gray", "seismic"]), aspect="auto")
            case 5:
                axes.set_axis_off()
                axes.table(noise[:18, :5].round(2).astype(str).tolist(), loc="center")
        canvas.draw()
        yield Image.fromarray(np.asarray(canvas.buffer_rgba())).convert(
            "L" if index % 5 < 2 else "RGB"
        )
