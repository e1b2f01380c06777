"""What all readers do alike with a georeference. A damaged one never stops a file being read."""

import json
from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import shapely

from outcrop.enricher import Reader, Source
from outcrop.geo.placements import PLACEMENTS, Placement, placements_text
from outcrop.geo.systems import NoSystem, guessed_system, in_wgs84, system_name
from outcrop.model.attributes import UNPLACED
from outcrop.model.messages import Message
from outcrop.model.reasons import DAMAGED, reason_of

if TYPE_CHECKING:
    from pyproj import CRS


class Footprint(NamedTuple):
    geometry: Mapping[str, object]
    """GeoJSON in WGS 84."""
    source: str
    placements: Sequence[Placement] = ()
    """Of the pages that can be laid over a map."""


class MapFrame(NamedTuple):
    """A `Placement` that still lacks its coordinate system."""

    page: int
    matrix: np.ndarray
    outline: np.ndarray

    def placed_in(self, system: CRS) -> Placement:
        return Placement(self.page, system.to_wkt(), self.matrix.tolist(), self.outline.tolist())


Georeference = tuple[str, Callable[[], Footprint | None]]
"""What people call it, and how to read it."""


def footprint_from(
    geometry: shapely.Geometry,
    system: CRS | None,
    origin: str,
    grids: Sequence[str] = (),
    frame: MapFrame | None = None,
) -> Footprint:
    name = system_name(system) if system else ""
    if not system:
        system = guessed_system(geometry, grids)
        name = f"taken as {system_name(system)}"
    placements = [frame.placed_in(system)] if frame else []
    return Footprint(in_wgs84(geometry, system), f"{origin}, {name}", placements)


class CompanionReader(Reader):
    """Reads files that may have companions, such as a world file."""

    @abstractmethod
    def open(self, path: Path, companions: Sequence[Path] = ()) -> Source: ...


class PlacedSource(Source):
    """Reads its georeference only when asked, so that showing a page loads no GIS library."""

    stated: Mapping[str, str] = {}
    """The rest of its metadata."""

    def georeferences(self) -> Iterable[Georeference]:
        """The first that gives a footprint holds."""
        return ()

    @property
    def metadata(self) -> Mapping[str, str]:  # type: ignore[override]
        return {**self.stated, **self._placing[0]}

    @property
    def problems(self) -> list[Message]:
        return self._placing[1]

    @cached_property
    def _placing(self) -> tuple[dict[str, str], list[Message]]:
        found: dict[str, str] = {}
        problems: list[Message] = []
        for name, read in self.georeferences():
            try:
                if footprint := read():
                    return _as_metadata(footprint), problems
            except NoSystem:
                found[UNPLACED] = name
            except MemoryError:
                raise
            except Exception as error:  # each library has errors of its own
                reason = str(error)[:120] if type(error) is ValueError else DAMAGED
                reason = reason_of(error) if isinstance(error, OSError) and error.errno else reason
                problems.append(Message.of("georeference_damaged", name=name, reason=reason))
        return found, problems


def _as_metadata(footprint: Footprint) -> dict[str, str]:
    found = {"footprint": json.dumps(footprint.geometry), "footprint_source": footprint.source}
    if footprint.placements:
        found[PLACEMENTS] = placements_text(footprint.placements)
    return found
