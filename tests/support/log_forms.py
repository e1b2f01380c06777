"""Made-up logs in the manner of forms that are in wide use. Each draws a hole on a blank page."""

FOOT = 0.3048


def _words(paper, x, y, text, width=60):
    """Returns where the next line may start."""
    for row in paper.wrapped(text, width):
        paper.put(x, y, row)
        y += 3.4
    return y


def _columns(paper, edges, titles, top=50, foot=270):
    for left, right, title in zip(edges, edges[1:], titles):
        paper.rect(left, top - 12, right - left, 12)
        paper.rect(left, top, right - left, foot - top)
        for row, text in enumerate(title.split("\n")):
            paper.put(left + 1, top - 9 + 3.2 * row, text, 7)


def _title(paper, one):
    paper.put(15, 16, f"{one.language.title} {one.name}", 13)
    paper.put(15, 24, f"{one.language.labels[1]}: {one.number(one.ground)} m")


def water_sign(paper, x, y, style="D"):
    """A triangle that stands on its tip at `y`."""
    paper.polygon([(x - 1.5, y - 2.6), (x + 1.5, y - 2.6), (x, y)], style=style)


def bare_profile(paper, one):
    """A scale of levels far to the left, and each depth with its level in brackets."""
    paper.put(70, 28, one.name, 13)
    paper.put(68, 36, f"NHN + {one.number(one.ground)} m")
    paper.put(14, 36, "m NHN")
    for level in range(int(one.ground), int(one.ground - one.bottoms[-1]) - 1, -1):
        paper.put(15, 45 + 14 * (one.ground - level), one.number(level))
    for top, bottom, text in one.layers:
        paper.rect(70, 45 + 14 * top, 10, 14 * (bottom - top))
        paper.line(80, 45 + 14 * bottom, 104, 45 + 14 * bottom)
        paper.put(
            82, 43.4 + 14 * bottom, f"{one.number(bottom)} ({one.number(one.ground - bottom)})"
        )
        _words(paper, 108, 48 + 14 * top, text, 80)
    water_sign(paper, 50, 45 + 14 * one.water)
    paper.line(48, 45 + 14 * one.water, 70, 45 + 14 * one.water)
    paper.put(54, 43.2 + 14 * one.water, one.number(one.water))


def register_of_layers(paper, one):
    """Each layer fills a box of lettered fields, with its bottom in the middle of the first column."""
    paper.put(60, 16, "Schichtenverzeichnis", 13)
    paper.put(15, 26, f"Bohrung Nr. {one.name} / Blatt 1")
    paper.put(120, 26, f"Ansatzhöhe: {one.number(one.ground)} m")
    titles = ["Bis\n... m unter\nAnsatzpunkt", "a) Benennung der Bodenart\nund Beimengungen"]
    _columns(
        paper, [15, 35, 135, 170, 195], [*titles, "Bemerkungen", "Proben\nTiefe in m"], 50, 246
    )
    for place, (_, bottom, text) in enumerate(one.layers):
        y = 50 + 28 * place
        paper.line(15, y + 28, 195, y + 28)
        paper.put(20, y + 14, one.number(bottom))
        paper.put(36, y + 3, f"a) {text}", 7)
        paper.put(173, y + 4, one.number(bottom - 0.2))
        for row, letters in enumerate(["b", "cde", "fgh"], 1):
            paper.line(35, y + 7 * row, 135, y + 7 * row)
            for column, letter in enumerate(letters):
                paper.put(36 + 33 * column, y + 7 * row + 3, f"{letter})")


def centimetres(paper, one):
    """No headings: a scale on the left, and each depth in small print under its line's end."""
    paper.put(20, 20, f"Boring: {one.name}", 12)
    paper.put(20, 27, "Boormeester: Visser")
    paper.put(20, 31, f"Maaiveld: {one.number(one.ground)} m NAP")
    for mark in range(0, int(100 * one.bottoms[-1]), 100):
        paper.put(20, 45 + 0.15 * mark, str(mark), 6)
    paper.put(60, 43.6, "0", 6)
    for top, bottom, text in one.layers:
        paper.rect(30, 45 + 15 * top, 12, 15 * (bottom - top))
        paper.line(59, 45 + 15 * bottom, 125, 45 + 15 * bottom)
        paper.put(60, 43.6 + 15 * bottom, f"{-100 * bottom:.0f}", 6)
        _words(paper, 68, 47.5 + 15 * top, text, 56)


def depths_among_the_words(paper, one):
    """Centred descriptions, each with its bottom in the right corner of its box."""
    _title(paper, one)
    _columns(
        paper, [15, 27, 40, 125, 160, 195], ["Prof.\n(m)", "", "Lithologie", "Pl (MPa)", "Em (MPa)"]
    )
    for mark in range(16):
        paper.put(19, 51.5 + 14 * mark, str(mark))
        paper.put(135, 57 + 14 * mark, one.number(0.4 + mark * 7 % 5 * 0.31))
    for top, bottom, text in one.layers:
        paper.line(27, 50 + 14 * bottom, 125, 50 + 14 * bottom)
        _words(paper, 48, 48 + 7 * (top + bottom), text, 58)
        paper.put(112, 48.2 + 14 * bottom, f"{one.number(bottom)} m")


def with_thicknesses(paper, one):
    """Depths and thicknesses in columns of their own, far from the scale."""
    _title(paper, one)
    titles = ["metri\nbatt.", "LITOLOGIA", "Campioni", "prof.\nm", "Spess.\nm", "DESCRIZIONE"]
    _columns(paper, [15, 25, 45, 65, 78, 91, 195], titles)
    for mark in range(1, 16):
        paper.put(19, 49 + 14 * mark, str(mark))
    for top, bottom, text in one.layers:
        paper.line(65, 50 + 14 * bottom, 195, 50 + 14 * bottom)
        paper.put(67, 48.2 + 14 * bottom, one.number(bottom))
        paper.put(80, 48.2 + 14 * bottom, one.number(bottom - top))
        _words(paper, 92, 53 + 14 * top, text, 100)


def thickness_in_brackets(paper, one):
    """One column has both, and the water's column only a sign."""
    _title(paper, one)
    titles = [
        "Depth\n(m)",
        "Sample",
        "Level\n(mOD)",
        "Depth (m)\n(Thickness)",
        "Description",
        "Legend",
        "Water",
    ]
    _columns(paper, [15, 35, 55, 70, 88, 168, 183, 195], titles)
    for mark in range(9):
        paper.put(16, 66 + 21 * mark, f"{1 + 1.5 * mark:.2f}-{1.45 + 1.5 * mark:.2f}")
        paper.put(37, 66 + 21 * mark, f"SPT N={7 + 3 * mark}")
    for top, bottom, text in one.layers:
        paper.line(88, 50 + 14 * bottom, 183, 50 + 14 * bottom)
        paper.put(57, 50 + 14 * bottom, one.number(one.ground - bottom))
        paper.put(75, 50 + 14 * bottom, one.number(bottom))
        paper.put(74, 50 + 7 * (top + bottom), f"({one.number(bottom - top)})")
        _words(paper, 89, 53 + 14 * top, text, 76)
    water_sign(paper, 189, 50 + 14 * one.water, "DF")


def feet_in_the_corners(paper, one):
    """A scale in feet. Depth and elevation stand in the corners of each description."""
    paper.put(120, 16, f"BORING NUMBER {one.name}", 13)
    paper.put(15, 26, f"GROUND ELEVATION {one.ground / FOOT:.1f} ft")
    titles = ["DEPTH\n(ft)", "SAMPLE", "BLOW\nCOUNTS", "GRAPHIC\nLOG", "MATERIAL DESCRIPTION"]
    _columns(paper, [15, 27, 45, 63, 77, 195], titles)
    for mark in range(0, 50, 5):
        paper.put(19, 51.5 + 14 * FOOT * mark, str(mark))
        paper.put(47, 58 + 14 * FOOT * mark, f"{3 + mark % 4}-{5 + mark % 3}-9")
    for top, bottom, text in one.layers:
        paper.line(63, 50 + 14 * bottom, 195, 50 + 14 * bottom)
        paper.put(78, 48.4 + 14 * bottom, f"{bottom / FOOT:.1f}", 6)
        paper.put(186, 48.4 + 14 * bottom, f"{(one.ground - bottom) / FOOT:.1f}", 6)
        _words(paper, 88, 53 + 14 * top, text, 90)
    water_sign(paper, 83, 50 + 14 * one.water, "DF")
    water_sign(paper, 120, 27.5, "DF")
    paper.put(123, 26, "AT TIME OF DRILLING")
    paper.put(
        110, 53 + 14 * one.bottoms[-1], f"Bottom of borehole at {one.bottoms[-1] / FOOT:.1f} feet."
    )


def feet_and_inches(paper, one):
    """A well sinker's record, with a column for each unit."""
    _title(paper, one)
    paper.put(30, 44, "NATURE OF STRATA")
    for x, title in ((135, "THICKNESS"), (165, "DEPTH")):
        paper.put(x, 42, title)
        paper.put(x, 47, "Feet")
        paper.put(x + 11, 47, "Inches")
    for place, (top, bottom, text) in enumerate(one.layers):
        paper.put(20, 56 + 7 * place, text)
        for x, metres in ((136, bottom - top), (166, bottom)):
            feet, inches = divmod(round(metres / 0.0254), 12)
            paper.put(x, 56 + 7 * place, str(feet))
            paper.put(x + 13, 56 + 7 * place, str(inches or "-"))


def ranges_in_feet_and_inches(paper, one):
    _title(paper, one)
    for place, (*ends, text) in enumerate(one.layers):
        both = ["{}'{}\"".format(*divmod(round(metres / 0.0254), 12)) for metres in ends]
        paper.put(20, 45 + 7 * place, " - ".join(both))
        paper.put(55, 45 + 7 * place, text)


def dotted_rows(paper, one):
    """Typed, with dots that lead from the words to the thickness and the depth."""
    _title(paper, one)
    paper.put(152, 42, "Thickness")
    paper.put(176, 42, "Depth")
    for place, (top, bottom, text) in enumerate(one.layers):
        dots = "." * int((130 - paper.get_string_width(text)) / paper.get_string_width("."))
        paper.put(20, 50 + 4.5 * place, f"{text} {dots}")
        paper.put(156, 50 + 4.5 * place, one.number(bottom - top))
        paper.put(177, 50 + 4.5 * place, one.number(bottom))


def dashes_for_the_top(paper, one):
    """Only the first range has its top."""
    _title(paper, one)
    paper.put(20, 45, one.number(0))
    y = 45
    for _, bottom, text in one.layers:
        paper.put(28, y, f"- {one.number(bottom)} m")
        y = _words(paper, 50, y, text) + 1


def ranges_after_the_words(paper, one):
    _title(paper, one)
    for place, (top, bottom, text) in enumerate(one.layers):
        paper.put(20, 45 + 6 * place, text)
        paper.put(165, 45 + 6 * place, f"{one.number(top)} - {one.number(bottom)} m")


def thicknesses_alone(paper, one):
    _title(paper, one)
    paper.put(20, 42, "Mächtigkeit (m)")
    paper.put(55, 42, "Beschreibung")
    for place, (top, bottom, text) in enumerate(one.layers):
        paper.put(24, 50 + 6 * place, one.number(bottom - top))
        paper.put(55, 50 + 6 * place, text)


def title_block_at_the_foot(paper, one):
    """Headings on end, and two columns of words, of which the first names the unit."""
    edges = [15, 25, 37, 52, 130, 170, 195]
    _columns(
        paper, edges, ["", "", "Profil", "Art des Bohrgutes", "Geologie", "Bemerkungen"], 35, 250
    )
    for x, title in ((21, "Kote"), (32, "Tiefe")):
        with paper.rotation(90, x, 33):
            paper.text(x, 33, title)
    for place, (top, bottom, text) in enumerate(one.layers):
        paper.line(15, 35 + 14 * bottom, 130 + 40 * (place % 3 == 2), 35 + 14 * bottom)
        paper.put(15.3, 33.4 + 14 * bottom, one.number(one.ground - bottom), 7)
        paper.put(27, 33.4 + 14 * bottom, one.number(bottom))
        _words(paper, 53, 38 + 14 * top, text, 75)
        if place % 3 == 1:
            paper.put(133, 40 + 14 * top, ["Schotter", "Molasse"][place > 2])
    water_sign(paper, 176, 35 + 14 * one.water)
    paper.put(179, 33.4 + 14 * one.water, "12.5.88")
    paper.put(120, 262, f"Sondierbohrung {one.name}", 13)
    paper.put(120, 270, f"OK Terrain {one.number(one.ground)} m ü.M.")


def drillers_log(paper, one):
    paper.put(15, 16, "WELL DRILLER'S REPORT", 13)
    paper.put(15, 24, f"Well No. {one.name}")
    paper.put(15, 29, f"Land surface elevation: {one.ground / FOOT:.1f} ft")
    paper.put(110, 24, "Static water level 12 ft")
    paper.put(110, 29, "Casing 6 in. to 40 ft")
    paper.grid(
        [
            ("Material", "From", "To"),
            *[
                (text, f"{top / FOOT:.1f}", f"{bottom / FOOT:.1f}")
                for top, bottom, text in one.layers
            ],
        ],
        (110, 18, 18),
    )


def depths_left_of_a_bare_column(paper, one):
    paper.put(40, 25, one.name, 13)
    paper.put(36, 33, f"{one.number(one.ground)} m NN")
    for top, bottom, text in one.layers:
        paper.rect(38, 40 + 14 * top, 10, 14 * (bottom - top))
        paper.line(48, 40 + 14 * bottom, 60, 40 + 14 * bottom)
        paper.put(27, 40 + 14 * bottom, one.number(bottom))
        _words(paper, 54, 43 + 14 * top, text, 70)


def ranges_beside_a_scale(paper, one):
    _title(paper, one)
    _columns(paper, [15, 27, 42, 150, 195], ["Depth\n(m)", "Graphic", "Description", "Tests"])
    for mark in range(1, 16):
        paper.put(19, 50 + 14 * mark, str(mark))
    for top, bottom, text in one.layers:
        paper.rect(27, 50 + 14 * top, 15, 14 * (bottom - top))
        _words(paper, 43, 53 + 14 * top, f"{top:.2f}-{bottom:.2f}m: {text}", 100)


def ranges_in_two_columns(paper, one):
    _title(paper, one)
    for place, (top, bottom, text) in enumerate(one.layers):
        x, y = (15, 45 + 16 * place) if place < 4 else (110, 45 + 16 * (place - 4))
        paper.put(x, y, f"{one.number(top)} - {one.number(bottom)} m")
        _words(paper, x + 25, y, text, 58)


def ranges_above_the_words(paper, one):
    _title(paper, one)
    y = 42
    for top, bottom, text in one.layers:
        paper.put(20, y, f"Da m {one.number(top)} a m {one.number(bottom)}")
        y = _words(paper, 20, y + 4, text, 120) + 3


def negative_bottoms(paper, one):
    _title(paper, one)
    y = 42
    for _, bottom, text in one.layers:
        paper.put(20, y, f"-{one.number(bottom)} m")
        y = _words(paper, 40, y, text, 70) + 1


def table_with_empty_columns(paper, one):
    _title(paper, one)
    paper.grid(
        [
            ("Van (m)", "Tot (m)", "Hoofdgrondsoort", "Kleur", "Monster"),
            *[
                (one.number(top), one.number(bottom), text, "", f"M{place}")
                for place, (top, bottom, text) in enumerate(one.layers)
            ],
        ],
        (18, 18, 100, 20, 20),
    )


def level_above_depth(paper, one):
    _title(paper, one)
    _columns(
        paper, [15, 32, 120, 135, 195], ["ELEV\nDEPTH", "DESCRIPTION", "STRAT\nPLOT", "SAMPLES"]
    )
    for top, bottom, text in one.layers:
        paper.line(15, 50 + 14 * bottom, 135, 50 + 14 * bottom)
        paper.put(18, 48.3 + 14 * bottom, f"{one.ground - bottom:.2f}")
        paper.put(20, 52 + 14 * bottom, f"{bottom:.2f}")
        _words(paper, 33, 53 + 14 * top, text, 85)


def thickness_beside_depth(paper, one):
    _title(paper, one)
    _columns(
        paper,
        [15, 30, 45, 62, 80, 195],
        ["Echelle\n1/75", "Prof.", "Epaisseur", "Log", "Description des terrains"],
    )
    for top, bottom, text in one.layers:
        paper.line(30, 50 + 14 * bottom, 195, 50 + 14 * bottom)
        paper.put(33, 48.3 + 14 * bottom, one.number(bottom))
        paper.put(49, 50 + 7 * (top + bottom), one.number(bottom - top))
        _words(paper, 90, 49 + 7 * (top + bottom), text, 100)


def core_recovery(paper, one):
    _title(paper, one)
    _columns(
        paper,
        [15, 28, 41, 54, 67, 80, 195],
        ["From", "To", "Rec %", "RQD", "Code", "Geological description"],
    )
    y = 53
    for place, (top, bottom, text) in enumerate(one.layers):
        for x, value in (
            (16, f"{top:.2f}"),
            (29, f"{bottom:.2f}"),
            (42, str(90 + place)),
            (55, str(40 + 7 * place)),
            (68, "Qa"),
        ):
            paper.put(x, y, value)
        y = _words(paper, 81, y, text, 60) + 5


def depths_without_lines(paper, one):
    """Each description stands in the middle of its layer, and only the patterns show its edges."""
    _title(paper, one)
    _columns(paper, [15, 27, 42, 195], ["Tiefe\n(m)", "", "Lithologie"])
    for mark in range(1, 16):
        paper.put(19, 50 + 14 * mark, str(mark))
    for top, bottom, text in one.layers:
        paper.rect(27, 50 + 14 * top, 15, 14 * (bottom - top))
        paper.put(43, 49 + 14 * bottom, one.number(bottom), 6)
        paper.put(56, 50 + 7 * (top + bottom), text)


FORMS = {
    bare_profile: "de", register_of_layers: "de", centimetres: "nl", depths_among_the_words: "fr",
    with_thicknesses: "it", thickness_in_brackets: "en", feet_in_the_corners: "en",
    feet_and_inches: "en", ranges_in_feet_and_inches: "en", dotted_rows: "en",
    dashes_for_the_top: "de", ranges_after_the_words: "fr", thicknesses_alone: "de",
    title_block_at_the_foot: "de",
    drillers_log: "en", depths_left_of_a_bare_column: "de", ranges_beside_a_scale: "en",
    ranges_in_two_columns: "de", ranges_above_the_words: "it", negative_bottoms: "de",
    table_with_empty_columns: "nl", level_above_depth: "en", thickness_beside_depth: "fr",
    core_recovery: "en",
    depths_without_lines: "de",
}  # fmt: skip
"""Each with its language."""
