"""A place of a gazetteer, and how names are compared."""

import re
from typing import NamedTuple

import numpy as np
import shapely

from outcrop.geo.geometry import box
from outcrop.text.lexicon import unaccented

SHORT_FORMS = {"st": "saint", "ste": "sainte", "sankt": "saint", "mt": "mount", "ft": "fort"}


class Place(NamedTuple):
    name: str
    kind: str
    """town, county, region, country, or own for one of the admin's."""
    lon: float
    lat: float
    population: int = 0
    country: str = ""
    region: str = ""
    bounds: str = ""
    """West, south, east and north of an area."""

    @property
    def shape(self) -> shapely.Geometry:
        return (
            box(*map(float, self.bounds.split()))
            if self.bounds
            else shapely.Point(self.lon, self.lat)
        )


def name_key(name: str) -> str:
    """Zürich = Zurich = Zuerich, and St. Gallen = Sankt Gallen."""
    plain = unaccented(name)
    words = re.findall(r"\w+", re.sub(r"(?<=[aou])(?<!qu)e(?=\w)", "", plain))
    return " ".join(SHORT_FORMS.get(word, word) for word in words)


def distances_km(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Between each of one array of longitudes and latitudes and each of another."""

    def on_sphere(degrees: np.ndarray) -> np.ndarray:
        lon, lat = np.radians(np.reshape(degrees, (-1, 2))).T
        return np.column_stack([np.cos(lat) * np.cos(lon), np.cos(lat) * np.sin(lon), np.sin(lat)])

    return 6371 * np.arccos((on_sphere(first) @ on_sphere(second).T).clip(-1, 1))
