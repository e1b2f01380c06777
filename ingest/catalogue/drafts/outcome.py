"""What a preview or an import shows. Its size does not depend on the catalogue's length."""

from collections.abc import Mapping, Sequence
from typing import Any, TypedDict

from shapely.geometry import shape

from ingest.catalogue.columns import labels_of, map_columns
from ingest.catalogue.formats import Table
from ingest.catalogue.iso import UNREADABLE
from ingest.catalogue.questions import Topic
from ingest.catalogue.report import Fault, ImportReport, Restriction
from ingest.catalogue.rows import Choices
from outcrop.model.records import NewRecord

LISTS = ("access", "loosely_joined", "missing", "restrictions", "skipped", "problems", "unmatched")
"""The parts of a report that grow with the catalogue."""
SAMPLES, EXAMPLES, FIRST_ENTRIES = 3, 5, 8
MOST_COLUMNS, MOST_VALUES, LONGEST_SAMPLE = 300, 100, 90


class Column(TypedDict):
    label: str
    field: str
    """Empty if it is kept as mere text."""
    samples: list[str]
    tables: list[int]


class Example(TypedDict):
    where: str
    title: str
    authors: list[str]
    date: str
    position: str
    rule: str


class Listing(TypedDict):
    count: int
    first: list[Any]


class Obstacle(TypedDict):
    topic: Topic | None
    cause: str
    remedy: str


class Summary(TypedDict):
    report: dict[str, Any]
    """Without its lists."""
    lists: dict[str, Listing]
    values: list[Restriction]
    """Those of the access columns that are offered for a choice."""
    doubts: dict[Topic, Fault]
    """For each question, the first row that raises it."""
    troubled_rows: int
    openings: int


class Outcome(TypedDict):
    revision: int
    columns: list[Column]
    examples: list[Example]
    obstacle: Obstacle | None
    summary: Summary | None
    is_imported: bool
    is_overtaken: bool
    """The import was asked for, but it would no longer have done what its preview showed."""


def columns_of(tables: Sequence[Table], choices: Choices) -> list[Column]:
    """Columns of one name in several sheets are one."""
    columns: dict[str, Column] = {}
    for number, table in enumerate(tables):
        mapped = map_columns(table.header, choices.columns, choices.meanings)
        fields = {place: field for field, places in mapped.items() for place in places}
        for place, label in enumerate(labels_of(table.header)[:MOST_COLUMNS]):
            own = Column(label=label, field=fields.get(place, ""), samples=[], tables=[])
            column = columns.setdefault(label, own)
            column["tables"].append(number)
            column["samples"] = column["samples"] or _samples(table, place)
    return [column for label, column in columns.items() if label != UNREADABLE][:MOST_COLUMNS]


def examples_of(records: Sequence[NewRecord]) -> list[Example]:
    return [
        Example(
            where=record.where,
            title=_shortened(record.data.get("title") or record.identity),
            authors=list(map(_shortened, record.data.get("authors", [])[:SAMPLES])),
            date=record.data.get("date", ""),
            position=_position(record),
            rule=record.rule or "",
        )
        for record in records[:EXAMPLES]
    ]


def summary_of(report: ImportReport, choices: Choices) -> Summary:
    whole: Mapping[str, Any] = report
    doubts = {fault["topic"]: fault for fault in reversed(report["problems"]) if fault["topic"]}
    return Summary(
        report={name: value for name, value in whole.items() if name not in LISTS},
        lists={n: Listing(count=len(whole[n]), first=whole[n][:FIRST_ENTRIES]) for n in LISTS},
        values=_offered(report["restrictions"], choices),
        doubts=doubts,
        troubled_rows=len({one["where"] for one in report["problems"] + report["skipped"]}),
        openings=sum(change["opens"] for change in report["access"]),
    )


def _offered(values: list[Restriction], choices: Choices) -> list[Restriction]:
    """Of too many, first those that need an explanation, and then those that have one."""

    def urgency(place: int) -> tuple[bool, bool, bool]:
        one = values[place]
        is_explained = one["value"].casefold() in choices.restrictions
        return one["understood"], not is_explained, not one["rule"]

    return [values[p] for p in sorted(sorted(range(len(values)), key=urgency)[:MOST_VALUES])]


def _samples(table: Table, place: int) -> list[str]:
    found: dict[str, None] = {}
    for _, cells in table.rows:
        if place < len(cells) and cells[place]:
            found[cells[place]] = None
            if len(found) == SAMPLES:
                break
    return list(map(_shortened, found))


def _shortened(text: str) -> str:
    return text if len(text) <= LONGEST_SAMPLE else f"{text[:LONGEST_SAMPLE]}…"


def _position(record: NewRecord) -> str:
    if "footprint" not in record.data:
        return ""
    point = shape(record.data["footprint"]).representative_point()
    return f"{point.y:.4f}, {point.x:.4f}"
