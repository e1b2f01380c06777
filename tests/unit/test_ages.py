"""What is named like an age, or stands beside one, and is none."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from enrichers.ages import Ages
from enrichers.ages.mentions import find_ages
from outcrop.enricher import Document, Options, Page

ERROR_BARS = [
    " ± {e}", "±{e}", " +/- {e}", "+-{e}", " +/−{e}", " + {e}", " ±\n{e}", "\u2009±\u2009{e}",
    " (±{e})", " +{e}/-{e}", "+{e} −{e}", " (+{e}, -{e})", " ± {e}/{e}/{e}", " ± {e} (2σ)", "({e})",
    " ± {e}%", " plus or minus {e}", " 士 {e}", " \x01 {e}",
]  # fmt: skip


def names(text, language="en"):
    return [age.name for age in find_ages(text, language)]


@pytest.mark.parametrize(
    "text",
    [
        "Operator: Trias Westland B.V.", "TRIAS WESTLAND BV", "held by Tertiary Minerals plc",
        "Cambrian Mining Pty Ltd", "sold to Permian Resources in 2019", "Keuper & Partner AG",
        "Quaternary Consultants", "12 Cambrian Road", "an der Trias-Strasse", "rue du Jurassique",
        "the Cambrian Hotel", "aboard the RV Cambrian", "the vessel “Jurassic”", "Projekt Malm",
        "the Jurassic Project", "the well Trias-1", "Dr. Malm", "by Erik Malm", "J. Dogger",
        "Malm et al.", "(Keuper, 1987)", "the Dogger Bank", "the Calabrian Arc", "Tertiary education",
    ],
)  # fmt: skip
def test_a_namesake_is_no_age(text):
    assert names(text) == []


@pytest.mark.parametrize(
    ("text", "language", "expected"),
    [
        ("Triassic Sandstone Acme Ltd", "en", ["Triassic"]),
        ("Permian Coal Measures", "en", ["Permian"]),
        ("Jurassic Petroleum Systems", "en", ["Jurassic"]),
        ("THE CAMBRIAN OF SA", "en", ["Cambrian"]),
        ("drilled into the Triassic. Acme Ltd", "en", ["Triassic"]),
        ("U. Malm und im Keuper der Salinen AG", "de", ["Upper Jurassic", "Keuper"]),
        ("the Jurassic-Cretaceous boundary", "en", ["Jurassic", "Cretaceous"]),
        ("uit het Onder-Krijt en het Mioceen", "nl", ["Lower Cretaceous", "Miocene"]),
    ],
)
def test_an_age_beside_other_names_stays_one(text, language, expected):
    assert names(text, language) == expected


def test_a_firm_is_known_again_without_its_legal_form():
    pages = ["Trias Westland B.V.", "De put van Trias Westland bereikt het Krijt."]
    document = Document([Page(n, {"text": t}) for n, t in enumerate(pages, 1)], {"language": "nl"})
    assert [age["name"] for age in Ages(Options(), None).enrich(document)["ages"]] == ["Cretaceous"]


@given(st.integers(100, 40000), st.integers(1, 9), st.sampled_from([".", ","]))
def test_an_error_bar_belongs_to_its_age(tenths, error, point):
    for bar in ERROR_BARS:
        number = f"{tenths // 10}{point}{tenths % 10}{bar.format(e=f'0{point}{error}')}"
        ages = find_ages(f"zircon gave {number} Ma here", "en")
        assert [(age.from_ma, age.to_ma) for age in ages] == [(tenths / 10,) * 2], number


@pytest.mark.parametrize(
    ("text", "ends"),
    [
        ("34.6 Ma ± 0.3 Ma", [(34.6, 34.6)]),
        ("34.6 Ma (+0.5 Ma/-0.2 Ma)", [(34.6, 34.6)]),
        ("(34.6 ± 0.3) Ma", [(34.6, 34.6)]),
        ("251.9 ± 0.3 to 247.2 ± 0.1 Ma", [(251.9, 247.2)]),
        ("12,500 ± 150 years BP", [(0.0125, 0.0125)]),
        ("34.6 Ma, with an uncertainty of 0.3 Ma", [(34.6, 34.6)]),
        ("66 - 2.58 Ma", [(66, 2.58)]),
        ("34.6 0.3 Ma", []),
        ("34.6 F 0.3 Ma", []),
        ("Fehler von 2 Ma", []),
    ],
)
def test_an_error_bar_is_no_age_of_its_own(text, ends):
    assert [(age.from_ma, age.to_ma) for age in find_ages(text, "en")] == ends
