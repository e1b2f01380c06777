"""Turns a catalogue's rows into records."""

import datetime
import re
from collections import Counter
from collections.abc import Mapping, Set
from dataclasses import dataclass, field
from functools import cache
from typing import cast

from ingest.catalogue.access import Subject, conditions_in, subject_of
from ingest.catalogue.columns import OF_RULES, Columns, map_columns, plain
from ingest.catalogue.footprints import NeedsSystem, footprint
from ingest.catalogue.formats import Table
from ingest.catalogue.iso import UNREADABLE
from ingest.catalogue.questions import Unclear, doubt, reason, topic_of
from outcrop.access.rules import RESTRICTED, parse_rule, rule_text
from outcrop.model.phrases import phrase
from outcrop.model.records import NewRecord, RecordData
from outcrop.text.dates import is_day_first, parse_date
from outcrop.text.lexicon import LANGUAGES

NOTHING = re.compile(r"[-–—?]*|n/?a|null|nan|#n/a|k\. ?a\.", re.IGNORECASE)
TOTAL = re.compile(r"(?:grand |sub)?totale?:?|sum(?:me)?:?|gesamt\w*:?|`+", re.IGNORECASE)
LIBRARY_CODES = {"ger": "de", "fre": "fr", "dut": "nl", "chi": "zh", "cze": "cs", "gre": "el"}
SYSTEMS = {"lv95": "EPSG:2056", "lv03": "EPSG:21781"}


@dataclass
class Choices:
    """What the person who imports has said about the file."""

    columns: Mapping[str, str] = field(default_factory=dict)
    restrictions: Mapping[str, str] = field(default_factory=dict)
    crs: str | None = None
    day_first: bool | None = None
    meanings: Mapping[str, str] = field(default_factory=dict)
    """Like `columns`, but from a column's label to its field."""


@dataclass
class Reading:
    records: list[NewRecord] = field(default_factory=list)
    skipped: list[tuple[str, str]] = field(default_factory=list)
    columns: dict[str, list[str]] = field(default_factory=dict)
    restrictions: Counter[tuple[str, str, bool]] = field(default_factory=Counter)
    """Each value met, the rule that it gives (empty for a condition of use), and whether it was understood."""


def read_records(tables: list[Table], choices: Choices, *, needs_name: bool = True) -> Reading:
    reading, by_identity = Reading(), dict[str, NewRecord]()
    for table in tables:
        columns = map_columns(table.header, choices.columns, choices.meanings)
        reading.columns |= {f: [table.header[p] for p in places] for f, places in columns.items()}
        reader = _RowReader(table, columns, choices, reading)
        for where, cells in table.rows:
            record = reader.record(where, cells)
            if unreadable := record.data["columns"].get(UNREADABLE):
                reading.skipped.append((where, unreadable))
            elif TOTAL.fullmatch(next(filter(None, cells), "")) and "authors" not in record.data:
                reading.skipped.append((where, phrase("it is a total")))
            elif needs_name and not record.identity:
                reading.skipped.append((where, phrase("it has no title, identifier or file")))
            else:
                _add(record, by_identity)
    reading.records = list(by_identity.values())
    return reading


def _add(record: NewRecord, known: dict[str, NewRecord]) -> None:
    """Rows with one identifier and title are one report, listed once for each of its files."""
    title = record.data.get("title")
    if (first := known.get(record.identity)) and title and title != first.data.get("title"):
        record.problems.append(phrase(t"its identifier is also that of {first.where}"))
        record.identity += f"\n{title}"
    if (first := known.setdefault(record.identity, record)) is not record:
        first.files += [file for file in record.files if file not in first.files]
        first.data = record.data | first.data
        first.problems += record.problems
        rules = {part for rule in (first.rule, record.rule) if rule for part in rule.split("; ")}
        first.rule = rule_text(rules) if rules else None


class _RowReader:
    def __init__(self, table: Table, columns: Columns, choices: Choices, reading: Reading) -> None:
        self._header, self._columns = table.header, columns
        self._reading, self._names = reading, list(map(plain, table.header))
        self._rules = {value.casefold(): rule for value, rule in choices.restrictions.items()}
        mapped = {p for f, places in columns.items() for p in places if f not in ("id", *OF_RULES)}
        self._kept = [place for place in range(len(table.header)) if place not in mapped]
        named = (re.search("lv ?(?:95|03)", self._names[p]) for p in sorted(mapped))
        self._crs = choices.crs or next((SYSTEMS[n[0].replace(" ", "")] for n in named if n), None)
        self._day_first = choices.day_first
        if self._day_first is None and "date" in columns:
            dates = (cells[p] for _, cells in table.rows for p in columns["date"] if cells[p:])
            orders = set(map(is_day_first, dates)) - {None}
            self._day_first = orders.pop() if len(orders) == 1 else None

    def record(self, where: str, cells: list[str]) -> NewRecord:
        record, width = NewRecord(where), len(self._header)
        is_ragged = any(cells[width:])
        cells = ["" if NOTHING.fullmatch(cell) else cell for cell in cells] + [""] * width
        own = {name: cells[places[0]] for name, places in self._columns.items()}
        record.identifier = re.sub(r"^(\d+)[.,]0+$", r"\1", own.get("id", ""))
        record.files = _listed(own.get("file", ""))
        data = {
            "title": " ".join(own.get("title", "").split()),
            "authors": _listed(own.get("authors", "")),
            "date": self._date(own.get("date", ""), record),
            "description": own.get("description"),
            "keywords": _listed(
                own.get("keywords", ""),
                r"[;|\n]" if re.search("[;|]", own.get("keywords", "")) else "[,\n]",
            ),
            "language": _language(own.get("language", "")),
            "footprint": self._footprint(own, record),
        }
        kept = {self._header[p] or f"column {p + 1}": cells[p] for p in self._kept if cells[p]}
        kept |= {
            name: own[name] for name in ("date", "language") if own.get(name) and not data[name]
        }
        given = {name: value for name, value in data.items() if value}
        record.data = cast(RecordData, given | {"columns": kept})
        marks = [self._rule(f, p, cells[p]) for f in OF_RULES for p in self._columns.get(f, [])]
        if is_ragged:
            # Its values have slipped into other columns, and its restriction with them.
            record.problems.append(phrase(t"it has more cells than the header's {width}"))
            marks += [{RESTRICTED}] if marks else []
        record.rule = rule_text(set().union(*marks)) if any(marks) else None
        described = data["title"] and repr([data[name] for name in ("title", "authors", "date")])
        record.identity = record.identifier or ";".join(record.files) or str(described)
        return record

    def _date(self, text: str, record: NewRecord) -> str | None:
        if re.fullmatch(r"[1-5]\d{4}(\.0+)?", text):  # a spreadsheet's count of days
            return str(datetime.date(1899, 12, 30) + datetime.timedelta(float(text)))
        date = parse_date(text, self._day_first)
        if text and not date:
            record.problems.append(phrase(t"{text[:60]!r} is no date"))
        elif date and date != parse_date(text, True) and self._day_first is None:
            why = phrase(t"{text} may have the day or the month first, so only its year is taken")
            record.problems.append(doubt("date_order", why))
        return str(date) if date else None

    def _footprint(self, own: dict[str, str], record: NewRecord) -> dict[str, object] | None:
        try:
            return footprint(own, self._crs)
        except NeedsSystem:
            raise Unclear(
                "crs",
                phrase(t"The coordinates in {record.where} are not in degrees."),
                phrase("Name their system."),
            ) from None
        except ValueError as error:
            problem, topic = (
                phrase(t"it has no footprint: {reason(error)}"),
                topic_of(reason(error)),
            )
            record.problems.append(doubt(topic, problem) if topic else problem)
            return None

    def _rule(self, field: str, place: int, text: str) -> Set[str]:
        if not text:
            return set()
        name = self._names[place]
        subject = Subject.USE if field == "terms" else subject_of(name)
        meant = self._rules.get(text.casefold())
        rule = parse_rule(meant) if meant else conditions_in(text, name, subject)
        conditions = {RESTRICTED} if rule is None else rule
        shown = rule_text(conditions) if conditions else ""
        self._reading.restrictions[text, shown, rule is not None] += 1
        return conditions


def _listed(text: str, separators: str = r"[;|\n]") -> list[str]:
    return list(
        dict.fromkeys(filter(None, (" ".join(p.split()) for p in re.split(separators, text))))
    )


def _language(text: str) -> str | None:
    return _language_codes().get(re.split(r"\W", text.casefold())[0])


@cache
def _language_codes() -> dict[str, str]:
    from babel import Locale
    from babel.core import get_global

    named = (pair for name in LANGUAGES for pair in Locale(name).languages.items())
    codes = {name.casefold(): code for code, name in named if len(code) == 2}
    aliases = {
        long: code for long, code in get_global("language_aliases").items() if len(code) == 2
    }
    return codes | aliases | LIBRARY_CODES | {code: code for code in codes.values()}
