"""Made-up pages that hold something like a title or an author beside the real one."""

from support.front_pages import prose, typeset

LAYERS = "\n".join(
    f"{200 + 18 * n} 8 40 {n}.40\n{200 + 18 * n} 8 120 Sandy gravel\n{200 + 18 * n} 8 400 Alluvium"
    for n in range(28)
)


def overprinted(document):
    """Each line is printed three times, a little further right each time."""
    for page in document.pages:
        page.values["lines"] = [
            ([(text, (x0 + shift, y0, x1 + shift, y1))
              for shift in (0, 0.0005, 0.001) for text, (x0, y0, x1, y1) in words], turn)
            for words, turn in page["lines"]
        ]  # fmt: skip
    return document


def log(firm, rest=""):
    return f"""
        60 8 40 {firm}
        50 9 270 DRILLHOLE RECORD
        50 8 420 HOLE NO.
        50 9 500 DH7
        {LAYERS}
        {rest}"""


MISLEADING = {
    "type printed several times over": (overprinted(typeset("""
        200 18 c Geology of Wagga Wagga
        300 11 c by A. R. Gray""")),
        "Geology of Wagga Wagga", "A. R. Gray"),
    "number of a series, and a colon in the second row": (typeset("""
        190 10 120 GDN 2019 R10456
        205 13 120 Biostratigraphy of three wells in the
        222 13 120 Zandhoek area: the lower sands
        340 8 120 Author(s)
        340 8 230 Sjoerd Hoekstra
        """ + prose(500, 10)),
        "Biostratigraphy of three wells in the Zandhoek area: the lower sands", "Sjoerd Hoekstra"),
    "last words that lead to nothing": (typeset("200 18 c Geological Report on Kooringa and the"),
        "Geological Report on Kooringa", None),
    "banner of a society": (typeset("""
        24 14 70 Society of Engineering Geologists
        44 22 70 Tying wells to seismic
        80 10 70 Ewan Tarrant, Lithic Geoscience
        """ + prose(140, 48)),
        "Tying wells to seismic", "Ewan Tarrant"),
    "agency's stamp under the title": (typeset("""
        180 22 c NORTHSTAR PETROLEUM COMPANY
        240 22 c WELL COMPLETION
        310 20 c WARRAGUL #7
        400 9 280 DEPARTMENT OF MINES
        410 9 280 Exploration Reports Register"""),
        "WELL COMPLETION, WARRAGUL #7", "NORTHSTAR PETROLEUM COMPANY"),
    "large stamp at the foot of a typed title page": (typeset("300 10 c APPENDIX 1", """
        110 10 c THE TIN POTENTIAL OF THE NORTHERN PLAINS
        700 10 340 Quartz Services Pty. Ltd.
        760 26 240 HEAD OFFICE STORE"""),
        "THE TIN POTENTIAL OF THE NORTHERN PLAINS", "Quartz Services Pty. Ltd."),
    "coordinates under the title": (typeset("""
        300 11 c DRILLING SUMMARY - WARRAGUL #7
        340 11 c Latitude: 25 degrees, 10 minutes south
        354 11 c Longitude: 148 degrees, 20 minutes east"""),
        "DRILLING SUMMARY - WARRAGUL #7", None),
    "labels in a title block": (typeset("""
        720 7 420 Job Title
        729 12 420 Kooringa Dam
        745 7 420 Figure Title
        754 12 420 Geological Section"""),
        "Geological Section, Kooringa Dam", None),
    "title between the cells of a sparse map": (typeset("""
        200 20 300 NORTHERN RAILWAY
        300 10 100 Emu Prospect
        750 8 c Spinifex Gold Pty Ltd
        768 9 c DINGO GAP PROJECT
        768 7 30 Drawn : A. Gray
        768 7 500 A4-1583
        784 13 c LOCATION MAP
        790 7 30 Scale 1:5000"""),
        "DINGO GAP PROJECT, LOCATION MAP", "Spinifex Gold Pty Ltd"),
    "project that runs on in the next row": (typeset("""
        40 9 300 Project: New embankment at
        52 9 300 Kooringa Weir
        """ + LAYERS + "\n20 16 40 Borehole Log"),
        "Borehole Log, New embankment at Kooringa Weir", None),
    "log in small type with its logo misread": (typeset(
        log("OFF-W KORVAX DRILLING GROUP"), log("KORVAX DRILLING GROUP", "20 16 40 KORVA DRILL WORKS")),
        "DRILLHOLE RECORD, DH7", "KORVAX DRILLING GROUP"),
    "log whose labels have no colon": (typeset(log("ROTARY", """
        730 8 250 LOGGED
        730 8 320 K. Wong
        760 8 250 CHECKED
        760 8 320 R. Lam""")),
        "DRILLHOLE RECORD, DH7", "K. Wong"),
    "label in another language before a name": (typeset(log("ROTARY", "790 8 400 KONTROLOVAL J.NOVAK")),
        "DRILLHOLE RECORD, DH7", None),
    "abbreviation before a place": (typeset("40 11 40 PW Aumatt\n90 13 40 Geologisches Bohrprofil 2\n" + LAYERS),
        "Geologisches Bohrprofil 2", None),
    "initial without a stop in capitals": (typeset("""
        280 14 c EPM 4711 FINAL REPORT
        500 12 c J BROWN"""),
        "EPM 4711 FINAL REPORT", "J Brown"),
    "firm only in a running head": (typeset("""
        36 9 r Basin Gas Ltd – Kooringa Gas Project – Drilling
        260 24 c WARRAGUL 7 WELL COMPLETION REPORT"""),
        "WARRAGUL 7 WELL COMPLETION REPORT", "Basin Gas Ltd"),
    "operator as the client of a mud logger": (typeset("""
        260 24 c Geological Well Report ZHK-GT-01
        500 10 100 Operator:
        500 10 300 Aardwarmte Noord VOF
        560 10 100 Mud-logging:
        560 10 300 Bodemlab B.V."""),
        "Geological Well Report ZHK-GT-01", "Bodemlab B.V."),
}  # fmt: skip
