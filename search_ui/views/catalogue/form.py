"""The preview's form: the values that it shows, and the plan that its answers make."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from flask_babel import gettext

from enrichers.places.printed.systems import check_grid
from ingest.catalogue.columns import NAMES, OF_RULES
from ingest.catalogue.drafts.draft import Plan
from ingest.catalogue.drafts.outcome import Column, Outcome
from ingest.catalogue.importing import Options
from ingest.catalogue.report import Restriction
from ingest.catalogue.rows import Choices
from outcrop.access.rules import INTERNAL, PUBLIC, RESTRICTED, checked_rule
from outcrop.errors import BadInput
from search_ui.languages import translated

DATE_ORDERS = {"": None, "day": True, "month": False}
SWITCHES = ("separate", "open_joined", "remove_missing")
OTHER_RULE = "other"
LONGEST_NAME = 250


class PlanForm:
    """Columns and access values are told by their place in the preview that the sender saw."""

    def __init__(self, plan: Plan, outcome: Outcome | None) -> None:
        self._plan = plan
        self._columns: list[Column] = outcome["columns"] if outcome else []
        summary = outcome["summary"] if outcome else None
        self._access: list[Restriction] = summary["values"] if summary else []
        self._shown = self._planned_values()
        self.values = dict(self._shown)
        self.problems: dict[str, str] = {}

    def answered(self, sent: Mapping[str, str]) -> Plan:
        """The plan is of use only if there are no `problems` afterwards."""
        kept = self._shown | dict.fromkeys(SWITCHES, "")  # an empty box is not sent
        self.values = {name: sent.get(name, value).strip() for name, value in kept.items()}
        self.values["name"] = sent.get("use_name", self.values["name"])
        choices = Choices(
            restrictions=self._restrictions(),
            crs=self._checked("crs", check_grid) if self.values["crs"] else None,
            day_first=DATE_ORDERS.get(self.values["date_order"]),
            meanings=self._meanings(),
        )
        switches = {name: bool(self.values[name]) for name in SWITCHES}
        options = Options(self._checked("name", _checked_name) or None, **switches)
        return replace(self._plan, choices=choices, options=options, importer=None)

    def _planned_values(self) -> dict[str, str]:
        choices, options = self._plan.choices, self._plan.options
        values = {name: "on" if getattr(options, name) else "" for name in SWITCHES}
        values["name"], values["crs"] = options.name or "", choices.crs or ""
        values["date_order"] = next(n for n, v in DATE_ORDERS.items() if v is choices.day_first)
        for place, column in enumerate(self._columns):
            values[f"column-{place}"] = column["field"] or choices.meanings.get(column["label"], "")
        for place, one in enumerate(self._access):
            rule = choices.restrictions.get(one["value"].casefold(), "")
            is_listed = rule in ("", PUBLIC, INTERNAL, RESTRICTED)
            values[f"rule-{place}"] = rule if is_listed else OTHER_RULE
            values[f"other-{place}"] = "" if is_listed else rule
        return values

    def _is_changed(self, *names: str) -> bool:
        return any(self.values[name] != self._shown[name] for name in names)

    def _checked(self, name: str, check: Callable[[str], str]) -> str:
        try:
            return check(self.values[name])
        except BadInput as error:
            self.problems[name] = f"{translated(error.cause)} {translated(error.remedy)}"
            return ""

    def _meanings(self) -> dict[str, str]:
        """Only what a person has changed is fixed. It takes its field from any other column."""
        meanings, changed = dict(self._plan.choices.meanings), list[str]()
        for place, column in enumerate(self._columns):
            if not self._is_changed(name := f"column-{place}"):
                continue
            field = self.values[name] if self.values[name] in NAMES else ""
            for rival in self._rivals(column, field, meanings):
                meanings[rival] = ""
                if rival in changed:
                    self.problems[name] = gettext(
                        "The column “%(column)s” holds this already. Choose it for only one.",
                        column=rival,
                    )
            meanings[column["label"]] = field
            changed.append(column["label"])
        return meanings

    def _rivals(self, column: Column, field: str, meanings: Mapping[str, str]) -> list[str]:
        if not field or field in OF_RULES:
            return []
        return [
            other["label"]
            for other in self._columns
            if meanings.get(other["label"]) == field and set(other["tables"]) & {*column["tables"]}
        ]

    def _restrictions(self) -> dict[str, str]:
        rules = dict(self._plan.choices.restrictions)
        for place, one in enumerate(self._access):
            listed, typed = f"rule-{place}", f"other-{place}"
            if not self._is_changed(listed, typed):
                continue
            rules.pop(value := one["value"].casefold(), None)
            if chosen := self.values[listed]:
                rules[value] = self._checked(
                    typed if chosen == OTHER_RULE else listed, checked_rule
                )
        return rules


def _checked_name(name: str) -> str:
    if len(name) > LONGEST_NAME or not name.isprintable():
        raise BadInput("This cannot be a catalogue's name.", "Give a short name on one line.")
    return name
