"""Files that know their place."""

import json
import zipfile
from contextlib import closing

import pytest
from PIL.ExifTags import GPS
from pyproj import CRS
from shapely.geometry import Point, shape
from support.geofiles import BERN, LV95, geojson, geotiff, image, pdf, viewport, world_file

from ingest.readers.georeference.companions import owners_by_name
from ingest.readers.images import ImageReader
from ingest.readers.opening import OpenFile
from ingest.readers.pdf import PdfReader
from ingest.readers.plain_text import TextReader
from outcrop.enricher import Options
from outcrop.geo.systems import parse_system
from outcrop.model.sites import site_of

AT_BERN = pytest.approx(BERN, abs=1e-4)


class Opened:
    def __init__(self, file):
        self.metadata, self.notes = file.metadata, [note.cause for note in file.notes]
        self.text = "\n".join(file.sheet(n + 1).layer.text for n in range(file.page_count))
        self.footprint = json.loads(self.metadata.get("footprint", "null"))
        self.source = self.metadata.get("footprint_source")
        self.middle = self.footprint and tuple(site_of(self.footprint).values())[:2]


@pytest.fixture
def opened(settings, tmp_path):
    def open_file(name, content=None, grids=(), **beside):
        own = settings.model_copy(update={"enrichers": {"places": {"local_grids": grids}}})
        readers = [reader(Options(), own) for reader in (ImageReader, PdfReader, TextReader)]
        path = tmp_path / name
        companions = {path.with_suffix(f".{e.replace('_', '.')}"): beside[e] for e in beside}
        for file, data in (companions | {path: content}).items():
            if data is not None:
                file.write_bytes(data.encode() if isinstance(data, str) else data)
        with closing(OpenFile(path, readers, list(companions))) as file:
            return Opened(file)

    return open_file


def test_a_geotiff_lies_where_its_tags_say(opened, tmp_path):
    from rasterio import Affine
    from rasterio.control import GroundControlPoint

    grid = {"crs": "EPSG:2056", "transform": Affine(10, 0, 2_599_500, 0, -10, 1_200_500)}
    file = opened(geotiff(tmp_path / "a.tif", **grid).rename(tmp_path / "zip:a!b?.tif"))
    assert (file.middle, file.source, file.notes) == (AT_BERN, "GeoTIFF, CH1903+ / LV95", [])
    corners = [(0, 0), (0, 100), (100, 0)]
    points = [GroundControlPoint(r, c, 2_599_950 + c, 1_200_050 - r) for r, c in corners]
    assert opened(geotiff(tmp_path / "b.tif", crs="EPSG:2056", gcps=points)).middle == AT_BERN
    bands = opened(geotiff(tmp_path / "c.tif", 5, "float32", **grid))
    assert bands.middle == AT_BERN
    assert "make no picture" in bands.notes[0]


@pytest.mark.parametrize(
    "beside",
    [
        {"pgw": world_file(), "prj": LV95},
        {"wld": world_file().replace(".", ",").replace("\n", "\r\n"), "prj": "EPSG:2056"},
        {"pgw": world_file().encode("utf-16"), "png_aux_xml": f"<PAMDataset><SRS>{LV95}</SRS></PAMDataset>"},
        {"png_aux_xml": "<P><SRS>EPSG:2056</SRS><GeoTransform>2599950, 1, 0, 1200050, 0, -1</GeoTransform></P>"},
        {"pgw": world_file(*BERN, 0.001)},
        {"pgw": world_file(), "grids": ["EPSG:21781", "2056"]},
        {"pgw": "0\n10\n10\n0\n2599505\n1199505", "prj": LV95},
    ],
    ids=["prj", "commas", "aux system", "aux alone", "degrees", "local grid", "turned"],
)  # fmt: skip
def test_a_world_file_places_its_image(opened, beside):
    file = opened("map.png", image(), **beside)
    assert (file.middle, file.notes) == (AT_BERN, [])


@pytest.mark.parametrize(
    ("numbers", "grids"),
    [
        (world_file(), []), (world_file(), ["EPSG:27700"]), (world_file(25, 25, 0.5), []),
        (world_file(2, 2, 0.04), []), (world_file(1000, 1000), ["EPSG:27700"]),
        (world_file(500_000, 5_500_000), ["EPSG:25832", "EPSG:25833"]),
    ],
    ids=["metres", "other grid", "plan", "from zero", "site grid", "two zones"],
)  # fmt: skip
def test_numbers_without_a_system_stay_unplaced(opened, numbers, grids):
    file = opened("map.png", image(), grids, pgw=numbers)
    assert (file.metadata, file.notes) == ({"unplaced_by": "world file"}, [])


@pytest.mark.parametrize(
    ("beside", "reason"),
    [
        ({"pgw": "10\n0\n0"}, "six numbers"), ({"pgw": ""}, "six numbers"),
        ({"pgw": "0 0 0 0 7 46"}, "no size"), ({"pgw": "nan 0 0 1 7 46"}, "no size"),
        ({"pgw": world_file(), "prj": "PROJCS["}, "not understood"),
        ({"pgw": world_file(), "prj": "EPSG:4326"}, "outside WGS 84"),
        ({"pgw": world_file(*BERN, 0.001), "prj": LV95}, "too small"),
        ({"aux_xml": "<PAMDataset"}, "damaged"),
    ],
)  # fmt: skip
def test_a_damaged_georeference_is_named_and_the_image_is_read(opened, beside, reason):
    file = opened("map.png", image(), **beside)
    assert not file.footprint
    assert reason in file.notes[0]


def test_a_system_never_names_a_file(tmp_path):
    wkt = CRS.from_epsg(4267).to_wkt("WKT1_GDAL")
    shifted = wkt.replace("]],", f']],EXTENSION["PROJ4_GRIDS","{tmp_path}/shift.gsb"],', 1)
    assert parse_system(shifted) == CRS.from_epsg(4267)
    for text in (shifted.rpartition(",AUTHORITY")[0] + "]", f"+init={tmp_path}/own:1"):
        with pytest.raises(ValueError, match="other files"):
            parse_system(text)


@pytest.mark.parametrize(
    ("system", "x", "y", "inside", "outside"),
    [
        ("EPSG:32760", 820_000, 8_100_000, [(179.9, -17.2), (-179.9, -17.2)], (0, -17.2)),
        ("EPSG:3031", 20_000, 20_000, [(10, -89.9), (-170, -89.9)], (0, -80)),
    ],
    ids=["date line", "pole"],
)
def test_a_map_may_cross_the_edges_of_the_world(opened, system, x, y, inside, outside):
    ground = shape(opened("m.png", image(), pgw=world_file(x, y, 1000), prj=system).footprint)
    assert all(ground.intersects(Point(one)) for one in inside)
    assert not ground.intersects(Point(outside))


def test_companions_go_by_name_in_any_case():
    names = b"a/Map.TIF a/map.tfw a/map.jpg a/map.prj a/Map.TIF.aux.xml b/map.tfw a/map.pdf"
    names += b" x.shp x.DBF lone.dbf"
    assert owners_by_name(names.split()) == {
        b"a/map.tfw": [b"a/Map.TIF"], b"a/map.prj": [b"a/Map.TIF", b"a/map.jpg"],
        b"a/Map.TIF.aux.xml": [b"a/Map.TIF"], b"b/map.tfw": [], b"x.DBF": [b"x.shp"],
    }  # fmt: skip


def test_a_photo_lies_where_it_was_taken_unless_it_had_no_fix(opened):
    gps = {GPS.GPSLatitude: (20.0, 43.0, 30.0), GPS.GPSLatitudeRef: "S"}
    gps |= {GPS.GPSLongitude: (139.0, 29.4, 0.0), GPS.GPSLongitudeRef: "E"}
    assert opened("a.jpg", image("JPEG", gps=gps)).middle == pytest.approx((139.49, -20.725))
    zeros = dict.fromkeys((GPS.GPSLatitude, GPS.GPSLongitude), (0.0, 0.0, 0.0))
    for change in (zeros, {GPS.GPSStatus: "V"}, {GPS.GPSLatitudeRef: ""}):
        assert opened("b.jpg", image("JPEG", gps=gps | change)).metadata == {}


@pytest.mark.parametrize(
    ("frame", "middle"),
    [
        (
            {
                "/CTM": ["0.001", "0", "0", "0.001", "7", "46"],
                "/Projection": {"/ProjectionType": "GEOGRAPHIC", "/Datum": "WGE"},
            },
            (7.05, 46.05),
        ),
        (
            {
                "/Registration": [[x, y, 499_950 + x, 7_788_156 + y] for x, y in [(0, 0), (99, 0), (0, 99)]],
                "/Projection": {"/ProjectionType": "UT", "/Zone": 54, "/Hemisphere": "S", "/Datum": "WE"},
            },
            (141, -20.00281),
        ),
        (
            {
                "/CTM": [1, 0, 0, 1, 1_999_950, -50],
                "/Projection": {
                    "/ProjectionType": "LE", "/Datum": "NAR", "/Units": "USSF",
                    "/CentralMeridian": "-105.5", "/OriginLatitude": "39",
                    "/StandardParallelOne": "39.7", "/StandardParallelTwo": "40.8", "/FalseEasting": "2000000",
                },
            },
            (-105.5, 39),
        ),
    ],
    ids=["degrees", "UTM", "feet"],
)  # fmt: skip
def test_a_geopdf_in_the_encoding_of_ogc(opened, tmp_path, frame, middle):
    file = opened(pdf(tmp_path / "a.pdf", {"/LGIDict": [frame]}))
    assert (file.middle, file.notes) == (pytest.approx(middle, abs=1e-4), [])


def test_insets_and_overviews_of_a_geopdf_do_not_count(opened, tmp_path):
    site, country = viewport(*BERN, 0.01), viewport(8, 46, 2)
    for pages in (
        [{"/VP": [viewport(8, 46, 2, size=20), site]}],
        [{"/VP": [country]}, {"/VP": [site]}],
        [{"/VP": [{"/BBox": [0, 0, 1]} | {"/Measure": site["/Measure"]}]}, {"/VP": [site]}],
    ):
        assert opened(pdf(tmp_path / "a.pdf", *pages)).middle == AT_BERN
    assert opened(pdf(tmp_path / "a.pdf", {"/VP": [country]})).middle == (8, 46)
    assert not opened(pdf(tmp_path / "a.pdf", {}, {"/VP": [country]}, {})).footprint
    assert "GeoPDF" in opened(pdf(tmp_path / "a.pdf", {"/LGIDict": [{"/CTM": ["x"]}]})).notes[0]


KML = """<?xml version="1.0"?><kml xmlns="http://www.opengis.net/kml/2.2"><Document><name>Pits</name>
<NetworkLink><Link><href>other.kml</href></Link></NetworkLink><Placemark><name>Pit</name>
<description><![CDATA[<b>Nagelfluh</b>]]></description>
<Point><coordinates> 7.43863, 46.95108,540 </coordinates></Point></Placemark></Document></kml>"""
GPX = """<gpx xmlns="http://www.topografix.com/GPX/1/1"><trk><desc>Nagelfluh</desc><trkseg>
<trkpt lat="46.94108" lon="7.42863"/><trkpt lat="46.96108" lon="7.44863"/></trkseg></trk></gpx>"""
NAMED = {"crs": {"type": "name", "properties": {"name": "urn:ogc:def:crs:EPSG::2056"}}}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.geojson", geojson(BERN, (0, 0))), ("a.json", geojson((2_600_000, 1_200_000), **NAMED)),
        ("a.kml", KML), ("a.gpx", GPX), ("many.geojson", geojson(*[BERN] * 1100)),
    ],
    ids=["GeoJSON", "with a system", "KML", "GPX", "many"],
)  # fmt: skip
def test_a_gis_file_gives_its_words_and_its_ground(opened, name, content):
    file = opened(name, content)
    assert (file.middle, file.notes) == (AT_BERN, [])
    assert "Nagelfluh" in file.text and "<" not in file.text and "46.9" not in file.text


def test_geopackages_and_shapefiles_loose_or_packed(opened, tmp_path):
    import geopandas

    frame = geopandas.GeoDataFrame({"rock": ["Süsswassermolasse"]}, geometry=[Point(2.6e6, 1.2e6)])
    for name in ("a.gpkg", "a.shp"):
        frame.set_crs(2056).to_file(tmp_path / name)
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as packed:
        for ending in ("shp", "dbf", "prj", "cpg"):
            packed.write(tmp_path / f"a.{ending}", f"gis/a.{ending}")
        packed.writestr("notes.txt", "Mapped in May")
    with zipfile.ZipFile(tmp_path / "a.kmz", "w") as packed:
        packed.writestr("doc.kml", KML.replace("Nagelfluh", "Süsswassermolasse"))
    loose = opened("a.shp", dbf=None, prj=None, cpg=None)
    for file in (opened("a.gpkg"), loose, opened("a.zip"), opened("a.kmz")):
        assert (file.middle, "Süsswassermolasse" in file.text) == (AT_BERN, True)
    assert "Mapped in May" in opened("a.zip").text
    assert opened("a.shp").metadata == {"unplaced_by": "Shapefile"}


@pytest.mark.parametrize(
    "content", [geojson(BERN)[:-9], geojson(("x", None))], ids=["cut short", "no numbers"]
)
def test_the_words_of_a_damaged_gis_file_are_read(opened, content):
    file = opened("a.geojson", content)
    assert (file.footprint, "Nagelfluh" in file.text, len(file.notes)) == (None, True, 1)


def test_a_file_that_points_at_another_gives_nothing_of_it(opened, tmp_path):
    (other := tmp_path / "other.geojson").write_text(geojson(BERN))
    layer = f"<OGRVRTLayer name='other'><SrcDataSource>{other}</SrcDataSource></OGRVRTLayer>"
    file = opened("a.geojson", f"<OGRVRTDataSource>{layer}</OGRVRTDataSource>")
    assert not file.footprint and "Nagelfluh" not in file.text
