"""Reads ISO 19139 metadata as rows of a catalogue."""

from collections.abc import Iterator
from typing import Any

from lxml import etree

from ingest.catalogue.iso_constraints import constraints
from outcrop.model.phrases import phrase

UNREADABLE = "(unreadable)"
"""The column of a row that stands for a file which could not be read."""
MAKERS = ("author", "originator", "principalInvestigator")
SIDES = {"west": "Longitude", "south": "Latitude", "east": "Longitude", "north": "Latitude"}


def iso_records(name: str, data: bytes) -> Iterator[tuple[str, dict[str, Any]]]:
    try:
        root = etree.fromstring(data, etree.XMLParser(resolve_entities=False, no_network=True))
    except etree.XMLSyntaxError as error:
        yield name, {UNREADABLE: phrase(t"it is no well-formed XML ({error.msg})")}
        return
    records = list(root.iter("{*}MD_Metadata", "{*}MI_Metadata"))
    if not records:
        yield name, {UNREADABLE: phrase("it holds no ISO 19139 record")}
    for record in records:
        where = phrase(t"{name}, line {record.sourceline}") if len(records) > 1 else name
        yield where, _row(record)


def _row(record: Any) -> dict[str, Any]:
    about, citation = "identificationInfo/*", "identificationInfo/*/citation/*"
    parties = _all(record, f"{citation}/citedResponsibleParty/*")
    dates = _all(record, f"{citation}/date/*")
    dates.sort(key=lambda date: _texts(date, "dateType") != ["publication"])
    row = {
        "id": _texts(record, "fileIdentifier"),
        "title": _texts(record, f"{citation}/title")[:1],
        "authors": _names(parties, MAKERS),
        "publisher": _names(parties, ("publisher",)),
        "date": [text for date in dates for text in _texts(date, "date")][:1],
        "description": _texts(record, f"{about}/abstract"),
        "keywords": _texts(record, f"{about}/descriptiveKeywords/*/keyword"),
        "language": _texts(record, f"{about}/language")[:1],
        "purpose": _texts(record, f"{about}/purpose"),
        "series": _texts(record, f"{citation}/collectiveTitle"),
        **constraints(record),
        "crs": "4326",
    }
    for box in _all(record, f"{about}/extent/*/geographicElement/EX_GeographicBoundingBox")[:1]:
        row |= {side: _texts(box, f"{side}Bound{axis}") for side, axis in SIDES.items()}
    return row


def _names(parties: list[Any], roles: tuple[str, ...]) -> list[str]:
    chosen = (party for party in parties if set(_texts(party, "role")) & set(roles))
    named = (_texts(p, "individualName") or _texts(p, "organisationName") for p in chosen)
    return list(dict.fromkeys(name for names in named for name in names))


def _all(element: Any, path: str) -> list[Any]:
    return element.findall("/".join(f"{{*}}{step}" for step in path.split("/")))


def _texts(element: Any, path: str) -> list[str]:
    values = (child for found in _all(element, path) for child in found.findall("{*}*")[:1])
    texts = (child.get("codeListValue") or child.text or "" for child in values)
    return [" ".join(text.split()) for text in texts if text.strip()]
