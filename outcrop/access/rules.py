"""A rule is a set of conditions that a reader must all meet, written as `internal; groups: a, b`."""

import calendar
import datetime
import re
from collections.abc import Iterable

from outcrop.errors import BadInput
from outcrop.text.dates import find_dates
from outcrop.text.typed_dates import has_impossible_date

PUBLIC, INTERNAL, RESTRICTED = "public", "internal", "restricted"
LEVELS = (PUBLIC, INTERNAL, "embargo", "groups", RESTRICTED)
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
    """For what a person types. A catalogue may also hold embargoes that have ended."""
    if not (conditions := parse_rule(text)):
        raise BadInput(
            t"{text!r} is no restriction.",
            "Write public, internal, restricted, `groups: a, b` or `embargo: 2030-12-31`.",
        )
    parts = (part.strip() for part in text.casefold().split(";"))
    if any(EMBARGO.match(part) and has_impossible_date(part) for part in parts):
        raise BadInput(
            "The embargo would end on a day that the calendar does not have.",
            "Check its day and month, as in `embargo: 2040-12-31`.",
        )
    for day in (c.removeprefix("embargo: ") for c in conditions if _kind(c) == "embargo"):
        if day < datetime.date.today().isoformat():
            raise BadInput(
                t"The embargo would end on {day}, which is past, so it would restrict nobody.",
                "Give a day that is still to come, as in `embargo: 2040-12-31`.",
            )
    return rule_text(conditions)


def _condition(text: str) -> str | None:
    for level, spellings in SPELLINGS.items():
        if re.fullmatch(spellings, text.rstrip(".")):
            return level
    if found := re.fullmatch(rf"groups? ?: ?({GROUP}(?: ?, ?{GROUP})*)", text):
        return f"groups: {', '.join(sorted(set(re.findall(GROUP, found[1]))))}"
    if EMBARGO.match(text) and (dates := [date for _, date in find_dates(text, ahead=True)]):
        # Of a vague date, the latest day that it may mean.
        year, month, day = max(dates, key=lambda d: (d.year, d.month or 12, d.day or 31))
        if not day:
            month = month or 12
            day = calendar.monthrange(year, month)[1]
        return f"embargo: {year}-{month:02}-{day:02}"
    return None


def rule_text(conditions: Iterable[str]) -> str:
    return "; ".join(sorted(conditions, key=lambda c: (LEVELS.index(_kind(c)), c))) or PUBLIC


def conditions_of(rule: str | None) -> set[str]:
    return set(rule.split("; ")) if rule else set()


def level_of(rule: str) -> str:
    """The kind of its strictest condition."""
    return _kind(rule.rpartition("; ")[2])


def groups_of(rule: str) -> set[str]:
    return set().union(*(_groups(one) for one in conditions_of(rule) if _kind(one) == "groups"))


def admits_no_more(rule: str, other: str) -> bool:
    """Whether every reader whom the rule admits, on any day, is admitted by the other too."""
    own = conditions_of(rule)
    return all(any(_implies(one, wanted) for one in own) for wanted in conditions_of(other))


def _implies(condition: str, wanted: str) -> bool:
    kinds = _kind(condition), _kind(wanted)
    if kinds == ("groups", "groups"):
        return _groups(condition) <= _groups(wanted)
    if kinds == ("embargo", "embargo"):
        return condition >= wanted
    return condition in (wanted, RESTRICTED) or wanted == PUBLIC or kinds == ("groups", INTERNAL)


def _groups(condition: str) -> set[str]:
    return set(condition.removeprefix("groups: ").split(", "))


def _kind(condition: str) -> str:
    return condition.partition(":")[0]
