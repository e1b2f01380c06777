"""Words with boxes become the right rows and columns."""

import random
import re
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from enrichers.layout.rules import Rules
from enrichers.tables.grid import grid_of
from enrichers.tables.grid.text_lines import Token
from enrichers.tables.proofreading.oxides import mend_oxides
from outcrop.text.indices import with_raised_end

LETTER, HEIGHT, LEADING = 6, 10, 12


def typed(text):
    """As a typewriter sets it. A `|` is a rule down its line, and `=` one across."""
    pieces, rules = [], Rules([], [])
    for number, line in enumerate(lines := text.strip("\n").splitlines()):
        top = number * LEADING
        for rule in re.finditer(r"=+", line):
            rules.across.append((rule.start() * LETTER, top + 5, rule.end() * LETTER, top + 5))
        for bar in re.finditer(r"\|", line):
            x = (bar.start() + 0.5) * LETTER
            rules.down.append((x, top - 7, x, top + 17))
        pieces += (
            [Token(word[0], word.start() * LETTER, top, word.end() * LETTER, top + HEIGHT)]
            for word in re.finditer(r"[^\s|=]+", line)
        )
    return grid_of(pieces, rules, (0, 0, max(map(len, lines)) * LETTER, len(lines) * LEADING))


def rows_of(grid):
    rows = [[""] * (len(grid.xs) - 1) for _ in grid.ys[1:]]
    for cell in grid.cells:
        rows[cell.rows.start][cell.columns.start] = cell.text
    return ["|".join(row) for row in rows]


TABLES = {
    "an empty cell leaves a gap": (
        """
Sample    Cu    Zn    Pb
          ppm   ppm   ppm
DW101     12    40     7
DW102           55    <5
DW103     31          -2
""",
        1,
        ["Sample|Cu ppm|Zn ppm|Pb ppm", "DW101|12|40|7", "DW102||55|<5", "DW103|31||-2"],
    ),
    "descriptions wrap, also in lower case": (
        """
From   To     Description
0.0    1.5    sandy clay with a few
              pebbles of quartz
1.5    4.0    gravel
4.0    9.2    Marl, grey and finely lami-
              nated. Pyrite at the base
""",
        1,
        [
            "From|To|Description",
            "0.0|1.5|sandy clay with a few pebbles of quartz",
            "1.5|4.0|gravel",
            "4.0|9.2|Marl, grey and finely lami-nated. Pyrite at the base",
        ],
    ),
    "a group's name stands over its columns": (
        """
               Depth (m)         Grade (%)
            ==============    ==============
Hole        From      To      Cu        Zn
============================================
RC1         10.0     12.0     0.51      1.20
RC2         33.5     35.0     0.07      0.44
""",
        2,
        ["Hole|Depth (m)||Grade (%)|", "|From|To|Cu|Zn", "RC1|10.0|12.0|0.51|1.20", "RC2|33.5|35.0|0.07|0.44"],
    ),
    "rules show which rows a cell spans": (
        """
====================================
| Group    | Formation   | Top     |
====================================
|          | Ommelanden  | 505     |
| Chalk    |========================
|          | Texel       | 725     |
====================================
| Rijnland | Holland     | 831     |
====================================
""",
        1,
        ["Group|Formation|Top", "Chalk|Ommelanden|505", "|Texel|725", "Rijnland|Holland|831"],
    ),
    "ranges, thousands and leaders": (
        """
Unit               Interval        Tonnes
Upper seam ......  10 - 12 m      120 500
Main seam .......  30 - 38 m      840 250
Lower seam ......  55 - 56 m       19 000
""",
        1,
        [
            "Unit|Interval|Tonnes",
            "Upper seam|10 - 12 m|120 500",
            "Main seam|30 - 38 m|840 250",
            "Lower seam|55 - 56 m|19 000",
        ],
    ),
    "one space parts two numbers": (
        """
Hole  East   North   Dip
B1    683250 247810  -60
B2    683300 247855  -90
B3    683410 247900  -75
""",
        1,
        ["Hole|East|North|Dip", "B1|683250|247810|-60", "B2|683300|247855|-90", "B3|683410|247900|-75"],
    ),
    "an easting stands above its northing": (
        """
Line    Start        Length
122     572000mE     5.0
        7822200mN
123     571000mE     4.5
        7823800mN
""",
        1,
        ["Line|Start|Length", "122|572000mE 7822200mN|5.0", "123|571000mE 7823800mN|4.5"],
    ),
    "a wide space makes no column": (
        """
Map     Block    Sub-blocks
CLON    1549     a, b, c, d    and k
CLON    1550     f, g
CLON    1476     u
""",
        1,
        ["Map|Block|Sub-blocks", "CLON|1549|a, b, c, d and k", "CLON|1550|f, g", "CLON|1476|u"],
    ),
    "feet and inches are one cell": (
        """
Bore    Thickness    Ash
A35     4'  10"      9.6
A40     8'   1"      9.0
A42     10'          8.9
""",
        1,
        ["Bore|Thickness|Ash", 'A35|4\' 10"|9.6', 'A40|8\' 1"|9.0', "A42|10'|8.9"],
    ),
    "a list of values has no header": (
        """
Spudded:        25 April 1995
Total depth:    2,855 m
Status:         plugged
""",
        0,
        ["Spudded:|25 April 1995", "Total depth:|2,855 m", "Status:|plugged"],
    ),
    "a subheading is a row of its own": (
        """
Formation        Top      Base
==============================
Tertiary
Alluvium         0.0       6.0
Basalt           6.0      57.0
Triassic
Rewan Group     57.0     148.0
""",
        1,
        ["Formation|Top|Base", "Tertiary||", "Alluvium|0.0|6.0", "Basalt|6.0|57.0", "Triassic||",
         "Rewan Group|57.0|148.0"],
    ),
}  # fmt: skip


@pytest.mark.parametrize("name", TABLES)
def test_a_typed_table(name):
    text, header_rows, rows = TABLES[name]
    grid = typed(text)
    assert (grid.header_rows, rows_of(grid)) == (header_rows, rows)


def test_prose_is_no_grid():
    assert (
        typed("The hole was drilled in May\nand met granite at a depth\nof some forty metres.")
        is None
    )


def test_a_title_within_the_box_is_no_header():
    grid = typed("""
      Heavy mineral results

Sample     Rutile     Zircon   Total
HB79       2          10       12
HB80       3          23       26
""")
    assert (grid.title, rows_of(grid)[0]) == ("Heavy mineral results", "Sample|Rutile|Zircon|Total")


@given(st.integers(0, 10**6))
def test_each_assay_stays_in_its_column(seed):
    chance = random.Random(seed)
    names = [
        "Sample",
        *chance.sample(["Au", "Cu", "Zn", "Pb", "Ag", "Fe", "Mn"], chance.randint(2, 7)),
    ]
    values = ["", "<5", "-0.02", "7", "120", "3,45", "10.5"]
    body = [
        [f"S{n + 100}", *chance.choices(values, k=len(names) - 1)]
        for n in range(chance.randint(4, 30))
    ]
    body.insert(0, ["S99", *["1.5"] * (len(names) - 1)])
    aligns, width = chance.choices("<^>", k=len(names)), chance.randint(9, 14)
    lines = [
        "".join(f"{c:{a}{width - 3}}   " for c, a in zip(row, aligns)) for row in (names, *body)
    ]
    assert rows_of(typed("\n".join(lines))) == ["|".join(row) for row in (names, *body)]


@given(st.integers(0, 10**6))
def test_any_words_give_a_whole_grid_that_keeps_them(seed):
    chance = random.Random(seed)
    words = ["clay", "12.5", "(dry)", "BH12", "Top:", "and", "1999", "<0.5", "very long name"]
    pieces = []
    for text in chance.choices(words, k=chance.randint(1, 60)):
        x = chance.randrange(0, 400, chance.choice([7, 80]))
        y = chance.randrange(0, 200, chance.choice([5, 14]))
        pieces.append([Token(text, x, y, x + LETTER * len(text), y + HEIGHT)])
    spans = [(*sorted(chance.choices(range(400), k=2)), chance.randrange(300)) for _ in range(12)]
    rules = Rules([(a, y, b, y) for a, b, y in spans[:6]], [(x, a, x, b) for a, b, x in spans[6:]])
    wanted = Counter(word for (token,) in pieces for word in token.text.split())
    if grid := grid_of(pieces, rules, (0, 0, 500, 220)):
        places = [(r, c) for cell in grid.cells for r in cell.rows for c in cell.columns]
        assert sorted(places) == [
            (r, c) for r in range(len(grid.ys) - 1) for c in range(len(grid.xs) - 1)
        ]
        assert (grid.xs, grid.ys) == (sorted(grid.xs), sorted(grid.ys))
        assert Counter(" ".join([grid.title, *(c.text for c in grid.cells)]).split()) == wanted


def test_oxides_are_mended_only_among_their_like():
    analysis = typed("Rock    S102    A1203   Fe0    Mg0 %\nTuff    71.2    13.1    1.9    0.4")
    samples = typed("Sample   Au\nS101     0.2\nS102     0.7\nS103     0.1")
    for grid in (analysis, samples):
        mend_oxides(grid)
    assert rows_of(analysis)[0] == "Rock|SiO2|Al2O3|FeO|MgO %"
    assert rows_of(samples)[2] == "S102|0.7"


def test_only_digits_after_a_number_are_raised():
    cases = [("104", 1), ("10-14", 3), ("m3", 1), ("12.5", 0), ("7", 1)]
    assert [with_raised_end(*case) for case in cases] == ["10⁴", "10⁻¹⁴", "m3", "12.5", "7"]
