"""Collects every message that the pages can show, for `scripts/translations` and the tests."""

import io
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract
from jinja2.ext import babel_extract

from search_ui.languages.extraction.found import ROOT, Fault, Found
from search_ui.languages.extraction.from_data import from_data
from search_ui.languages.extraction.from_python import from_python

PACKAGES = ("search_ui", "search", "ingest", "enrichers", "outcrop")
WEB = ROOT / "search_ui"
JINJA_OPTIONS = {"trimmed": "true", "silent": "false", "extensions": "jinja2.ext.i18n"}


def findings() -> Iterator[Found | Fault]:
    for path in sorted((WEB / "templates").rglob("*.html")):
        yield from from_template(_name(path), path.read_text("utf-8"))
    for path in sorted((WEB / "static").rglob("*.js")):
        yield from from_script(_name(path), path.read_text("utf-8"))
    for package in PACKAGES:
        for path in sorted((ROOT / package).rglob("*.py")):
            yield from from_python(_name(path), path.read_text("utf-8"))
    yield from from_data()


def from_template(name: str, source: str) -> Iterator[Found]:
    for line, text, _, context in extract(babel_extract, _file(source), options=JINJA_OPTIONS):  # type: ignore[arg-type]
        yield Found(name, line, text, context)


def from_script(name: str, source: str) -> Iterator[Found]:
    options = {"jsx": False, "parse_template_string": True}
    for line, text, _, context in extract("javascript", _file(source), options=options):
        yield Found(name, line, text, context)


def english_catalogue(found: list[Found]) -> Catalog:
    """Without line numbers, which would change the catalogues with every edit."""
    messages = Catalog()
    for one in found:
        notes = [] if messages.get(one.text, one.context) else list(one.notes)
        messages.add(one.text, None, [(one.file, None)], auto_comments=notes, context=one.context)  # type: ignore[list-item]
    return messages


def _name(path: Path) -> str:
    return path.relative_to(ROOT).as_posix()


def _file(source: str) -> io.BytesIO:
    return io.BytesIO(source.encode())
