"""Sets the live index beside a candidate, on saved or judged queries."""

import math
import re
import statistics
from dataclasses import dataclass
from pathlib import Path
from typing import TypedDict

from outcrop.access.viewers import OWNER
from outcrop.errors import BadInput
from outcrop.settings import Settings
from outcrop.text.tables import checked_text, text_rows
from search.query.request import SearchRequest
from search.searcher import Searcher

CUT = 10
HEADINGS = ("query", "queries", "q", "frage", "anfrage", "requête")


@dataclass
class SavedQuery:
    text: str
    relevant: list[str]
    """Ids or paths, if someone has judged it."""


Side = TypedDict("Side", {"total": int, "ndcg@10": float | None, "first": list[str]})


class Compared(TypedDict):
    query: str
    live: Side
    candidate: Side
    shared: int


Comparison = TypedDict(
    "Comparison", {"queries": list[Compared], "ndcg@10": dict[str, float | None]}
)


def queries_file(settings: Settings) -> Path:
    return settings.data / "queries.tsv"


def read_queries(path: Path) -> list[SavedQuery]:
    """One query a row, and in further cells the documents that answer it."""
    if not path.is_file():
        raise BadInput(f"There are no queries in {path}.", "Write one a line; see docs/admins.md.")
    data = path.read_bytes()
    if path.suffix.lower() == ".csv":
        rows = [cells for _, cells in text_rows(data, path.name, separators="\t;,")]
    else:
        rows = [_cells(line) for line in checked_text(data, path.name).splitlines()]
    queries: dict[str, list[str]] = {}
    for text, *documents in rows:
        if text and text.casefold() not in HEADINGS:
            queries.setdefault(text, []).extend(filter(None, documents))
    return [SavedQuery(*entry) for entry in queries.items()]


def _cells(line: str) -> list[str]:
    """Commas and quotes belong to the query, unless a spreadsheet has doubled the quotes."""
    text, *documents = (cell.strip() for cell in line.split("\t"))
    if '""' in text and re.fullmatch(r'"(?:[^"]|"")*"', text):
        text = text[1:-1].replace('""', '"')
    return [text, *(document.strip('"') for document in documents)]


def ndcg(ranking: list[str], grades: dict[str, int]) -> float:
    def gain(values: list[int]) -> float:
        return sum(value / math.log2(place + 2) for place, value in enumerate(values[:CUT]))

    return gain([grades.get(key, 0) for key in ranking]) / gain(sorted(grades.values())[::-1])


def compare(live: Searcher, candidate: Searcher, queries: list[SavedQuery]) -> Comparison:
    rows: list[Compared] = []
    for query in queries:
        old, new = _side(live, query), _side(candidate, query)
        shared = len({*old["first"]} & {*new["first"]})
        rows.append({"query": query.text, "live": old, "candidate": new, "shared": shared})
    means = {
        "live": _mean([row["live"] for row in rows]),
        "candidate": _mean([row["candidate"] for row in rows]),
    }
    return {"queries": rows, "ndcg@10": means}


def _side(searcher: Searcher, query: SavedQuery) -> Side:
    result = searcher.search(SearchRequest(q=query.text, size=CUT), OWNER)
    ranking = [
        next((key for key in hit["paths"] if key in query.relevant), hit["id"])
        for hit in result["hits"]
    ]
    score = round(ndcg(ranking, dict.fromkeys(query.relevant, 1)), 3) if query.relevant else None
    return {"total": result["total"], "ndcg@10": score, "first": ranking}


def _mean(sides: list[Side]) -> float | None:
    scores = [score for side in sides if (score := side["ndcg@10"]) is not None]
    return round(statistics.mean(scores), 3) if scores else None
