"""Soils and rocks by name: those that a question names, and the documents that name one."""

import re
from collections.abc import Iterator
from functools import cache

from outcrop.errors import BadInput
from outcrop.model.boreholes.materials import (
    LOOKALIKES,
    TOKEN,
    VAGUE,
    lithologies,
    mentions,
    term_for,
)
from outcrop.text.concepts import IN_LOGS, Form
from outcrop.text.lexicon import zipf
from search.query.clauses import Clause, any_of, clause
from search.query.syntax import Synonym, Term
from search.query.thesaurus import fold

EVERYDAY = 3.3
"""Outside a log, a word as common as "till" or "fill" has its everyday meaning."""
LACKING = re.compile(r"without|no|not|ohne|keine?[mnr]?|sans|senza")


def naming_lithology(name: str) -> Clause:
    """The documents that name it in any language, also as a part of a compound."""
    if not (term := term_for(name)):
        raise BadInput(t"{name!r} is no lithology.", "Name a soil or rock, such as gravel or Kies.")
    # The index folds Löss and loess into "loss", and so these are looked for as they are spelt.
    spelt = [form.text for form in _plain_forms(term) if fold(form.text) in LOOKALIKES]
    forms = [Synonym(*form) for form in _plain_forms(term) if form.text not in spelt]
    ways = [{"match": {"text.spelling": text}} for text in spelt]
    return any_of(ways + [clause(Term(term, synonyms=forms))] * (term not in spelt))


def lithologies_in(text: str, language: str) -> Iterator[str]:
    """Their terms."""
    tokens = TOKEN.findall(text)
    for found in mentions(text):
        typed = " ".join(tokens[found.start : found.end])
        is_lacking = found.start and LACKING.fullmatch(tokens[found.start - 1].lower())
        if found.term not in VAGUE and not is_lacking and _means(typed, found.term, language):
            yield found.term


def _means(typed: str, term: str, language: str) -> bool:
    """Not "till" in "till 1980", nor an English "ton"."""
    folded = fold(typed)
    forms = [form for form in lithologies()[term].forms if folded.startswith(fold(form.text))]
    return not forms or any(
        form.language in (None, language) or _is_rare(form.text) for form in forms
    )


@cache
def _plain_forms(term: str) -> list[Form]:
    return [
        Form(form.text) if form.language == IN_LOGS else form
        for form in lithologies()[term].forms
        if form.language != IN_LOGS or _is_rare(form.text)
    ]


def _is_rare(text: str) -> bool:
    return zipf(text) < EVERYDAY
