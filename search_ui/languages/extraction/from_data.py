"""The messages that stand in no call: problems, vocabularies, and what libraries say."""

import string
from collections.abc import Iterator

from werkzeug.exceptions import default_exceptions

from outcrop.model.phrases import pattern_of
from outcrop.model.wording import WORDING
from search_ui.languages.extraction.found import Found, note_on
from search_ui.languages.vocabularies import VOCABULARIES, terms

NAMED_STATUSES = (400, 401, 403, 404, 405, 409, 410, 413, 415, 416, 422, 429, 500, 501, 503)
DESCRIBED_STATUSES = (400, 403, 404, 405, 500)
"""Those that a page can show with Werkzeug's own description."""
SYSTEM_REASONS = (
    "Permission denied", "Operation not permitted", "No such file or directory",
    "Not a directory", "Is a directory", "File exists", "File name too long",
    "No space left on device", "Disk quota exceeded", "Read-only file system",
    "Input/output error", "Stale file handle", "Host is down", "Connection timed out",
    "Transport endpoint is not connected",
)  # fmt: skip
GEOREFERENCES = (".aux.xml file", "world file", "GPS data", "GeoPDF map", "it is damaged")


def from_data() -> Iterator[Found]:
    yield from _problems()
    for vocabulary in VOCABULARIES:
        for english in terms(vocabulary).values():
            yield Found("search_ui/languages/vocabularies.py", 0, english, vocabulary)
    for code in NAMED_STATUSES:
        error = default_exceptions[code]()
        yield Found("werkzeug", 0, f"{error.name}.")
        if code in DESCRIBED_STATUSES:
            yield Found("werkzeug", 0, str(error.description))
    yield from (Found("errno", 0, reason) for reason in SYSTEM_REASONS)
    yield from (Found("ingest/readers/georeference", 0, words) for words in GEOREFERENCES)


def _problems() -> Iterator[Found]:
    for wording in (text for pair in WORDING.values() for text in pair):
        parts, names = [""], []
        for words, name, _, _ in string.Formatter().parse(wording):
            parts[-1] += words
            if name:
                parts.append("")
                names.append(name)
        if any(map(str.isalpha, "".join(parts))):
            pattern = pattern_of(tuple(parts))
            yield Found("outcrop/model/wording.py", 0, pattern, notes=note_on(names))
