"""What a change of a folder's rule opens and closes. It is found by making the change."""

import hashlib
from collections import defaultdict
from typing import NamedTuple

from outcrop.access.policy import resolved
from outcrop.access.rules import admits_no_more, rule_text
from outcrop.access.viewers import OWNER, Viewer
from outcrop.errors import BadInput
from outcrop.store import Store
from outcrop.store.access import folders


class Shift(NamedTuple):
    """Documents that go from one rule to another."""

    before: str
    after: str
    ids: list[str]

    @property
    def opens(self) -> bool:
        return not admits_no_more(self.after, self.before)

    @property
    def closes(self) -> bool:
        return not admits_no_more(self.before, self.after)


class Effect(NamedTuple):
    folder: str
    old_rule: str | None
    new_rule: str | None
    documents: int
    """How many lie in the folder."""
    shifts: list[Shift]
    exceptions: dict[str, list[str]]
    """By their rule, the folder's documents that keep one which differs from the folder's."""

    @property
    def fingerprint(self) -> str:
        """Without the counts, since files may keep arriving while a person reads them."""
        kinds = [(shift.before, shift.after) for shift in self.shifts]
        said = repr((self.folder, self.old_rule, self.new_rule, kinds))
        return hashlib.sha256(said.encode()).hexdigest()


def foresee(store: Store, typed: str, rule: str | None) -> Effect:
    with store.trial():
        return _effect_of_setting(store, OWNER, typed, rule)


def set_as_foreseen(
    store: Store, who: Viewer, typed: str, rule: str | None, fingerprint: str
) -> Effect:
    with store.transaction():
        effect = _effect_of_setting(store, who, typed, rule)
        if effect.fingerprint != fingerprint:
            raise BadInput(
                "The rules or the documents have changed since this was shown, so nothing was saved.",
                "Check what the change would do now.",
            )
    return effect


def _effect_of_setting(store: Store, who: Viewer, typed: str, rule: str | None) -> Effect:
    folder = folders.folder_meant(store, typed)
    old_rule = next((one.rule for one in folders.folder_rules(store) if one.folder == folder), None)
    query = "SELECT id, rule FROM documents WHERE present AND rule IS NOT NULL ORDER BY key"
    before = store.mapping(query)
    count = folders.set_rule(store, who, folder, rule)
    within, plain = folders.ids_within(store, folder), rule and rule_text(resolved(rule))
    shifted, exceptions = defaultdict(list), defaultdict(list)
    for document_id, after in store.mapping(query).items():
        if before.get(document_id, after) != after:
            shifted[before[document_id], after].append(document_id)
        elif document_id in within and after != (plain or "internal"):
            exceptions[after].append(document_id)
    shifts = [Shift(*rules, ids) for rules, ids in sorted(shifted.items())]
    return Effect(folder, old_rule, rule, count, shifts, dict(exceptions))
