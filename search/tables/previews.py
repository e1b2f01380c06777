"""Picks the rows of a table that answer a query, to show them under their headers."""

import re
from collections.abc import Callable, Iterable
from difflib import SequenceMatcher
from functools import cache
from itertools import pairwise, zip_longest

from outcrop.text.lexicon import unaccented
from search.indices import Body
from search.query.clauses import Clause, any_of, item_clause
from search.query.syntax import Query
from search.showing.answers import Preview
from search.showing.snippets import MarkedText, highlighting

WORDS = "words"
SHOWN_ROWS = 3
WIDTH, WIDEST_COLUMN, GAP = 100, 16, 3
"""In letters. A longer cell wraps."""
NEIGHBOUR_BOOST = 20


def neighbours(query: Query) -> list[Clause]:
    """Favours the table that has `Delft Sandstone` in one cell over those that have it apart."""
    pairs = (f"{first.text} {second.text}" for first, second in pairwise(query.text_terms()))
    return [
        {"constant_score": {"filter": {"match_phrase": {WORDS: pair}}, "boost": NEIGHBOUR_BOOST}}
        for pair in pairs
    ]


def marking(query: Query) -> Body:
    terms = [item_clause(term, WORDS) for term in query.terms()]
    return {"highlight": highlighting(any_of(terms), WORDS)} if terms else {}


class QueryWords:
    """Tells which word of the query a mark stands for: Greensand and sable both stand for sand."""

    def __init__(self, query: Query) -> None:
        terms = query.terms()
        self._meant = cache(self._likeliest)
        self._forms = [(word, word) for term in terms for word in _words(term.text)]
        self._forms += [
            (word, term_word)
            for term in terms
            for term_word in _words(term.text)[:1]
            for synonym in term.synonyms
            for word in _words(synonym.text)
        ]

    def among(self, marks: Iterable[str]) -> set[str]:
        return {self._meant(word) for mark in marks for word in _words(mark)}

    def _likeliest(self, word: str) -> str:
        def likeness(form: str) -> tuple[bool, int]:
            return form == word, SequenceMatcher(None, form, word).find_longest_match().size

        return max(self._forms, key=lambda pair: likeness(pair[0]), default=("", ""))[1]


def _words(text: str) -> list[str]:
    return re.findall(r"\d+|[^\W\d_]+", unaccented(text))


def match_rows(hit: Body, field: str, query: Query) -> Preview | None:
    """None for an item that was read before its field held tables."""
    if not (number := hit["_source"].get("entries", {}).get("number")):
        return None
    caption, header, *rows = lines = table_lines(MarkedText.of(hit, query, WORDS))
    words = QueryWords(query)
    around = words.among([*caption.marked, *header.marked])
    fitting = fitting_rows([words.among(row.marked) for row in rows], around, len)
    return preview_of(field, number, lines, fitting)


def table_lines(words: MarkedText) -> list[MarkedText]:
    """Caption, header and rows, as `table_words` has them. A last line has parts of compounds."""
    lines = words.split("\n")[:-1]
    return lines + [MarkedText("", [])] * (2 - len(lines))


def preview_of(field: str, number: int, lines: list[MarkedText], fitting: list[int]) -> Preview:
    caption, header, *rows = lines
    chosen = fitting[:SHOWN_ROWS]
    names = header.split("\t") if header.text.strip() else []
    cells = [rows[place].split("\t") for place in sorted(chosen)]
    columns = _columns(names, cells)
    names_shown, *cells_shown = (
        [cell.snippet() for column, cell in enumerate(row) if column in columns]
        for row in (names, *cells)
    )
    return Preview(
        field=field,
        number=number,
        caption=caption.snippet(),
        header=names_shown,
        rows=cells_shown,
        more=len(fitting) - len(chosen),
    )


def as_text(preview: Preview) -> str:
    """For where no table can be drawn: each cell after its column's name."""
    rows = (
        "; ".join(
            f"{name}: {cell}" if name else cell
            for name, cell in zip_longest(preview["header"], row)
            if cell
        )
        for row in preview["rows"]
    )
    return " … ".join(filter(None, [preview["caption"], *rows])) or "; ".join(preview["header"])


def fitting_rows[Word](
    rows: list[set[Word]], around: set[Word], weigh: Callable[[set[Word]], float]
) -> list[int]:
    """The best row, then those with words that it lacks, then those that are as good."""
    worth = [(weigh(words | around), weigh(words)) for words in rows]
    ranked = sorted(range(len(rows)), key=worth.__getitem__, reverse=True)
    chosen, seen = ranked[:1], around.union(*(rows[place] for place in ranked[:1]))
    for place in ranked:
        if rows[place] - seen:
            chosen.append(place)
            seen |= rows[place]
    equals = (place for place in ranked if worth[place] == worth[ranked[0]])
    return list(dict.fromkeys([*chosen, *equals]))


def _columns(names: list[MarkedText], rows: list[list[MarkedText]]) -> set[int]:
    """Of a wide table those with marks, and from the left as many filled ones as there is room for."""
    columns = list(zip_longest(names, *rows, fillvalue=MarkedText("", [])))
    widths = [min(max(len(cell.text) for cell in own), WIDEST_COLUMN) + GAP for own in columns]
    if sum(widths) <= WIDTH:
        return set(range(len(columns)))
    filled = [n for n, own in enumerate(columns) if not rows or any(cell.text for cell in own[1:])]
    shown = {*filled[:1], *(n for n, own in enumerate(columns) if any(cell.spans for cell in own))}
    for number in filled:
        if sum(widths[n] for n in {*shown, number}) <= WIDTH:
            shown.add(number)
    return shown
