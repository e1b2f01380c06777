"""Reads a file that may be a sidecar. Whatever might restrict its document and is unclear, does."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from lxml import etree

from ingest.catalogue.columns import header_score
from ingest.catalogue.formats import Table, ending_of, read_tables
from ingest.catalogue.rows import Choices, Reading, read_records
from outcrop.access.rules import PUBLIC, RESTRICTED, SPELLINGS, conditions_of, rule_text
from outcrop.errors import BadInput
from outcrop.model.messages import Message
from outcrop.model.records import NewRecord
from outcrop.store.archive.sidecars import Finding
from outcrop.text.decoding import decoded
from outcrop.text.tables import text_rows

MOST_BYTES = 2_000_000
DESCRIBING = {"title", "authors", "access", "geometry"}
# Only as a whole value: OCR files and tables are full of such words in running text.
CLOSING = re.compile(
    rf"""(?:[:;,\t>]|^|Value=)[ "']*(?<!Unicode>)(?:{SPELLINGS[RESTRICTED]}|internal"""
    r"""|(?:groups? ?:|embargo|gesperrt bis)[^"<\n]{1,60})[ "']*(?:[;,\t<}\]\r\n/]|$)"""
    r"""|(?:confidential|restricted|vertraulich)"? ?[:;,\t>] ?"?(?:true|yes|ja|oui)\b""",
    re.IGNORECASE | re.MULTILINE,
)
HINT = re.compile(r"restr|confiden|vertraul|geheim|gesperrt|secret|riserv|intern|group|embargo")
"""Far quicker than `CLOSING`, which cannot match without it."""


def read_sidecar(file: Path, shown: str, *, is_meant: bool, has_partner: bool) -> Finding:
    """`is_meant` if it can only be a sidecar. Otherwise it may be a file of data, and a document."""
    may_be_meant = is_meant or has_partner

    def broken(code: str, **parameters: float | Message) -> Finding:
        problem = Message.of(code, path=shown, **parameters)
        return Finding(is_hidden=True, problem=problem, is_broken=True)

    try:
        if file.is_symlink():
            return broken("sidecar_is_link") if may_be_meant else Finding()
        size = file.stat().st_size
        if size > MOST_BYTES:
            is_doubtful = is_meant or (has_partner and _mentions_closing(file))
            return broken("sidecar_too_large", limit=MOST_BYTES / 1e6) if is_doubtful else Finding()
        mentions_closing = _mentions_closing(file)
        if not may_be_meant and not mentions_closing:
            return Finding()
        reading = _reading(file)
    except Exception as error:  # whatever is wrong with it, its document must not open by that
        own = error if isinstance(error, BadInput) else _unreadable(_why(error))
        if is_meant or (has_partner and not _is_sound_data(file)):
            return broken("sidecar_unreadable", problem=own.message)
        return Finding()
    if may_be_meant and len(reading.records) == 1 and reading.columns.keys() & DESCRIBING:
        record = reading.records[0]
        if (
            mentions_closing
            and not conditions_of(record.rule) - {PUBLIC}
            and _hides_closing(record)
        ):
            return broken("sidecar_not_understood")
        return Finding(record, is_hidden=True)
    understood = [
        rule for _, rule, is_understood in reading.restrictions if is_understood or is_meant
    ]
    if closings := set().union(*map(conditions_of, understood)) - {PUBLIC}:
        many = Message.of("sidecar_many_records", path=shown, count=len(reading.records))
        return Finding(NewRecord(rule=rule_text(closings)), is_meant, many if is_meant else None)
    is_cut_short = "access" in reading.columns and not reading.records
    is_unclear = may_be_meant and (mentions_closing or is_cut_short)
    return broken("sidecar_not_understood") if is_unclear else Finding()


def _reading(file: Path) -> Reading:
    tables = _as_pairs(file) or read_tables(file, {}, None)
    reading = read_records(tables, Choices(), needs_name=False)
    if reading.skipped and not reading.records:
        raise _unreadable(reading.skipped[0][1])
    return reading


def _as_pairs(file: Path) -> list[Table]:
    """A sheet with the names down its first column, and the values beside them."""
    if ending_of(file.name) not in (".csv", ".txt"):
        return []
    rows = [cells for _, cells in text_rows(file.read_bytes(), file.name)]
    names = [cells[0] for cells in rows]
    if not rows or any(map(any, (cells[2:] for cells in rows))):
        return []
    if header_score(names, {}) < header_score(rows[0], {}) or header_score(rows[0][1:], {}):
        return []
    return [Table(names, [("line 1", ["".join(cells[1:]) for cells in rows])])]


def _hides_closing(record: NewRecord) -> bool:
    """Under a misspelt name, or deep within a value."""
    return any(CLOSING.search(text) for text in record.data.get("columns", {}).values())


def _is_sound_data(file: Path) -> bool:
    """Whether it is a whole file of its format that holds no record and names no restriction."""
    with suppress(OSError, ValueError, RecursionError, etree.XMLSyntaxError):
        data, ending = file.read_bytes(), ending_of(file.name)
        if ending == ".xml":
            etree.fromstring(data, etree.XMLParser(resolve_entities=False, no_network=True))
        elif ending.endswith("json"):
            json.loads(decoded(data))
        return bool(data) and not _mentions_closing(file)
    return False


def _mentions_closing(file: Path) -> bool:
    return any(HINT.search(part.lower()) and CLOSING.search(part) for part in _parts(file))


def _parts(file: Path) -> Iterator[str]:
    with file.open("rb") as opened:
        before = b""
        while data := opened.read(MOST_BYTES):
            yield decoded(before + data).replace("\0", "")  # UTF-16 may lack its mark
            before = data[-200:]


def _why(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)[:200]


def _unreadable(why: str) -> BadInput:
    return BadInput(t"It cannot be read: {why}.", "Repair it.")
