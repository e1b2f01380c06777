"""What a search answers, as the pages get it and the API sends it."""

from typing import Annotated, Any, Literal, NotRequired, TypedDict

from pydantic import Field

from outcrop.model.messages import ProblemJson
from outcrop.model.sites import Basis

Box = Annotated[
    tuple[float, float, float, float],
    Field(description="x0, y0, x1, y1 as fractions of the page, from the top left."),
]
Geometry = dict[str, Any]
SiteBasis = Annotated[Basis | None, Field(description="What the place rests on.")]
Precision = Annotated[
    float | None, Field(description="The radius within which the true place lies, if it is known.")
]


class Count(TypedDict):
    value: str | int
    count: int


Marked = Annotated[
    str, Field(description="HTML: escaped text, with <mark> around the words found.")
]


class Preview(TypedDict):
    """The rows of a table that fit a query best, or its first."""

    field: str
    number: Annotated[int, Field(description="Among the document's tables, from 1.")]
    caption: Marked
    header: list[Marked]
    rows: list[list[Marked]]
    more: Annotated[int, Field(description="How many further rows fit as well.")]


class Snippet(TypedDict):
    number: int
    snippet: Marked
    span: NotRequired[
        Annotated[tuple[int, int], Field(description="Where the page's text has what fits best.")]
    ]
    table: NotRequired[Preview]


class Summary(TypedDict):
    id: str
    paths: list[str]
    title: str
    authors: list[str]
    year: int | None
    language: str | None
    status: Literal["ok", "partial", "failed"]
    problems: list[ProblemJson]


class Match(Summary):
    """It also has the other columns of the document's row."""

    score: float
    page_count: int
    location: Annotated[tuple[float, float] | None, Field(description="Longitude and latitude.")]
    site: Annotated[str | None, Field(description="What that place is called.")]
    basis: SiteBasis
    precision_km: Precision
    part_of: NotRequired[Annotated[str, Field(description="The id of a plate's report.")]]
    fields: Annotated[dict[str, Any], Field(description="Those of plugins.")]
    report: NotRequired[str]
    footprint: NotRequired[Geometry]


class Hit(Match):
    pages: list[Snippet]


class Points(TypedDict):
    """The three lists are in the same order."""

    points: Annotated[
        list[tuple[str, float, float]], Field(description="Id, longitude and latitude.")
    ]
    basis: list[SiteBasis]
    precision_km: list[Precision]
    in_area: Annotated[
        dict[str, tuple[float, float]],
        Field(description="By id, where a footprint meets the area if its site lies outside."),
    ]


class ShownArea(TypedDict):
    label: str
    geometry: Geometry


class Results(TypedDict):
    total: int
    hits: list[Hit]
    facets: dict[str, list[Count]]
    synonyms: dict[str, list[str]]
    suggestion: str | None
    related: list[str]
    areas: dict[str, ShownArea]


class FoundItem(TypedDict):
    """It also has its words, and the further entries that its plugin gives it."""

    page: int
    type: str | None
    box: Box
    score: float
    lon: NotRequired[float]
    lat: NotRequired[float]


class ItemHit(FoundItem):
    id: str
    document: str
    title: str
    preview: NotRequired[Preview]


class ItemResults(TypedDict):
    total: int
    hits: list[ItemHit]
    facets: dict[str, list[Count]]
    areas: dict[str, ShownArea]


class Layer(TypedDict):
    from_m: float | None
    to_m: float | None
    description: str
    lithology: str | None
    page: int
    box: Box | None
    doubt: str | None


class Groundwater(TypedDict):
    depth_m: float
    date: str | None


class Borehole(TypedDict):
    number: Annotated[int, Field(description="Among the document's logs, from 1.")]
    name: str | None
    pages: list[int]
    lon: float | None
    lat: float | None
    elevation_m: float | None
    depth_m: float | None
    rock_m: float | None
    date: str | None
    layers: list[Layer]
    groundwater: list[Groundwater]


class BoreholeHit(Borehole):
    id: str
    document: str
    title: str
    url: NotRequired[str]
    matching: Annotated[list[int], Field(description="The layers that match, counted from 0.")]


class BoreholeResults(TypedDict):
    total: int
    hits: list[BoreholeHit]
    facets: dict[str, list[Count]]
    areas: dict[str, ShownArea]
