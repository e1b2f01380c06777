"""The shapes of the API's answers, for its description. Answers may hold further fields."""

from typing import Any, Literal

from pydantic import BaseModel, Field
from pydantic.json_schema import models_json_schema

Box = tuple[float, float, float, float]
REFERENCE = "#/components/schemas/{model}"


class Error(BaseModel):
    cause: str
    remedy: str


class Count(BaseModel):
    value: str | int
    count: int


class Snippet(BaseModel):
    number: int
    snippet: str = Field(description="HTML: escaped text, with <mark> around the words found.")


class Summary(BaseModel):
    id: str
    paths: list[str]
    title: str
    authors: list[str]
    year: int | None
    language: str | None
    status: Literal["ok", "partial", "failed"]


class Hit(Summary):
    score: float
    pages: list[Snippet]
    location: tuple[float, float] | None = Field(description="Longitude and latitude.")


class Results(BaseModel):
    total: int
    hits: list[Hit]
    facets: dict[str, list[Count]]
    synonyms: dict[str, list[str]]
    suggestion: str | None


class Page(BaseModel):
    number: int
    text: str
    source: Literal["text", "ocr", "mixed"]


class Topic(BaseModel):
    taxonomy: str
    label: str
    score: float


class Figure(BaseModel):
    page: int
    type: str
    box: Box = Field(description="x0, y0, x1, y1 as fractions of the page, from the top left.")
    score: float
    caption: str | None = None


class Place(BaseModel):
    text: str
    page: int | None
    lon: float
    lat: float
    score: float


class Age(BaseModel):
    name: str
    from_ma: float
    to_ma: float


class Document(Summary):
    problems: list[Error]
    pages: list[Page]
    topics: list[Topic]
    figures: list[Figure]
    places: list[Place]
    ages: list[Age]
    sources: dict[str, str] = Field(description="Where each attribute comes from.")


class FigureHit(Figure):
    id: str
    document: str
    title: str


class Figures(BaseModel):
    total: int
    hits: list[FigureHit]
    facets: dict[str, list[Count]]


class Points(BaseModel):
    points: list[tuple[str, float, float]]


ANSWERS: dict[str, type[BaseModel]] = {
    "api.search": Results, "api.map_points": Points, "api.figures": Figures, "api.document": Document,
}  # fmt: skip


def content(model: type[BaseModel]) -> dict[str, Any]:
    return {
        "content": {
            "application/json": {"schema": {"$ref": REFERENCE.format(model=model.__name__)}}
        }
    }


def components() -> dict[str, Any]:
    models: list[type[BaseModel]] = [Error, *ANSWERS.values()]
    _, schemas = models_json_schema([(m, "validation") for m in models], ref_template=REFERENCE)
    return {"schemas": schemas["$defs"]}
