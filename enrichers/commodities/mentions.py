"""Finds the commodities on a page, and what the words beside them say."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from enrichers.commodities import cues
from enrichers.commodities.vocabulary import NAMES, PHRASES, SYMBOLS, Kind, Term
from enrichers.proper_names import is_in_name
from outcrop.text.lexicon import unaccented

WORD = re.compile(r"[^\W\d_][^\W_]*")
JOINER = re.compile(
    rf"(?:[ _]?[(\[]?(?:[\d.]{{1,6}} ?)?{cues.UNIT}[)\]]?)?"
    r"[\s,;/&+±()–-]{1,4}(?:(?:and|or|und|oder|et|ou|e|ed|en|of|and/or|\+/-)\s(?:d[ei]\s|d['’])?)?",
    re.IGNORECASE,
)
VERB = re.compile(r"lead\s(?:to|us|the|an?|into|away)\b", re.IGNORECASE)
ELIDED = re.compile(r"\b[dl]['’]$")
UNITS = re.compile(r"\b(?:pp[mb]|g/t)\b", re.IGNORECASE)
DATING = {"uranium", "thorium", "lead"}
CORE_SYMBOLS = {"AU", "AG", "CU", "PB", "ZN", "NI"}
LONG_LIST, SHORTEST_STEM, LEAD = 8, 2, 60


class Evidence(Enum):
    DECLARED = auto()
    """Under a label such as "Commodities:"."""
    SOUGHT = auto()
    ASSAYED = auto()
    ANALYSED = auto()
    """As in any study of rocks, so that it counts only in a report on exploration."""
    NAMED = auto()


class Hit(NamedTuple):
    start: int
    end: int
    term: Term


def find_mentions(text: str, language: str | None) -> Iterator[tuple[str, Evidence]]:
    has_units: bool | None = None
    for hits in _lists(text, language):
        if not (meant := _meant(text, hits)):
            continue
        start, end = hits[0].start, hits[-1].end
        lead = text[max(0, start - LEAD) : start]
        is_declared = cues.DECLARED.search(lead)
        is_assay = cues.ASSAY_BEFORE.search(lead) or cues.ASSAY_AFTER.match(text, end)
        if not is_assay and sum(hit.term.is_symbol for hit in hits) > 2:
            # A table has its units in another line of its heading.
            has_units = bool(UNITS.search(text)) if has_units is None else has_units
        is_assayed = bool(is_assay or (len(hits) > 2 and hits[0].term.is_symbol and has_units))
        sought = {kind for kind in {hit.term.kind for hit in meant} if _is_sought(text, hits, kind)}
        for hit in meant:
            if is_declared:
                evidence: Evidence | None = Evidence.DECLARED
            elif hit.term.is_sought or (hit.term.kind in sought and len(hits) <= LONG_LIST):
                evidence = Evidence.SOUGHT
            elif is_assayed:
                evidence = _of_assay(hit.term, hits)
            elif hit.term.is_symbol and hit.term.kind == Kind.ORE_METAL:
                evidence = Evidence.ASSAYED if cues.CLASS_BEFORE.search(lead) else None
            else:
                is_everywhere = hit.term.is_symbol or hit.term.kind in (Kind.ROCK, Kind.WATER)
                evidence = None if is_everywhere else Evidence.NAMED
            yield from ((name, evidence) for name in hit.term.commodities if evidence)


def _lists(text: str, language: str | None) -> Iterator[list[Hit]]:
    """Names that stand together, as in "Pb-Zn-Ag" or "gold and copper", share the words around."""
    hits: list[Hit] = []
    for word in WORD.finditer(text):
        if not (entry := _looked_up(word[0])) or (hits and word.start() < hits[-1].end):
            continue
        if not (hit := _hit(text, word, *entry, language)):
            continue
        if hits and not _are_joined(text, hits[-1], hit):
            yield hits
            hits = []
        hits.append(hit)
    if hits:
        yield hits


def _are_joined(text: str, last: Hit, hit: Hit) -> bool:
    gap = JOINER.fullmatch(text, last.end, hit.start)
    # "Quartz sand" is one thing, but the symbols above a table have only spaces between them.
    return bool(gap and (gap[0].strip() or (last.term.is_symbol and hit.term.is_symbol)))


@lru_cache(maxsize=50_000)
def _looked_up(word: str) -> tuple[str, Term | None] | None:
    """The plain word and its term, unless it neither is a name nor begins one."""
    plain = unaccented(word)
    term = SYMBOLS.get(word) or NAMES.get(plain) or _compound(plain)
    return (plain, term) if term or plain in PHRASES else None


def _compound(word: str) -> Term | None:
    """Such as Kupferlagerstätte or zoutwinning."""
    for cut in range(min(len(word) - 2, 20), SHORTEST_STEM - 1, -1):
        if (term := NAMES.get(word[:cut])) and cues.ENDINGS[term.kind].match(word, cut):
            return term._replace(is_sought=True, is_doubtful=False)
    return None


def _hit(
    text: str, word: re.Match[str], plain: str, term: Term | None, language: str | None
) -> Hit | None:
    start, end = word.span()
    for rest, whole in PHRASES.get(plain, ()):
        if found := rest.match(text, end):
            return Hit(start, found.end(), whole)
    if _is_no_resource(text, start, end):
        return None
    if term and plain == "or":
        # In French it also means "now", but then it begins a sentence.
        is_gold = word[0] == "or" and (
            language == "fr" or ELIDED.search(text[max(0, start - 3) : start])
        )
        return Hit(start, end, term) if is_gold else None
    return Hit(start, end, term) if term and term.language in (None, language) else None


def _is_no_resource(text: str, start: int, end: int) -> bool:
    is_tool = cues.TOOL_AFTER.match(text, end) or cues.TOOL_BEFORE.search(
        text, max(0, start - 9), start
    )
    return bool(is_tool or VERB.match(text, start))


def _meant(text: str, hits: list[Hit]) -> list[Hit]:
    """Without words that are something else here."""
    meant = [hit for hit in hits if hit.term.commodities]
    if not meant:
        return []
    first, last = hits[0], hits[-1]
    if is_in_name(text, last.start, last.end) or cues.PLACE_AFTER.match(text, last.end):
        return []
    written = {text[hit.start : hit.end] for hit in hits}
    if len(written & CORE_SYMBOLS) > 1 or any(not hit.term.is_doubtful for hit in meant):
        # A sentence may begin with "In" or "As" just before a list.
        is_opening = text[first.start : first.end + 1] in ("In ", "As ", "IN ", "AS ")
        return [hit for hit in meant if not (is_opening and hit is first)]
    lead = text[max(0, first.start - LEAD) : first.start]
    if cues.DECLARED.search(lead) and not text[last.end : last.end + 2].strip(" .,\n"):
        return meant
    if not last.term.is_symbol:
        is_ore = cues.ORE_AFTER.match(text, last.end) or _has_cue_before(
            text, first, last.term.kind
        )
        return meant if is_ore else []
    has_grade = cues.GRADE_BEFORE.search(lead) and len(text[last.start : last.end]) > 1
    return meant if has_grade or (hits[1:] and cues.ORE_AFTER.match(text, last.end)) else []


def _is_sought(text: str, hits: list[Hit], kind: Kind) -> bool:
    end = hits[-1].end
    ending = unaccented(text[end : end + 16]) if text[end : end + 1] == "-" else ""
    return bool(
        cues.AFTER[kind].match(text, end)
        or cues.ENDINGS[kind].match(ending)
        or (
            hits[-1].term.is_sought and text[hits[0].end : hits[0].end + 1] == "-"
        )  # Blei- und Zinkerz
        or _has_cue_before(text, hits[0], kind)
    )


def _has_cue_before(text: str, hit: Hit, kind: Kind) -> bool:
    cue = cues.BEFORE[kind].search(text, max(0, hit.start - LEAD), hit.start)
    return bool(cue and (not cue["space"] or cues.ADJECTIVE.match(text, hit.start)))


def _of_assay(term: Term, hits: list[Hit]) -> Evidence | None:
    names = {name for hit in hits for name in hit.term.commodities}
    if term.kind != Kind.ORE_METAL and (term.kind != Kind.METAL or len(hits) > LONG_LIST):
        return None
    # Uranium, thorium and lead together are a date or a gamma log.
    if len(names) > 1 and names <= DATING:
        return None
    is_precious = "gold" in names or ("silver" in names and len(hits) <= LONG_LIST)
    return Evidence.ASSAYED if is_precious else Evidence.ANALYSED
