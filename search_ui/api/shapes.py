"""The shapes of the API's answers, for its description. Answers may hold further fields."""

from typing import Annotated, Any, Literal, NotRequired, TypedDict

from pydantic import Field, TypeAdapter

from search.items import ItemAnswer
from search.offering.offers import Offer
from search.offering.suggestions import Suggestions
from search.showing.answers import (
    Borehole,
    BoreholeResults,
    Box,
    FoundItem,
    ItemResults,
    Points,
    Precision,
    Results,
    SiteBasis,
    Summary,
)

REFERENCE = "#/components/schemas/{model}"


class Error(TypedDict):
    cause: str
    remedy: str


class SearchAnswer(Results):
    offers: Annotated[list[Offer], Field(description="Filters for what the query names.")]


class Page(TypedDict):
    number: int
    text: str
    source: Literal["text", "ocr", "mixed"]


class Topic(TypedDict):
    taxonomy: str
    label: str
    score: float


class Place(TypedDict):
    text: str
    page: int | None
    lon: float
    lat: float
    score: float
    basis: SiteBasis
    precision_km: Precision


class Age(TypedDict):
    name: str
    from_ma: float
    to_ma: float


class Table(TypedDict):
    """What one page has of a table."""

    number: Annotated[int, Field(description="In reading order, from 1.")]
    continues: Annotated[bool, Field(description="Whether it is one with the table before it.")]
    page: int
    box: Box
    caption: str
    header_rows: int
    rows: list[list[str]]


class Document(Summary):
    pages: list[Page]
    topics: list[Topic]
    figures: list[FoundItem]
    tables: NotRequired[list[Table]]
    borehole_logs: NotRequired[list[Borehole]]
    places: list[Place]
    ages: list[Age]
    sources: Annotated[dict[str, str], Field(description="Where each attribute comes from.")]


ANSWERS: dict[str, type] = {
    "api.search": SearchAnswer, "api.map_points": Points, "api.figures": ItemAnswer,
    "api.items": ItemAnswer, "api.tables": ItemResults, "api.document": Document,
    "api.boreholes": BoreholeResults, "api.suggest": Suggestions,
}  # fmt: skip


def content(model: type) -> dict[str, Any]:
    return {
        "content": {
            "application/json": {"schema": {"$ref": REFERENCE.format(model=model.__name__)}}
        }
    }


def components() -> dict[str, Any]:
    adapters: Any = [(m, "validation", TypeAdapter(m)) for m in (Error, *ANSWERS.values())]
    return {"schemas": TypeAdapter.json_schemas(adapters, ref_template=REFERENCE)[1]["$defs"]}
