"""Reading order, from words whose places are known."""

import math
import random

import pytest
from PIL import Image, ImageDraw

from enrichers.layout.arranging import arrange
from enrichers.stamps import Stamps
from outcrop.enricher import Document, Line, Options, Page, Word, text_of

SIZE = 1000, 1400
LETTER, HEIGHT, LEADING = 8, 16, 20
NORTH = """The northern slope is formed of thick
beds of limestone that dip gently and
are cut by a normal fault. A pumping
test was run in the upper well, where
the water level fell by two metres.""".splitlines()
SOUTH = """The southern slope is covered by loose
moraine with large blocks of granite.
Several springs rise at its foot and
feed a small marsh. Trial pits showed
soft peat down to three metres.""".splitlines()


def line(text, x, y, height=HEIGHT):
    """Monospaced, so that further spaces make a gap."""
    words, place = [], 0
    for word in text.split():
        place = text.index(word, place)
        left, right = x + place * LETTER, x + (place := place + len(word)) * LETTER
        words.append(Word(word, (left / 1000, y / 1400, right / 1000, (y + height) / 1400)))
    return Line(words)


def block(texts, x, y):
    return [line(text, x, y + LEADING * row) for row, text in enumerate(texts) if text]


def read(lines, image=None):
    return text_of(arrange(lines, SIZE, lambda: image).lines).splitlines()


def two_columns():
    return [
        line("Annual report", 100, 40), line("17", 800, 40),
        line("A headline that runs over both of the columns below it", 100, 200),
        *block([f"{a:42}{b}" for a, b in zip(NORTH, SOUTH)], 100, 260),
        line("Printed in Bern", 100, 1340),
    ]  # fmt: skip


def test_columns_stored_row_by_row_are_read_one_after_the_other():
    page = arrange(two_columns(), SIZE)
    assert text_of(page.lines).splitlines()[2:-1] == NORTH + SOUTH
    assert [block.role for block in page.blocks] == ["header", "text", "text", "text", "footer"]


def moved(lines, turn, skew):
    """The same page on a square sheet, turned clockwise."""
    angle = math.radians(turn + skew)
    cos, sin = math.cos(angle), math.sin(angle)

    def box(x0, y0, x1, y1):
        corners = [(x * 1000 - 500, y * 1400 - 700) for x in (x0, x1) for y in (y0, y1)]
        xs, ys = zip(*((x * cos - y * sin, x * sin + y * cos) for x, y in corners))
        return tuple(0.5 + edge / 1600 for edge in (min(xs), min(ys), max(xs), max(ys)))

    return [Line([Word(text, box(*place)) for text, place in one.words], turn) for one in lines]


@pytest.mark.parametrize("seed", range(20))
def test_the_order_depends_neither_on_storage_nor_on_turn_and_skew(seed):
    chance = random.Random(seed)
    turn, skew = chance.choice([0, 90, 180, 270]), chance.uniform(-3, 3)
    lines = moved(two_columns(), turn, skew)
    chance.shuffle(lines)
    page = arrange(lines, (1600, 1600))
    assert text_of(page.lines).splitlines() == read(two_columns())
    assert (page.frame.turn, page.frame.skew) == (turn, pytest.approx(skew, abs=0.05))


@pytest.mark.parametrize(("turn", "skew"), [(0, 0), (0, 1.3), (90, -2.2), (180, 0.6)])
def test_the_rows_of_a_skewed_table_stay_whole(turn, skew):
    rows = [[str(7 * row + column) for column in range(7)] for row in range(30)]
    places = 60, 170, 240, 400, 470, 690, 880
    cells = [one for cells, x in zip(zip(*rows), places) for one in block(cells, x, 300)]
    lines = arrange(moved(cells, turn, skew), (1600, 1600)).lines
    assert [one.text.split() for one in lines] == rows


@pytest.mark.parametrize("seed", range(40))
def test_no_word_is_lost_or_doubled_however_the_page_looks(seed):
    chance = random.Random(seed)
    texts = [*NORTH, "12.5", "sand,", "with", "-", "0.0 - 1.5      Clay", "x"]
    lines = []
    for _ in range(chance.randint(1, 120)):
        x, y = chance.randrange(700), chance.randrange(chance.choice([60, 1300]))
        words, _ = line(chance.choice(texts), x, y, chance.choice([0, 8, 16, 16, 50]))
        lines.append(Line(words, chance.choice([0, 0, 0, 90])))
    arranged = arrange(lines, SIZE, lambda: Image.new("L", (500, 700), 255)).lines
    assert sorted(w for one in arranged for w in one.words) == sorted(
        w for one in lines for w in one.words
    )


def test_a_log_stored_column_by_column_is_read_layer_by_layer():
    depths = block(["0.0 - 1.5", "", "1.5 - 4.0", "4.0 - 9.2"], 100, 300)
    layers = [
        "sand, fine to medium, with some",
        "gravel and traces of roots",
        "clay, stiff, grey, laminated",
        "marl, weathered at the top",
    ]
    remarks = block(["Water rose", "overnight", "Dry", "Core lost"], 600, 300)
    assert " ".join(read(depths + block(layers, 250, 300) + remarks)) == (
        "0.0 - 1.5 sand, fine to medium, with some gravel and traces of roots Water rose overnight "
        "1.5 - 4.0 clay, stiff, grey, laminated Dry 4.0 - 9.2 marl, weathered at the top Core lost"
    )


def test_a_table_of_long_texts_is_no_pair_of_columns():
    depths = [f"{metre}.50" for metre in range(5)]
    lines = block(depths, 50, 300) + block(NORTH, 150, 300) + block(SOUTH, 550, 300)
    text = " ".join(read(lines))
    assert text.index("southern") < text.index("2.50") < text.index("Trial") < text.index("peat")


def test_rules_part_cells_that_nearly_touch_and_are_reported():
    image = Image.new("L", SIZE, 255)
    draw = ImageDraw.Draw(image)
    draw.line((220, 290, 220, 420), 0)
    for y in (295, 340, 385):
        draw.line((60, y, 400, y), 0)
    lines = [
        *block(["Grey sandy clay Water met at"], 96, 300), *block(["of the lake     its base"], 96, 320),
        *block(["Brown moraine   Dry"], 96, 345), *block(["1.0", "", "2.0"], 20, 302), line("7", 500, 345),
    ]  # fmt: skip
    page = arrange(lines, SIZE, lambda: image)
    assert "Grey sandy clay of the lake Water met at its base" in " ".join(read(lines, image))
    assert sorted(round(rule[1] / 5) * 5 for rule in page.rules.across) == [295, 340, 385]
    assert [round(rule[0] / 5) * 5 for rule in page.rules.down] == [220]


def test_spaces_below_each_other_make_no_column():
    typed = [
        "The first line of this letter goes on for a while",
        "and then the second one,  which has a wide space",
        "just where the third has  one of its own as well",
        "and where the fourth has  one too, by pure chance",
        "before the last line runs through to the margin.",
    ]
    assert read(block(typed, 100, 300)) == [" ".join(text.split()) for text in typed]


@pytest.mark.parametrize(
    ("printed", "meant"),
    [
        ("folgt der  O p a l i n u s t o n  des", "folgt der Opalinuston des"),
        ("O b e r e r   K e u p e r.", "Oberer Keuper."),
        ("G E O L O G I E", "GEOLOGIE"),
        ("beds a b c d e f", "beds a b c d e f"),
        ("N S E W", "N S E W"),
        ("S     A     N     D", "S A N D"),
    ],
)
def test_spaced_letters_are_joined_if_they_make_a_word(printed, meant):
    assert read([line(printed, 100, 300)]) == [meant]


def test_a_large_initial_joins_its_word():
    rest = block(["he valley is filled with gravel", "down to a depth of forty metres"], 112, 300)
    assert read([*rest, line("T", 100, 298, 40)])[0] == "The valley is filled with gravel"


def test_a_stamp_beside_a_heading_is_still_a_stamp(settings):
    lines = arrange([line(NORTH[0], 100, 300), line("CONFIDENTIAL", 700, 300)], SIZE).lines
    page = Page(1, {"text": text_of(lines), "lines": lines})
    assert Stamps(Options(), settings).enrich(Document([page])) == {"stamped_page": 1}
