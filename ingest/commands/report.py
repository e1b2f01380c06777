"""The status as text for a terminal."""

from shlex import quote

import click

from ingest.watch.status import Status
from outcrop.model.messages import ProblemJson, duration
from outcrop.runtime.console import printable

SHOWN = 20


def describe(problem: ProblemJson) -> str:
    page = f"Page {problem['page']}: " if problem["page"] else ""
    return printable(f"{page}{problem['cause']} {problem['remedy']}")


def summary(state: Status) -> str:
    counts = ", ".join(f"{count:,} {name}" for name, count in state["documents"].items() if count)
    return f"Documents: {counts or 'none'}. Pages: {state['pages']:,}."


def report_problems(state: Status) -> None:
    for failure in state["failures"][:SHOWN]:
        click.echo(printable(f"{failure['status']}: {failure['paths'][0]}"))
        for problem in failure["problems"][:3]:
            click.echo(f"    {describe(problem)}")
    for file in state["waiting"][:SHOWN]:
        click.echo(printable(f"waiting: {file['path']} ({file['reason']})"))
        if file["remedy"]:
            click.echo(f"    {file['remedy']}")
    if max(len(state["failures"]), len(state["waiting"])) > SHOWN:
        click.echo("The status page and `outcrop status --json` list more.")


def report_questions(state: Status) -> None:
    """What only an archivist can settle."""
    for stray in state["stray_corrections"][:SHOWN]:
        heir = stray["successor_path"] or "DOCUMENT"
        click.echo(printable(f"corrections without a document: {stray['path'] or 'a record'}"))
        click.echo(
            printable(f"    If it is the same report: outcrop attach {stray['id']} {quote(heir)}")
        )
    for entry in state["unplaced_corrections"][:SHOWN]:
        click.echo(f"a correction without a page: {entry['id']}; place it on the status page")
    for closed in state["closed_again"][:SHOWN]:
        name = next(iter(closed["paths"]), closed["id"])
        click.echo(printable(f"was {closed['was']} by hand, and is now {closed['rule']}: {name}"))


def report(state: Status) -> None:
    activity = "paused" if state["paused"] else "watched" if state["running"] else "not watched"
    click.echo(printable(f"Folder: {state['folder'] or 'none yet'} ({activity})"))
    click.echo(summary(state))
    if unscanned := state["records_without_scan"]:
        click.echo(f"Catalogue records with no scan: {unscanned:,}")
    queue = f"Queue: {state['queue']:,} documents"
    if state["seconds_left"] is not None:
        queue += (
            f", {state['pages_per_second']} pages/s, about {duration(state['seconds_left'])} left"
        )
    click.echo(queue)
    if enriching := state["documents"]["enriching"]:
        click.echo(
            f"Of these, {enriching:,} are searchable by words, and wait for figures and meaning."
        )
    for notice in state["notices"]:
        click.echo(printable(f"Notice: {notice}"))
    if state["enrichers"]:
        click.echo("Seconds a page:")
    for name, timing in state["enrichers"].items():
        click.echo(f"    {name:<14}{timing['seconds_per_page']:8.3f}")
    report_problems(state)
    report_questions(state)
    for entry in state["poor_pages"][:SHOWN]:
        pages = ", ".join(map(str, entry["pages"][:SHOWN]))
        click.echo(printable(f"poor OCR: {entry['paths'][0]}, page {pages}"))
    for stamped in state["stamped"][:SHOWN]:
        click.echo(printable(f"public, but stamped: {stamped['paths'][0]}, page {stamped['page']}"))
    for path in state["lone_sidecars"][:SHOWN]:
        click.echo(printable(f"a sidecar with no file: {path}"))
    for copies in state["duplicates"][:SHOWN]:
        click.echo(printable("duplicates: " + " = ".join(copies["paths"][:SHOWN])))
    if state["duplicates"]:
        click.echo("    Copies are one document. Keep them, or delete all but one in the folder.")
