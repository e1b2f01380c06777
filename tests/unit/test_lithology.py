"""A layer's main lithology from its wording, and the depth to rock from the layers."""

import pytest

from outcrop.enricher import WHOLE_PAGE, BoreholeLog, Layer
from outcrop.model.boreholes.lithology import complete
from outcrop.model.boreholes.materials import main_material

WORDINGS = {
    "sand": [
        "silty SAND with some gravel", "SILTY SAND: Gray silty sand to sand with silt",
        "Feinsand, schluffig, wenig Kies", "sable fin limoneux avec graviers", "Sabbie limose",
        "Zand, matig fijn, zwak siltig", "some gravel, brown sand", "duinzand",
    ],
    "gravel": [
        "Kies, sandig", "leicht siltiger Kies mit viel Sand", "limestone gravel", "Graviers sableux",
        "ghiaia con sabbia", "Dense angular sandstone GRAVEL", "Grind, sterk zandig", "KIES",
    ],
    "clay": [
        "Ton, schluffig", "Firm sandy CLAY. Sand is fine. Gravel is of SANDSTONE.", "argile sableuse",
        "Klei, zwak zandig", "peat lenses in soft clay", "Alluvium: soft clay", "argille grigie",
    ],
    "silt": ["ML: Brown clayey silt to silty clay", "sandy SILT (FILL)", "limo argilloso"],
    "claystone": ["Tonstein, grau", "Grey MUDSTONE", "Rodenrijs Claystone Member"],
    "marl": ["Tonmergel", "marnes grises"],
    "sandstone": ["Kalk-Sandstein", "Kalksandstein", "grès fin", "SANDSTONE [LIMESTONE COAL FORMATION]"],
    "moraine": ["Geschiebemergel", "Grundmoraene", "Stiff boulder clay"],
    "backfill": ["MADE GROUND: Grey sandy GRAVEL", "Fill: sand with bricks", "künstliche Auffüllung"],
    "boulder": ["granite boulders in fill", "blocs de calcaire", "Granitblöcke"],
    "granite": ["Weak, completely decomposed GRANITE (sandy SILT)"],
    "cobble": ["Loose COBBLES of granite", "Steine und Kies"],
    "concrete": ["Beton"],
    "peat": ["Torf", "tourbe noire", "Veen, mineraalarm"],
    "loess": ["Löß"],
    None: ["No recovery", "core loss", "Kanton Bern", "usable, repeat", "with some gravel", ""],
}  # fmt: skip


@pytest.mark.parametrize("term", WORDINGS)
def test_the_main_material_is_found_in_five_languages(term):
    assert {text: main_material(text) for text in WORDINGS[term]} == dict.fromkeys(
        WORDINGS[term], term
    )


def log_of(*layers, top=0):
    tops = [top, *(bottom for bottom, _ in layers)]
    own = [Layer(page=1, from_m=a, to_m=b, description=text) for a, (b, text) in zip(tops, layers)]
    return complete(BoreholeLog(box=WHOLE_PAGE, layers=own))


@pytest.mark.parametrize(
    ("rock_m", "layers"),
    [
        (4, [(4, "Kies"), (9, "Mergel")]),
        (0, [(9, "Sandstein")]),
        (None, [(4, "Kies"), (9, "Sand")]),
        (None, [(2, "sand"), (3, "Strong GRANITE (FILL)")]),
        (None, [(2, "sand"), (9, "completely decomposed GRANITE"), (12, "As sheet 1")]),
        (9, [(2, "clay"), (3, "GRANITE"), (9, "highly decomposed granite"), (15, "GRANITE")]),
        (2, [(2, "clay"), (4, "limestone"), (4.2, "clay"), (6, "limestone")]),
        (2, [(2, "clay"), (40, "limestone"), (60, "sand")]),
        (None, [(2, "clay"), (20, "Wash boring"), (25, "granite")]),
    ],
)
def test_rock_begins_where_the_log_proves_it(rock_m, layers):
    assert log_of(*layers).rock_m == rock_m


def test_a_log_that_starts_in_rock_deep_down_shows_no_rockhead():
    assert log_of((900, "shale"), top=800).rock_m is None


def test_as_above_takes_the_lithology_above():
    log = log_of((2, "Soft CLAY"), (3, "As above, with some gravel"))
    assert [layer.lithology for layer in log.layers] == ["clay", "clay"]
