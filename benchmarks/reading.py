"""Outcrop beside OCRmyPDF: pages a second, words read right, and awkward formats."""

import csv
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import click
import img2pdf
import pikepdf

from benchmarks.site import Site
from enrichers.ocr.canvas import Canvas
from enrichers.ocr.students import DOCUMENTS
from ingest.readers.opening import OpenFile
from mappings.definition import generation_as
from outcrop.chain import Chain
from outcrop.enricher import WHOLE_PAGE, Page, Picture
from outcrop.runtime.services.programs import TESSERACT
from outcrop.settings import load_settings
from outcrop.store import Store
from outcrop.store.archive import ledger
from outcrop.store.archive.documents import all_documents
from outcrop.store.archive.json_form import document_json
from outcrop.store.work import indexing, queue
from outcrop.text.lexicon import zipf

PEER_OPTIONS = "-q -l deu+fra+ita+eng --output-type pdf --optimize 0 --max-image-mpixels 0".split()
THOROUGH = '[enrichers.ocr]\nreader = "thorough"\n'


class Run(NamedTuple):
    seconds: float
    seconds_for_words: float
    documents: dict[str, Any]

    @property
    def pages(self) -> int:
        return sum(len(document["pages"]) for document in self.documents.values())


def words(text: str) -> Counter[str]:
    return Counter(re.findall(r"[^\W_]{3,}", re.sub(r"[-¬]\s*\n\s*", "", text).casefold()))


def numbers(text: str) -> Counter[str]:
    return Counter(re.findall(r"\d+(?:[.,']\d+)*", text))


def dictionary_words(texts: list[str]) -> int:
    found = words("\n".join(texts)).items()
    return sum(n for word, n in found if word.isalpha() and len(word) > 3 and zipf(word) > 2)


def sources(data: Path, name: str) -> list[dict[str, str]]:
    lines = (data / f"sources/{name}.tsv").read_text("utf-8").splitlines()
    return list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))


def as_one_pdf(files: list[Path], work: Path) -> Path:
    with ExitStack() as opened, pikepdf.new() as bound:
        for number, file in enumerate(files):
            if file.suffix != ".pdf":
                fixed = img2pdf.get_fixed_dpi_layout_fun((300, 300))
                layout = fixed if file.suffix == ".jpg" else img2pdf.default_layout_fun
                converted = img2pdf.convert(str(file), layout_fun=layout)
                (file := work / f"{number}.pdf").write_bytes(converted)
            bound.pages.extend(opened.enter_context(pikepdf.open(file)).pages)
        bound.save(work / "bound.pdf")
    return work / "bound.pdf"


def peer(files: list[Path], work: Path) -> tuple[float, list[str]]:
    """Seconds, and each page's text. It gets all pages as one PDF, and so starts only once."""
    prefix, source = TESSERACT.install(load_settings().cache), as_one_pdf(files, work)
    environment = {
        "PATH": f"{prefix}/bin:{os.environ['PATH']}",
        "TESSDATA_PREFIX": f"{prefix}/share/tessdata",
    }
    command = [sys.executable, "-m", "ocrmypdf", *PEER_OPTIONS]
    command += ["--sidecar", "out.txt", str(source), "out.pdf"]
    started = time.monotonic()
    subprocess.run(command, env=os.environ | environment, cwd=work, check=True)
    return time.monotonic() - started, (work / "out.txt").read_text().split("\f")


def ours(files: list[Path], work: Path, settings: str = "") -> Run:
    """`outcrop ingest` from a cold start."""
    site = Site(Path(tempfile.mkdtemp(dir=work)), settings)
    for file in files:
        shutil.copy(file, site.folder)
    store, started = site.store, time.monotonic()
    process = site.start("ingest", site.folder)
    _await_words(store, len(files), process)
    for_words = time.monotonic() - started
    process.wait()
    seconds = time.monotonic() - started
    documents = {path: document_json(one) for one in all_documents(store) for path in one.paths}
    return Run(seconds, for_words, documents)


def _await_words(store: Store, files: int, process: subprocess.Popen[bytes]) -> None:
    while process.poll() is None and (
        queue.count_new(store) or len(ledger.known_files(store)) < files
    ):
        time.sleep(0.2)
    positions = {change.id: change.position for change in indexing.changes_after(store, 0, -1)}
    while process.poll() is None:
        if (live := generation_as(store, "live")) and live.cursor >= max(positions.values()):
            return
        time.sleep(0.1)


def text_of(document: dict[str, Any]) -> str:
    return "\n".join(page["text"] for page in document["pages"])


def unseen_scans(data: Path) -> dict[str, list[Path]]:
    """Those that the quick reader did not learn from. A file with a page over A3 is a sheet."""
    seen, readers = DOCUMENTS.read_text().splitlines(), Chain.load(load_settings()).readers
    kinds: dict[str, list[Path]] = {"ordinary": [], "sheets": []}
    for folder in ("archive", "boreholes"):
        for row in sources(data, folder):
            if row["kind"] == "scan" and (name := f"{folder}/{row['file']}") not in seen:
                with closing(OpenFile(data / name, readers)) as file:
                    pages = (Page(n, sheet=file.sheet(n)) for n in range(1, file.page_count + 1))
                    traits = [
                        (Canvas(page, Picture(WHOLE_PAGE)).is_sheet, bool(page.sheet.layer.text))
                        for page in pages
                    ]
                is_sheet, has_text = map(any, zip(*traits))
                if not has_text:  # the peer refuses such a file
                    kinds["sheets" if is_sheet else "ordinary"].append(data / name)
    return kinds


def beside_the_peer(files: list[Path], work: Path) -> dict[str, Any]:
    run, (seconds, texts) = ours(files, work), peer(files, work)
    return {
        "pages": run.pages,
        "pages_per_second": round(run.pages / run.seconds, 3),
        "until_words_are_searchable": round(run.pages / run.seconds_for_words, 3),
        "peer": round(run.pages / seconds, 3),
        "dictionary_words": dictionary_words(list(map(text_of, run.documents.values()))),
        "peers_dictionary_words": dictionary_words(texts),
    }


def speed(data: Path, work: Path, every: int = 1) -> dict[str, Any]:
    """Ordinary scans, and the born-digital reports of `archive/`."""
    paths = (
        data / "archive" / r["file"] for r in sources(data, "archive") if r["kind"] == "digital"
    )
    digital = ours([path for path in paths if path.exists()][::every], work)
    return {
        "ordinary": beside_the_peer(unseen_scans(data)["ordinary"][::every], work),
        "born_digital": {
            "pages": digital.pages,
            "pages_per_second": round(digital.pages / digital.seconds, 3),
            "until_words_are_searchable": round(digital.pages / digital.seconds_for_words, 3),
        },
    }


def sheets(data: Path, work: Path) -> dict[str, Any]:
    return beside_the_peer(unseen_scans(data)["sheets"], work)


def transcribed(data: Path) -> tuple[list[Path], list[Path]]:
    """The pages of `ocr/`, split by their document: those to tune on, and those to report on."""
    documents = defaultdict(list)
    for row in sources(data, "ocr"):
        folder = str(Path(row["path_in_repo"]).parent)
        is_named_by_folder = re.search("tapus|fondue", row["file"])
        name = folder if is_named_by_folder else re.sub(r"_\d+$", "", Path(row["file"]).stem)
        documents[name].append(data / "ocr" / row["file"])
    halves: tuple[list[Path], list[Path]] = [], []
    for files in sorted(documents.values()):
        min(halves, key=len).extend(files)
    unseen, tuning = sorted(halves, key=len, reverse=True)
    return tuning, unseen


def scores(truths: list[str], texts: list[str]) -> dict[str, float]:
    result: dict[str, float] = {}
    for name, tokens in (("word", words), ("number", numbers)):
        wanted, found = list(map(tokens, truths)), list(map(tokens, texts))
        right = sum((a & b).total() for a, b in zip(wanted, found, strict=True))
        result[f"{name}s"] = sum(map(Counter.total, wanted))
        result[f"{name}_recall"] = round(right / result[f"{name}s"], 4)
        result[f"{name}_precision"] = round(right / sum(map(Counter.total, found)), 4)
    return result


def accuracy(data: Path, work: Path) -> dict[str, Any]:
    _, files = transcribed(data)
    runs = {"peer": peer(files, work)}
    for name, settings in (("outcrop", ""), ("outcrop, thorough", THOROUGH)):
        # As one file, since a first page is read with more care than the others.
        run = ours([source := as_one_pdf(files, work)], work, settings)
        runs[name] = run.seconds, [page["text"] for page in run.documents[source.name]["pages"]]
    truths = [file.with_suffix(".gt.txt").read_text() for file in files]
    return {"pages": len(files)} | {
        name: scores(truths, texts) | {"pages_per_second": round(len(files) / seconds, 3)}
        for name, (seconds, texts) in runs.items()
    }


def formats(data: Path, work: Path) -> dict[str, Any]:
    rows = sources(data, "formats")
    documents = ours([data / "formats" / row["file"] for row in rows], work).documents
    phrases = [
        (row["file"], phrase)
        for row in rows
        for phrase in row["must_yield"].split("|")
        if phrase.strip()
    ]
    texts = {
        name: " ".join(text_of(document).casefold().split()) for name, document in documents.items()
    }
    return {
        "phrases": len(phrases),
        "missed": [
            (name, phrase)
            for name, phrase in phrases
            if phrase.strip().casefold() not in texts[name]
        ],
        "problems": {
            name: one["problems"][0]["cause"] for name, one in documents.items() if one["problems"]
        },
    }


PARTS = {"speed": speed, "sheets": sheets, "accuracy": accuracy, "formats": formats}


@click.command()
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--every", default=1, help="Time only every so many of the scans.")
def main(data: Path, parts: tuple[str, ...], every: int) -> None:
    chosen: dict[str, Any] = PARTS | {"speed": partial(speed, every=every)}
    for part in parts or PARTS:
        with tempfile.TemporaryDirectory() as work:
            click.echo(json.dumps({part: chosen[part](data, Path(work))}, ensure_ascii=False))


if __name__ == "__main__":
    main()
