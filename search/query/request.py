"""What a search asks for. Its fields are the parameters of the pages and of the API."""

import re
from collections.abc import Iterable
from typing import Any, Literal, Self, get_origin

from pydantic import BaseModel, Field, FiniteFloat, ValidationError

from search.query.mistakes import refusal

YEARS = re.compile(r"(\d{4})|(\d{4})? *(?:\.\.|[-–]) *(\d{4})?")
Mode = Literal["hybrid", "keyword", "semantic"]
Sort = Literal["relevance", "title", "-title", "year", "-year", "pages", "-pages"]


class Parameters(BaseModel):
    @classmethod
    def parse(cls, pairs: Iterable[tuple[str, Any]]) -> Self:
        """From the pairs of a query string. Empty values and unknown names are left out."""
        given: dict[str, Any] = {}
        for name, value in pairs:
            if name in cls.model_fields and value is not None and str(value).strip():
                is_list = get_origin(cls.model_fields[name].annotation) is list
                given[name] = [*given.get(name, []), value] if is_list else value
        try:
            return cls(**given)
        except ValidationError as error:
            raise refusal(error.errors()[0]) from None


class AreaParameters(Parameters):
    bbox: str | None = Field(None, description="West,south,east,north in degrees.")
    area: str | None = Field(None, description="A WKT polygon, or the name of an uploaded one.")
    near: str | None = Field(
        None, max_length=300, description="A place, coordinates or a grid reference."
    )
    radius: float = Field(25, gt=0, le=2000, description="Kilometres around a town or a point.")


class SearchRequest(AreaParameters):
    q: str = Field("", max_length=2000, description="The query. An empty one matches everything.")
    mode: Mode = Field("hybrid", description="Search by words, by meaning, or by both.")
    thesaurus: bool = Field(True, description="Whether words also find their synonyms.")
    year: str | None = Field(None, description="A year, or a range such as 1960..1980.")
    topic: list[str] = Field([], description="A topic. With several, a document needs all.")
    figure: list[str] = Field([], description="A type of figure that the document has.")
    age: list[str] = Field([], description="A unit of the time scale, with the units in it.")
    lithology: list[str] = Field([], description="A soil or rock that the document names.")
    author: list[str] = Field([], description="An author, as the facet spells the name.")
    language: list[str] = Field([], description="A two-letter code.")
    access: list[str] = Field([], description="A level of restriction.")
    folder: list[str] = Field([], description="A folder within the watched one.")
    status: list[str] = Field([], description="ok, partial or failed.")
    field: list[str] = Field([], description="A plugin's field, as NAME:VALUE.")
    sort: Sort = Field("relevance", description="A leading minus sorts downwards.")
    size: int = Field(10, ge=0, le=200, description="Hits to return.")
    offset: int = Field(0, ge=0, le=1_000_000, description="Hits to skip.")


class SuggestionRequest(Parameters):
    q: str = Field("", max_length=2000, description="What has been typed so far.")


class FootprintRequest(Parameters):
    id: list[str] = Field([], max_length=300, description="The id of a document.")


class ItemRequest(AreaParameters):
    q: str = Field("", max_length=500, description="Words that it has, or a description.")
    type: str | None = Field(None, description="Only those of this type.")
    like: str | None = Field(None, description="The id of one that they should resemble.")
    document: str | None = Field(None, description="Only those of the document with this id.")
    size: int = Field(24, ge=0, le=200, description="Hits to return.")
    offset: int = Field(0, ge=0, le=1_000_000, description="Hits to skip.")


class BoreholeRequest(ItemRequest):
    """Depths are in metres below the ground."""

    q: str = Field("", max_length=500, description="Words of one layer, as in: peat above 10 m.")
    name: str = Field("", max_length=100, description="A part of the hole's name.")
    min_depth: FiniteFloat | None = Field(None, description="The hole is at least this deep.")
    max_depth: FiniteFloat | None = Field(None, description="The hole is at most this deep.")
    lithology: str | None = Field(None, max_length=100, description="A layer's main lithology.")
    from_m: FiniteFloat | None = Field(None, description="That layer reaches below this depth.")
    to_m: FiniteFloat | None = Field(None, description="That layer begins above this depth.")
    water: bool | None = Field(None, description="Whether the log has a groundwater reading.")
    max_water: FiniteFloat | None = Field(None, description="Groundwater is at most this deep.")
    max_rock: FiniteFloat | None = Field(None, description="Rock begins at most this deep.")
    hole: list[str] = Field([], max_length=200, description="Only the holes with these ids.")


def year_range(text: str) -> tuple[int, int] | None:
    found = YEARS.fullmatch(text.strip())
    if not found or not any(found.groups()):
        return None
    first, last = sorted((int(found[1] or found[2] or 0), int(found[1] or found[3] or 9999)))
    return first, last
