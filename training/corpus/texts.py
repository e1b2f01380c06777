"""Where a corpus comes from: the archive, a search's matches, or files."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from outcrop.access.viewers import OWNER, Viewer
from outcrop.errors import BadInput
from outcrop.runtime.engine import Engine
from outcrop.settings import Settings
from outcrop.store import Store
from outcrop.store.archive.documents import StoredDocument, all_documents, find_document
from outcrop.text.decoding import PROSE_ENCODINGS, decoded
from training.corpus.steps import Steps
from training.json_lines import json_lines

ANY_READER = Viewer("any reader", "reader")


def chosen_documents(
    settings: Settings, search: str | None, *, restricted: bool
) -> Iterator[StoredDocument]:
    store, viewer = Store.of(settings), OWNER if restricted else ANY_READER
    if search is None:
        return all_documents(store, viewer)
    from search.query.request import SearchRequest
    from search.searcher import Searcher

    is_address = search.startswith(("http://", "https://"))
    request = SearchRequest.parse(
        parse_qsl(urlsplit(search).query) if is_address else [("q", search)]
    )
    ids = Searcher(settings, store, Engine(settings)).matching_ids(request, viewer)
    return filter(None, (find_document(store, viewer, key) for key in sorted(ids)))


def corpus_texts(settings: Settings, paths: Sequence[Path]) -> Iterator[str]:
    """With no paths, the archive's documents that every reader may see."""
    if not paths:
        yield from map(Steps.choose().process, chosen_documents(settings, None, restricted=False))
    for path in paths:
        path = path / "processed" if (path / "processed").is_dir() else path
        files = [
            f for f in sorted(path.rglob("*")) if f.name.endswith((".txt", ".jsonl", ".jsonl.gz"))
        ]
        for file in files if path.is_dir() else [path]:
            if ".json" not in file.name:
                yield decoded(file.read_bytes(), PROSE_ENCODINGS)
                continue
            for entry in json_lines(file):
                if not isinstance(entry, dict) or "text" not in entry:
                    raise BadInput(f"A line of {file.name} has no `text`.", "Give each line one.")
                yield f"{entry.get('title') or ''}\n{entry['text']}".strip()
