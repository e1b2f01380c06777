"""Asks `questions.toml` of a data folder in which `archive/` has been ingested."""

import json
import tomllib
from pathlib import Path

import click

from outcrop.access.viewers import OWNER
from outcrop.cli import with_settings
from outcrop.runtime.engine import Engine
from outcrop.settings import Settings
from outcrop.store import Store
from search.query.request import SearchRequest
from search.searcher import Searcher


@click.command()
@with_settings
def main(settings: Settings) -> None:
    groups = tomllib.loads(Path(__file__).with_name("questions.toml").read_text("utf-8"))
    searcher = Searcher(settings, Store.of(settings), Engine(settings))

    def first_three(question: str) -> list[str]:
        return [
            hit["paths"][0]
            for hit in searcher.search(SearchRequest(q=question, size=3), OWNER)["hits"]
        ]

    for name, questions in groups.items():
        if name == "unrelated":
            missed = [question for question in questions if first_three(question)]
        else:
            missed = [
                question
                for question, answers in questions.items()
                if not any(answer in path for path in first_three(question) for answer in answers)
            ]
        click.echo(
            json.dumps({name: f"{len(questions) - len(missed)}/{len(questions)}", "missed": missed})
        )


if __name__ == "__main__":
    main()
