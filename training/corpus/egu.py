"""Joins EGU abstracts with the programme pages of their sessions, into a labelled set."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import lxml.html
from lxml import etree

from enrichers.topics.taxonomies import descriptions
from outcrop.errors import BadInput
from training.corpus.egu_abstracts import IDENTIFIER, abstracts_in, identifier

CODES = re.compile(r"\b[A-Z]{1,4}\d[\d.a-z]*(?: ?/ ?[A-Z]{1,4}\d[\d.a-z]*)*")
BLOCK = "co_mto_programme-session-block"
ORGANISERS = re.compile(
    r"co-organi[sz]ed (?:by|as) ((?-i:[A-Z]{1,4})[\d.]*(?:(?: ?[/,] ?| and )(?-i:[A-Z]{1,4})(?![a-z])[\d.]*)*)",
    re.IGNORECASE,
)


def labelled_abstracts(
    abstracts: Path, programme: Path
) -> tuple[list[dict[str, Any]], dict[str, Any]]:
    sessions: dict[str, list[str]] = defaultdict(list)
    unreadable = []
    for file in _files(programme, ".html", ".htm"):
        listed = list(_sessions(file.read_bytes()))
        unreadable += [] if listed else [file.name]
        for key, codes in listed:
            sessions[key] += codes
    found: dict[str, dict[str, Any]] = {}
    for file in _files(abstracts, ".pdf", ".xml"):
        read = abstracts_in(file)
        unreadable += [] if read else [file.name]
        found |= {abstract["id"]: abstract for abstract in read}
    entries = []
    for key in sorted(found.keys() & sessions.keys()):
        named = (re.sub(r"[\d.].*", "", code) for code in sessions[key])
        if groups := [group for group in dict.fromkeys(named) if group in descriptions("egu")]:
            entries.append(
                found[key]
                | {"labels": groups, "groups": "/".join(groups), "session": sessions[key][0]}
            )
    return entries, {
        "labelled": len(entries),
        "by_year": dict(sorted(Counter(entry["year"] for entry in entries).items())),
        "in_no_session": sorted(found.keys() - sessions.keys()),
        "in_no_programme_group": sorted(
            found.keys() & sessions.keys() - {e["id"] for e in entries}
        ),
        "listed_without_abstract": len(sessions.keys() - found.keys()),
        "unreadable_files": unreadable,
    }


def _files(path: Path, *endings: str) -> list[Path]:
    files = [file for file in (sorted(path.rglob("*")) or [path]) if file.suffix.lower() in endings]
    if not files:
        raise BadInput(f"{path} has no {' or '.join(endings)} file.", "Check the path.")
    return files


def _sessions(page: bytes) -> Iterator[tuple[str, list[str]]]:
    """Each abstract that the page lists, with its session's codes, the leading group's first."""
    try:
        root = lxml.html.fromstring(page)
    except etree.ParserError:
        return
    blocks = root.find_class(BLOCK)
    for part in blocks if blocks[1:] else [root]:
        headings = [
            *part.find_class(f"{BLOCK}-number"),
            *part.xpath(".//*[@id='sessiondetails']//h1"),
        ]
        headings += part.xpath(".//title | .//h1 | .//h2")
        titles = (
            IDENTIFIER.sub("", re.sub(r"EGU\d+\b(?!-)", "", h.text_content())) for h in headings
        )
        if not (code := next(filter(None, map(CODES.search, titles)), None)):
            continue
        text = " ".join(" ".join(part.itertext()).split())
        others = ORGANISERS.search(text)
        codes = re.findall(r"[A-Z]{1,4}[\d.]*", f"{code[0]} {others[1] if others else ''}")
        for mention in IDENTIFIER.finditer(" ".join([text, *part.xpath(".//a/@href")])):
            yield identifier(mention), codes
