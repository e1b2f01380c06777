"""A georeferenced page is drawn on the map's tiles where its file says that it lies."""

import io
from contextlib import closing

import numpy as np
import pikepdf
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import ExifTags, Image
from pyproj import CRS, Transformer
from support.geofiles import pdf, viewport
from support.sheets import (
    DOT,
    ROTATED,
    SIZE,
    degrees_of,
    dotted,
    in_tiles,
    middle_of_ink,
    world_file_of,
)

from ingest.readers.images import ImageReader
from ingest.readers.opening import OpenFile
from ingest.readers.pdf import PdfReader
from outcrop.enricher import Options
from outcrop.geo.placements import PLACEMENTS, Placement, placements_in
from search_ui.pictures.warping import SIDE, closest_zoom, warped_tile


@pytest.fixture
def miss(settings):
    """How many pixels the dot of a file's page is drawn from where it should be."""

    def measure(path, lon, lat, zoom, companions=(), number=1):
        readers = [reader(Options(), settings) for reader in (ImageReader, PdfReader)]
        with closing(OpenFile(path, readers, companions)) as file:
            placement = placements_in(file.metadata[PLACEMENTS])[number]
            sheet = file.sheet(number)

            def draw(width, box):
                return _png(sheet.render(width / (box[2] - box[0]) / sheet.size[0], box))

            return _miss(placement, sheet.size, draw, lon, lat, zoom)

    return measure


def _png(image):
    image.save(data := io.BytesIO(), "PNG", compress_level=0)
    return data.getvalue()


def _miss(placement, size, draw, lon, lat, zoom):
    """Of the four tiles nearest to the dot, which may lie on the edge of one."""
    place = in_tiles(lon, lat, zoom)
    first = np.floor(place - 0.5).astype(int)
    whole = Image.new("RGBA", (2 * SIDE, 2 * SIDE))
    for step in np.ndindex(2, 2):
        x, y = (first + step).tolist()
        tile = warped_tile(placement, size, draw, zoom, x % 2**zoom, y)
        whole.paste(tile, (step[0] * SIDE, step[1] * SIDE))
    return np.linalg.norm(middle_of_ink(whole) - (place - first) * SIDE)


def _placed(matrix, system):
    on_page = matrix * [[SIZE[0]], [SIZE[1]], [1]]
    corners = [[0, 0], [1, 0], [1, 1], [0, 1]]
    return Placement(1, CRS(system).to_wkt(), on_page.tolist(), corners)


def _draw(width, box):
    corners = np.multiply(box, SIZE * 2)
    height = round(width * (corners[3] - corners[1]) / (corners[2] - corners[0]))
    return _png(dotted().resize((width, height), Image.Resampling.BILINEAR, tuple(corners)))


@pytest.mark.parametrize("zoom", [12, 16])
def test_a_rotated_geotiff_lies_right_to_the_pixel(miss, tmp_path, zoom):
    import rasterio

    grid = {"crs": "EPSG:2056", "transform": rasterio.Affine(*ROTATED.T.ravel())}
    with rasterio.open(path := tmp_path / "a.tif", "w", "GTiff", *SIZE, 1, dtype="uint8", **grid) as file:  # fmt: skip
        file.write(np.asarray(dotted()), 1)
    assert miss(path, *degrees_of(DOT), zoom) < 0.5


@pytest.mark.parametrize(
    ("ending", "orientation"), [*(("png", turn) for turn in range(1, 9)), ("tif", 6)]
)
def test_a_world_file_counts_stored_pixels_however_they_are_shown(
    miss, tmp_path, ending, orientation
):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    dotted().save(path := tmp_path / f"a.{ending}", exif=exif, compression="tiff_lzw")
    (world := tmp_path / "a.wld").write_text(world_file_of(ROTATED))
    (system := tmp_path / "a.prj").write_text("EPSG:2056")
    assert miss(path, *degrees_of(DOT), 12, [world, system]) < 0.5


@pytest.mark.parametrize(
    ("encoding", "turn"), [("viewport", 0), ("viewport", 90), ("from the top", 180), ("OGC", 270)]
)
def test_a_geopdf_page_lies_right_when_it_is_cropped_and_turned(miss, tmp_path, encoding, turn):
    matrix = np.array([[40, 20], [-20, 40], [400_000, 5_200_000]], float)
    box = [20, 70, 80, 30] if encoding == "from the top" else [20, 30, 80, 70]
    shares = np.array([(0, 1), (0, 0), (1, 0), (1, 1)])
    corners = box[:2] + shares * np.subtract(box[2:], box[:2])
    points = [round(x, 9) for one in corners for x in degrees_of(one, matrix, 32632)[::-1]]
    measure = {"/Subtype": pikepdf.Name.GEO, "/GCS": {"/EPSG": 32632}, "/GPTS": points}
    entries = {"/VP": [{"/BBox": box, "/Measure": measure | {"/LPTS": shares.ravel().tolist()}}]}
    if encoding == "OGC":
        projection = {"/ProjectionType": "UT", "/Zone": 32, "/Datum": "WE"}
        frame = {"/CTM": matrix.ravel().tolist(), "/Neatline": box, "/Projection": projection}
        entries = {"/LGIDict": [frame]}
    with pikepdf.open(pdf(tmp_path / "plain.pdf", {}, entries)) as document:
        page = document.pages[1]
        # The second square stands in the margin, which is no part of the map.
        page.Contents = document.make_stream(b"64 54 2 2 re 12 40 4 4 re f")
        page.CropBox, page.Rotate = [10, 5, 95, 90], turn
        document.save(path := tmp_path / "a.pdf")
    assert miss(path, *degrees_of((65, 55), matrix, 32632), 13, number=2) < 1


def test_a_viewport_whose_points_cannot_be_found_on_the_page_still_gives_its_ground(
    settings, tmp_path
):
    frame = viewport(7.4, 46.9, 0.01)
    frame["/Measure"]["/LPTS"] = [0, 0, 1]
    path = pdf(tmp_path / "a.pdf", {"/VP": [frame]})
    with closing(OpenFile(path, [PdfReader(Options(), settings)])) as file:
        assert set(file.metadata) == {"footprint", "footprint_source"}


@settings(max_examples=12)
@given(
    st.sampled_from([
        (27700, 400_000, 300_000, 20), (32760, 819_000, 8_100_000, 50), (2263, 990_000, 200_000, 3),
        (3413, 0, -2_000_000, 3000), (4326, 179.8, -17, 0.001), (4807, 0.1, 54, 0.0001),
    ]),
    st.floats(0, 6.3),
    st.integers(2, 4),
)  # fmt: skip
def test_any_system_and_any_angle(ground, angle, zoomed_out):
    system, x, y, step = ground
    across = step * np.array([np.cos(angle), np.sin(angle)])
    matrix = np.array([across, [across[1], -across[0]], [x, y]])
    placement = _placed(matrix, system)
    zoom = closest_zoom(placement, SIZE) - zoomed_out
    assert _miss(placement, SIZE, _draw, *degrees_of(DOT, matrix, system), zoom) < 0.5


def test_only_the_sheet_is_opaque_and_tiles_beside_it_ask_for_no_pixels():
    placement, zoom = _placed(ROTATED, 2056), 10
    x, y = in_tiles(*degrees_of(DOT), zoom).astype(int).tolist()
    alpha = np.asarray(warped_tile(placement, SIZE, _draw, zoom, x, y))[..., 3]
    metres = 40_075_017 * np.cos(np.radians(46.95)) / 2**zoom / SIDE
    assert alpha.sum() / 255 == pytest.approx(3000 * 2000 / metres**2, rel=0.03)
    far_side = Transformer.from_crs(2056, 4326, always_xy=True).transform(2_601_000, 1_200_000)
    for lon, lat in [(8.5, 47), (far_side[0] - 180, -far_side[1])]:
        x, y = in_tiles(lon, lat, zoom).astype(int).tolist()
        assert not warped_tile(placement, SIZE, None, zoom, x, y).getbbox()
