"""Writes a corpus: each document's raw and processed text, and a report."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from outcrop.store.archive.documents import StoredDocument
from training.corpus.steps import Steps


def export_corpus(
    documents: Iterable[StoredDocument], steps: Steps, folder: Path, form: str
) -> dict[str, Any]:
    counts = {part: {"documents": 0, "words": 0} for part in ("raw", "processed")}
    for part in counts:
        (folder / part).mkdir()
    for stored in documents:
        about = {
            "id": stored.id,
            "paths": stored.paths,
            "year": stored.year,
            "language": stored.value("language"),
        }
        for part, text in (("raw", stored.plain_text()), ("processed", steps.process(stored))):
            if not text.strip():
                continue
            counts[part]["documents"] += 1
            counts[part]["words"] += len(text.split())
            name, line = f"{stored.id}.txt", text.rstrip("\n")
            if form == "jsonl":
                name, line = "corpus.jsonl", json.dumps(about | {"text": text}, ensure_ascii=False)
            with (folder / part / name).open("a", encoding="utf-8") as file:
                print(line, file=file)
    report = counts | {"words_dropped": {name: steps.dropped[name] for name in steps.names}}
    (folder / "report.json").write_text(json.dumps(report, indent=2) + "\n")
    return report
