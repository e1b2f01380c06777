"""Turns the nodes of a parsed query into OpenSearch queries. Users' text is only ever a value."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from search.query.roles import UNMISTAKABLE
from search.query.spellings import spellings
from search.query.syntax import Group, Node, Synonym, Term, Years

Clause = dict[str, Any]
FIELDS = {"author": "authors.exact"}
"""A term's scope is the name of its field, but for these."""


def all_of(clauses: list[Clause], **more: Any) -> Clause:
    return {"bool": {"must": clauses, **more}}


def any_of(clauses: list[Clause], **more: Any) -> Clause:
    return {"bool": {"should": clauses, "minimum_should_match": 1, **more}}


def scored_by(field: str, scores: Mapping[str, float]) -> Clause:
    """Matches the rows that have one of these values, each with its score."""
    each = [
        {"constant_score": {"filter": {"term": {field: key}}, "boost": max(score, 0)}}
        for key, score in scores.items()
    ]
    return any_of(each) if each else {"match_none": {}}


def clause(node: Node) -> Clause:
    match node:
        case Years(first, last):
            return {"range": {"year": {"gte": first, "lte": last}}}
        case Group(operator, members):
            return _group(operator, list(map(clause, members)))
    return _term(node)


def item_clause(node: Node, words: str) -> Clause:
    """Looks in an item's entry `words`. An item has no language, title, author or year."""
    match node:
        case Years():
            return {"match_all": {}}
        case Group(operator, members):
            return _group(operator, [item_clause(member, words) for member in members])
    everywhere = [replace(synonym, language=None) for synonym in node.synonyms]
    return _term(replace(node, scope=words, synonyms=everywhere))


def _group(operator: str, members: list[Clause]) -> Clause:
    if operator == "NOT":
        return {"bool": {"must_not": members}}
    return (any_of if operator == "OR" else all_of)(members)


def _term(term: Term) -> Clause:
    stemmed = FIELDS.get(term.scope, term.scope)
    exact = f"{stemmed.removesuffix('.exact')}.exact"
    if term.kind == "fuzzy":
        fuzziness = "AUTO" if term.distance is None else term.distance
        return {"match": {exact: {"query": term.text, "fuzziness": fuzziness, "operator": "and"}}}
    if term.kind == "prefix":
        forms = [_prefix(exact, text) for text in spellings(term.text)]
    elif term.kind == "word":
        forms = _word(term, stemmed)
    else:
        # "Hans Meier" is also "Meier, Hans".
        slop = term.distance or 2 * (term.scope == "author")
        forms = [
            {"match_phrase": {exact: {"query": t, "slop": slop}}} for t in spellings(term.text)
        ]
    forms += [_synonym(term, synonym) for synonym in term.synonyms]
    return {"dis_max": {"queries": forms}} if forms[1:] else forms[0]


def _prefix(field: str, text: str) -> Clause:
    """Only this query type passes a prefix through the analyzer."""
    pattern = re.sub(r"[\W_]+", r"\\/", text.lower()) + "*"
    options = {"default_field": field, "analyze_wildcard": True, "default_operator": "and"}
    return {"query_string": {"query": pattern, **options}}


def _word(term: Term, field: str) -> list[Clause]:
    # A single letter may as well be a direction, or the name of a profile.
    if (
        term.symbol
        and term.symbol[1:]
        and term.symbol not in UNMISTAKABLE
        and term.scope != "author"
    ):
        return [_symbol(field, term.symbol, 1)]
    forms = [_phrase(field, text, 1) for text in (*spellings(term.text), *term.joined)]
    if term.scope == "text" and term.text.isalpha() and len(term.text) > 2:
        forms.append(
            {"match": {"parts": {"query": term.text.lower(), "boost": term.compound_boost}}}
        )
    return forms


def _synonym(term: Term, synonym: Synonym) -> Clause:
    field = FIELDS.get(term.scope, term.scope)
    if synonym.is_symbol:
        return _symbol(field, synonym.text, term.synonym_boost)
    found = _phrase(field, synonym.text, term.synonym_boost)
    if term.scope == "text" and synonym.text.istitle() and synonym.text.isalpha():
        fields = ["text", f"parts^{term.compound_boost}"]
        found = {
            "multi_match": {"query": synonym.text, "fields": fields, "boost": term.synonym_boost}
        }
    if synonym.language:
        return all_of([found], filter={"term": {"language": synonym.language}})
    return found


def _symbol(field: str, symbol: str, boost: float) -> Clause:
    """That field has As only where it may be arsenic. In capitals, it marks no other word."""
    return {"term": {f"{field}.symbols": {"value": symbol.upper(), "boost": boost}}}


def _phrase(field: str, text: str, boost: float) -> Clause:
    return {"match_phrase": {field: {"query": text, "boost": boost}}}
