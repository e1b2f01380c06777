"""Who may see what. Every read of a document goes through a viewer.

A rule is a set of conditions that a reader must all meet, written as `internal; groups: a, b`.
"""

import datetime
import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from outcrop.errors import BadInput
from outcrop.text.dates import find_dates

PUBLIC, INTERNAL, RESTRICTED = "public", "internal", "restricted"
LEVELS = (PUBLIC, INTERNAL, "embargo", "groups", RESTRICTED)
ROLES = ("anonymous", "reader", "archivist", "admin")
GROUP = r"\w[\w.@-]*"
SPELLINGS = {
    PUBLIC: r"public(?: domain| access)?|publique|pubblic[oa]|(?:ö|oe|o)ffentlich|open(?: file| access| data)?"
    r"|offen|free|frei(?: zugänglich)?|libre|liber[oa]|unrestricted|cc[ -]?(?:0|by)[\w .-]{0,12}"
    r"|(?:no|keine|aucune|nessuna) (?:restrictions?|limitations?|einschränkung(?:en)?|restrizione)",
    INTERNAL: r"intern(?:al|e|o)?(?: use(?: only)?| only)?|unclassified",
    RESTRICTED: r"restricted|confidenti[ae]l(?:le)?|vertraulich|geheim|gesperrt|secret|riservat[oa]"
    r"|confidenziale|restreint",
}
EMBARGO = re.compile(r"(?:embargo\w*|\w+ (?=until|bis|jusqu|fino))[\w' ’:]*?(?=\d|\w+\.? \d)")


def parse_rule(text: str) -> set[str] | None:
    """The conditions that someone wrote, or None if any of them is not understood."""
    parts = [_condition(" ".join(part.casefold().split())) for part in text.split(";")]
    return None if None in parts else set(filter(None, parts))


def checked_rule(text: str) -> str:
    if not (conditions := parse_rule(text)):
        raise BadInput(
            f"{text!r} is no restriction.",
            "Write public, internal, restricted, `groups: a, b` or `embargo: 2030-12-31`.",
        )
    return rule_text(conditions)


def _condition(text: str) -> str | None:
    for level, spellings in SPELLINGS.items():
        if re.fullmatch(spellings, text.rstrip(".")):
            return level
    if found := re.fullmatch(rf"groups? ?: ?({GROUP}(?: ?, ?{GROUP})*)", text):
        return f"groups: {', '.join(sorted(set(re.findall(GROUP, found[1]))))}"
    if EMBARGO.match(text) and (dates := [date for _, date in find_dates(text)]):
        # Of a vague date, the latest day that it may mean.
        year, month, day = dates[-1]
        if not day:
            after = datetime.date(year + (month or 12) // 12, (month or 12) % 12 + 1, 1)
            year, month, day = (after - datetime.timedelta(1)).timetuple()[:3]
        return f"embargo: {year}-{month:02}-{day:02}"
    return None


def rule_text(conditions: Iterable[str]) -> str:
    return "; ".join(sorted(conditions, key=lambda c: (LEVELS.index(_kind(c)), c))) or PUBLIC


def conditions_of(rule: str | None) -> set[str]:
    return set(rule.split("; ")) if rule else set()


def resolved(marks: Collection[str]) -> set[str]:
    """What nobody has marked as public is internal."""
    return {*marks} - {PUBLIC} if PUBLIC in marks else {*marks, INTERNAL}


def level_of(rule: str) -> str:
    """The kind of its strictest condition."""
    return _kind(rule.rpartition("; ")[2])


def _kind(condition: str) -> str:
    return condition.partition(":")[0]


@dataclass(frozen=True)
class Viewer:
    name: str
    role: str
    groups: frozenset[str] = frozenset()

    def is_at_least(self, role: str) -> bool:
        return ROLES.index(self.role) >= ROLES.index(role)

    @property
    def sees_all(self) -> bool:
        return self.is_at_least("archivist")

    def may_see(self, rule: str) -> bool:
        return self.sees_all or all(map(self._meets, conditions_of(rule)))

    def _meets(self, condition: str) -> bool:
        kind, _, detail = condition.partition(": ")
        if kind == "groups":
            return not self.groups.isdisjoint(detail.split(", "))
        if kind == "embargo":
            return datetime.date.today().isoformat() > detail
        return kind == PUBLIC or (kind == INTERNAL and self.is_at_least("reader"))


OWNER = Viewer("local user", "admin")
"""Whoever owns the data folder, and Outcrop's own processes."""
ANONYMOUS = Viewer("anonymous", "anonymous")
