"""Cuts a page into sentences, rows and headings, and widens one to the length of a snippet."""

import re
from bisect import bisect_right

from search.showing.snippets import LEAD, LENGTH, Span

FULL_LINE = 45
"""A shorter line that ends before a capital is a heading, a label or a row."""
BREAK = re.compile(r"\n\s*|[.!?][\"”’)]? +(?=[A-ZÀ-Þ\"“])")
ABBREVIATION = re.compile(
    r"(?<![^\W\d_])(?:[^\W\d_]|Figs?|Abb|Tab|Nos?|Nr|al|Mt|St|Dr|ca|cf|sp|Pty)$"
)
RUNS_ON = re.compile(r"(?:[^\W\d_]{2}|[,;&(–-]|\D\)) ?$")
AFTER = 0.65
"""Of the room that a sentence leaves. A value follows its label, and a detail its statement."""
ENDS_COMPARED = 4


def locate(excerpt: str, text: str) -> Span | None:
    """Where a passage, a row or a layer stands in its page's text, whose spacing may differ."""
    words = excerpt.split()
    for skipped in range(0, min(len(words), 3 * ENDS_COMPARED), ENDS_COMPARED):
        if (start := _find(words[skipped : skipped + ENDS_COMPARED], text, 0)) is not None:
            length, last = len(" ".join(words[skipped:])), words[-ENDS_COMPARED:]
            closing = _find(last, text, start[0] + max(length * 9 // 10 - len(" ".join(last)), 0))
            is_near = closing and closing[1] < start[0] + 2 * length
            return start[0], closing[1] if closing and is_near else start[1]
    return None


def _find(words: list[str], text: str, start: int) -> Span | None:
    flat = text.replace("\n", " ")
    found = flat.find(wanted := " ".join(words), start)
    return (found, found + len(wanted)) if found >= 0 else None


class Sentences:
    def __init__(self, text: str) -> None:
        self.text = text
        breaks = (found.end() for found in BREAK.finditer(text) if self._is_end(found))
        self._starts = list(dict.fromkeys([0, *breaks, len(text)]))

    def around(self, place: int) -> Span:
        """The sentence at this place. Of one that is too long, the part that begins there."""
        after = min(bisect_right(self._starts, place), len(self._starts) - 1)
        start, end = self._starts[max(after - 1, 0)], self._starts[after]
        if end - start <= LENGTH:
            return start, end
        first = max(start, min(place - LEAD, end - LENGTH))
        first = self._word_start(first) if first > start else first
        return first, end if end - first <= LENGTH else self._word_start(first + LENGTH, back=True)

    def opening(self, passage: Span) -> Span:
        """Its first sentence, or as much of that as lies in it."""
        start, end = self.around(passage[0])
        return max(start, passage[0]), end

    def widened(self, sentence: Span) -> Span:
        """With as much of its neighbours as a snippet has room for."""
        start, end = sentence
        room = LENGTH - (end - start)
        last = min(end + max(round(AFTER * room), room - start), len(self.text))
        first = max(last - LENGTH, 0)
        first = min(self._word_start(first), start) if first else 0
        return first, max(self._word_start(last, back=True), end) if last < len(self.text) else last

    def _word_start(self, place: int, *, back: bool = False) -> int:
        """The nearest in that direction, unless a word is very long."""
        if back:
            return max(*(self.text.rfind(gap, place - 30, place + 1) for gap in " \n"), place - 30)
        gap = re.compile(r"\s").search(self.text, place - 1, place + 30)
        return gap.end() if gap else place

    def _is_end(self, found: re.Match[str]) -> bool:
        text, at = self.text, found.start()
        if found[0][0] != "\n":
            return not ABBREVIATION.search(text, max(at - 5, 0), at)
        if found[0].count("\n") > 1:
            return True
        if text[found.end() : found.end() + 1].islower():
            return False
        is_full = at - text.rfind("\n", 0, at) > FULL_LINE
        return not (is_full and RUNS_ON.search(text, at - 3, at))
