"""Carries restrictions over from one document to another that takes its place."""

import math

from outcrop.access.policy import UNOPENED, Mark, in_force, marks_of
from outcrop.store import Store, state
from outcrop.store.access import marks


def to_successor(
    store: Store, old: int, new: int, *, overwritten: bool = False, before: float = math.inf
) -> None:
    """All that closed the old content `before` that time, also what a person overruled for it."""
    decision = marks.decision_on(store, old)
    closings = [*marks.recorded(store, old), *(marks_of(decision) if decision else [])]
    now = state.now(store)
    carried = [
        Mark(mark.source, mark.condition, now)
        for mark in closings
        # That nobody has opened the old one's path says nothing about the new one's.
        if mark.since < before and (overwritten or mark.source != UNOPENED or not mark.is_standing)
    ]
    marks.add(store, new, carried)


def to_record(store: Store, scan: int, record_document: int) -> None:
    """A record that shows again in place of its scan is for those who could see the scan."""
    now = state.now(store)
    carried = [
        Mark("its scan" if mark.source == UNOPENED else mark.source, mark.condition, now)
        for mark in in_force(marks.recorded(store, scan), marks.decision_on(store, scan))
    ]
    marks.add(store, record_document, carried, renew=True)
