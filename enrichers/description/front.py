"""The parts of a document in which it describes itself, turned upright and cut into rows."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from enrichers.description.rows import SPARSE_LETTERS, Face, Row
from enrichers.description.vocabulary import CONTENTS, PLACE_AND_DATE
from outcrop.enricher import Box, Document, Page

FRONT_PAGES, FULL_PAGES, FURTHER_PAGES = 5, 2, 20
LONGEST = 300
"""Of a row. What is longer is a paragraph, and would only slow the patterns down."""
MOST_ROWS, MOST_BLOCKS, PLAIN_ROWS, MOST_CUES, MOST_REPEATS = 300, 40, 60, 3, 8
CUES = (
    "prepared by", "author", "date:", "datum:", "data:", "\nyours ", "sincerely", "respectfully",
    "freundliche", "hochachtung", "salutations", "saluti", "hoogachtend", "vriendelijke groet", "©",
)  # fmt: skip
"""On a further page, these may lead to a signature or an imprint."""
WORTH_KEEPING = re.compile(r"[^\W\d_]{2}|\d[-/.]\d+[-/.]\d|(?:19|20)\d\d[-/]|/(?:19|20)\d\d")


class Front:
    def __init__(self, document: Document) -> None:
        written = [page for page in document.pages if page.text.strip()]
        pages = [*written[:FURTHER_PAGES], *written[FURTHER_PAGES:][-1:]]
        self.texts = [page.text for page in pages]
        """Of the first pages and the last."""
        self.folded = [text.lower() for text in self.texts]
        self.faces: list[Face] = []
        """The covers and the first full pages."""
        self.excerpts: list[Face] = []
        """The running heads, signatures and imprints of the further pages."""
        for place, page in enumerate(pages):
            if not self.faces or (place < FRONT_PAGES and self._may_be_title_page(page.text)):
                self.faces += _faces(page, place)
            else:
                self.excerpts += _excerpt(page.text, self.folded[place], place)

    def _may_be_title_page(self, text: str) -> bool:
        """After a form one more full page is worth reading, and after prose only a sparse one."""
        full = [face for face in self.faces if face.is_main and not face.is_cover]
        if len(full) >= FULL_PAGES or any(map(CONTENTS.fullmatch, text.split("\n", 3)[:3])):
            return False
        return len(text) < SPARSE_LETTERS or not any(face.prose > 20 for face in full)


def _trimmed(text: str) -> str:
    """Without the lines that typists draw."""
    return " ".join(text[:LONGEST].replace("__", " ").split()).strip("_= ")


def _plain(lines: list[str], numbers: Sequence[int], place: int) -> list[Face]:
    """Those lines, set as a typewriter would."""
    texts = {number: _trimmed(lines[number]) for number in numbers}
    step = 1 / PLAIN_ROWS
    rows = [Row(text, 0, n * step, 0.006 * len(text), 0.012) for n, text in texts.items() if text]
    return [Face(place, rows, height=len(lines) * step, has_look=False)] if rows else []


def _excerpt(text: str, folded: str, place: int) -> list[Face]:
    lines = text.split("\n")
    wanted = {0, 1, len(lines) - 2, len(lines) - 1}
    starts = [start for cue in CUES if (start := folded.find(cue)) >= 0]
    if signed := PLACE_AND_DATE.search(text):
        starts.insert(0, signed.start())
    for start in starts[:MOST_CUES]:
        number = folded.count("\n", 0, start + 1)
        wanted.update(range(number - 1, number + 4))
    return _plain(lines, [number for number in wanted if 0 <= number < len(lines)], place)


def _faces(page: Page, place: int) -> list[Face]:
    """The direction in which most of the page is written comes first."""
    if not page["lines"] or not page["pixels"]:
        lines = page.text.split("\n")
        return _plain(lines, range(min(len(lines), MOST_ROWS)), place)
    by_turn = defaultdict(list)
    for words, turn in page["lines"]:
        if words:
            by_turn[turn].append(list(_struck_once(words)))
    blocks = (page.values.get("layout") or {}).get("blocks", ())
    blocks = [block for block in blocks if block["role"] != "text"][:MOST_BLOCKS]
    found = []
    for turn, written in by_turn.items():
        aspect = (page["pixels"][0] / page["pixels"][1]) ** (-1 if turn % 180 else 1)
        height = max(1.0, 0.55 / aspect)
        scale = aspect * height, height
        if rows := _thinned([r for words in written for r in _parted(words, turn, scale, blocks)]):
            found.append((rows, scale))
    found.sort(key=lambda one: -sum(len(row.text) for row in one[0] if not row.text.isdigit()))
    return [Face(place, rows, *scale, is_main=not n) for n, (rows, scale) in enumerate(found)]


def _struck_once(words: Sequence[tuple[str, Box]]) -> Iterator[tuple[str, Box]]:
    """Some programs make type look bold by printing it several times on one spot."""
    kept: defaultdict[str, list[Box]] = defaultdict(list)
    for text, box in words:
        if not any(_is_within(box, other) for other in kept[text][-MOST_REPEATS:]):
            kept[text].append(box)
            yield text, box


def _is_within(word: Box, box: Box) -> bool:
    return (
        box[0] <= (word[0] + word[2]) / 2 <= box[2] and box[1] <= (word[1] + word[3]) / 2 <= box[3]
    )


def _thinned(rows: list[Row]) -> list[Row]:
    """Of a crowded map or log, the largest type and both ends matter."""
    if len(rows) <= MOST_ROWS:
        return rows
    third = MOST_ROWS // 3
    rows = sorted(rows, key=lambda row: row.top)
    worded = [row for row in rows if WORTH_KEEPING.search(row.text)]
    largest = sorted(worded, key=lambda row: -row.size)[:third]
    # The first rows stay whole, so that a table still looks like one.
    return list(dict.fromkeys([*rows[:third], *worded[:third], *largest, *worded[-third:]]))


def _parted(
    words: Sequence[tuple[str, Box]], turn: int, scale: tuple[float, float],
    blocks: list[dict[str, Any]],
) -> Iterator[Row]:  # fmt: skip
    """A line of the layout may run through several cells, so it is cut at its wide gaps."""
    across, down = scale
    boxes = [_upright(box, turn) for _, box in words] if turn else [box for _, box in words]
    start = 0
    for end, last in enumerate(boxes, 1):
        if end < len(boxes):
            gap, height = (boxes[end][0] - last[2]) * across, (last[3] - last[1]) * down
            # Spaced letters have wide spaces, and the colons of a form may stand below each other.
            letter = (last[2] - last[0]) * across / (len(words[end - 1][0]) or 1)
            if gap < max(1.8 * height, 3 * letter) or words[end][0].startswith(":"):
                continue
        # The median leaves out raised marks and large initials.
        _, top, _, bottom = sorted(boxes[start:end], key=lambda b: b[3] - b[1])[(end - start) // 2]
        if text := _trimmed(" ".join([word[0] for word in words[start:end]])):
            place = boxes[start][0] * across, top * down, last[2] * across
            block = _block_at(words[start][1], blocks)
            yield Row(text, *place, max((bottom - top) * down, 1e-4), block)
        start = end


def _block_at(word: Box, blocks: list[dict[str, Any]]) -> str:
    return next((block["role"] for block in blocks if _is_within(word, block["box"])), "text")


def _upright(box: Box, turn: int) -> Box:
    x0, y0, x1, y1 = box
    for _ in range(turn // 90):
        x0, y0, x1, y1 = y0, 1 - x1, y1, 1 - x0
    return x0, y0, x1, y1
