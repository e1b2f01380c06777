"""Asks the questions in `answers/` of a data folder in which `archive/` has been ingested."""

import json
import statistics
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from outcrop.access.viewers import OWNER
from outcrop.cli import with_settings
from outcrop.runtime.engine import Engine
from outcrop.settings import Settings
from outcrop.store import Store
from outcrop.text.lexicon import squeezed, unaccented
from search.query.request import SearchRequest
from search.searcher import Searcher
from search.showing.answers import Results
from search.showing.snippets import plain_text

Ask = Callable[[str], Results]
Labels = dict[str, Any]


def labels(part: str) -> Labels:
    return tomllib.loads((Path(__file__).with_name("answers") / f"{part}.toml").read_text("utf-8"))


def judge(question: Labels, result: Results) -> dict[str, bool]:
    """Everything counts only in the first hit."""
    is_right = any(question["file"] in hit["paths"] for hit in result["hits"][:1])
    pages = result["hits"][0]["pages"] if is_right else []
    # The results page draws a table's row cell by cell.
    rows = [" ".join(row) for page in pages if "table" in page for row in page["table"]["rows"]]
    texts = [*(page["snippet"] for page in pages), *rows]
    shown = [_letters(plain_text(text)) for text in texts]
    return {
        "document": is_right,
        "page": any(page["number"] in question["pages"] for page in pages[:1]),
        "answer": any(_letters(one) in text for one in question["answers"] for text in shown),
    }


def _letters(text: str) -> str:
    return squeezed(unaccented(text))


def facts(ask: Ask, labelled: Labels) -> dict[str, Any]:
    results = [(question, ask(question["text"])) for question in labelled["question"]]
    scores: dict[str, Any] = {}
    for name, across in {"all": (False, True), "own language": (False,), "across": (True,)}.items():
        judged = [judge(*pair) for pair in results if pair[0]["across"] in across]
        scores[name] = {key: f"{sum(j[key] for j in judged)}/{len(judged)}" for key in judged[0]}
    empty = sum(not ask(text)["total"] for text in labelled["unrelated"])
    return scores | {
        "mean matches": round(statistics.mean(result["total"] for _, result in results), 1),
        "unrelated that find nothing": f"{empty}/{len(labelled['unrelated'])}",
    }


def subjects(ask: Ask, groups: Labels) -> dict[str, Any]:
    """For how many a right document is among the first three."""

    def is_found(text: str, names: list[str]) -> bool:
        return any(name in hit["paths"][0] for hit in ask(text)["hits"][:3] for name in names)

    return {
        name: f"{sum(is_found(*entry) for entry in group.items())}/{len(group)}"
        for name, group in groups.items()
    }


@click.command()
@click.argument("part", type=click.Choice(["tuning", "unseen", "subjects"]))
@with_settings
def main(settings: Settings, part: str) -> None:
    searcher = Searcher(settings, Store.of(settings), Engine(settings))

    def ask(text: str) -> Results:
        return searcher.search(SearchRequest(q=text), OWNER)

    click.echo(json.dumps((subjects if part == "subjects" else facts)(ask, labels(part))))


if __name__ == "__main__":
    main()
