"""A document's keywords: those that it prints, or else the rare words that it uses most."""

import math
import re
from collections import Counter
from collections.abc import Sequence

from outcrop.text.lexicon import WORD, zipf

PRINTED = re.compile(
    r"^(?:key ?words?|schlagw[oö]rte?r?|stichw[oö]rte?r?|schlüsselwörter|mots[- ]clés?|parole chiave)"
    r" ?[:.–—-]\s*((?:.+[,;]\n)*.+)",
    re.IGNORECASE | re.MULTILINE,
)
MOST, LEAST_USES, COMMON = 8, 3, 4.2


def find_keywords(pages: Sequence[str]) -> list[str]:
    if printed := PRINTED.search("\n".join(pages[:3])):
        entries = (" ".join(entry.split()).strip(".") for entry in re.split(r"[,;·•]", printed[1]))
        return [entry for entry in entries if 1 < len(entry) < 60][: 2 * MOST]
    spellings = Counter(word for page in pages for word in WORD.findall(page) if len(word) > 4)
    uses: Counter[str] = Counter()
    shown: dict[str, str] = {}
    for word, count in spellings.most_common():
        key = word.casefold().removesuffix("s")
        uses[key] += count
        shown.setdefault(key, word.title() if word.isupper() else word)
    worth = {
        shown[key]: math.log(count) * (COMMON - max(zipf(shown[key]), 2.2))
        for key, count in uses.items()
        if count >= LEAST_USES
    }
    return [word for word in sorted(worth, key=lambda word: -worth[word])[:MOST] if worth[word] > 0]
