"""Pyramids, their cache, and the addresses of the IIIF Image API."""

import io
import os

import img2pdf
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ExifTags, Image, ImageDraw

from ingest.readers import images
from ingest.readers.pdf import PdfReader
from outcrop.enricher import WHOLE_PAGE, Line, Options, Page, Word
from outcrop.errors import BadInput
from outcrop.runtime.picture_cache import PictureCache
from outcrop.settings import Limits, load_settings
from search_ui.display.leaves import upright_turn
from search_ui.display.marks import matches_on
from search_ui.pictures import drawing, iiif
from search_ui.pictures.pyramid import TILE, Pyramid

SIZE = 1301, 703
TURNED = Image.Exif()
TURNED[ExifTags.Base.Orientation] = 6


def sheet_of_blocks():
    picture = Image.new("RGB", SIZE, "white")
    ImageDraw.Draw(picture).rectangle((0, 0, 600, 200), "navy")
    ImageDraw.Draw(picture).rectangle((900, 500, *SIZE), "darkred")
    return picture


def pyramid_of(path, folder):
    settings = load_settings(folder / "data")
    reader = (PdfReader if path.suffix == ".pdf" else images.ImageReader)(Options(), settings)
    sheet = (source := reader.open(path)).sheet(source.page_count)
    drawing.draw_pyramid(sheet, sheet.size, folder / "pyramid")
    return Pyramid(folder / "pyramid"), sheet


def difference(pyramid, sheet):
    plain = np.asarray(sheet.render(0.2).convert("RGB"), float)
    tiled = pyramid.part(WHOLE_PAGE, plain.shape[1], plain.shape[0]).colourspace("srgb").numpy()
    return abs(tiled - plain).mean()


@pytest.fixture
def all_is_large(monkeypatch):
    for module in (images, drawing):
        monkeypatch.setattr(module, "LARGE_PIXELS", 0)
    monkeypatch.setattr(drawing, "STRIP_PIXELS", 300_000)


@pytest.mark.parametrize(
    ("name", "mode", "options"),
    [
        ("a.jpg", "RGB", {}),
        ("a.jpg", "L", {"exif": TURNED}),
        ("a.png", "P", {}),
        ("a.png", "RGBA", {}),
        ("a.png", "I;16", {}),
        ("a.tif", "1", {"compression": "group4", "dpi": (204, 98)}),
        ("a.tif", "RGB", {"exif": TURNED}),
        ("a.tif", "L", {"save_all": True, "append_images": [Image.new("L", SIZE, 90)]}),
        ("a.jp2", "RGB", {}),
        ("a.bmp", "L", {}),
        ("a.webp", "RGB", {}),
    ],
)
def test_a_large_image_is_tiled_as_it_is_read(tmp_path, all_is_large, name, mode, options):
    picture = sheet_of_blocks()
    (picture.convert("L") if mode == "I;16" else picture).convert(mode).save(
        tmp_path / name, **options
    )
    pyramid, sheet = pyramid_of(tmp_path / name, tmp_path)
    assert "_pixels" not in vars(sheet) or name == "a.webp"
    assert pyramid.size == sheet.size
    assert difference(pyramid, sheet) < 3


@pytest.mark.parametrize(("rotation", "size"), [("0", SIZE), ("90", SIZE[::-1])])
def test_a_scan_in_a_pdf_keeps_its_pixels_and_its_turn(
    tmp_path, monkeypatch, all_is_large, rotation, size
):
    monkeypatch.setattr("ingest.readers.pdf.SCAN_SIDE", 0)
    sheet_of_blocks().save(jpeg := io.BytesIO(), "JPEG", dpi=(400, 400))
    pdf = img2pdf.convert(jpeg.getvalue(), rotation=img2pdf.Rotation[rotation])
    (tmp_path / "a.pdf").write_bytes(pdf)
    pyramid, sheet = pyramid_of(tmp_path / "a.pdf", tmp_path)
    assert pyramid.size == pytest.approx(size, abs=1)
    assert max(sheet.size) < 1000
    assert difference(pyramid, sheet) < 3


@pytest.fixture(scope="module")
def pyramid(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pyramid")
    sheet_of_blocks().save(folder / "a.png")
    return pyramid_of(folder / "a.png", folder)[0]


def test_a_page_smaller_than_a_tile_has_one_level(tmp_path):
    Image.new("L", (30, 20)).save(tmp_path / "a.png")
    pyramid, _ = pyramid_of(tmp_path / "a.png", tmp_path)
    assert pyramid.levels == 1
    assert picture_at(pyramid, "full/1,1/0/default.jpg").size == (1, 1)


def picture_at(pyramid, address):
    return Image.open(io.BytesIO(iiif.picture(pyramid, *address.split("/"))))


@given(st.integers(0, SIZE[0] - 1), st.integers(0, SIZE[1] - 1), st.sampled_from([1, 2, 4]))
def test_each_tile_has_its_size_and_shows_its_place(pyramid, x, y, factor):
    step = TILE * factor
    x, y = x // step * step, y // step * step
    across, down = min(step, SIZE[0] - x), min(step, SIZE[1] - y)
    size = -(-across // factor), -(-down // factor)
    tile = picture_at(pyramid, f"{x},{y},{across},{down}/{size[0]},{size[1]}/0/default.jpg")
    true = sheet_of_blocks().resize(size, Image.Resampling.BOX, (x, y, x + across, y + down))
    assert abs(np.asarray(tile, float) - np.asarray(true)).mean() < 3


@pytest.mark.parametrize(
    ("address", "size", "is_dark_at_first"),
    [
        ("full/max/0/default.jpg", SIZE, True),
        ("square/100,/0/color.png", (100, 100), True),
        ("pct:50,50,100,100/pct:10/180/gray.jpg", (65, 35), True),
        ("full/!200,200/90/bitonal.png", (108, 200), False),
        ("full/,54/!0/default.jpg", (100, 54), False),
        ("1300,702,9,9/max/0/default.jpg", (1, 1), True),
    ],
)
def test_regions_sizes_and_turns(pyramid, address, size, is_dark_at_first):
    picture = picture_at(pyramid, address)
    assert picture.size == size
    assert (picture.convert("L").getpixel((0, 0)) < 100) == is_dark_at_first


@pytest.mark.parametrize(
    "address",
    [
        *(f"{region}/max/0/default.jpg" for region in ("0,0,0,9", "1301,0,9,9", "pct:nan,0,1,1")),
        *(
            f"full/{size}/0/default.jpg"
            for size in ("1302,", ",", "0,9", "pct:101", "^max", "full")
        ),
        *("full/max/45/default.jpg", "full/max/0/sepia.jpg", "full/max/0/default.tif"),
    ],
)
def test_a_wrong_address_is_refused(pyramid, address):
    with pytest.raises(BadInput):
        picture_at(pyramid, address)


def test_the_cache_keeps_within_its_limit_what_was_used_last(settings):
    cache = PictureCache(
        settings.model_copy(update={"limits": Limits(picture_cache_megabytes=0.01)})
    )
    for key in range(20):
        with cache.scratch() as scratch:
            (scratch / "made").write_bytes(bytes(3000))
            os.utime(scratch / "made", (key, key))
            cache.keep(scratch / "made", cache.place(key))
        assert cache.has(cache.place(0))
    assert [key for key in range(20) if cache.has(cache.place(key))] == [0, 18, 19]


def line(text, turn=0, row=0):
    words = enumerate(text.split())
    return Line(
        [Word(one, (n / 10, row / 10, n / 10 + 0.1, row / 10 + 0.1)) for n, one in words], turn
    )


def test_numbers_on_end_do_not_turn_a_page():
    def turn_of(*lines):
        return upright_turn(Page(1, {"lines": lines}))

    assert turn_of(line("Seismic line"), line("100 200 300 400 500 600", 270)) == 0
    assert turn_of(line("Page 3"), line("Tops of the formations", 270)) == 90
    assert turn_of() == 0


def test_column_heads_on_end_do_not_turn_a_chart_and_a_figure_turns_alone():
    def page(*turns):
        lines = [line("some four more words", turn, row % 2) for row, turn in enumerate(turns)]
        return Page(1, {"lines": lines})

    assert upright_turn(page(*[270] * 30, *[0] * 5)) == 0
    assert upright_turn(page(*[180] * 30, *[270] * 5)) == 90
    mixed = page(*[0, 90] * 3)
    assert [upright_turn(mixed, part) for part in (WHOLE_PAGE, (0, 0.11, 1, 0.2))] == [0, 270]


def test_a_phrase_is_one_match_with_a_box_for_each_line():
    lines = [line("the Delft"), line("Sandstone and Delft", row=1)]
    assert list(map(len, matches_on(lines, ["Delft Sandstone", "Delft"]))) == [2, 1]
