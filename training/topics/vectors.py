"""Embeds examples on every core, and keeps the vectors for the next run."""

import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import numpy as np
from rich.progress import track

from enrichers.embeddings import TextEncoder
from outcrop.runtime.console import console
from outcrop.runtime.networks import uses_gpu
from outcrop.settings import Settings
from outcrop.store.caches.vectors import VectorCache
from training.topics.examples import Example

LARGE_SET, START, WHOLE = 5000, 450, 2000
"""Of a large set, where the words say enough, only so many characters of each text are embedded."""


def embed(settings: Settings, examples: Sequence[Example]) -> None:
    length = WHOLE if len(examples) < LARGE_SET else START
    local = threading.local()

    def encode(text: str) -> np.ndarray:
        if not hasattr(local, "encoder"):
            local.encoder = TextEncoder(settings.cache, uses_gpu(settings.device))
        return local.encoder.encode(text)

    waiting = [(e, e.text[:length].replace("\n", ". ", 1)) for e in examples if e.vector is None]
    TextEncoder.of(settings).prepare()
    path = settings.private_folder("models") / ".vectors.sqlite"
    with closing(VectorCache(path, TextEncoder.name)) as cache:
        new = list({text for _, text in waiting if cache.get(text) is None})
        pool = ThreadPoolExecutor(settings.workers)
        try:
            done = track(
                pool.map(encode, new), "Embedding", len(new), console=console, transient=True
            )
            for text, vector in zip(new, done):
                cache.put(text, vector)
        finally:
            pool.shutdown(cancel_futures=True)
        for example, text in waiting:
            example.vector = cache.get(text)
