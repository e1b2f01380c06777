"""Loads and saves word vectors, with the neighbours that search offers as related terms."""

import csv
from collections.abc import Collection
from pathlib import Path

import numpy as np

from outcrop.errors import BadInput
from outcrop.text.lexicon import frequencies, zipf
from training.language.word_table import WordTable

FILE_NAME = "vectors.bin"
MOST_WORDS, NEIGHBOURS, COMMON = 40_000, 8, 5.2
RELATED, SYNONYMOUS = 0.4, 0.6
CANDIDATES = 5000


def load_vectors(path: Path) -> WordTable:
    try:
        return WordTable.load(path)
    except (OSError, ValueError, IndexError) as error:
        raise BadInput(
            f"{path} holds no word vectors: {error}.",
            "Run `outcrop train words`, or give an unpacked file in word2vec's or GloVe's format.",
        ) from error


def save_vectors(vectors: WordTable, folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    vectors.save(folder / FILE_NAME)
    words = [word for word in vectors.words[:MOST_WORDS] if len(word) > 2 and zipf(word) < COMMON]
    unit = vectors.units[[vectors.places[word] for word in words]]
    nearest: dict[str, dict[str, float]] = {}
    for start in range(0, len(words), 1000):
        for word, cosines in zip(words[start:], unit[start : start + 1000] @ unit.T):
            close = sorted(np.flatnonzero(cosines > RELATED), key=lambda place: -cosines[place])
            # Other forms of the word are found by stemming anyway.
            others = [place for place in close if not _is_form_of(words[place], word)]
            nearest[word] = {words[place]: float(cosines[place]) for place in others[:NEIGHBOURS]}
    draft = folder / "neighbours.part"
    draft.write_text(
        "".join("\t".join([w, *near]) + "\n" for w, near in nearest.items() if near), "utf-8"
    )
    draft.replace(folder / "neighbours.tsv")
    with (folder / "thesaurus-candidates.csv").open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows(
            (word, other)
            for word, near in nearest.items()
            for other, cosine in list(near.items())[:1]
            if word < other and cosine > SYNONYMOUS and next(iter(nearest[other]), None) == word
        )
    return folder / FILE_NAME


def _is_form_of(first: str, second: str) -> bool:
    return first.startswith(second[:-1]) or second.startswith(first[:-1])


def encoder_vectors(folder: Path, words: Collection[str]) -> WordTable:
    """Each word alone through a Transformer: the mean of its pieces in the last layer."""
    import torch
    from transformers import AutoModel, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(folder)
    network = AutoModel.from_pretrained(folder, use_safetensors=True, dtype=torch.float32).eval()
    common = [word for word in frequencies("en") if word.isalpha()][:CANDIDATES]
    keys, parts = sorted({*words, *common}, key=lambda word: (len(word), word)), []
    for start in range(0, len(keys), 256):
        tokens = tokenizer(
            keys[start : start + 256],
            padding=True,
            return_tensors="pt",
            return_special_tokens_mask=True,
        )
        own = 1 - tokens.pop("special_tokens_mask")[..., None]
        with torch.no_grad():
            parts.append(
                ((network(**tokens).last_hidden_state * own).sum(1) / own.sum(1).clamp(1)).numpy()
            )
    matrix = np.concatenate(parts)
    return WordTable(keys, matrix - matrix.mean(axis=0))
