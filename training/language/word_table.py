"""Words with their vectors, and the files of word2vec and GloVe that hold them."""

import itertools
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import BinaryIO, Self

import numpy as np


class WordTable:
    def __init__(self, words: Sequence[str], vectors: np.ndarray) -> None:
        self.words, self.vectors = list(words), vectors.astype("<f4", copy=False)
        self.places = {word: place for place, word in enumerate(words)}

    def __len__(self) -> int:
        return len(self.words)

    def __contains__(self, word: str) -> bool:
        return word in self.places

    def __getitem__(self, word: str) -> np.ndarray:
        return self.vectors[self.places[word]]

    @cached_property
    def units(self) -> np.ndarray:
        return self.vectors / np.linalg.norm(self.vectors, axis=1, keepdims=True).clip(1e-12)

    def nearest(self, plus: Sequence[str], minus: Sequence[str] = (), count: int = 10) -> list[str]:
        """The other words that lie closest to the sum of `plus`, less `minus`."""
        added, taken = ([self.places[word] for word in words] for words in (plus, minus))
        cosines = self.units @ (self.units[added].sum(axis=0) - self.units[taken].sum(axis=0))
        given = {*added, *taken}
        closest = np.argsort(-cosines)[: count + len(given)]
        return [self.words[place] for place in closest if place not in given][:count]

    @classmethod
    def load(cls, path: Path) -> Self:
        """word2vec's binary or text format, or GloVe's, which lacks its first line."""
        with path.open("rb") as file:
            first = file.readline(100_000)
            has_header = len(first.split()) == 2
            size = int(first.split()[1]) if has_header else len(first.split()) - 1
            if path.suffix == ".bin":
                entries = _binary(file, int(first.split()[0]), size)
            else:
                lines = itertools.chain([] if has_header else [first], filter(bytes.strip, file))
                rows = (line.rsplit(None, size) for line in lines)
                entries = ((word, np.array(numbers, "<f4")) for word, *numbers in rows)
            found = {word.decode(): vector for word, vector in entries}
        if size < 1:
            raise ValueError("its lines have no numbers")
        return cls(list(found), np.stack(list(found.values())))

    def save(self, path: Path) -> None:
        with path.open("wb") as file:
            file.write(b"%d %d\n" % self.vectors.shape)
            for word, vector in zip(self.words, self.vectors):
                file.write(word.encode() + b" " + vector.tobytes())


def _binary(file: BinaryIO, count: int, size: int) -> Iterator[tuple[bytes, np.ndarray]]:
    data, start = file.read(), 0
    for _ in range(count):
        space = data.index(b" ", start)
        yield data[start:space].lstrip(b"\n"), np.frombuffer(data, "<f4", size, space + 1)
        start = space + 1 + 4 * size
