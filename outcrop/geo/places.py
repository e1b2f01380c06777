"""A place of a gazetteer, and how names are compared."""

import math
import re
from typing import NamedTuple

import numpy as np
import shapely

from outcrop.geo.geometry import box
from outcrop.text.lexicon import unaccented

LEAST_OWN_KM, LEAST_KM, LEAST_AREA_KM, MOST_SPACING_KM, SPACING_SHARE = 1, 4, 30, 100, 0.7
EARTH_KM, KM_PER_DEGREE = 6371, 111.2
SHORT_FORMS = {"st": "saint", "ste": "sainte", "sankt": "saint", "mt": "mount", "ft": "fort"}


class Place(NamedTuple):
    name: str
    kind: str
    """locality, town, county, region, country, or own for one of the admin's."""
    lon: float
    lat: float
    population: int = 0
    country: str = ""
    region: str = ""
    bounds: str = ""
    """West, south, east and north of an area."""
    spacing_km: float = 0
    """How far a town's neighbours are. In empty country its name stands for much land."""

    @property
    def is_wide(self) -> bool:
        return self.kind in ("region", "country")

    @property
    def built_km(self) -> float:
        """The radius of a town's houses."""
        return 0 if self.bounds else math.sqrt(self.population) / 100

    @property
    def radius_km(self) -> float:
        """What is said to be at this place lies within so much of its middle."""
        if not self.bounds:
            least = LEAST_OWN_KM if self.kind == "own" else LEAST_KM
            return max(least, self.built_km + min(self.spacing_km, MOST_SPACING_KM) * SPACING_SHARE)
        corners = shapely.get_coordinates(self.shape)
        # The bounds are those of its towns, and its land goes on beyond the last of them.
        radius = float(distances_km(np.array(self[2:4]), corners).max()) + self.spacing_km
        return max(radius, LEAST_OWN_KM if self.kind == "own" else LEAST_AREA_KM)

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


def on_sphere(degrees: np.ndarray) -> np.ndarray:
    lon, lat = np.radians(np.reshape(degrees, (-1, 2))).T
    return np.column_stack([np.cos(lat) * np.cos(lon), np.cos(lat) * np.sin(lon), np.sin(lat)])


def distances_km(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Between each of one array of longitudes and latitudes and each of another."""
    return EARTH_KM * np.arccos((on_sphere(first) @ on_sphere(second).T).clip(-1, 1))
