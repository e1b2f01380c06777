"""Gathers the candidates by words and by meaning, side by side."""

from collections.abc import Callable, Sequence

import numpy as np

from search.indices import Indices, beside
from search.query.cues import Cue
from search.query.request import Mode
from search.query.syntax import Query
from search.ranking.evidence import Candidates, Evidence
from search.ranking.meaning import Nearest, nearest
from search.ranking.scope import Scope
from search.ranking.words import Worded, by_words


def gather(
    indices: Indices, scope: Scope, query: Query, cues: Sequence[Cue], mode: Mode,
    encode: Callable[[], np.ndarray | None],
) -> Candidates:  # fmt: skip
    size, pending = indices.census.documents, None
    if mode != "semantic":
        pending = beside.submit(by_words, indices, scope, query, cues, with_roots=mode == "hybrid")
    vector = encode() if mode != "keyword" else None
    near = Nearest() if vector is None else nearest(indices, scope, vector)
    worded = pending.result() if pending else Worded()
    evidence = dict(worded.evidence)
    for key, passage in near.passages.items():
        evidence.setdefault(key, Evidence()).passage = passage
    return Candidates(
        evidence, indices.tuning, worded.attainable, size, len(query.terms()), near.background,
        near.farthest, vector,
    )  # fmt: skip
