"""A document's rule, as one pure function of recorded facts.

Opening is narrow: it holds for the content that a person saw, for an exact path, or for a folder.
Closing is wide: any association with a restriction leaves a mark, which stays when the association
ends. A mark goes only when a person changes the rule that it came from. A person's decision about
the document overrules the marks that were there before it, and no later ones.
"""

from collections.abc import Collection, Iterator, Sequence, Set
from dataclasses import dataclass
from typing import NamedTuple

from outcrop.access.rules import INTERNAL, PUBLIC, conditions_of, rule_text

UNOPENED = "unopened"
"""The source of the mark `internal` on whatever nobody has made public."""


class Statement(NamedTuple):
    """What a folder's rule or a record says of a document."""

    source: str
    rule: str
    may_open: bool = False
    """Whether it names the document exactly enough for its `public` to count."""


class Mark(NamedTuple):
    """One condition that a reader must meet."""

    source: str
    condition: str
    since: float
    is_standing: bool = False
    """False once the association has ended, and for a mark that came from another document."""


class Decision(NamedTuple):
    """A rule that a person set by hand, for the content that they saw."""

    source: str
    rule: str
    time: float


@dataclass(frozen=True)
class Facts:
    copies: Sequence[Sequence[Statement]]
    """For each path at which the document lies, what is said of it there."""
    marks: Collection[Mark]
    """As they were last recorded."""
    decision: Decision | None
    now: float
    restated: Set[str] = frozenset()
    """The sources whose rule a person has just set or withdrawn."""
    is_gone: bool = False


class Verdict(NamedTuple):
    rule: str
    marks: frozenset[Mark]
    """To record in place of the old ones."""


def judge(facts: Facts) -> Verdict:
    current = {closing for copy in facts.copies for closing in _closings(copy)}
    marks: dict[tuple[str, str], Mark] = {}
    for mark in facts.marks:
        holds = (mark.source, mark.condition) in current
        is_opened = facts.restated and mark.source == UNOPENED and mark.is_standing and not holds
        # A mark whose association begins again counts as new, and is made below.
        is_renewed = holds and not mark.is_standing
        if mark.source not in facts.restated and not is_opened and not is_renewed:
            marks[mark.source, mark.condition] = mark._replace(is_standing=holds)
    was_unopened = any(mark.source == UNOPENED for mark in facts.marks)
    for source, condition in current - marks.keys():
        # A public file that is away may yet come back together with the sidecar that opens it.
        if source != UNOPENED or was_unopened or facts.restated or not facts.is_gone:
            marks[source, condition] = Mark(source, condition, facts.now, is_standing=True)
    conditions = {mark.condition for mark in in_force(marks.values(), facts.decision)}
    return Verdict(rule_text(conditions), frozenset(marks.values()))


def in_force(marks: Collection[Mark], decision: Decision | None) -> list[Mark]:
    """The marks that the decision does not overrule, and its own."""
    if decision is None:
        return list(marks)
    later = [mark for mark in marks if mark.since > decision.time and mark.source != UNOPENED]
    return later + marks_of(decision)


def marks_of(decision: Decision) -> list[Mark]:
    return [Mark(decision.source, one, decision.time) for one in resolved(decision.rule)]


def resolved(rule: str) -> set[str]:
    """The conditions of a rule that stands alone: what it does not make public is also internal."""
    conditions = conditions_of(rule)
    return conditions - {PUBLIC} if PUBLIC in conditions else conditions | {INTERNAL}


def _closings(statements: Sequence[Statement]) -> Iterator[tuple[str, str]]:
    if not any(one.may_open and PUBLIC in conditions_of(one.rule) for one in statements):
        yield UNOPENED, INTERNAL
    for one in statements:
        yield from ((one.source, condition) for condition in conditions_of(one.rule) - {PUBLIC})
