"""Made-up borehole logs in many layouts and five languages, with their truth."""

import random
from dataclasses import dataclass
from itertools import accumulate, pairwise

import numpy as np
import pypdfium2 as pdfium
from fpdf import FPDF
from PIL import Image, ImageFilter


@dataclass(frozen=True)
class Language:
    title: str
    labels: tuple[str, ...]
    """Position, ground level, total depth, date and water."""
    position: str
    lon_lat: tuple[float, float]
    datum: str
    columns: tuple[str, ...]
    """Depth, level, legend, description, samples, from and to."""
    as_before: str
    soils: str
    details: str
    comma: bool = True


LANGUAGES = {
    "de": Language(
        "Kernbohrung", ("Koordinaten", "Terrainkote", "Endtiefe", "Bohrdatum", "Grundwasserspiegel"),
        "2'600'100 / 1'199'900", (7.4399, 46.9502), "m ü. M.",
        ("Tiefe", "Kote", "Profil", "Beschreibung", "Proben", "von", "bis"), "wie Blatt 1",
        "Kies|Feinsand|Toniger Silt|Torf|Mergel|Sandstein|Moräne|Auffüllung|Seekreide",
        "grau|hellbraun|dicht gelagert|mit einzelnen Steinen|erdfeucht|schwach siltig|weich bis steif",
    ),
    "fr": Language(
        "Sondage carotté", ("Coordonnées", "Cote du terrain", "Profondeur finale", "Date", "Niveau d'eau"),
        "X = 652 300 Y = 6 862 100", (2.3498, 48.8577), "m NGF",
        ("Profondeur", "Cote", "Coupe", "Nature du terrain", "Essais", "de", "à"), "voir feuille 1",
        "Gravier|Sable fin|Limon argileux|Tourbe|Marne|Calcaire|Remblais|Argile|Craie",
        "gris|brun clair|très compact|avec quelques galets|humide|légèrement sableux|à débris de coquilles",
    ),
    "it": Language(
        "Sondaggio", ("Coordinate", "Quota p.c.", "Profondità raggiunta", "Data", "Livello di falda"),
        "45°28'12\" N 9°11'24\" E", (9.19, 45.47), "m s.l.m.",
        ("Profondità", "Quota", "Colonna", "Descrizione", "Campioni", "da", "a"), "come foglio 1",
        "Ghiaia|Sabbia fine|Limo argilloso|Torba|Marna|Calcare|Riporto|Argilla|Arenaria",
        "di colore grigio|nocciola|molto addensata|con rari ciottoli|umida|debolmente limosa|consistente",
    ),
    "nl": Language(
        "Boring", ("Coördinaten", "Maaiveld", "Einddiepte", "Datum", "Grondwaterstand"),
        "X: 155100 Y: 463200", (5.3887, 52.157), "m NAP",
        ("Diepte", "Hoogte", "Profiel", "Omschrijving", "Monsters", "van", "tot"), "zie blad 1",
        "Grind|Zand|Klei|Veen|Leem|Mergel|Puin|Kalksteen|Teelaarde",
        "grijs|lichtbruin|matig fijn|met schelpen|zwak siltig|sterk humeus|sporen van roest",
    ),
    "en": Language(
        "Borehole No.", ("Co-ordinates", "Ground level", "Final depth", "Date started", "Water strike"),
        "530100 E 180200 N", (-0.1268, 51.5058), "m AOD",
        ("Depth", "Level", "Legend", "Description", "Samples", "From", "To"), "As sheet 1",
        "GRAVEL|Fine SAND|Clayey SILT|PEAT|MUDSTONE|CHALK|MADE GROUND|Stiff CLAY|SANDSTONE",
        "grey|light brown|very dense|with rare cobbles|moist|slightly sandy|closely fissured", comma=False,
    ),
}  # fmt: skip
TOP, FOOT, LEADING = 62, 262, 3.4
"""In millimetres on the page."""


@dataclass(frozen=True)
class Hole:
    name: str
    ground: float
    water: float
    bottoms: list[float]
    descriptions: list[str]
    language: Language

    def number(self, value):
        return f"{value:.2f}".replace(".", "," if self.language.comma else ".")

    @property
    def layers(self):
        return list(zip([0.0, *self.bottoms], self.bottoms, self.descriptions))


@dataclass(frozen=True)
class Style:
    ruler: str | None = "depths"
    """Or `negative`, `levels` or `feet`."""
    printed: tuple[str, ...] = ("depths",)
    """The columns of numbers at the boundaries: `depths`, `negative` and `levels`."""
    lines: str | None = "solid"
    """Or `dashed`."""
    heading: str = "inline"
    """Or with each value `below` its label, or in a cell `beside` it."""
    lift: float = 1.6
    """How far a number's middle is above its line."""
    mirrored: bool = False
    walls: bool = True
    sheet_m: float = 20


def hole(seed, language, count=7, thinnest=0.3, name=None):
    chance, words = random.Random(seed), LANGUAGES[language]
    thicknesses = [round(chance.uniform(thinnest, 2.7), 2) for _ in range(count)]
    soils = chance.sample(words.soils.split("|"), 9)
    descriptions = [
        ", ".join([soils[i % 9], *chance.sample(words.details.split("|"), chance.randint(1, 5))])
        for i in range(count)
    ]
    return Hole(
        name or f"{chance.choice(['KB ', 'S', 'BH', 'P-'])}{chance.randint(1, 40)}",
        round(chance.uniform(5, 600), 2), round(chance.uniform(1, 3), 2),
        [round(depth, 2) for depth in accumulate(thicknesses)], descriptions, words,
    )  # fmt: skip


def random_style(seed):
    chance = random.Random(seed)
    ruler = chance.choice(["depths", "depths", "negative", "levels", "feet", None, None])
    printed = chance.choice([("depths",), ("negative",), ("levels",), ("depths", "levels")])
    if ruler == "feet" or (ruler and chance.random() < 0.4):
        printed = ()
    return Style(
        ruler, printed, chance.choice(["solid", "solid", "dashed", None]),
        chance.choice(["inline", "below", "beside"]), chance.choice([1.6, 0, -1.6]),
        chance.random() < 0.2, chance.random() < 0.8, chance.choice([20, 20, 10]),
    )  # fmt: skip


class Paper(FPDF):
    def __init__(self, orientation="P"):
        super().__init__(orientation)
        self.set_auto_page_break(False)
        self.set_font("Helvetica", size=8)

    def put(self, x, y, text, size=8):
        """With its middle at `y`."""
        self.set_font_size(size)
        self.text(x, y + size * 0.12, text)
        self.set_font_size(8)

    def wrapped(self, text, width):
        return self.multi_cell(width, LEADING, text, dry_run=True, output="LINES")

    def head(self, one, kind="inline", left=15, top=14):
        words, number = one.language, one.number
        self.put(left, top, f"{words.title} {one.name}", 13)
        values = (
            words.position, f"{number(one.ground)} {words.datum}", f"{number(one.bottoms[-1])} m",
            "23.04.1987", f"{number(one.water)} m",
        )  # fmt: skip
        for place, (label, value) in enumerate(zip(words.labels, values)):
            x, y = left + 90 * (place // 3), top + 6 + 9 * (place % 3)
            if kind == "inline":
                self.put(x, y + 3, f"{label}: {value}")
                continue
            self.rect(x, y, 90, 9)
            self.put(x + 1, y + (2.4 if kind == "below" else 4.5), label)
            if kind == "beside":
                self.line(x + 34, y, x + 34, y + 9)
            self.put(*((x + 1, y + 6.4) if kind == "below" else (x + 36, y + 4.5)), value)

    def log(self, one, style):
        for sheet in range(int((one.bottoms[-1] - 0.01) // style.sheet_m) + 1):
            self.add_page()
            self.head(one, style.heading)
            Sheet(self, one, style, sheet * style.sheet_m).draw()
        return self

    def leaders(self, one, left):
        """A bare column with a leader to each depth, which opens its description."""
        self.put(left + 8, 30, one.name, 12)
        self.put(left + 4, 37, f"{one.number(one.ground)} {one.language.datum}")
        free = 0
        for top, bottom, description in one.layers:
            self.rect(left, 45 + 7 * top, 8, 7 * (bottom - top))
            y = max(45 + 7 * bottom - 2, free)
            self.line(left + 8, 45 + 7 * bottom, left + 12, y + 1.6)
            self.put(left + 13, y, one.number(bottom))
            for row, text in enumerate(self.wrapped(description, 58)):
                self.put(left + 23, y + row * LEADING, text)
                free = y + (row + 1.6) * LEADING

    def ranges(self, one, top=14, pattern="{0} - {1} m"):
        self.head(one, top=top)
        y = top + 40
        for upper, lower, description in one.layers:
            self.put(15, y, pattern.format(one.number(upper), one.number(lower)))
            for text in self.wrapped(description, 70):
                self.put(45, y, text)
                y += LEADING + 0.5

    def grid(self, rows, widths, top=60):
        self.set_y(top)
        with self.table(rows, col_widths=widths, width=sum(widths), text_align="LEFT"):
            pass

    def saved(self, path):
        self.output(path)
        return path


class Sheet:
    """One sheet of a log to scale."""

    def __init__(self, paper, one, style, start):
        self.paper, self.hole, self.style, self.start = paper, one, style, start
        kinds = [*["ruler"] * bool(style.ruler), "samples", *style.printed, "legend", "words"]
        widths = [{"words": 70, "legend": 12}.get(kind, 23) for kind in kinds]
        edges = list(accumulate(widths, initial=15))
        self.spans = dict(zip(kinds, pairwise(edges)))
        if style.mirrored:
            self.spans = {k: (205 - b, 205 - a) for k, (a, b) in self.spans.items()}

    def y(self, depth):
        return TOP + (depth - self.start) * (FOOT - TOP) / self.style.sheet_m

    def draw(self):
        paper, names = self.paper, self.hole.language.columns
        titles = {
            "levels": f"{names[1]} (m)",
            "legend": names[2],
            "words": names[3],
            "samples": names[4],
        }
        for kind, (left, right) in self.spans.items():
            own = self.style.ruler if kind == "ruler" else kind
            unit = "ft" if own == "feet" else "m"
            paper.put(left + 1, TOP - 6, titles.get(own, f"{names[0]} ({unit})"), 7)
            if self.style.walls:
                paper.rect(left, TOP - 10, right - left, 10)
                paper.rect(left, TOP, right - left, FOOT - TOP)
        for place in range(3):
            depth = self.start + 1.5 + 2.3 * place
            paper.put(
                self.spans["samples"][0] + 2, self.y(depth), f"{self.hole.number(depth)}  U{place}"
            )
        if self.style.ruler:
            self._ruler()
        self._layers()
        paper.put(15, FOOT + 8, "Geo AG, 2024-117")

    def _ruler(self):
        kind, left = self.style.ruler, self.spans["ruler"][0]
        for mark in range(-40, 700):
            depth = {"feet": mark * 5 * 0.3048, "levels": self.hole.ground - mark}.get(kind, mark)
            if self.start <= depth <= self.start + self.style.sheet_m:
                self.paper.line(left, self.y(depth), left + 2, self.y(depth))
                text = {"feet": 5 * mark, "negative": -mark}.get(kind, mark)
                self.paper.put(left + 3, self.y(depth), str(text))

    def _layers(self):
        paper, one, end = self.paper, self.hole, self.start + self.style.sheet_m
        (left, right), legend, free = self.spans["words"], self.spans["legend"], TOP
        for top, bottom, description in one.layers:
            if bottom <= self.start or top >= end:
                continue
            rows = paper.wrapped(description if top >= self.start else one.language.as_before, 60)
            for row, text in enumerate(rows):
                paper.put(left + 5, free + 2.4 + row * LEADING, text)
            upper, y = self.y(max(top, self.start)), self.y(min(bottom, end))
            paper.rect(legend[0], upper, 12, y - upper)
            if bottom > end:
                break
            free = max(y, free + 1.4 + len(rows) * LEADING)
            if self.style.lines == "dashed":
                paper.set_dash_pattern(1.5, 1)
            if self.style.lines:
                paper.line(left + 3, free, right - 3, free)
                paper.set_dash_pattern()
                paper.line(left, y, left + 3, free)
                paper.line(right - 3, free, right, y)
            values = {"depths": bottom, "negative": -bottom, "levels": one.ground - bottom}
            for kind in self.style.printed:
                paper.put(self.spans[kind][0] + 6, y - self.style.lift, one.number(values[kind]))


def scanned(path, degrees=0.8, dpi=200):
    """As a TIFF beside it: askew, soft and speckled."""
    pages = []
    for page in pdfium.PdfDocument(path):
        image = page.render(dpi / 72, grayscale=True).to_pil()
        image = image.rotate(degrees, Image.BICUBIC, expand=True, fillcolor=255)
        grey = np.asarray(image.filter(ImageFilter.GaussianBlur(0.6)))
        noise = np.random.default_rng(0).normal(0, 6, grey.shape)
        pages.append(Image.fromarray((0.85 * grey + 20 + noise).clip(0, 255).astype("u1")))
    target = path.with_suffix(".tif")
    pages[0].save(target, save_all=True, append_images=pages[1:], dpi=(dpi, dpi))
    return target
