"""What a catalogue's words on access and use come to."""

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ingest.catalogue.access import Subject, conditions_in
from ingest.catalogue.formats import read_tables
from ingest.catalogue.rows import Choices, read_records

LIST = "http://inspire.ec.europa.eu/metadata-codelist/"
NO_LIMITATIONS = f"{LIST}LimitationsOnPublicAccess/noLimitations"
ARTICLE_13 = f"{LIST}LimitationsOnPublicAccess/INSPIRE_Directive_Article13_1d"
NO_CONDITIONS = f"{LIST}ConditionsApplyingToAccessAndUse/noConditionsApply"
OPEN = [
    NO_LIMITATIONS, "noLimitations", "no limitation", "No limitations to public access",
    "There are no limitations on public access.", "No public access restrictions",
    "Es gelten keine Zugriffsbeschränkungen", "Keine Beschränkungen des öffentlichen Zugangs",
    "Öffentlicher Zugang nicht beschränkt", "Pas de restriction d’accès public selon INSPIRE",
    "Aucune limitation à l'accès public", "Pas de limitation d'accès public à cette donnée.",
    "Nessuna limitazione al pubblico accesso", "Nessun vincolo all’accesso pubblico",
    "Geen beperkingen", "Geen beperkingen voor publieke toegang", "Openbaar",
    "Sin limitaciones al acceso público", "Access constraints: none",
    "No restrictions on access or use. Please cite the authors.",
]  # fmt: skip
OF_USE = [
    "No conditions apply", NO_CONDITIONS, "Licence Ouverte 2.0", "© The Survey. All rights reserved.",
    "Datenlizenz Deutschland Namensnennung 2.0", "Quellenangabe ist Pflicht", "Tutti i diritti riservati",
    "Naamsvermelding verplicht", "For non-commercial use only", "Supplied as is, with no warranty",
    "https://creativecommons.org/licenses/by/4.0/", "Use is restricted to non-commercial purposes",
    "No restrictions on use",
]  # fmt: skip
CLOSING = [
    ARTICLE_13, "Public access limited according to Article 13(1)(e) of the INSPIRE Directive",
    "No public access", "No access, restrictions apply", "No limitations for staff only",
    "No limitations on public access until 2020, except annex B", "Kein Zugang", "Nicht öffentlich",
    "Niet openbaar", "Accès restreint", "Vertrouwelijk", "Nur für Behörden", "Not for public release",
    "Copyright, and confidential", "Licensed, and available to university affiliates only",
    "Access needs the owner's licence", "Dati riservati", "Restricted",
]  # fmt: skip
UNREADABLE = ["ask Rita", "B2", "Licensed to Acme", "Licence required", "CC licence, but ask first"]


@pytest.fixture
def rule_of(tmp_path):
    def read(name, text, **choices):
        (tmp_path / name).write_text(text)
        tables = read_tables(tmp_path / name, {}, None)
        return read_records(tables, Choices(**choices)).records[0].rule

    return read


def table(**cells):
    csv.writer(text := io.StringIO()).writerows([["title", *cells], ["Karst", *cells.values()]])
    return text.getvalue()


def iso(*blocks):
    held = "".join(f"<resourceConstraints><L>{one}</L></resourceConstraints>" for one in blocks)
    return (
        '<MD_Metadata xmlns:xlink="http://www.w3.org/1999/xlink"><fileIdentifier><s>X</s>'
        f"</fileIdentifier><identificationInfo><I>{held}</I></identificationInfo></MD_Metadata>"
    )


def code(element, value="otherRestrictions"):
    return f'<{element}><c codeListValue="{value}"/></{element}>'


def words(text, link="", element="otherConstraints"):
    return f'<{element}><Anchor xlink:href="{link}">{text}</Anchor></{element}>'


ACCESS, USE = code("accessConstraints"), code("useConstraints")


@pytest.mark.parametrize(
    ("texts", "rule"),
    [(OPEN, "public"), (OF_USE, None), (CLOSING, "restricted"), (UNREADABLE, "restricted")],
    ids=["open", "of use", "closing", "unreadable"],
)
def test_a_wording_means_the_same_in_a_table_and_in_iso(rule_of, texts, rule):
    expected = dict.fromkeys(texts, rule)
    for column in ("access", "resource_constraints_statement"):
        assert {t: rule_of("a.csv", table(**{column: t})) for t in texts} == expected
    assert {t: rule_of("a.xml", iso(ACCESS + words(t))) for t in texts} == expected


@pytest.mark.parametrize("column", ["Nutzungsbedingungen", "use_constraints", "License"])
def test_a_column_on_use_closes_only_by_what_it_says_of_access(rule_of, column):
    for text in [*OF_USE, "none", "CC BY 4.0", "Not for navigation", "Conditions unknown"]:
        assert rule_of("a.csv", table(**{column: text})) is None
        assert rule_of("a.csv", table(**{column: text, "access": "public"})) == "public"
    closed = {text: rule_of("a.csv", table(**{column: text})) for text in CLOSING}
    assert closed == dict.fromkeys(CLOSING, "restricted")
    assert rule_of("a.csv", table(**{column: "For internal purposes"})) == "internal"
    assert rule_of("a.csv", table(**{column: "groups: legal"})) == "groups: legal"
    assert rule_of("a.csv", table(**{column: "Embargo until 2090"})) == "embargo: 2090-12-31"


def test_a_long_disclaimer_restricts_nobody_but_a_note_after_it_does(rule_of):
    text = (
        "The map comes without warranty. No attempt was made to show where the boundaries of "
        "the counties run.\nIt is meant for the published scale only."
    )
    assert rule_of("a.csv", table(constraints=text)) is None
    assert rule_of("a.csv", table(constraints=f"{text} Ask Rita.")) == "restricted"


def test_a_person_may_say_what_a_column_or_a_value_means(rule_of):
    text = table(rights="Form 12")
    assert rule_of("a.csv", text) == "restricted"
    assert rule_of("a.csv", text, columns={"terms": "rights"}) is None
    assert rule_of("a.csv", text, restrictions={"form 12": "public"}) == "public"


@pytest.mark.parametrize(
    ("blocks", "rule"),
    [
        ([ACCESS + words("", NO_LIMITATIONS)], "public"),
        ([ACCESS + words("Ei rajoituksia", NO_LIMITATIONS)], "public"),
        ([ACCESS + words("Geen beperkingen", "http://creativecommons.org/publicdomain/mark/1.0/")], "public"),
        ([ACCESS + words("keine")], "public"),
        ([ACCESS + words("", NO_LIMITATIONS), USE + words("Lizenz 7b")], "public"),
        ([ACCESS + words("", NO_LIMITATIONS), code("classification", "unclassified")], "public"),
        ([ACCESS + words("", NO_LIMITATIONS) + words("No conditions to access and use", NO_CONDITIONS)], "public"),
        ([USE + words("No limitations")], None),
        ([code("accessConstraints", "license") + words("Open Government Licence")], None),
        ([code("useConstraints", "restricted")], None),
        ([ACCESS], "restricted"),
        ([ACCESS, USE + words("CC BY")], "restricted"),
        ([ACCESS + words("", "http://example.org/terms")], "restricted"),
        ([ACCESS + words("", ARTICLE_13)], "restricted"),
        ([code("accessConstraints", "license") + words("ask Rita")], "restricted"),
        ([words("Staff only", element="useLimitation")], "restricted"),
        ([ACCESS + words("no limitations", ARTICLE_13)], "restricted"),
        ([ACCESS + words("Vertraulich", NO_LIMITATIONS)], "public; restricted"),
        ([ACCESS + words("", NO_LIMITATIONS), code("classification", "secret")], "public; restricted"),
    ],
)  # fmt: skip
def test_iso_codes_links_and_words_are_read_together(rule_of, blocks, rule):
    assert rule_of("a.xml", iso(*blocks)) == rule


def test_iso_constraints_in_another_file_or_on_the_metadata_restrict(rule_of):
    linked = iso().replace("<I>", '<I><resourceConstraints xlink:href="rules.xml"/>')
    secret = f"<metadataConstraints><S>{code('classification', 'secret')}</S></metadataConstraints>"
    assert rule_of("a.xml", linked) == "restricted"
    assert rule_of("a.xml", iso().replace("</MD_", f"{secret}</MD_")) == "restricted"


@given(
    st.lists(st.sampled_from(OPEN + OF_USE), max_size=3), st.sampled_from(CLOSING),
    st.sampled_from(["; ", ". ", ", ", "\n", " - "]), st.sampled_from(Subject), st.data(),
)  # fmt: skip
def test_no_company_makes_a_limitation_harmless(others, closing, separator, subject, data):
    text = separator.join(data.draw(st.permutations([*others, closing])))
    conditions = conditions_in(text, "access", subject)
    assert conditions is None or conditions - {"public"}
