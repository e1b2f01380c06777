"""Small files that know their place."""

import io
import json
import tempfile
import zipfile
from pathlib import Path

import numpy as np
import pikepdf
import shapely
from PIL import ExifTags, Image
from pyproj import CRS

BERN = (7.43863, 46.95108)
"""Where LV95 has 2 600 000 / 1 200 000."""
LV95 = CRS.from_epsg(2056).to_wkt("WKT1_ESRI")


def world_file(x=2_600_000, y=1_200_000, step=10):
    """For an image of 100 by 100 pixels, with this point in its middle."""
    return f"{step}\n0\n0\n{-step}\n{x - 49.5 * step}\n{y + 49.5 * step}\n"


def image(kind="PNG", shade=255, gps=None):
    data, exif = io.BytesIO(), Image.Exif()
    if gps:
        exif.get_ifd(ExifTags.IFD.GPSInfo).update(gps)
    Image.new("L", (100, 100), shade).save(data, kind, **({"exif": exif} if gps else {}))
    return data.getvalue()


def geotiff(path, bands=1, dtype="uint8", **georeference):
    import rasterio

    with rasterio.open(path, "w", "GTiff", 100, 100, bands, dtype=dtype, **georeference) as file:
        file.write(np.ones((bands, 100, 100), dtype))
    return path


def pdf(path, *pages):
    """Each page is given by the entries that it has besides the usual."""
    with pikepdf.new() as document:
        for entries in pages:
            page = document.add_blank_page(page_size=(100, 100))
            for name, value in entries.items():
                page.obj[name] = pikepdf.Array([pikepdf.Dictionary(one) for one in value])
        document.save(path)
    return path


def viewport(lon, lat, reach, size=100):
    corners = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
    points = [number for y, x in corners for number in (lat + y * reach, lon + x * reach)]
    measure = {"/Subtype": pikepdf.Name.GEO, "/GPTS": points, "/GCS": {"/EPSG": 4326}}
    return {"/BBox": [0, 0, size, size], "/Measure": measure}


def geojson(*points, **members):
    features = [
        {
            "type": "Feature",
            "properties": {"rock": f"Nagelfluh {number}", "depth": 12.5},
            "geometry": {"type": "Point", "coordinates": point},
        }
        for number, point in enumerate(points)
    ]
    return json.dumps({"type": "FeatureCollection", **members, "features": features})


def zipped_shapefile(name, twin=None, case=str.lower, without=None):
    """A square around Thun. The names take each part's ending, and `twin` is what macOS adds."""
    import geopandas

    square = shapely.box(2_613_500, 1_176_600, 2_615_500, 1_178_600)
    data = io.BytesIO()
    with tempfile.TemporaryDirectory() as folder, zipfile.ZipFile(data, "w") as archive:
        geopandas.GeoSeries([square], crs=2056).to_file(Path(folder, "area.shp"))
        for file in sorted(Path(folder).iterdir()):
            if (ending := file.suffix[1:]) != without:
                archive.writestr(name.format(case(ending)), file.read_bytes())
            if twin:
                archive.writestr(twin.format(case(ending)), b"\0\5\26\7\0\2\0\0Mac OS X")
    return data.getvalue()
