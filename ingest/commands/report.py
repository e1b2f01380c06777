"""The status as text for a terminal."""

from typing import Any

import click

from ingest.pipeline.rerun import duration
from outcrop.runtime.console import printable

SHOWN = 20


def describe(problem: dict[str, Any]) -> str:
    page = f"Page {problem['page']}: " if problem["page"] else ""
    return printable(f"{page}{problem['cause']} {problem['remedy']}")


def summary(state: dict[str, Any]) -> str:
    counts = ", ".join(f"{count:,} {name}" for name, count in state["documents"].items() if count)
    return f"Documents: {counts or 'none'}. Pages: {state['pages']:,}."


def report_problems(state: dict[str, Any]) -> None:
    for failure in state["failures"][:SHOWN]:
        click.echo(printable(f"{failure['status']}: {failure['paths'][0]}"))
        for problem in failure["problems"][:3]:
            click.echo(f"    {describe(problem)}")
    for file in state["waiting"][:SHOWN]:
        click.echo(printable(f"waiting: {file['path']} ({file['reason']})"))
    if max(len(state["failures"]), len(state["waiting"])) > SHOWN:
        click.echo("The status page and `outcrop status --json` list more.")


def report(state: dict[str, Any]) -> None:
    activity = "paused" if state["paused"] else "watched" if state["running"] else "not watched"
    click.echo(printable(f"Folder: {state['folder'] or 'none yet'} ({activity})"))
    click.echo(summary(state))
    queue = f"Queue: {state['queue']:,} documents"
    if state["seconds_left"] is not None:
        queue += (
            f", {state['pages_per_second']} pages/s, about {duration(state['seconds_left'])} left"
        )
    click.echo(queue)
    for notice in state["notices"]:
        click.echo(printable(f"Notice: {notice}"))
    if state["enrichers"]:
        click.echo("Seconds a page:")
    for name, timing in state["enrichers"].items():
        click.echo(f"    {name:<14}{timing['seconds_per_page']:8.3f}")
    report_problems(state)
    for entry in state["poor_pages"][:SHOWN]:
        pages = ", ".join(map(str, entry["pages"][:SHOWN]))
        click.echo(printable(f"poor OCR: {entry['paths'][0]}, page {pages}"))
    for entry in state["stamped"][:SHOWN]:
        click.echo(printable(f"public, but stamped: {entry['paths'][0]}, page {entry['page']}"))
    for entry in state["duplicates"][:SHOWN]:
        click.echo(printable("duplicates: " + " = ".join(entry["paths"][:SHOWN])))
