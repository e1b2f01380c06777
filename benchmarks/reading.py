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
from collections import Counter
from functools import partial
from pathlib import Path
from typing import Any

import click
import img2pdf

from benchmarks.site import Site
from outcrop.runtime.services.programs import TESSERACT
from outcrop.settings import load_settings
from outcrop.store.archive.documents import all_documents
from outcrop.store.archive.json_form import document_json
from outcrop.text.lexicon import zipf

LANGUAGES = {"de": "deu", "fr": "fra", "it": "ita", "en": "eng"}
ALL = "+".join(LANGUAGES.values())
SHEETS_AND_LOGS = ("hk_", "24526_10", "24526_12", "24526_38", "24526_40")


def words(text: str) -> Counter[str]:
    return Counter(re.findall(r"[^\W_]{3,}", re.sub(r"[-¬]\s*\n\s*", "", text).casefold()))


def sources(data: Path, name: str) -> list[dict[str, str]]:
    lines = (data / f"sources/{name}.tsv").read_text("utf-8").splitlines()
    return list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))


def peer(files: list[Path], language: str, work: Path) -> tuple[float, list[str]]:
    """Seconds, and each page's text. Images are bound into a PDF first, outside the time."""
    prefix, source = TESSERACT.install(load_settings().cache), files[0]
    if source.suffix != ".pdf":
        layout = (
            img2pdf.get_fixed_dpi_layout_fun((300, 300))
            if source.suffix == ".jpg"
            else img2pdf.default_layout_fun
        )
        (source := work / "bound.pdf").write_bytes(
            img2pdf.convert(list(map(str, files)), layout_fun=layout)
        )
    environment = {
        "PATH": f"{prefix}/bin:{os.environ['PATH']}",
        "TESSDATA_PREFIX": f"{prefix}/share/tessdata",
    }
    options = [
        "-q",
        "-l",
        language,
        "--output-type",
        "pdf",
        "--optimize",
        "0",
        "--max-image-mpixels",
        "0",
    ]
    started = time.monotonic()
    subprocess.run(
        [sys.executable, "-m", "ocrmypdf", *options, "--sidecar", work / "out.txt", source, work / "out.pdf"],
        env=os.environ | environment, check=True,
    )  # fmt: skip
    return time.monotonic() - started, (work / "out.txt").read_text().split("\f")


def ours(files: list[Path], work: Path) -> tuple[float, dict[str, Any]]:
    """Seconds for `outcrop ingest` from a cold start, and each file's document."""
    site = Site(Path(tempfile.mkdtemp(dir=work)))
    for file in files:
        shutil.copy(file, site.folder)
    started = time.monotonic()
    site.ingest(code=None)
    seconds = time.monotonic() - started
    return seconds, {
        path: document_json(stored) for stored in all_documents(site.store) for path in stored.paths
    }


def text_of(document: dict[str, Any]) -> str:
    return "\n".join(page["text"] for page in document["pages"])


def speed(data: Path, work: Path, every: int = 1) -> dict[str, Any]:
    scans = [
        data / "archive" / row["file"] for row in sources(data, "archive") if row["kind"] == "scan"
    ]
    scans = scans[::every]
    seconds, documents = ours(scans, work)
    theirs = {file.name: peer([file], ALL, work) for file in scans}
    pages = sum(len(document["pages"]) for document in documents.values())
    long_seconds, long = ours(sorted(data.glob("long/*.pdf")), work)

    def dictionary_words(only: tuple[str, ...]) -> dict[str, int]:
        names = [name for name in theirs if any(part in name for part in only)]
        texts = {
            "outcrop": [text_of(documents[n]) for n in names],
            "peer": ["\n".join(theirs[n][1]) for n in names],
        }
        return {
            side: sum(
                n
                for word, n in words("\n".join(own)).items()
                if word.isalpha() and len(word) > 3 and zipf(word) > 2
            )
            for side, own in texts.items()
        }

    rates = {
        "outcrop": pages / seconds,
        "peer": pages / sum(seconds for seconds, _ in theirs.values()),
        "outcrop, born-digital": sum(len(one["pages"]) for one in long.values()) / long_seconds,
    }
    return {
        "pages": pages,
        "pages_per_second": {name: round(rate, 3) for name, rate in rates.items()},
        "dictionary_words": dictionary_words(("",)),
        "dictionary_words_on_sheets_and_logs": dictionary_words(SHEETS_AND_LOGS),
    }


def accuracy(data: Path, work: Path) -> dict[str, Any]:
    """On every other page. The rest were used to tune the reader."""
    files = sorted(data.glob("ocr/*.jpg"))[1::2]
    seconds, documents = ours(files, work)
    runs = {
        "outcrop": (seconds, [text_of(documents[file.name]) for file in files]),
        "peer": peer(files, ALL, work),
    }
    told = [
        peer([f for f in files if f.name[:2] == code], LANGUAGES[code], work)
        for code in sorted(LANGUAGES)
    ]
    runs["peer, told the language"] = (
        sum(s for s, _ in told),
        [text for _, own in told for text in own],
    )
    truths = [words(file.with_suffix(".gt.txt").read_text()) for file in files]
    result = {}
    for name, (seconds, texts) in runs.items():
        found = list(map(words, texts))
        right = sum((truth & own).total() for truth, own in zip(truths, found, strict=True))
        result[name] = {
            "recall": round(right / sum(truth.total() for truth in truths), 3),
            "precision": round(right / sum(own.total() for own in found), 3),
            "pages_per_second": round(len(files) / seconds, 3),
        }
    return result


def formats(data: Path, work: Path) -> dict[str, Any]:
    rows = sources(data, "formats")
    _, documents = ours([data / "formats" / row["file"] for row in rows], work)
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


PARTS = {"speed": speed, "accuracy": accuracy, "formats": formats}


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
