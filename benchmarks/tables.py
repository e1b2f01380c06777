"""Tables: their cells, their rows, their boxes, and the time that they take."""

import json
import statistics
import tempfile
import time
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path

import click
import cv2

from benchmarks.table_scores import Placed, f1, placed_cells, relations, row_digest, without_spans
from enrichers.tables.table import TABLES
from ingest.readers.opening import OpenFile
from outcrop.chain import Chain
from outcrop.enricher import Page, PageEnricher, Table
from outcrop.settings import load_settings
from training.figures.exports import read_export
from training.figures.scoring import Outcome, overlap, scores
from training.tables import icdar
from training.tables.pages import archive_pages

ROWS = tomllib.loads(Path(__file__).with_name("table_rows.toml").read_text("utf-8"))


class TimedReader:
    def __init__(self) -> None:
        cv2.setNumThreads(1)
        self._chain = Chain.load(load_settings(), [TABLES])
        self._chain.prepare()
        self.seconds: dict[bool, list[float]] = defaultdict(list)
        """Of the enricher alone, by whether it found a table. The figures need the image anyway."""

    def tables(self, path: Path, numbers: Iterable[int] = ()) -> list[Table]:
        with closing(OpenFile(path, self._chain.readers)) as file:
            pages = numbers or range(1, file.page_count + 1)
            return [one for n in pages for one in self._of(Page(n, sheet=file.sheet(n)))]

    def _of(self, page: Page) -> list[Table]:
        page.values["image"] = page.image
        for enricher in self._chain.enrichers.values():
            assert isinstance(enricher, PageEnricher)
            start = time.process_time()
            page.values.update(enricher.enrich(page))
        tables = page.values.get(TABLES, [])
        self.seconds[bool(tables)].append(time.process_time() - start)
        return tables


def _camelot(document: Path) -> Iterator[list[Placed]]:
    import camelot

    for table in camelot.read_pdf(str(document), pages="all", flavor="hybrid"):
        yield [
            (text, range(row, row + 1), range(column, column + 1))
            for row, texts in enumerate(table.data)
            for column, text in enumerate(texts)
        ]


def _neighbours(documents: list[Path], found: list[list[list[Placed]]]) -> dict[str, float]:
    """With the spans of `cells`, and as `rows` alone show the table."""
    results = defaultdict(list)
    for document, tables in zip(documents, found):
        true = [[(c.text, c.rows, c.columns) for c in t.cells] for t in icdar.true_tables(document)]
        for name, view in (("f1", list), ("f1_without_spans", without_spans)):
            wanted, seen = (
                Counter(pair for cells in side for pair in relations(view(cells)).elements())
                for side in (true, tables)
            )
            results[name].append(f1(wanted, seen))
    return {name: round(statistics.mean(values), 3) for name, values in results.items()}


def _rows(reader: TimedReader, data: Path, part: str) -> dict[str, float]:
    right, total, shares = 0, 0, []
    for name, label in ROWS[part].items():
        file, number, _ = name.split("@")
        tables = reader.tables(data / "archive" / file, [int(number)])
        best = max(tables, key=lambda table: overlap(table.box, label["box"]), default=None)
        wanted = Counter(label["rows"].split())
        count = (wanted & Counter(map(row_digest, best.rows if best else []))).total()
        right, total = right + count, total + wanted.total()
        shares.append(count / wanted.total())
    return {"right": right, "rows": total, "mean_of_tables": round(statistics.mean(shares), 3)}


def _boxes(reader: TimedReader, pages: list[tuple[Path, int, list]]) -> dict[str, float]:
    outcomes = []
    for path, number, boxes in pages:
        tables = sorted(reader.tables(path, [number]), key=lambda table: -table.score)
        found = [("table", table.box, table.score) for table in tables]
        outcomes.append(Outcome([("table", box) for box in boxes], found))
    result = scores(outcomes)
    (right, missed), (false, _) = result["confusions"][0]["counts"]
    counts = {"right": right, "missed": missed, "false": false}
    return {name: result[name] for name in ("pages", "map", "ap50")} | counts


@click.command()
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.argument("part", type=click.Choice(["tuning", "unseen"]))
@click.argument(
    "measures",
    nargs=-1,
    required=True,
    type=click.Choice(["icdar", "scans", "camelot", "rows", "unlv", "archive"]),
)
def main(data: Path, part: str, measures: tuple[str, ...]) -> None:
    """`camelot` needs the package camelot-py."""
    reader, documents = TimedReader(), icdar.documents(data, part)
    for measure in measures:
        reader.seconds.clear()
        start = time.process_time()
        if measure == "camelot":
            result = _neighbours(documents, [list(_camelot(one)) for one in documents])
        elif measure in ("icdar", "scans"):
            with tempfile.TemporaryDirectory() as folder:
                files = [
                    icdar.scan_of(d, Path(folder)) if measure == "scans" else d for d in documents
                ]
                found = [list(map(placed_cells, reader.tables(file))) for file in files]
            result = _neighbours(documents, found)
        elif measure == "rows":
            result = _rows(reader, data, part)
        elif measure == "archive":
            pages = archive_pages(data, "training" if part == "tuning" else part)
            result = _boxes(reader, [page[:3] for page in pages])
        else:
            unlv = [p for p in read_export(data / "layout", data) if p.about["subset"] == "unlv"]
            chosen = [page for page in unlv if page.is_held_out == (part == "unseen")]
            result = _boxes(reader, [(p.path, 1, [box for _, box in p.boxes]) for p in chosen])
        costs = {
            f"seconds_{'with' if has_table else 'without'}_table": [
                len(times),
                round(statistics.mean(times), 4),
            ]
            for has_table, times in reader.seconds.items()
        }
        whole = {"seconds_in_all": round(time.process_time() - start, 1)}
        click.echo(json.dumps({measure: result | costs | whole}))


if __name__ == "__main__":
    main()
