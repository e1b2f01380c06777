"""Made-up texts with topic labels."""

import json
import random

VOCABULARY = {
    "water": "aquifer spring pumping groundwater recharge well discharge karst",
    "ore": "gold copper vein assay mine deposit grade sulphide",
    "slope": "landslide rockfall scarp debris sliding creep avalanche",
    "fossil": "ammonite trilobite species fauna shell conodont",
}


def labelled(seed, sizes=(24, 24, 10, 10)):
    chance = random.Random(seed)
    return [
        {"text": "The report on " + " ".join(chance.choices(words.split(), k=9)), "labels": [label]}
        for (label, words), size in zip(VOCABULARY.items(), sizes)
        for _ in range(size)
    ]


def write_lines(path, entries):
    path.write_text("".join(json.dumps(entry) + "\n" for entry in entries))
    return path
