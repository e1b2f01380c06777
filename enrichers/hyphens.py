"""Joins words that a line end has split."""

import re

from outcrop.enricher import Data, Page, PageEnricher
from outcrop.text.lexicon import frequencies, zipf

SPLIT = re.compile(r"(?<![^\W\d_])([^\W\d_]+)[-¬\u00ad\u2010][ \t]*\n[ \t]*([^\W\d_]+)")
CONJUNCTIONS = {"und", "oder", "bis", "bzw", "sowie", "and", "or", "to", "et", "ou"}


def join_hyphens(text: str) -> str:
    return SPLIT.sub(_joined, text).replace("\u00ad", "")


def _joined(split: re.Match[str]) -> str:
    head, tail = split.groups()
    if tail[0].isupper() and not head.isupper():
        return f"{head}-{tail}"  # Nord-Süd
    if tail in CONJUNCTIONS and zipf(head + tail) < min(zipf(head), 3):
        return f"{head}- {tail}"  # Sand- und Kiesgrube
    if zipf(head + tail) < 2 and (len(head) == 1 or (_is_english(head) and _is_english(tail))):
        return f"{head}-{tail}"  # fine-grained
    return head + tail


def _is_english(word: str) -> bool:
    english = frequencies("en").get(word.casefold(), 0)
    return len(word) > 3 and english > 2.5 and english > frequencies("de").get(word.casefold(), 0)


class Hyphens(PageEnricher):
    name, version = "hyphens", 1
    requires = {"text"}
    provides = {"text": Data(str)}

    def enrich(self, page: Page) -> dict[str, str]:
        joined = join_hyphens(page.text)
        return {"text": joined} if joined != page.text else {}
