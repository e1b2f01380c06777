"""Related terms: a word's neighbours among the word vectors that were trained on the archive."""

from functools import lru_cache
from pathlib import Path

from outcrop.access.viewers import Viewer
from outcrop.settings import Settings
from search.indices import Indices
from search.offering.spelling import seen_words
from search.query.syntax import Query

SHOWN = 8


def neighbours_file(settings: Settings) -> Path:
    """Each line holds a word and its nearest ones, with tabs between them."""
    return settings.data / "words/neighbours.tsv"


def related_words(settings: Settings, indices: Indices, viewer: Viewer, query: Query) -> list[str]:
    file = neighbours_file(settings)
    if not file.exists() or not 0 < len(query.words) <= 2:
        return []
    table = _table(file, file.stat().st_mtime_ns)
    asked = [term.text.lower() for term in query.words]
    near = {word: table.get(word, "").split()[: SHOWN // len(asked)] for word in asked}
    seen = seen_words(indices, viewer, {*asked, *(w for words in near.values() for w in words)})
    return list({w: None for word in asked if word in seen for w in near[word] if w in seen})


@lru_cache(1)
def _table(file: Path, edition: int) -> dict[str, str]:
    lines = (line.partition("\t") for line in file.read_text("utf-8").splitlines())
    return {word: others for word, _, others in lines}
