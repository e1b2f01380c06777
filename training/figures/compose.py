"""Makes labelled pages by setting real figures and drawn tables into real text pages."""

import random
from pathlib import Path

import matplotlib
import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont, ImageOps

from training.figures import sources
from training.figures.exports import is_held_out, read_export, source_document
from training.figures.sources import LabelledPage, Region

PAGE_HEIGHT = 900
FONTS = [
    Path(matplotlib.get_data_path()) / f"fonts/ttf/{name}.ttf"
    for name in ("DejaVuSans", "DejaVuSerif", "DejaVuSansMono", "STIXGeneral", "cmtt10", "cmr10")
]
WORDS = "sample depth section marl granite drill hole survey area north unit total assay".split()


class Composer:
    def __init__(self, data: Path, seed: int) -> None:
        self.random = random.Random(seed)
        pages = read_export(data / "layout", data)
        self.real = [LabelledPage.of(page) for page in pages if not page.is_held_out]
        self.backgrounds = [
            ImageOps.contain(page, (PAGE_HEIGHT, PAGE_HEIGHT)) for page in sources.text_pages(data)
        ]
        self.pictures = [
            (int(path.parent.name == "table"), _trimmed(Image.open(path).convert("RGB")))
            for path in sources.typed_figures(data)
            if not is_held_out(source_document(path))
        ]
        self.pictures += [
            (kind, page.image.crop(box)) for page in self.real for kind, box in page.regions
        ]

    def page(self) -> LabelledPage:
        chance = self.random.random()
        if chance < 0.27:
            page = self.random.choice(self.real)
        elif chance < 0.42:
            page = self._plate()
        elif chance < 0.52:
            page = LabelledPage(self.random.choice(self.backgrounds), [])
        else:
            page = self._illustrated_text()
        if self.random.random() < 0.08:
            page = _turned(page)
        return LabelledPage(self._scanned(page.image), page.regions)

    def _picture(self) -> tuple[int, Image.Image]:
        if self.random.random() < 0.12:
            return 1, self._table()
        kind, picture = self.random.choice(self.pictures)
        return kind, ImageOps.mirror(picture) if self.random.random() < 0.3 * (
            1 - kind
        ) else picture

    def _plate(self) -> LabelledPage:
        """A figure that fills its sheet."""
        kind, picture = self._picture()
        picture = ImageOps.contain(picture, (PAGE_HEIGHT, PAGE_HEIGHT))
        left, top, right, bottom = (int(130 * self.random.random() ** 2) for _ in range(4))
        sheet = ImageOps.expand(picture, (left, top, right, bottom), "white")
        return LabelledPage(
            sheet, [(kind, (left, top, left + picture.width, top + picture.height))]
        )

    def _illustrated_text(self) -> LabelledPage:
        page = self.random.choice(self.backgrounds).copy()
        paper = tuple(int(value) for value in np.median(np.asarray(page)[::9, ::9], axis=(0, 1)))
        draw, between = ImageDraw.Draw(page), self.random.uniform
        slots = self.random.choice([1, 1, 1, 2, 2, 3])
        regions: list[Region] = []
        for slot in range(slots):
            kind, picture = self._picture()
            left, right = self.random.choice([(0, 1), (0, 1), (0, 1), (0, 0.5), (0.5, 1)])
            room = page.height * 0.9 / slots - 40
            span = (right - left) * page.width
            limit = (int(span * between(0.55, 0.92)), int(room * between(0.55, 1)))
            picture = ImageOps.contain(picture, limit)
            if min(picture.size) < 40:
                continue
            x = int(left * page.width + (span - picture.width) * between(0.3, 0.7))
            y = int(page.height * 0.05 + slot * (room + 40) + between(0, room - picture.height))
            below = y + picture.height
            cleared = (left * page.width, y - between(8, 30), right * page.width, below + 38)
            draw.rectangle(cleared, paper)
            tint = np.asarray(picture) * (np.array(paper) / 255)
            page.paste(Image.fromarray(tint.astype(np.uint8)), (x, y))
            caption = "Fig. 3 " + " ".join(self.random.choices(WORDS, k=picture.width // 55))
            draw.text((x, below + between(6, 14)), caption, "black", self._font())
            regions.append((kind, (x, y, x + picture.width, below)))
        return LabelledPage(page, regions)

    def _font(self) -> ImageFont.FreeTypeFont:
        return ImageFont.truetype(self.random.choice(FONTS), self.random.randint(9, 13))

    def _table(self) -> Image.Image:
        rows, columns = self.random.randint(3, 36), self.random.randint(3, 9)
        step, pitch = self.random.randint(15, 24), 680 // columns
        table = Image.new("RGB", (columns * pitch + 1, rows * step + 1), "white")
        draw, font = ImageDraw.Draw(table), self._font()
        ruling = self.random.choice(["none", "rows", "grid", "grid"])
        worded = [self.random.random() < 0.35 for _ in range(columns)]
        for row in range(rows):
            for column in range(columns):
                x, y = column * pitch, row * step
                number = f"{self.random.uniform(0, 999):.{column % 3}f}"
                text = self.random.choice(WORDS) if worded[column] or not row else number
                draw.text((x + 5, y + 2), text, "black", font)
                if ruling == "grid":
                    draw.rectangle((x, y, x + pitch, y + step), outline="black")
                elif ruling == "rows":
                    draw.line((x, y + step, x + pitch, y + step), "black")
        return _trimmed(table)

    def _scanned(self, image: Image.Image) -> Image.Image:
        chance = self.random.random()
        if chance < 0.5:
            return image
        grey = image.convert("L").filter(ImageFilter.GaussianBlur(self.random.uniform(0, 0.7)))
        if chance < 0.7:
            noise = np.random.default_rng(self.random.getrandbits(32)).normal(
                0, 14, grey.size[::-1]
            )
            ink = np.asarray(grey) + noise < np.median(np.asarray(grey)) * self.random.uniform(
                0.65, 0.8
            )
            grey = Image.fromarray(np.where(ink, 0, 255).astype(np.uint8))
        if self.random.random() < 0.2:
            border = (0, 0, self.random.randint(3, 20), grey.height)
            ImageDraw.Draw(grey).rectangle(border, self.random.randint(0, 90))
        return grey.convert("RGB")


def _trimmed(picture: Image.Image) -> Image.Image:
    return picture.crop(picture.convert("L").point(lambda value: 255 * (value < 200)).getbbox())


def _turned(page: LabelledPage) -> LabelledPage:
    width = page.image.width
    regions: list[Region] = [
        (kind, (y0, width - x1, y1, width - x0)) for kind, (x0, y0, x1, y1) in page.regions
    ]
    return LabelledPage(page.image.transpose(Image.Transpose.ROTATE_90), regions)
