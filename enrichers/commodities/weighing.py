"""Weighs a document's mentions, to tell what it is about from what it names in passing."""

from collections import Counter
from collections.abc import Sequence

from enrichers.commodities.cues import MINING, POLLUTION
from enrichers.commodities.mentions import Evidence, find_mentions

WEIGHTS = {
    Evidence.DECLARED: 0, Evidence.SOUGHT: 10, Evidence.ASSAYED: 5, Evidence.ANALYSED: 5,
    Evidence.NAMED: 2,
}  # fmt: skip
"""What is declared needs no weight, since it is always taken."""
MOST_A_PAGE = 3
"""Of one kind of evidence, so that a long table does not outweigh the text."""
FRONT_CHARACTERS = 3000
"""What stands on the title page and in the summary counts twice."""
LEAST, LEAST_MORE_A_PAGE, LEAST_SHARE = 10, 0.4, 0.12
BASE_METALS = {"copper", "lead", "zinc", "nickel"}


def find_commodities(pages: Sequence[str], language: str | None) -> list[str]:
    """The best attested first."""
    scores: dict[Evidence, Counter[str]] = {evidence: Counter() for evidence in Evidence}
    read = 0
    for text in pages:
        mentions = Counter(find_mentions(text, language))
        has_assays = any(
            evidence in (Evidence.ASSAYED, Evidence.ANALYSED) for _, evidence in mentions
        )
        is_pollution = has_assays and POLLUTION.search(text.lower())
        for (name, evidence), count in mentions.items():
            if not (is_pollution and evidence in (Evidence.ASSAYED, Evidence.ANALYSED)):
                weight = WEIGHTS[evidence] * (1 + (read < FRONT_CHARACTERS))
                scores[evidence][name] += weight * min(count, MOST_A_PAGE)
        read += len(text)
    return _chosen(scores, pages)


def _chosen(scores: dict[Evidence, Counter[str]], pages: Sequence[str]) -> list[str]:
    total = scores[Evidence.SOUGHT] + scores[Evidence.ASSAYED]
    if scores[Evidence.ANALYSED] and any(MINING.search(text.lower()) for text in pages):
        total += scores[Evidence.ANALYSED]
    # The bare name adds to other evidence, and is none by itself.
    total += {name: min(scores[Evidence.NAMED][name], 2 * score) for name, score in total.items()}
    least = max(
        LEAST + LEAST_MORE_A_PAGE * (len(pages) - 1), LEAST_SHARE * max(total.values(), default=0)
    )
    chosen = [name for name, score in total.most_common() if score >= least]
    chosen += [name for name in scores[Evidence.DECLARED] if name not in chosen]
    return [name for name in chosen if name != "base metals" or not BASE_METALS & set(chosen)]
