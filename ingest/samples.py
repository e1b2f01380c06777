"""Writes sample reports that look scanned, for `outcrop demo`, `outcrop doctor` and the tests."""

import math
import random
import textwrap
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import matplotlib
import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

DPI = 200
WIDTH, HEIGHT, MARGIN = 1654, 2339, 180
FONTS = Path(matplotlib.get_data_path()) / "fonts/ttf"


@dataclass
class Report:
    file: str
    pages: list[str]


REPORTS = [
    Report(**entry)
    for entry in tomllib.loads(Path(__file__).with_name("samples.toml").read_text("utf-8"))[
        "reports"
    ]
]


def font(size: int, face: str = "DejaVuSansMono") -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FONTS / f"{face}.ttf", size)


def write_samples(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for report in REPORTS:
        if not (folder / report.file).exists():
            write_scan(folder / report.file, report.pages)


def write_scan(path: Path, pages: Sequence[str]) -> Path:
    """In the format that the name's ending gives."""
    first, *rest = (scanned(typed_page(text), seed) for seed, text in enumerate(pages))
    more: dict[str, Any] = {"save_all": True, "append_images": rest} if rest else {}
    first.save(path, dpi=(DPI, DPI), **more)
    return path


def typed_page(text: str) -> Image.Image:
    page = Image.new("L", (WIDTH, HEIGHT), 255)
    draw = ImageDraw.Draw(page)
    heading, *paragraphs = text.strip().splitlines() or [""]
    draw.text((MARGIN, MARGIN), heading, 0, font(42, "DejaVuSansMono-Bold"))
    y = MARGIN + 110
    for paragraph in paragraphs:
        if paragraph in DRAWINGS:
            y = DRAWINGS[paragraph](draw, y + 30) + 30
            continue
        for line in textwrap.wrap(paragraph, 70) or [""]:
            draw.text((MARGIN, y), line, 0, font(30))
            y += 48
    return page


def scanned(page: Image.Image, seed: int = 0) -> Image.Image:
    chance = np.random.default_rng(seed)
    askew = page.rotate(chance.uniform(-0.9, 0.9), Image.Resampling.BILINEAR, fillcolor=255)
    ink = np.asarray(askew.filter(ImageFilter.GaussianBlur(0.7)), np.float32)
    grain = chance.standard_normal(ink.shape, np.float32) * 3
    return Image.fromarray((30 + ink * 0.82 + grain).clip(0, 255).astype(np.uint8))


def _section(draw: ImageDraw.ImageDraw, top: int) -> int:
    left, right, bottom = MARGIN + 70, WIDTH - MARGIN, top + 720
    xs = range(left, right + 1, 6)
    for layer, (name, shade) in enumerate([("Moräne", 225), ("Mergel", 170), ("Kalkstein", 205)]):
        edge = [
            (
                x,
                top
                + 70
                + 150 * layer
                + (x - left) * (0.26 - 0.06 * layer)
                + 26 * math.sin(x / 130),
            )
            for x in xs
        ]
        draw.polygon([*edge, (right, bottom), (left, bottom)], shade, 0, 3)
        for x, y in edge[:: 9 - 2 * layer]:
            for depth in range(25, int(bottom - y) - 10, 34):
                draw.line((x, y + depth, x + 3 + 9 * layer, y + depth + 2 * layer), 60, 2)
        x, y = edge[20]
        draw.rectangle((x - 8, y + 55, x + 170, y + 95), 255)
        draw.text((x, y + 58), name, 0, font(28, "DejaVuSans"))
    draw.line((left + 640, top + 150, left + 640, bottom - 120), 0, 6)
    draw.rectangle((left, top, right, bottom), outline=0, width=3)
    for step in range(5):
        draw.text((left - 70, top + step * 170), str(900 - step * 25), 0, font(24, "DejaVuSans"))
    draw.text((left + 14, top + 10), "NW", 0, font(28, "DejaVuSans"))
    draw.text((right - 60, top + 10), "SE", 0, font(28, "DejaVuSans"))
    return bottom


def _table(draw: ImageDraw.ImageDraw, top: int) -> int:
    chance, pitch = random.Random(1), (WIDTH - 2 * MARGIN) // 5
    rows = [["Sample", "Rock", "Au ppm", "Cu ppm", "Ag ppm"]]
    for number in range(101, 113):
        values = (f"{chance.uniform(0, most):.2f}" for most in (6, 400, 20))
        rows.append([f"R{number}", chance.choice(["quartz", "tuff", "andesite"]), *values])
    for row, cells in enumerate(rows):
        for column, cell in enumerate(cells):
            x, y = MARGIN + column * pitch, top + row * 56
            draw.rectangle((x, y, x + pitch, y + 56), outline=0, width=2)
            draw.text((x + 18, y + 12), cell, 0, font(28))
    return top + 56 * len(rows)


DRAWINGS = {"[section]": _section, "[table]": _table}
