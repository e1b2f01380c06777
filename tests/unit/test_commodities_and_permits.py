"""What a report seeks, and the tenures that it names."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.resources import counts
from enrichers.commodities.tenures import granted_for
from enrichers.commodities.weighing import find_commodities
from enrichers.permits.mentions import find_permits
from outcrop.chain.loading import load_plugins

SOUGHT = [
    ("en", "Commodities: Au, Cu and As", "gold, copper, arsenic"),
    ("en", "Commodity: Lead", "lead"),
    ("en", "The target is Pb-Zn-Ag mineralisation.", "lead, zinc, silver"),
    ("en", "SAMPLE CU ZN FE MN AU\nNO ppm ppm % ppm ppb", "copper, zinc, gold"),
    ("en", "Au_ppm Cu_ppm As_ppm", "gold, copper"),
    ("en", "The hole cut 4 m at 2.1 g/t Au.", "gold"),
    ("en", "In Cu-Au deposits, such as this one", "copper, gold"),
    ("en", "An old lead mine lies on Gold Creek.", "lead"),
    ("en", "Sn-W mineralisation", "tin, tungsten"),
    ("en", "Exploration for oil and gas", "oil, gas"),
    ("en", "Petroleum exploration in the basin", "oil, gas"),
    ("en", "A coal seam gas pilot", "coal seam gas"),
    ("en", "Washing tests on coking coal", "coal"),
    ("en", "Iron ore and diamond exploration", "iron, diamond"),
    ("en", "Groundwater supply for the town", "groundwater"),
    ("en", "Extension of the limestone quarry", "limestone"),
    ("de", "Die Blei- und Zinklagerstätte", "lead, zinc"),
    ("de", "Erweiterung der Kiesgrube", "gravel"),
    ("de", "Bohrung für eine Erdwärmesonde", "geothermal energy"),
    ("de", "Aufsuchung von Erdöl und Erdgas", "oil, gas"),
    ("de", "Neue Grundwasserfassung", "groundwater"),
    ("fr", "Le gisement d'or de la vallée", "gold"),
    ("fr", "Recherche de cuivre, or et argent", "copper, gold, silver"),
    ("fr", "Un forage géothermique", "geothermal energy"),
    ("fr", "La carrière de gypse", "gypsum"),
    ("it", "La miniera di piombo e zinco", "lead, zinc"),
    ("it", "Permesso di ricerca di idrocarburi", "oil, gas"),
    ("it", "La cava di marmo", "marble"),
    ("nl", "Winning van aardwarmte", "geothermal energy"),
    ("nl", "Het gasveld en de zoutwinning", "gas, salt"),
]
PASSING = [
    ("en", "The Gold Coast project lies near Copper Creek and Silver Hills."),
    ("en", "Prepared for Acme Gold Mines Pty Ltd and Northern Oil Exploration NL"),
    ("en", "As mineralisation is weak, In deposits like these, anomalies lead to nothing."),
    ("en", "The exploration lead chose a lead prospect for diamond drilling."),
    ("en", "Exploration for diamond drill sites, mining or quarrying"),
    ("en", "Brown CLAY\nExploration ended. Sand deposits, some coal. Groundwater at 3 m."),
    ("en", "Landfill gas production was measured beside the gas main."),
    ("en", "Soil contamination: Pb 300 ppm, Zn 120 ppm, Ag 2 ppm. Exploration pits."),
    ("en", "Zircon U-Pb ages; U Th Pb (ppm). Explorations of the craton."),
    ("en", "Basalt: Ba Sr Rb Zr Ni Cr Cu Zn Y Nb (ppm)"),
    ("en", "Cu = 45 kPa, PI 20 %. Permian Coal Measures"),
    ("fr", "Au nord du gisement, or la mine est fermée. Au sud, la Côte d'Or."),
    ("de", "Ton, Sand und Kies über Kalkstein. Grundwasser in 3 m Tiefe."),
]
NAMED = {
    "E.P.M. No. 7982": "EPM 7982",
    "Exploration Permit for Minerals 7982": "EPM 7982",
    "Exploration Permit for Coal (EPC) 1232": "EPC 1232",
    "EXPLORATION PERMIT 4774 M, or Exploration Permit 4774": "EPM 4774",
    "EPM7982, EPM-7982 and EPM\n7982": "EPM 7982",
    "EPMs 7982, 7983 and 8001": "EPM 7982, EPM 7983, EPM 8001",
    'EPM\'s 7982 "Red Hill", 7983 (Flat) & 8001': "EPM 7982, EPM 7983, EPM 8001",
    "EPMs 7982-7984": "EPM 7982, EPM 7983, EPM 7984",
    "EPM 7982/7983": "EPM 7982, EPM 7983",
    "EPM 7982, 1993": "EPM 7982",
    "EPM 7982, 1200 samples": "EPM 7982",
    "EPM 7982 - 1993 report": "EPM 7982",
    "A. to P. 79C": "ATP 79C",
    "Authority to Prospect No. 79C, that is ATP 79": "ATP 79C",
    "A-P 364P and A to P 4487 M": "ATP 364P, ATP 4487M",
    "Authorities to Prospect 79 and 80C": "ATP 79C, ATP 80C",
    "Annual report on EL 2345": "EL 2345",
    "Drilling at EL 2345, an exploration licence": "EL 2345",
    "Mining Lease 4761 and MDL 123 were granted": "ML 4761, MDL 123",
    "Tenements E45/1234, M 15/96 and EL 45/1234": "E 45/1234, M 15/96",
    "Exploration Licence 12/88 (EL 12/1988)": "EL 12/1988",
    "Retention Licence 2006 (RL 2006), collar at RL 320": "RL 2006",
    "WA-315-P, WA 315 P, Vic/P54 and AC/P 21": "WA-315-P, VIC/P54, AC/P21",
    "PEDL165 and OCS-G 32306": "PEDL 165, OCS-G 32306",
    "The permit PEP 38451": "PEP 38451",
}
NO_TENURES = [
    "Exploration borehole, EL 123.4 m, ground EL 1234 ft, top of rock at EL 345",
    "Exploration log: SILT (ML) 12, ML 15, CL 100, MC 125",
    "A storage of 250 ML 1998", "MDL 0.01 ppm, MDL 500", "RL 320 on the lease",
    "Exploration holes EL-101 and PL-205", "Scale M 1/500, see E 45/1234",
    "within the EPM\n3 Geology", "on the EPM. 1200 samples", "the EPM 12 March 1993",
    "a mining lease 12 km away", "Atterberg limits LL 45 PL 21 in the exploration pit",
]  # fmt: skip


@pytest.mark.parametrize(("language", "text", "expected"), SOUGHT)
def test_what_is_sought_or_assayed_is_a_commodity(language, text, expected):
    assert set(find_commodities([text], language)) == set(expected.split(", "))


@pytest.mark.parametrize(("language", "text"), PASSING)
def test_a_passing_word_is_no_commodity(language, text):
    assert find_commodities([text], language) == []


def test_a_side_remark_does_not_stand_beside_the_subject():
    pages = ["Gold mineralisation runs 3 g/t Au. " * 100] * 10 + ["A tin mine lies to the west."]
    assert find_commodities(pages, "en") == ["gold"]


@pytest.mark.parametrize(("text", "expected"), NAMED.items())
def test_every_spelling_of_a_tenure_has_one_form(text, expected):
    assert sorted(find_permits(text)) == sorted(expected.split(", "))


@pytest.mark.parametrize("text", NO_TENURES)
def test_levels_soils_and_holes_are_no_tenures(text):
    assert find_permits(text) == []


def test_a_rare_misreading_is_dropped_and_a_neighbour_is_not():
    assert find_permits("EPM 9183. " * 5 + "EPM 19183. EPM 9184.") == ["EPM 9183", "EPM 9184"]


@given(
    st.lists(st.integers(3000, 9999), min_size=2, max_size=5, unique=True),
    st.sampled_from(["EPMs ", "E.P.M.'s ", "EPM Nos. ", "Exploration Permits for Minerals "]),
)
def test_a_list_gives_each_of_its_tenures(numbers, head):
    text = f"{head}{', '.join(map(str, numbers[:-1]))} and {numbers[-1]} were granted."
    assert find_permits(text) == [f"EPM {number}" for number in numbers]


def test_a_plugin_with_the_same_field_wins(settings, tmp_path):
    (path := tmp_path / "own.py").write_text(
        "from outcrop import DocumentEnricher, Keywords\n"
        "class Own(DocumentEnricher):\n"
        "    name, version, provides = 'own', 1, {'permits': Keywords()}\n"
        "    def enrich(self, document): return {}\n"
    )
    names = {one.name for one in load_plugins(settings.model_copy(update={"plugins": [path]}))}
    assert names & {"own", "permits", "commodities"} == {"own", "commodities"}


def test_the_measure_takes_synonyms_and_misses_what_it_does_not_know():
    label = {"commodities": ["natural gas", "unobtainium"], "permits": ["ATP 79C"]}
    found = {"commodities": ["gas", "gold", "tin"], "permits": None}
    assert counts(label, found) == {"commodities": (1, 3, 2), "permits": (0, 0, 1)}


@pytest.mark.parametrize(
    ("text", "sought"),
    [("Report on ATP-588P", ["oil", "gas"]), ("A. to P. 27C", ["coal"]), ("EPM 7982", [])],
)
def test_a_tenure_tells_what_it_is_granted_for(text, sought):
    assert granted_for(permits := find_permits(text)) == sought
    assert len(permits) == 1
