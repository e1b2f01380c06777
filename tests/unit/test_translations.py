"""Every word of the pages is marked, and every marked word is translated."""

import pytest
from babel.messages import Message
from support import unmarked
from support.languages import catalogues_in, english, found

from search_ui.languages.catalogues import catalogue, script_messages
from search_ui.languages.extraction import WEB, english_catalogue, from_script, from_template
from search_ui.languages.extraction.found import Fault, Found
from search_ui.languages.extraction.from_python import from_python
from search_ui.languages.extraction.updating import (
    TRANSLATED,
    forms_of,
    is_translated,
    mistakes,
    save,
    updated,
)

pytestmark = pytest.mark.xdist_group("languages")
UPDATE = "Run scripts/translations, and translate the empty messages in search_ui/translations."


@pytest.mark.parametrize("language", TRANSLATED)
def test_no_translation_is_missing(language):
    now = [one for one in updated(language, english()) if one.id]
    assert [one.id for one in now if not is_translated(one)] == [], UPDATE
    assert len(catalogue(language)) == len(now), UPDATE
    of_scripts = {forms_of(one.text)[0] for one in found() if one.file.endswith(".js")}
    assert script_messages(language).keys() == of_scripts, UPDATE


@pytest.mark.parametrize("language", TRANSLATED)
def test_translations_keep_placeholders_and_markup(language):
    assert [fault for one in catalogue(language) if one.id for fault in mistakes(one)] == []


def test_no_message_is_put_together_from_pieces():
    assert [str(one) for one in found() if isinstance(one, Fault)] == []


def test_no_template_or_script_shows_unmarked_words():
    checks = {"*.html": unmarked.in_template, "*.js": unmarked.in_script}
    words = [
        f"{path.relative_to(WEB)}: {text}"
        for pattern, check in checks.items()
        for path in sorted(WEB.rglob(pattern))
        for text in check(path.read_text("utf-8"))
    ]
    assert words == []


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("<p>Hello {{ name }}</p>", ["Hello"]),
        ('<a title="Open it" href="/open">{{ _("Open") }}</a>', ["Open it"]),
        ("<input placeholder='{% if a %}words{% endif %}'>", ["words"]),
        ('{{ name or "Unnamed" }}{{ _("a %(b)s", b="Else") }}', ["Unnamed", "Else"]),
        ("{% trans %}Some <b>words</b>{% endtrans %} <code>a OR b</code> 3 km, CSV {# why #}", []),
        ('<p class="{{ "wide card" if a }}" translate="no">Bern</p>', []),
    ],
)
def test_unmarked_words_are_found(source, words):
    assert unmarked.in_template(source) == words


def test_unmarked_words_of_a_script_are_found():
    source = 'a.textContent = `${n} hits`; a.title = gettext("Open"); b.textContent = `${n} km`;'
    assert unmarked.in_script(source) == ["${n} hits"]


@pytest.mark.parametrize(
    ("source", "texts", "faults"),
    [
        ('BadInput(t"{a!r} is {{odd}}.", "Mend it.")', {"{0} is {{odd}}.", "Mend it."}, 0),
        ('def f():\n why = "A." if a else "B."\n raise BadInput(why, "")', {"A.", "B."}, 0),
        ('ngettext("a cat", "cats", n); pgettext("verb", "Go")', {("a cat", "cats"), "Go"}, 0),
        ('BadInput(f"{a} is odd.", "Give " + b)', set(), 2),
        ('gettext(f"{a} cats"); gettext("%s cats" % n); phrase("{} cats".format(n))', set(), 3),
        ('flash("Saved."); abort(404, f"No {a}."); flash(gettext("Done."))', {"Done."}, 2),
    ],
)
def test_python_gives_its_messages_and_faults(source, texts, faults):
    own = list(from_python("search_ui/views/own.py", source))
    assert {one.text for one in own if isinstance(one, Found)} == texts
    assert sum(isinstance(one, Fault) for one in own) == faults


def test_a_command_stays_english():
    assert list(from_python("ingest/commands/own.py", 'BadInput(f"{a} is odd.", "Go.")')) == []


@pytest.mark.parametrize(
    ("english_words", "translation", "is_right"),
    [
        ("%(a)s of %(b)s", "%(b)s: %(a)s", True),
        ("%(a)s of %(b)s", "%(a)s von %(c)s", False),
        ("{0} and {1}", "{0} und {0}", False),
        ("Run `outcrop retry`.", "`outcrop nochmals`", False),
        ('<a href="%(a)s">Go</a>', '<a href="%(a)s">Los', False),
        ("Open “it”", 'Öffne "es"', False),
        ("%(a)s%% read", "%(a)s % gelesen", False),
        (("One page", "%(num)s pages"), ("%(num)s page", "%(num)s pages"), True),
        (("One page", "%(num)s pages"), ("Une page", "Des pages"), False),
    ],
)
def test_a_changed_placeholder_is_a_mistake(english_words, translation, is_right):
    assert (not list(mistakes(Message(english_words, translation)))) == is_right


def test_an_update_keeps_translations_and_drops_what_is_gone(tmp_path):
    (file := tmp_path / "fr.po").write_text(
        'msgid "Kept"\nmsgstr "Gardé"\n\nmsgid "Gone"\nmsgstr "Parti"\n\n'
        '#, fuzzy\nmsgid "Guessed"\nmsgstr "Deviné"\n',
        "utf-8",
    )
    source = english_catalogue(
        [
            *from_template("a.html", '{{ _("Kept") }}\n{% trans %}\n Guessed\n{% endtrans %}'),
            *from_script("a.js", 'show(`${ngettext("a cat", "cats", 2)}!`)'),
        ]
    )
    with catalogues_in(tmp_path):
        save(updated("fr", source))
        first = file.read_text("utf-8")
        save(updated("fr", source))
        now = {one.id: one.string for one in catalogue("fr") if one.id}
    assert now == {"Guessed": "", "Kept": "Gardé", ("a cat", "cats"): ("", "")}
    assert file.read_text("utf-8") == first
    assert "#: a.html\n" in first and "language model" in first and "msgstr[2]" not in first
