"""The steps from a document's raw text to a corpus's, and what each one drops."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from anyascii import anyascii
from lingua import LanguageDetector, LanguageDetectorBuilder

from enrichers.body import without_references
from enrichers.cleaning import clean_pages
from enrichers.figures.finder import FIGURES
from enrichers.hyphens import join_hyphens
from enrichers.passages import split_passages
from ingest.pipeline.drafts import POOR_CONFIDENCE
from outcrop.enricher import Page
from outcrop.errors import BadInput
from outcrop.store.archive.documents import StoredDocument
from outcrop.text.lexicon import count_known

BLOCK_CHARACTERS, REAL_SHARE, LEAST_REAL = 500, 0.5, 3


def _removing(pattern: str) -> Callable[[str], str]:
    compiled = re.compile(pattern, re.IGNORECASE)
    return lambda text: compiled.sub(" ", text)


TEXT_STEPS: dict[str, Callable[[str], str]] = {
    "dois": _removing(r"(?:https?://(?:dx\.)?doi\.org/|\bdoi:? ?)?\b10\.\d{4,9}/\S+"),
    "urls": _removing(r"\b(?:https?://|ftp://|www\.)\S+"),
    "emails": _removing(r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+"),
    "phones": _removing(
        r"\b(?:t[eé]l\w*|phone|ph|fax|mobile)\b[.: ]*[+(]?\d[\d ()/.-]{5,20}\d"
        r"|(?<!\w)\+\d{1,3}[ (-][\d ()-]{7,16}\d|\(0?\d{2,3}\) ?\d{3,4}[ -]\d{4}\b"
        r"|\b0\d\d \d{3} \d\d \d\d\b|\b\d{3}-\d{3}-\d{4}\b"
    ),
    "punctuation": _removing(r"[^\w\s]|_"),
    "lower": str.lower,
    "ascii": anyascii,
    "letters": lambda text: " ".join(re.findall("[a-z]{2,}", anyascii(text).lower())),
}
PAGE_STEPS = ("poor_scans", "figures", "tables", "references", "cleaning", "non_words", "languages")
OPTIONAL = ("punctuation", "lower", "ascii", "letters")


@dataclass
class Steps:
    names: list[str]
    languages: Collection[str] = ()
    dropped: Counter[str] = field(default_factory=Counter)
    """Words, for each step."""

    @classmethod
    def choose(
        cls,
        added: Collection[str] = (),
        without: Collection[str] = (),
        languages: Collection[str] = (),
    ) -> Steps:
        known = [*PAGE_STEPS, *TEXT_STEPS]
        if unknown := sorted({*added, *without} - {*known}):
            raise BadInput(f"There is no step {unknown[0]}.", f"Choose from {', '.join(known)}.")
        if odd := sorted(set(languages) - set(_detected())):
            raise BadInput(
                f"There is no language {odd[0]}.", "Use two-letter codes, such as en,de."
            )
        names = [n for n in known if n not in without and (n in added or n not in OPTIONAL)]
        return cls(names, languages)

    def process(self, stored: StoredDocument) -> str:
        """One block a line."""
        pages, figures = stored.load(["text", "lines", "confidence"]).pages, stored.items(FIGURES)
        texts = [page.text for page in pages]
        left_out: dict[int, list[Any]] = {page.number: [] for page in pages}

        def without_boxes(are_tables: bool) -> list[str]:
            for figure in figures:
                if (figure.type == "table") == are_tables:
                    left_out[figure.page or 0].append(figure.box)
            return [
                text and _outside(page, left_out[page.number]) for page, text in zip(pages, texts)
            ]

        steps: dict[str, Callable[[], list[str]]] = {
            "poor_scans": lambda: [
                t * ((p["confidence"] or 1) >= POOR_CONFIDENCE) for p, t in zip(pages, texts)
            ],
            "figures": lambda: without_boxes(are_tables=False),
            "tables": lambda: without_boxes(are_tables=True),
            "references": lambda: without_references(texts),
            "cleaning": lambda: clean_pages(texts),
            "non_words": lambda: list(filter(_is_worded, _blocks(texts))),
            "languages": lambda: list(filter(self._is_wanted, _blocks(texts))),
        }
        for name in self.names:
            before = _count(texts)
            texts = steps[name]() if name in steps else list(map(TEXT_STEPS[name], texts))
            self.dropped[name] += before - _count(texts)
        return "\n".join(filter(None, (" ".join(text.split()) for text in texts)))

    def _is_wanted(self, block: str) -> bool:
        found = self.languages and _detector().detect_language_of(block)
        return not found or found.iso_code_639_1.name.lower() in self.languages


def _outside(page: Page, boxes: list[Any]) -> str:
    if not boxes or not page.lines:
        return page.text

    def is_inside(word: Any) -> bool:
        x, y = (word[0] + word[2]) / 2, (word[1] + word[3]) / 2
        return any(x0 <= x <= x1 and y0 <= y <= y1 for x0, y0, x1, y1 in boxes)

    lines = (" ".join(text for text, box in words if not is_inside(box)) for words, _ in page.lines)
    return join_hyphens("\n".join(filter(None, lines)))


def _blocks(texts: list[str]) -> Iterator[str]:
    return (block for text in texts for block in split_passages(text, BLOCK_CHARACTERS))


def _is_worded(block: str) -> bool:
    """Short words count neither way, and another script is given the benefit of the doubt."""
    known, _ = count_known(block)
    known += len(re.findall(r"[\u0370-\u1fff]{3,}", block))
    return known >= max(LEAST_REAL, REAL_SHARE * sum(len(word) > 2 for word in block.split()))


def _count(texts: list[str]) -> int:
    return sum(len(text.split()) for text in texts)


def _detected() -> list[str]:
    from lingua import Language

    return [language.iso_code_639_1.name.lower() for language in Language.all()]


@cache
def _detector() -> LanguageDetector:
    return LanguageDetectorBuilder.from_all_spoken_languages().with_low_accuracy_mode().build()
