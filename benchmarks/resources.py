"""Scores a document's commodities and permits against its label."""

from collections.abc import Mapping
from typing import Any

from enrichers.commodities.vocabulary import NAMES
from outcrop.text.lexicon import squeezed, unaccented


def counts(label: dict[str, Any], found: Mapping[str, Any]) -> dict[str, tuple[int, int, int]]:
    """For each field, how many values are right, how many were found, and how many are true."""
    scores = {}
    for field, values_of in (("commodities", _commodities), ("permits", _permits)):
        true, ours = (values_of(one.get(field) or []) for one in (label, found))
        scores[field] = len(true & ours), len(ours), len(true)
    return scores


def _commodities(names: list[str]) -> set[str]:
    """A label may use a synonym, as "natural gas" for gas. An unknown name counts as missed."""
    terms = ((name, NAMES.get(unaccented(name))) for name in names)
    return {own for name, term in terms for own in (term.commodities if term else [name])}


def _permits(names: list[str]) -> set[str]:
    return set(map(squeezed, names))
