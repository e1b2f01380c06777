"""Pairs the entries of two lists that both run down the page."""

from collections.abc import Callable

type Chain = tuple[tuple[int, int], Chain] | None
BAND = 40
"""How many places a pair may lie off the diagonal, which keeps a long log's time in proportion."""


def paired(first: int, second: int, gain: Callable[[int, int], float]) -> list[tuple[int, int]]:
    """Indices into lists of these lengths: the pairs of most gain that do not cross."""

    band = BAND + abs(first - second)
    best: list[tuple[float, Chain]] = [(0.0, None)] * (second + 1)
    reached = 0
    for i in range(first):
        start, end = max(0, i - band), min(second, i + band)
        best[reached + 1 : end + 1] = [best[reached]] * (end - reached)
        reached, diagonal = end, best[start]
        for j in range(start, end):
            worth = gain(i, j)
            options = [best[j + 1], best[j]]
            if worth > 0:
                options.append((diagonal[0] + worth, ((i, j), diagonal[1])))
            diagonal, best[j + 1] = best[j + 1], max(options, key=lambda option: option[0])
    pairs, chain = [], best[reached][1]
    while chain:
        pair, chain = chain
        pairs.append(pair)
    return pairs[::-1]
