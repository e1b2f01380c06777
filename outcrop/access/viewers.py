"""Whoever asks. Every read of a document goes through a viewer."""

import datetime
from dataclasses import dataclass

from outcrop.access.rules import INTERNAL, PUBLIC, conditions_of

ROLES = ("anonymous", "reader", "archivist", "admin")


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
"""Whoever owns the data folder."""
ANONYMOUS = Viewer("anonymous", "anonymous")
OUTCROP = Viewer("Outcrop", "admin")
"""In the log of access, for what follows from the folder and not from a person's command."""
