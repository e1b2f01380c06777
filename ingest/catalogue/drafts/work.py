"""Previews or imports a draft, by the same steps as the command."""

import shutil
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ingest.catalogue.drafts.draft import Draft, Plan
from ingest.catalogue.drafts.outcome import (
    LISTS,
    Obstacle,
    Outcome,
    columns_of,
    examples_of,
    summary_of,
)
from ingest.catalogue.formats import UnknownHeader, read_tables
from ingest.catalogue.importing import import_reading
from ingest.catalogue.questions import Unclear
from ingest.catalogue.report import ImportReport
from ingest.catalogue.rows import Reading, read_records
from outcrop.access.viewers import Viewer
from outcrop.errors import OutcropError
from outcrop.model.phrases import phrase
from outcrop.runtime.processes import follow_parent
from outcrop.store import Store, StoreBusy

PROMISED = ("new", "changed", "unchanged", "updated", "removed")


class _Overtaken(Exception):
    def __init__(self, report: ImportReport) -> None:
        self.report = report


def carry_out(store: Store, draft: Draft) -> None:
    plan = draft.plan()
    outcome = Outcome(
        revision=plan.revision, columns=[], examples=[], obstacle=None, summary=None,
        is_imported=False, is_overtaken=False,
    )  # fmt: skip
    try:
        reading = _read(draft, plan, outcome)
        try:
            report = _report(store, draft, plan, reading)
            outcome["is_imported"] = bool(plan.importer)
        except _Overtaken as overtaken:
            report, outcome["is_overtaken"] = overtaken.report, True
        outcome["summary"] = summary_of(report, plan.choices)
        lists: Mapping[str, Any] = report
        for name in LISTS:
            draft.save(name, lists[name])
    except OutcropError as error:
        topic = error.topic if isinstance(error, Unclear) else None
        outcome["obstacle"] = Obstacle(topic=topic, cause=error.cause, remedy=error.remedy)
    except StoreBusy as error:
        cause = phrase(t"The store cannot be written: {error}.")
        outcome["obstacle"] = Obstacle(topic=None, cause=cause, remedy=phrase("Try again later."))
    draft.save("outcome", [outcome])
    if outcome["is_imported"]:
        shutil.rmtree(draft.upload)


def _read(draft: Draft, plan: Plan, outcome: Outcome) -> Reading:
    """The columns are noted first, since they may be needed to answer a question."""
    choices = plan.choices
    try:
        tables = read_tables(draft.upload / plan.source, {}, choices.crs, choices.meanings)
    except UnknownHeader as error:
        outcome["columns"] = columns_of(error.likely, choices)
        raise
    outcome["columns"] = columns_of(tables, choices)
    reading = read_records(tables, choices)
    outcome["examples"] = examples_of(reading.records)
    return reading


def _report(store: Store, draft: Draft, plan: Plan, reading: Reading) -> ImportReport:
    who = Viewer(plan.importer or plan.uploader, "archivist")
    with store.transaction() if plan.importer else store.trial():
        report = import_reading(store, who, reading, plan.source, plan.options)
        if plan.importer and not _is_as_previewed(report, draft, plan):
            raise _Overtaken(report)
    return report


def _is_as_previewed(report: ImportReport, draft: Draft, plan: Plan) -> bool:
    """Files that have come since may be joined and closed unseen, but never opened."""
    preview = draft.outcome(plan.revision - 1)
    if not preview or not preview["summary"]:
        return False
    now: Mapping[str, Any] = report
    seen = {(one["content"], one["after"]) for one in draft.entries("access")}
    return (
        all(now[name] == preview["summary"]["report"][name] for name in PROMISED)
        and all((one["content"], one["after"]) in seen for one in report["access"] if one["opens"])
        and (not report["removed"] or report["missing"] == list(draft.entries("missing")))
    )


if __name__ == "__main__":
    follow_parent(int(sys.argv[3]))
    carry_out(Store(Path(sys.argv[1])), Draft(Path(sys.argv[2])))
