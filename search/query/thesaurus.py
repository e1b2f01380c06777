"""Synonyms and translations: the built-in list, and the admin's own SKOS and CSV files."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path

from outcrop.errors import BadInput
from outcrop.settings import Settings
from outcrop.text.concepts import IN_LOGS, concepts, element_symbols
from outcrop.text.decoding import decoded
from outcrop.text.lexicon import unaccented
from outcrop.text.tables import text_rows
from search.query.spellings import spellings
from search.query.syntax import Query, Synonym, Term

LONGEST, MOST_SYNONYMS = 4, 12
LIGATURES = str.maketrans({"œ": "oe", "æ": "ae", "\xad": ""})
SKOS_XL = "http://www.w3.org/2008/05/skos-xl#"
LABELS = ("prefLabel", "altLabel", "hiddenLabel")
HEADING = re.compile(
    r"(de|en|fr|it|deutsch|german|english|fran[cç]ais|french|italiano?|term|begriff|terme"
    r"|synonym[es]?|(pref|alt)?label)([ _-]?\w{1,2})?",
    re.IGNORECASE,
)


def fold(text: str) -> str:
    """As the index compares words: Zürich = Zurich = Zuerich."""
    return re.sub(r"(?<=[aou])(?<!qu)e", "", unaccented(text).translate(LIGATURES))


def _key(text: str) -> tuple[str, ...]:
    """The same for singular and plural, and for BH4 and BH-004. Only a symbol keeps its case."""
    if text in element_symbols():
        return (text,)
    words = re.findall(r"[^\W\d_]+|(?<=\d[.,])\d+|0(?!\d)|[1-9]\d*", fold(text))
    return tuple(re.sub(r"(?<=\w{4})(?:e[ns]|[aeios])$", "", word) for word in words)


class Thesaurus:
    def __init__(self, groups: Iterable[list[Synonym]]) -> None:
        self._synonyms: dict[tuple[str, ...], list[Synonym]] = {}
        for group in groups:
            for entry in group:
                for key in {_key(entry.text), _key(re.sub(r"(?<=\w)[-'’]", "", entry.text))}:
                    self._synonyms.setdefault(key, []).extend(group)

    @staticmethod
    def of(settings: Settings) -> Thesaurus:
        """Read again when one of the admin's files has changed."""
        folder = settings.data / "thesauri"
        paths = [
            *(settings.data / path for path in settings.thesauri),
            *sorted(folder.glob("[!.~]*")),
        ]
        return Thesaurus._load(tuple((p, p.exists() and p.stat().st_mtime_ns) for p in paths))

    @staticmethod
    @lru_cache(2)
    def _load(files: tuple[tuple[Path, int], ...]) -> Thesaurus:
        own = [group for path, _ in files for group in _read(path)]
        built_in = [
            [Synonym(*form) for form in concept.forms if form.language != IN_LOGS]
            for concept in concepts()
        ]
        return Thesaurus([*own, *built_in])

    def synonyms(self, text: str) -> list[Synonym]:
        found = {fold(s.text): s for s in self._synonyms.get(_key(text), [])}
        own = set(map(fold, spellings(text) if found else ()))  # these are searched anyway
        return [synonym for key, synonym in found.items() if key not in own][:MOST_SYNONYMS]

    def _of_term(self, term: Term) -> list[Synonym]:
        if term.symbol:
            return self.synonyms(term.symbol)
        if term.text in element_symbols():  # here it is a small word, or part of a name
            return []
        return next(filter(None, map(self.synonyms, spellings(term.text))), [])

    def expand(self, query: Query) -> None:
        """Gives words their synonyms. Neighbours that form one entry take that entry's."""
        for term in query.terms(wanted_only=False):
            if term.kind in ("word", "identifier") and term.scope != "author":
                term.synonyms = self._of_term(term)
        typed = re.findall(r"[\w'-]+", query.meaning)
        for length in range(LONGEST, 1, -1):
            for start in range(len(typed) - length + 1):
                span = typed[start : start + length]
                _share(query.words, span, self.synonyms(" ".join(span)))


def _share(words: list[Term], span: list[str], synonyms: list[Synonym]) -> None:
    for term in words if synonyms else ():
        if term.text in (word.rpartition("'")[2] for word in span):
            term.synonyms, term.entry = synonyms, " ".join(span)


def _read(path: Path) -> list[list[Synonym]]:
    try:
        is_table = path.suffix.lower() in (".csv", ".tsv", ".txt")
        groups = _table(path) if is_table else _skos(path)
        return [[Synonym(text) for text in group] for group in groups if group[1:]]
    except BadInput:
        raise
    except Exception as error:  # each of rdflib's parsers has errors of its own
        raise BadInput(
            t"The thesaurus {path} cannot be read: {error}.",
            "Save it as CSV in UTF-8, or as SKOS in Turtle or RDF/XML.",
        ) from error


def _table(path: Path) -> Iterator[list[str]]:
    for _, row in text_rows(path.read_bytes(), path.name):
        cells = [part.strip() for cell in row for part in cell.split("|") if part.strip()]
        if not all(map(HEADING.fullmatch, cells)):
            yield cells


def _skos(path: Path) -> Iterator[list[str]]:
    import rdflib
    from rdflib.util import guess_format

    kind = "xml" if guess_format(path.name) == "xml" else "turtle"
    data = path.read_bytes()  # XML names its own encoding
    graph = rdflib.Graph().parse(data=data if kind == "xml" else decoded(data), format=kind)
    plain, extended = rdflib.SKOS, rdflib.Namespace(SKOS_XL)
    labels_of = defaultdict(set)
    for name in LABELS:
        for concept, label in graph.subject_objects(
            plain[name] | extended[name] / extended.literalForm
        ):
            labels_of[concept].add(label)
    for labels in labels_of.values():
        # Where there are too many, those in the four built-in languages come first.
        known = (None, "de", "en", "fr", "it")
        ranked = sorted((getattr(x, "language", None) not in known, str(x)) for x in labels)
        yield [label for _, label in ranked]
