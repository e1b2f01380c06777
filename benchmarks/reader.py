"""The quick reader beside PP-OCR alone: what each reads right, and its processor time.

python -m benchmarks.reader DATA [transcribed|scans]...
"""

import json
import re
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click
import cv2

from benchmarks.reading import sources, words
from enrichers.ocr.canvas import Canvas
from enrichers.ocr.reading import read_canvas
from enrichers.ocr.students import DOCUMENTS
from ingest.readers.opening import OpenFile
from outcrop.chain import Chain
from outcrop.enricher import WHOLE_PAGE, Page, Picture
from outcrop.settings import load_settings
from outcrop.text.lexicon import zipf

READERS = {"quick": False, "PP-OCR alone": True}


def numbers(text: str) -> Counter[str]:
    return Counter(re.findall(r"\d+(?:[.,']\d+)*", text))


def known_words(text: str) -> int:
    return sum(n for word, n in words(text).items() if word.isalpha() and zipf(word) > 2)


def halves(data: Path) -> dict[str, list[Path]]:
    """The pages of `ocr/`, split by the document that they come from."""
    documents = defaultdict(list)
    for row in sources(data, "ocr"):
        folder = str(Path(row["path_in_repo"]).parent)
        is_named_by_folder = re.search("tapus|fondue", row["file"])
        name = folder if is_named_by_folder else re.sub(r"_\d+$", "", Path(row["file"]).stem)
        documents[name].append(data / "ocr" / row["file"])
    split: dict[str, list[Path]] = {"unseen": [], "tuning": []}
    for files in sorted(documents.values()):
        min(split.values(), key=len).extend(files)
    return dict(zip(split, sorted(split.values(), key=len, reverse=True)))


def unseen_scans(data: Path) -> list[Path]:
    seen = {data / name for name in DOCUMENTS.read_text().splitlines()}
    rows = [(folder, row) for folder in ("archive", "boreholes") for row in sources(data, folder)]
    scans = [data / folder / row["file"] for folder, row in rows if row["kind"] == "scan"]
    return [file for file in scans if file not in seen]


def canvases(files: list[Path], every: int) -> Iterator[Canvas]:
    readers, count = Chain.load(load_settings(), ["ocr"]).readers, 0
    for path in files:
        file = OpenFile(path, readers)
        for number in range(1, file.page_count + 1):
            if (count := count + 1) % every == 0:
                yield Canvas(Page(number, sheet=file.sheet(number)), Picture(WHOLE_PAGE))
        file.close()


def readings(pages: Iterator[Canvas]) -> Iterator[dict[str, tuple[str, float]]]:
    """Each reader's text and seconds. Decoding the file and loading the networks are not timed."""
    settings = load_settings()
    for index, canvas in enumerate(pages):
        canvas.pixels((0, 0, 1, 1))
        read = {}
        for name, thorough in [*READERS.items()] * (1 if index else 2):
            started = time.process_time()
            lines = read_canvas(canvas, settings, [], None, [], thorough).lines
            text = "\n".join(" ".join(word.text for word in line.words) for line in lines)
            read[name] = text, time.process_time() - started
        yield read


def scores(truths: list[str], texts: list[str]) -> dict[str, float]:
    result: dict[str, float] = {}
    for name, tokens in (("word", words), ("number", numbers)):
        wanted, found = list(map(tokens, truths)), list(map(tokens, texts))
        right = sum((a & b).total() for a, b in zip(wanted, found, strict=True))
        result[f"{name}s"] = sum(map(Counter.total, wanted))
        result[f"{name}_recall"] = round(right / result[f"{name}s"], 4)
        result[f"{name}_precision"] = round(right / sum(map(Counter.total, found)), 4)
    return result


def compared(pages: list[dict[str, tuple[str, float]]], truths: list[str]) -> dict[str, Any]:
    result: dict[str, Any] = {"pages": len(pages)}
    for name in READERS:
        texts, seconds = zip(*(page[name] for page in pages))
        result[name] = scores(truths, list(texts)) | {
            "known_words": sum(map(known_words, texts)),
            "core_seconds_a_page": round(sum(seconds) / len(pages), 3),
        }
    return result


def transcribed(data: Path, every: int) -> dict[str, Any]:
    """On the half of `ocr/` that no threshold was tuned on."""
    files = halves(data)["unseen"][::every]
    truths = [file.with_suffix(".gt.txt").read_text() for file in files]
    return compared(list(readings(canvases(files, 1))), truths)


def scans(data: Path, every: int) -> dict[str, Any]:
    """Pages up to A3. They have no transcription, so the scores are agreement with PP-OCR."""
    pages = list(readings(c for c in canvases(unseen_scans(data), every) if not c.is_sheet))
    return compared(pages, [page["PP-OCR alone"][0] for page in pages])


PARTS = {"transcribed": transcribed, "scans": scans}


@click.command()
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--every", default=1, help="Read only every so many of the pages.")
def main(data: Path, parts: tuple[str, ...], every: int) -> None:
    cv2.setNumThreads(0)
    for part in parts or PARTS:
        click.echo(json.dumps({part: PARTS[part](data, every)}))


if __name__ == "__main__":
    main()
