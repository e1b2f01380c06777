"""What all readers do alike with a georeference. A damaged one never stops a file being read."""

import json
from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import shapely

from outcrop.enricher import Reader, Source
from outcrop.geo.systems import NoSystem, guessed_system, in_wgs84, system_name
from outcrop.model.attributes import UNPLACED
from outcrop.model.messages import Message

if TYPE_CHECKING:
    from pyproj import CRS


class Footprint(NamedTuple):
    geometry: Mapping[str, object]
    """GeoJSON in WGS 84."""
    source: str


Georeference = tuple[str, Callable[[], Footprint | None]]
"""What people call it, and how to read it."""


def footprint_from(
    geometry: shapely.Geometry, system: CRS | None, origin: str, grids: Sequence[str] = ()
) -> Footprint:
    name = system_name(system) if system else ""
    if not system:
        system = guessed_system(geometry, grids)
        name = f"taken as {system_name(system)}"
    return Footprint(in_wgs84(geometry, system), f"{origin}, {name}")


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
                    geometry = json.dumps(footprint.geometry)
                    return {"footprint": geometry, "footprint_source": footprint.source}, problems
            except NoSystem:
                found[UNPLACED] = name
            except MemoryError:
                raise
            except Exception as error:  # each library has errors of its own
                reason = str(error)[:120] if type(error) is ValueError else "it is damaged"
                reason = getattr(error, "strerror", None) or reason
                problems.append(Message.of("georeference_damaged", name=name, reason=reason))
        return found, problems
