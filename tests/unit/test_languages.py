"""The choice of language, and how values are worded in it."""

import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as some
from support.desk import Desk
from support.languages import bracketed_german

from enrichers.ages.mentions import unit_named
from enrichers.ages.timescale import UNITS
from outcrop.errors import BadInput
from outcrop.model.messages import Message, Problem
from outcrop.model.phrases import joined, phrase
from outcrop.model.records import Record
from search_ui.app import create_app
from search_ui.archive import Archive
from search_ui.display.labels import FILTERS
from search_ui.languages import COOKIE, translated

pytestmark = pytest.mark.xdist_group("languages")
GERMAN = {"Accept-Language": "de-CH"}


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    return create_app(Archive.open(Desk(tmp_path_factory.mktemp("desk")).settings))


@pytest.fixture
def client(app):
    client = app.test_client()
    client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {app.extensions['outcrop'].owner_key}"
    return client


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("de-CH,en;q=0.8", "de"),
        ("rm, it;q=0.7, fr;q=0.9", "fr"),
        ("de;q=0, IT", "it"),
        ("fry, ja, *;q=0.1", "en"),
        ("", "en"),
    ],
)
def test_the_browser_chooses_the_language(client, header, language):
    page = client.get("/nowhere", headers={"Accept-Language": header}).text
    assert f'<html lang="{language}">' in page


def test_the_switch_goes_before_the_browser_and_leads_back(client):
    answer = client.post("/language", data={"language": "it", "next": "/help?q=Kies"})
    assert answer.location == "/help?q=Kies"
    assert '<html lang="it">' in client.get("/nowhere", headers=GERMAN).text
    assert client.post("/language", data={"language": "xx"}).status_code == 400
    client.set_cookie(COOKIE, "xx")
    assert '<html lang="de">' in client.get("/nowhere", headers=GERMAN).text


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en", ["1,234", "1234.5", "1.5 MB", "French", "Upper Cretaceous", "Ladinian"]),
        ("de", ["1\u202f234", "1234.5", "1.5 MB", "Französisch", "Oberkreide", "Ladinium"]),
        ("fr", ["1\u202f234", "1234.5", "1.5 Mo", "Français", "Crétacé supérieur", "Ladinien"]),
        ("it", ["1\u202f234", "1234.5", "1.5 MB", "Francese", "Cretacico superiore", "Ladinico"]),
    ],
)
def test_numbers_and_names_follow_the_language(app, language, expected):
    calls = [
        ("number", 1234), ("metres", 1234.5), ("filesize", 1.5e6), ("language_name", "fr"),
        ("age_name", "Upper Cretaceous"), ("age_name", "Ladinian"),
    ]  # fmt: skip
    with app.test_request_context(headers={"Accept-Language": language}):
        assert [FILTERS[name](value) for name, value in calls] == expected


def test_an_age_can_be_typed_as_it_is_shown():
    """Jura alone is the mountains, and the Cambrian's numbered units have no names yet."""
    for unit in (one for one in UNITS.values() if not one.name[-1].isdigit()):
        for name in {unit.name_in(language) for language in ("de", "fr", "it")} - {"Jura"}:
            assert unit_named(name) == unit


class TestInBrackets:
    @pytest.fixture(scope="class", autouse=True)
    @classmethod
    def translators(cls, tmp_path_factory):
        with bracketed_german(tmp_path_factory.mktemp("translations")):
            yield

    @pytest.fixture
    def german(self, app):
        with app.test_request_context(headers=GERMAN):
            yield

    def test_an_error_is_translated_on_a_page_but_not_in_the_api(self, client):
        assert "«Not Found.»" in client.get("/nowhere", headers=GERMAN).text
        assert client.get("/api/nowhere", headers=GERMAN).json["cause"] == "Not Found."

    @pytest.mark.parametrize(
        ("name", "arguments", "expected"),
        [
            ("facet_value", ("Drilling", "topic"), "«Drilling»"),
            ("facet_value", ("egu:GM", "topic:egu"), "«Geomorphology»"),
            ("facet_value", ("own:Drilling", "topic:own"), "Drilling"),
            ("facet_value", ("Map", "author"), "Map"),
            ("facet_value", ("commodities:gold", "field"), "«Commodities»: «gold»"),
            ("facet_value", ("colour:gold", "field"), "Colour: gold"),
            ("item_type", ("well_log",), "«Well log»"),
            ("item_type", ("pH plot",), "pH plot"),
            ("counted_items", (1200, "figures"), "«1\u202f200 figures»"),
            ("counted_items", (1, "drill_cores"), "1 drill core"),
            ("lithology_name", ("marl",), "«marl»"),
            ("access_rule", ("internal; groups: public",), "«internal»; «groups»: public"),
            ("attribute_title", ("Title",), "Title"),
            ("site_name", ("Map sheet: Search",), "«Map sheet»: Search"),
            ("site_name", ("12 positions from 47 N",), "«12 positions from 47 N»"),
            ("site_name", ("Search",), "Search"),
            ("sureness", ({"precision_km": 1200},), "«within «1\u202f200 km»»"),
        ],
    )
    def test_only_built_in_words_are_translated(self, german, name, arguments, expected):
        assert FILTERS[name](*arguments) == expected

    def test_an_edit_of_a_layer_is_worded_anew(self, german):
        edit = {"about": "KB 1, layer at 2.5 m", "part": "layers", "key": "k", "seen": ""}
        said = FILTERS["entered"](edit | {"action": "change", "values": {"to_m": 3}})
        assert said == "««KB 1, layer at 2.5 m»: ««To» “3”»»"

    @pytest.mark.parametrize(
        ("message", "expected"),
        [
            (
                Message.of("too_many_pages", size=12000, limit=9),
                "«It has 12\u202f000 pages, and the limit is 9.»",
            ),
            (
                Message.of("georeference_damaged", name="world file", reason="it has over 2 MB"),
                "«The position in its «world file» cannot be used: «it has over 2 MB». "
                "The rest is read.»",
            ),
            (
                Message.of("attachment", name="Search", problem=Message("page_damaged")),
                "«Attachment Search: «The page is damaged.»»",
            ),
            (
                BadInput(t"No place named {phrase('Search')} is known.", "").message,
                "«No place named «Search» is known.»",
            ),
            (BadInput("A plugin's {own} 100% words.", "").message, "A plugin's {own} 100% words."),
        ],
    )
    def test_a_stored_problem_is_translated(self, german, message, expected):
        problem = Problem(Message.loads(message.dumps())).as_json()
        assert FILTERS["cause"](problem) == expected
        assert problem["cause"] == message.cause and "«" not in problem["cause"]

    def test_a_sentence_that_was_stored_with_its_values_is_translated(self, german):
        doubt = "The file names no grid. RD New puts it near Delft."
        assert translated(doubt) == f"«{doubt}»"
        assert translated("from a far place") == "from a far place"

    @settings(max_examples=40, derandomize=True, deadline=None)
    @given(text=some.text("{}0%s(),Search ", max_size=12))
    def test_a_users_text_stays_as_it_is(self, app, text):
        source = pickle.loads(pickle.dumps(Record(1, text, {}).source))
        with app.test_request_context(headers=GERMAN):
            assert translated(joined([source, text], " ")) == f"«from {text}» {text}"
