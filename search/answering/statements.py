"""The things that a snippet can show: a sentence, a table's row, or a borehole's layer."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from search.answering.sentences import Sentences, locate
from search.answering.spotting import Spot, Spotter
from search.answering.weights import Found, Weights
from search.indices import Body
from search.showing.answers import Preview
from search.showing.snippets import MarkedText, Span
from search.tables.previews import WORDS, fitting_rows, preview_of, table_lines

TRIED = 10
"""Of a page's sentences: those with the most of the query."""


@dataclass
class Statement:
    page: int
    text: str
    context: str
    """The text with what is shown around it."""
    own: Found
    in_context: Found
    span: Span | None
    """Where the page's text has it."""
    show: Callable[..., str | Preview]
    """A sentence takes the part of its window to show."""
    window: Span | None = None
    """The part of the page's text that is shown. A row or a layer has none."""


def found_in(spots: Iterable[Spot]) -> dict[int, float]:
    found: dict[int, float] = {}
    for _, _, cue, worth in spots:
        if worth > found.get(cue, 0):
            found[cue] = worth
    return found


def _within(spots: Sequence[Spot], span: Span) -> Sequence[Spot]:
    return spots[bisect_left(spots, span[:1]) : bisect_left(spots, span[1:])]


def _marked(text: str, spots: Sequence[Spot]) -> MarkedText:
    return MarkedText.merged(text, [(spot.start, spot.end) for spot in spots])


def sentences(
    page: int, text: str, spots: Sequence[Spot], weights: Weights, passage: Span | None
) -> Iterator[Statement]:
    """Those with cues, and the opening of the passage that is closest in meaning."""
    cut, spans = Sentences(text), list[Span]()
    for spot in spots:
        if not spans or spot.end > spans[-1][1]:
            spans.append(cut.around(spot.start))
    own = {span: found_in(_within(spots, span)) for span in spans}
    tried = sorted(own, key=lambda span: -weights.of(own[span]))[:TRIED]
    if passage and not any(passage[0] <= start < passage[1] for start, _ in tried):
        tried.append(cut.opening(passage))
    for span in tried:
        start, end = window = cut.widened(span)
        near = _within(spots, window)
        show = partial(_excerpt, text, near)
        yield Statement(
            page, text[span[0] : span[1]], text[start:end], own.get(span, {}), found_in(near),
            span, show, window,
        )  # fmt: skip


def _excerpt(text: str, spots: Sequence[Spot], window: Span) -> str:
    return _marked(text, spots).excerpt(*window)


def rows(
    field: str, table: Body, text: str, spotter: Spotter, weights: Weights
) -> Iterator[Statement]:
    """The table's best row, with its header and caption. `text` is that of its page."""
    if not (number := table.get("entries", {}).get("number")):
        return
    spots = spotter.spots(table[WORDS])
    lines = table_lines(_marked(table[WORDS], spots))
    found, start = [], 0
    for line in lines:
        found.append(found_in(_within(spots, (start, start + len(line.text)))))
        start += len(line.text) + 1
    around, own = found[0] | found[1], found[2:]
    if any(own):
        fitting = fitting_rows(list(map(set, own)), set(around), weights.of_all)
        row, heading = lines[2 + fitting[0]].text, f"{lines[0].text} {lines[1].text}"
        show = partial(preview_of, field, number, lines, fitting)
        both = around | own[fitting[0]]
        yield Statement(table["page"], row, f"{heading} {row}", both, both, locate(row, text), show)


def layers(
    log: Body, page: int, text: str, spotter: Spotter, weights: Weights, depths: dict[int, float]
) -> Iterator[Statement]:
    """The log's best layer on this page. `depths` are those that cues name."""
    name, scored = log.get("name") or "", []
    for layer in (one for one in log.get("layers", ()) if one["page"] == page):
        top, bottom = layer["from_m"], layer["to_m"]
        found = found_in(spotter.spots(layer["description"]))
        if None not in (top, bottom):
            found |= {cue: 1.0 for cue, depth in depths.items() if top <= depth < bottom}
        scored += [(weights.of(found), layer, found)] if found and layer["description"] else []
    if scored:
        _, layer, found = max(scored, key=lambda one: one[0])
        limits = "–".join(f"{d:g}" for d in (layer["from_m"], layer["to_m"]) if d is not None)
        label = ", ".join(filter(None, [name, limits and f"{limits} m"]))
        said = ": ".join(filter(None, [label, layer["description"]]))
        spots = spotter.spots(said)
        show = partial(_with_label, _marked(said, spots), len(said) - len(layer["description"]))
        span = locate(layer["description"], text)
        found |= found_in(spots)
        yield Statement(page, label, said, found, found, span, show)


def _with_label(marked: MarkedText, length: int) -> str:
    return f"{marked.part(0, length).snippet()} {marked.part(length, len(marked.text)).snippet()}"
