"""Places too small for GeoNames' list of towns. In remote country they are known by their airfields."""

import re
from collections.abc import Iterator, Sequence

import airportsdata
import numpy as np
from scipy.spatial import KDTree

from outcrop.geo.places import EARTH_KM, Place, name_key, on_sphere

NEIGHBOUR, REMOTE_KM, COMPARED = 5, 25, 30
AIRFIELD = re.compile(
    r"(?: (?:Municipal|Regional|Town|Station|Homestead|Mine|Landing))*"
    r" (?:Airport|Airstrip|Airfield|Aerodrome|Strip|Field)$"
)


class Neighbours:
    def __init__(self, points: Sequence[tuple[float, float]]) -> None:
        self._tree = KDTree(EARTH_KM * on_sphere(np.array(points)))
        self.spacings = (
            self._tree.query(self._tree.data, [NEIGHBOUR + 1])[0].round(1).ravel().tolist()
        )
        """For each town, how far its fifth neighbour is."""

    def of(self, lon: float, lat: float) -> tuple[np.ndarray, np.ndarray]:
        """The distances and places in the list of the nearest towns."""
        return self._tree.query(EARTH_KM * on_sphere(np.array([lon, lat]))[0], COMPARED)


def localities(towns: list[Place], neighbours: Neighbours) -> Iterator[Place]:
    seen = set()
    for field in airportsdata.load().values():
        lon, lat, country = field["lon"], field["lat"], field["country"]
        km, nearest = neighbours.of(lon, lat)
        around = [towns[place] for place in nearest if towns[place].country == country]
        if km[NEIGHBOUR - 1] < REMOTE_KM or not around:
            continue
        # Airfields in the United States are mostly named after people.
        own = AIRFIELD.sub("", field["name"]) if country != "US" else ""
        is_named_after = own and own != field["name"] and len(own.split()) < 3
        name = own if is_named_after and not field["city"] else field["city"]
        key = name_key(name), around[0].region
        if name and key not in seen and all(name_key(town.name) != key[0] for town in around):
            seen.add(key)
            spacing = round(float(km[NEIGHBOUR - 1]), 1)
            yield Place(name, "locality", lon, lat, 0, country, around[0].region, "", spacing)
