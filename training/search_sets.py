"""Scores search on a BEIR-style set, through the real chain, index and query path."""

import statistics
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from outcrop.access.viewers import OWNER
from outcrop.errors import BadInput
from outcrop.settings import Settings
from outcrop.text.tables import text_rows
from search.query.request import Mode, SearchRequest
from search.searcher import Searcher
from search.tuning.comparing import CUT, ndcg
from training.json_lines import json_lines

READER = Path(__file__).with_name("corpus_reader.py")
UNUSED = (
    "ocr", "figures", "topics", "places", "stamps", "ages", "description", "commodities", "permits",
)  # fmt: skip


@dataclass
class SearchSet:
    corpus: list[dict[str, Any]]
    queries: dict[str, str]
    judgements: dict[str, dict[str, int]]

    @classmethod
    def load(cls, folder: Path) -> SearchSet:
        try:
            corpus = list(json_lines(_find(folder, "corpus.jsonl*")))
            queries = {
                str(q["_id"]): q["text"] for q in json_lines(_find(folder, "queries.jsonl*"))
            }
            qrels = _find(folder, "qrels.tsv", "qrels/test.tsv")
            judgements: dict[str, dict[str, int]] = {}
            for _, (query, *_, document, grade) in text_rows(qrels.read_bytes(), qrels.name):
                if query in queries and float(grade) > 0:
                    judgements.setdefault(query, {})[document] = int(float(grade))
            corpus = [{"title": "", **e, "_id": str(e["_id"]), "text": e["text"]} for e in corpus]
        except (KeyError, TypeError, ValueError, OSError, EOFError) as error:
            raise BadInput(
                f"{folder} cannot be read: {error!r}.",
                "Each JSON line needs `_id` and `text`, and each judgement a query, a document "
                "and a grade.",
            ) from error
        if not judgements:
            raise BadInput(f"{qrels} judges none of the queries.", "Check that the ids agree.")
        return cls(corpus, queries, judgements)

    def write_files(self, folder: Path) -> None:
        """Named by their place, so that a name gives no word of a query away."""
        folder.mkdir(exist_ok=True)
        for place, entry in enumerate(self.corpus):
            path = folder / f"{place:07}.entry"
            text = f"{entry['title'] or ''}\n{entry['text']}".strip() or " "
            if not path.exists():
                path.write_text(text, "utf-8", "replace")

    def scores(
        self, searcher: Searcher, mode: Mode, advance: Callable[[], None]
    ) -> dict[str, float]:
        """nDCG@10 of each judged query."""
        scores = {}
        for query, grades in self.judgements.items():
            request = SearchRequest(q=self.queries[query], mode=mode, size=CUT)
            found = searcher.search(request, OWNER)["hits"]
            # Entries with the same text are one document with several paths.
            places = [int(Path(path).stem) for hit in found for path in hit["paths"]]
            scores[query] = ndcg([self.corpus[place]["_id"] for place in places], grades)
            advance()
        return scores


def settings_for_sets(settings: Settings, data: Path) -> Settings:
    """The admin's thesauri and enricher options, without what a search by text does not use."""
    return settings.model_copy(
        update={
            "data": data,
            "opensearch_url": None,
            "plugins": [*(settings.data / path for path in settings.plugins), READER],
            "thesauri": [settings.data / path for path in settings.thesauri],
            "enrichers": settings.enrichers | {name: {"enabled": False} for name in UNUSED},
        }
    )


def summary(scores: dict[str, float]) -> dict[str, Any]:
    mean = round(statistics.mean(scores.values()), 4)
    return {"queries": len(scores), "ndcg@10": mean, "by_query": scores}


def _find(folder: Path, *patterns: str) -> Path:
    found = [path for pattern in patterns for path in sorted(folder.glob(pattern))]
    if not found:
        raise BadInput(f"{folder} has no {patterns[0].rstrip('*')}.", "Give a BEIR-style folder.")
    return found[0]
