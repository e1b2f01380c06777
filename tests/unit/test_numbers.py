"""How OCR chooses between the spellings of numbers and codes."""

import pytest

from enrichers.ocr.codes import settle_codes
from enrichers.ocr.decoding import Reading, follow_decimal_sign
from outcrop.enricher import Line, Word


@pytest.mark.parametrize(
    ("likelier", "other"),
    [("0.6", "06"), ("0.6/0.9", "06/09"), ("1,80", "180"), ("12.345", "12345"), ("S1", "$1")],
)
def test_the_lexicon_takes_no_side_against_a_decimal_point_or_a_code(likelier, other):
    word = Reading(0, 1, 1, {other: 0.45, likelier: 0.55})
    word.weigh("en")
    assert word.text == likelier


@pytest.mark.parametrize(
    ("read", "meant"),
    [
        ("RC010 RCOII RC012 RC0l3", "RC010 RC011 RC012 RC013"),
        ("BH-01 BH-O2 BH-03 BH-1O", "BH-01 BH-02 BH-03 BH-10"),
        ("MO12 MO13 M014 MO15", "MO12 MO13 MO14 MO15"),
        ("1O5 0.O5 l.5 2.5O", "105 0.05 1.5 2.50"),
        ("Al2O3 P2O5 H2O O2 5l II 10 11 12", "Al2O3 P2O5 H2O O2 5l II 10 11 12"),
        ("l4 I938 I95 1'épaule 1'200", "14 1938 I95 l'épaule 1'200"),
        ("S10L S12L SOIL S14L", "S10L S12L SOIL S14L"),
        ("RCOII and no other", "RCOII and no other"),
    ],
)
def test_look_alikes_follow_their_neighbours(read, meant):
    (settled,) = settle_codes([Line([Word(text, (0, 0, 1, 1)) for text in read.split()])])
    assert settled.text == meant


def test_a_doubtful_comma_follows_the_page_and_a_clear_one_stays():
    spellings = [{f"{n}.50": 1.0} for n in range(6)]
    spellings += [
        {"4,60": 0.8, "4.60": 0.2},
        {"4,6": 0.999, "4.6": 0.001},
        {"1,200": 0.6, "1.200": 0.4},
    ]
    words = [Reading(0, 1, 1, one) for one in spellings]
    follow_decimal_sign(words)
    assert [word.text for word in words[6:]] == ["4.60", "4,6", "1,200"]
