"""What the preview's form offers."""

from functools import cache

from enrichers.places.printed.systems import COUNTRY_GRIDS
from outcrop.model.phrases import phrase

FIELDS = {
    phrase("Names the report"): {"id": phrase("Identifier"), "file": phrase("File name or path")},
    phrase("Describes it"): {
        "title": phrase("Title"),
        "authors": phrase("Authors"),
        "date": phrase("Date"),
        "description": phrase("Description"),
        "keywords": phrase("Keywords"),
        "language": phrase("Language"),
    },
    phrase("Places it"): {
        "x": phrase("Point: longitude or easting"),
        "y": phrase("Point: latitude or northing"),
        "west": phrase("Box: west"),
        "south": phrase("Box: south"),
        "east": phrase("Box: east"),
        "north": phrase("Box: north"),
        "geometry": phrase("Geometry or coordinate pair"),
        "crs": phrase("Coordinate system"),
    },
    phrase("Restricts it"): {"access": phrase("Access"), "terms": phrase("Conditions of use")},
}
UTM_IN_EUROPE = ("EPSG:25832", "EPSG:25833")


@cache
def usual_systems() -> dict[str, str]:
    """Each with its name. Any other code can be typed."""
    from pyproj import CRS

    codes = [code for grids in COUNTRY_GRIDS.values() for code in grids]
    return {code: CRS(code).name for code in dict.fromkeys([*codes, *UTM_IN_EUROPE])}
