import datetime

import pytest
from babel.dates import format_date
from hypothesis import given
from hypothesis import strategies as st

from outcrop.access.rules import checked_rule
from outcrop.errors import BadInput
from outcrop.text.typed_dates import typed_date

TAKEN = {
    "1974-05-12": "12.5.1974|12. 5. 74|12.05.1974.|1974/5/12|19740512|12 May 1974|May 12, 1974"
    "|the 12th of May, 1974|Sonntag, den 12. Mai 1974|le 12 mai 1974|il 12 maggio del 1974"
    "|12. V. 1974|12-MAY-74|1974–05–12|12\u00a0mai\u00a01974",
    "1974-08-01": "1er août 1974|1er aou\u0302t 1974|1° agosto 1974|1º agosto 1974|1. Aug. 1974",
    "1974-05-25": "25/05/1974|5/25/1974|25 5 1974|25-5-1974",
    "1976-02-29": "29.2.1976",
    "1974-03": "März 1974|MARS 1974|marzo 1974|03/1974|3.1974|3-1974|1974-03|im März 1974",
    "1974": "1974|ca. 1974|[1974?]|um 1974|vers 1974|circa 1974",
}
REFUSED = {
    "calendar": "1974-02-30|1974-13-01|1974-00-12|1974-05-00|31.4.1974|29.2.1975|0.5.1974|5.13.1974"
    "|30 février 1974|31 giugno 1974|32 May 1974|February 30, 1974|13/1974|1974-05-45|19741340"
    "|45.5.1974|0/0/1974",
    "not one date": "1974/75|1914-1916|45 May 1974|12 Foo 1974|74|19744|spring|1974 or 1975|12.5.",
    "two days": "03/04/1975",
    "century": "3.4.12",
    "future": "2099",
}


def cases(table):
    return [(text, key) for key, texts in table.items() for text in texts.split("|")]


@pytest.mark.parametrize(("text", "expected"), cases(TAKEN))
def test_dates_are_taken_as_people_type_them(text, expected):
    assert typed_date(text) == expected


@pytest.mark.parametrize(("text", "why"), cases(REFUSED))
def test_no_part_of_a_wrong_date_is_taken(text, why):
    with pytest.raises(BadInput, match=why):
        typed_date(text)


def test_a_language_that_puts_the_day_first_decides():
    assert typed_date("03/04/1975", day_first=True) == "1975-04-03"
    with pytest.raises(BadInput, match="calendar"):
        typed_date("05/13/1975", day_first=True)


@given(
    st.dates(datetime.date(1800, 1, 1), datetime.date(2025, 12, 31)),
    st.sampled_from(["de", "de_CH", "fr", "it", "en", "en_GB"]),
    st.sampled_from(["medium", "long", "full"]),
)
def test_a_date_as_its_language_writes_it_is_read_back(day, locale, length):
    assert typed_date(format_date(day, length, locale)) == day.isoformat()


@pytest.mark.parametrize("day", ["2090-02-30", "2090-13-45", "31 June 2090", "31.2.2090"])
def test_an_embargo_ends_on_a_day_that_exists(day):
    assert checked_rule("embargo: 2090-02; internal") == "internal; embargo: 2090-02-28"
    with pytest.raises(BadInput):
        checked_rule(f"internal; embargo: {day}")
