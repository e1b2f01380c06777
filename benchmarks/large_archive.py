"""Fills a store with many documents at once, for benchmarks of what comes after enrichment.

The text is real abstracts. A sample of them is embedded, and the other vectors are perturbed copies.
"""

import random
import time
from pathlib import Path
from typing import Any

import numpy as np

from enrichers.embeddings import TextEncoder
from enrichers.topics.taxonomies import descriptions
from outcrop.chain import Chain
from outcrop.chain.results import Result, Step, pack
from outcrop.settings import Settings
from outcrop.store import Store
from outcrop.store.archive import ledger
from outcrop.store.work import chains, overview, results
from training.json_lines import json_lines

PAGES, PASSAGES_A_PAGE, CHARACTERS, EMBEDDED = 10, 5, 300, 1000
NOISE = 0.015


class LargeArchive:
    def __init__(self, settings: Settings, data: Path) -> None:
        self.store, self._chain = Store.of(settings), Chain.load(settings)
        self._texts = [
            entry["text"]
            for entry in json_lines(data / "topics/agu2014.jsonl.gz")
            if len(entry["text"]) > CHARACTERS
        ]
        random.Random(0).shuffle(self._texts)
        encoder = TextEncoder.of(settings)
        if not (kept := settings.data / "bases.npy").exists():
            np.save(kept, [encoder.encode(text[:CHARACTERS]) for text in self._texts[:EMBEDDED]])
        self._bases = np.load(kept)
        self.size = overview.served(self.store).documents

    def vectors(self, number: int) -> np.ndarray:
        """Like a report's, a document's passages lie around a few subjects."""
        chance, count = np.random.default_rng(number), PAGES * PASSAGES_A_PAGE
        own = self._bases[chance.choice(chance.integers(EMBEDDED, size=5), count)]
        vectors = own + chance.normal(0, NOISE, own.shape)
        return (vectors / np.linalg.norm(vectors, axis=1, keepdims=True)).astype(np.float16)

    def grow(self, passages: int) -> None:
        with self.store.transaction():
            while self.size * PAGES * PASSAGES_A_PAGE < passages:
                self._add(self.size)
                self.size += 1

    def _add(self, number: int) -> None:
        chance = random.Random(number)
        pages = [text[: PASSAGES_A_PAGE * CHARACTERS] for text in chance.sample(self._texts, PAGES)]
        passages = [
            {
                "page": page,
                "text": (text * PASSAGES_A_PAGE)[at * CHARACTERS : (at + 1) * CHARACTERS],
            }
            for page, text in enumerate(pages, 1)
            for at in range(PASSAGES_A_PAGE)
        ]
        lon, lat = chance.uniform(0, 20), chance.uniform(40, 50)
        topic = {
            "taxonomy": "survey",
            "label": chance.choice(list(descriptions("survey"))),
            "score": 1,
        }
        texts: list[Any] = [
            ("layer", "page", page, {"text": text}) for page, text in enumerate(pages, 1)
        ]
        others: list[Any] = [
            ("passages", "document", 0, {"passages": passages}),
            ("embeddings", "passages", 1, {"passage_vectors": list(self.vectors(number))}),
            ("topics", "document", 0, {"topics": [topic]}),
            ("places", "document", 0, {"footprint": {"type": "Point", "coordinates": [lon, lat]}}),
            ("description", "document", 0, {"date": str(chance.randrange(1900, 2020))}),
        ]
        file = ledger.File(b"%d/%d.pdf" % (number % 20, number), "1 2 3 4")
        key = ledger.record_file(self.store, file, str(number), time.time())
        for name, stage, place, values in (*texts, *others):
            results.save_draft(self.store, key, Result(Step(name, stage, place), pack(values)), "")
        count_as_read(self.store, self._chain, key, PAGES)


def count_as_read(store: Store, chain: Chain, key: int, pages: int) -> None:
    outcome = results.Outcome("ok", [], None, pages, [], None)
    steps = dict.fromkeys(chain.enrichers, "")
    results.publish(store, key, chains.register(store, chain), steps, outcome)
