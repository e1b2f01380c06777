"""Whether two files are versions of one report, and where a page of one stands in the other."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from outcrop.model.overlay import Scan, is_same_scan

# Two logs on the same printed form share most words, so numbers must agree as well.
SHARED_PAIRS = 0.7
SHARED_NUMBERS = 0.7
SHARED_TOGETHER = 1.6
LEAST_PAIRS = 4
SAMPLED_PAGES, NEIGHBOURS = 5, 10


@dataclass
class Version:
    texts: Sequence[str]
    scan: Callable[[int], Scan]
    """Loads a page's words with their boxes."""

    @cached_property
    def pairs(self) -> list[set[tuple[str, str]]]:
        """Each page's neighbouring words."""
        return [set(pairwise(_words(text))) for text in self.texts]

    @cached_property
    def numbers(self) -> set[str]:
        return {word for text in self.texts for word in _words(text) if re.search(r"\d", word)}


def is_same_report(old: Version, new: Version) -> bool:
    """True for a better scan, a small edit, or the same pages with more or fewer around them."""
    old_pairs, new_pairs = set().union(*old.pairs), set().union(*new.pairs)
    if min(len(old_pairs), len(new_pairs)) >= LEAST_PAIRS:
        pairs = _overlap(old_pairs, new_pairs)
        numbers = _overlap(old.numbers, new.numbers) if old.numbers and new.numbers else 1
        if pairs >= SHARED_PAIRS and numbers >= max(SHARED_NUMBERS, SHARED_TOGETHER - pairs):
            return True
    # A poor scan has few words right, but has them in the same places.
    fullest = sorted(range(1, len(old.texts) + 1), key=lambda page: -len(old.texts[page - 1]))
    sample = [page for page in fullest[:SAMPLED_PAGES] if old.texts[page - 1].strip()]
    return 2 * sum(bool(_overlaid(old, new, page)) for page in sample) > len(sample)


def find_page(old: Version, new: Version, page: int) -> int | None:
    """None if that cannot be told."""
    if not 1 <= page <= len(old.texts):
        return None if old.texts else page
    if found := _counterpart(old, new, page):
        return found
    # A page of pictures alone is where the nearest pages with words say, if they agree.
    shifts = set()
    last, added = len(old.texts), len(new.texts) - len(old.texts)
    for side in (range(page - 1, 0, -1), range(page + 1, last + 1)):
        known = ((other, _counterpart(old, new, other)) for other in side[:NEIGHBOURS])
        shifts.update(next(([at - other] for other, at in known if at), []))
    if not shifts and not added:
        return page
    is_agreed = len(shifts) == 1 and 1 <= page + min(shifts) <= len(new.texts)
    is_plain = len(old.pairs[page - 1]) < LEAST_PAIRS or shifts == {added}
    return page + shifts.pop() if is_agreed and is_plain else None


def _counterpart(old: Version, new: Version, page: int) -> int | None:
    own, added = old.pairs[page - 1], len(new.texts) - len(old.texts)
    if len(own) >= LEAST_PAIRS:
        # Of pages that read the same, a cover sheet is the likeliest cause of a shift.
        alike = [
            (len(own & other) / len(own | other), -abs(number - page - added), number)
            for number, other in enumerate(new.pairs, 1)
            if len(other) >= LEAST_PAIRS and _overlap(own, other) >= SHARED_PAIRS
        ]
        if alike:
            return max(alike)[2]
    return _overlaid(old, new, page)


def _overlaid(old: Version, new: Version, page: int) -> int | None:
    added = len(new.texts) - len(old.texts)
    near = dict.fromkeys(page + shift for shift in (added, 0, 1, -1, 2))
    scan = old.scan(page)
    fitting = (n for n in near if 1 <= n <= len(new.texts) and is_same_scan(scan, new.scan(n)))
    return next(fitting, None)


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


def _overlap(first: set, second: set) -> float:
    return len(first & second) / min(len(first), len(second))
