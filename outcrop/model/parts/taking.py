"""What a plate or an appendix takes from its report."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from outcrop.access.rules import RESTRICTED, conditions_of
from outcrop.access.viewers import ANONYMOUS
from outcrop.geo.places import distances_km
from outcrop.model.attributes import FOOTPRINT, FOUND, NAMED, PLACES, Attribute
from outcrop.model.parts.zoning import GridPair, in_zone_of
from outcrop.model.phrases import phrase
from outcrop.model.site_labels import with_site_label
from outcrop.text.lexicon import squeezed

SURE = 0.5
"""From this score on, a part's own site stands if it lies within the report's."""
Attributes = Mapping[str, Attribute]


def may_take(rule: str, of_report: str) -> bool:
    """Whether all who may see the part may see its report too."""
    ours = conditions_of(rule)
    return RESTRICTED in ours or all(map(ANONYMOUS.may_see, conditions_of(of_report) - ours))


def with_report(
    own: Attributes, report: Attributes, report_name: str, pairs: Sequence[GridPair]
) -> dict[str, Attribute]:
    """The part's attributes. What a person or a catalogue says of the part itself stays."""
    taken, source = dict(own), phrase(t"from its report {report_name}")
    if own["title"].source in (FOUND, NAMED) and report["title"].source != NAMED:
        heading = own["title"].value if own["title"].source == FOUND else None
        if (title := part_title(report["title"].value, heading)) != heading:
            joined = phrase(t"from its report {report_name}, with its own heading")
            taken["title"] = Attribute(title, source if title == report["title"].value else joined)
    ours, theirs = _places(own), _places(report)
    if not theirs or keeps_site(ours[0] if ours else None, theirs[0]):
        return taken
    how = phrase(t"in the UTM zone of its report {report_name}")
    if zoned := in_zone_of(pairs, theirs[0], how):
        taken |= {
            PLACES: Attribute(with_site_label(zoned[0]), how),
            FOOTPRINT: Attribute(zoned[1], how),
        }
    else:
        site = theirs[0] | {"page": None, "evidence": source}
        others = [one for one in ours if (one["lon"], one["lat"]) != (site["lon"], site["lat"])]
        taken[PLACES] = Attribute([site, *others], source)
        taken.pop(FOOTPRINT, None)
        if FOOTPRINT in report:
            taken[FOOTPRINT] = Attribute(report[FOOTPRINT].value, source)
    return taken


def part_title(of_report: str, heading: str | None) -> str:
    """A plate's heading often repeats the report's title, or some of it."""
    if not heading or squeezed(heading) in squeezed(of_report):
        return of_report
    return heading if squeezed(of_report) in squeezed(heading) else f"{of_report} – {heading}"


def keeps_site(own: Mapping[str, Any] | None, of_report: Mapping[str, Any]) -> bool:
    if not own:
        return False
    if own.get("basis") not in ("name", None):
        return True
    reach, precision = of_report.get("precision_km"), own.get("precision_km")
    if reach is None or precision is None or precision > reach or own.get("score", 0) < SURE:
        return False
    here, there = (np.array([one["lon"], one["lat"]]) for one in (own, of_report))
    return bool(distances_km(here, there).item() <= reach)


def _places(attributes: Attributes) -> list[dict[str, Any]]:
    return attributes[PLACES].value if PLACES in attributes else []
