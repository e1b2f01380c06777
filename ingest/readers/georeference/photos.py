"""Where a photo was taken."""

from pathlib import Path
from typing import Any

import shapely
from PIL import ExifTags, Image

from ingest.readers.georeference.placing import Footprint
from outcrop.geo.geometry import valid_geometry

GPS = ExifTags.GPS
NO_FIX = "V"


def photo_footprint(path: Path) -> Footprint | None:
    with Image.open(path) as image:
        # Pillow would decode a whole PNG in search of its EXIF data.
        has_exif = image.format == "TIFF" or "exif" in image.info
        gps = image.getexif().get_ifd(ExifTags.IFD.GPSInfo) if has_exif else {}
    lon = _degrees(gps.get(GPS.GPSLongitude), gps.get(GPS.GPSLongitudeRef), "E", "W")
    lat = _degrees(gps.get(GPS.GPSLatitude), gps.get(GPS.GPSLatitudeRef), "N", "S")
    # A camera without a fix writes zeros, or its last position with a warning.
    if lon is None or lat is None or lon == lat == 0 or gps.get(GPS.GPSStatus) == NO_FIX:
        return None
    if abs(lon) > 180 or abs(lat) > 90:
        raise ValueError("it is not in degrees")
    return Footprint(valid_geometry(shapely.Point(lon, lat)), "GPS of the photo")


def _degrees(angle: Any, side: Any, plus: str, minus: str) -> float | None:
    sign = {plus: 1, minus: -1}.get(str(side).strip("\0 ").upper()[:1])
    if angle is None or not sign:
        return None
    pieces = angle if isinstance(angle, tuple) else (angle,)
    # A piece that is left out is written as 0/0.
    return sign * sum(float(one) / 60**n for n, one in enumerate(pieces) if one.denominator)
