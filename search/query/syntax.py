"""Parses a query. Nothing is a syntax error: what does not parse is searched as text."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Literal

from outcrop.errors import BadInput
from outcrop.text.concepts import element_symbols
from search.query.mistakes import blaming
from search.query.request import year_range
from search.query.roles import Role, roles, unpunctuated
from search.query.stop_words import ELISION, INVERSION

MOST_TERMS, DEEPEST = 100, 12
SIGNS = str.maketrans(
    dict.fromkeys("“”„«»", '"')
    | dict.fromkeys("’‘ʼ´`", "'")
    | dict.fromkeys("‐‑", "-")
    | {"\xad": ""}
)
TOKEN = re.compile(
    r"""(?P<field>(?i:title|author)):\ ?(?=[\w"(])
      | (?i:year):\ ?(?P<years>[\d.–-]+)(?![^\s)])
      | "(?P<phrase>[^"]*)"(?:~(?P<slop>\d{1,3}))?
      | (?P<bracket>[()])
      | (?<![^\s(])(?P<sign>[-+])(?=[^\W\d]|["(])
      | (?P<word>(?!AND|OR|NOT)[A-Z]{1,5}\ \d[\w/.-]*(?![^\s()",;?])
          | (?:1:)?[1-9]\d{0,2}(?:\s(?=0|\d{3}\s0)\d{3}|[\xa0\u2009\u202f]\d{3})(?:\s\d{3}){0,3}(?![\d/-])[^\s()"]*
          | [^\s()"]+)""",
    re.VERBOSE,
)
IDENTIFIER = re.compile(r"[^\W\d_][\W_]?\d|\d[^\W\d_]+\W|\d[/-]\d")
OPERATORS = ("AND", "OR", "NOT")


@dataclass(frozen=True)
class Synonym:
    text: str
    language: str | None = None
    """Set for one that means something else in other languages."""

    @property
    def is_symbol(self) -> bool:
        return self.text in element_symbols()


@dataclass
class Term:
    text: str
    kind: Literal["word", "identifier", "phrase", "prefix", "fuzzy"] = "word"
    scope: str = "text"
    distance: int | None = None
    synonyms: list[Synonym] = field(default_factory=list)
    entry: str | None = None
    """The several words, this among them, whose synonyms these are."""
    is_stop_word: bool = False
    compound_boost: float = 1.0
    synonym_boost: float = 1.0
    symbol: str | None = None
    """The element that it stands for."""
    joined: tuple[str, ...] = ()
    """The words that it may form with a neighbour."""


@dataclass
class Years:
    first: int
    last: int


@dataclass
class Group:
    operator: str
    members: list[Node]


Node = Term | Years | Group
Token = Node | str


@dataclass
class Query:
    words: list[Term]
    """Bare words. A document that is close in meaning may lack them."""
    clauses: list[Node]
    """What every match must satisfy."""
    meaning: str
    """The text to embed."""

    @property
    def exclusions(self) -> list[Node]:
        """The clauses that act as filters: years, and what must be absent."""
        return [node for node in self.clauses if not any(_terms([node], wanted_only=True))]

    @property
    def demands(self) -> list[Node]:
        """The other clauses. Closeness is judged among the documents that satisfy them."""
        return [node for node in self.clauses if any(_terms([node], wanted_only=True))]

    def text_terms(self) -> list[Term]:
        """The wanted ones that are looked for on pages, and not in a title or an author."""
        return [term for term in self.terms() if term.scope == "text"]

    def terms(self, *, wanted_only: bool = True) -> list[Term]:
        return [*self.words, *_terms(self.clauses, wanted_only)]


def parse_query(text: str) -> Query:
    # French sets « any name » in guillemets with spaces, which asks for no exact phrase.
    text = re.sub(r"«\s|\s»", " ", unicodedata.normalize("NFC", text)).translate(SIGNS)
    tokens = _balanced(list(_tokens(text)))
    if sum(not isinstance(token, str) for token in tokens) > MOST_TERMS:
        with blaming("q", text):
            raise BadInput(t"The query has more than {MOST_TERMS} words.", "Shorten it.")
    is_plain = all(_is_bare(token) or isinstance(token, Years) for token in tokens)
    nodes = _Parser(tokens).sequence("text")
    bare = [node for node in nodes if isinstance(node, Term) and _is_bare(node)]
    clauses = [node for node in nodes if not _is_bare(node)]
    if not nodes and text.strip():
        clauses = [Term(text, "phrase")]  # signs alone find nothing, rather than everything
    words = [term for term in bare if not term.is_stop_word] or ([] if clauses else bare)
    wanted = (term.text for term in _terms(nodes, wanted_only=True) if term.scope == "text")
    plain = " ".join(TOKEN.sub(lambda found: "" if found["years"] else found[0], text).split())
    return Query(words, clauses, plain if is_plain else " ".join(wanted))


def _is_bare(node: Token) -> bool:
    return isinstance(node, Term) and node.scope == "text" and node.kind in ("word", "identifier")


def _terms(nodes: list[Node], wanted_only: bool) -> Iterator[Term]:
    for node in nodes:
        if isinstance(node, Term):
            yield node
        elif isinstance(node, Group) and not (wanted_only and node.operator == "NOT"):
            yield from _terms(node.members, wanted_only)


def _tokens(text: str) -> Iterator[Token]:
    every = list(TOKEN.finditer(text))
    typed = ["" if found["word"] in OPERATORS else found["word"] or "" for found in every]
    for found, role in zip(every, roles(typed)):
        if found["field"]:
            yield f"{found['field'].lower()}:"
        elif found["years"]:
            years = year_range(found["years"])
            yield Years(*years) if years else Term(found[0])
        elif found["bracket"] or found["sign"] or found["word"] in OPERATORS:
            yield found[0]
        elif not re.search(r"[^\W_]", found["phrase"] or found["word"] or ""):
            continue
        elif found["phrase"]:
            yield Term(found["phrase"].strip(), "phrase", distance=int(found["slop"] or 0))
        else:
            yield _word(found["word"], role)


def _word(typed: str, role: Role) -> Term:
    word = typed if role.is_stop_word else ELISION.sub("", typed)
    if fuzzy := re.fullmatch(r"(\w+)~(\d)?", word):
        return Term(fuzzy[1], "fuzzy", distance=min(int(fuzzy[2]), 2) if fuzzy[2] else None)
    bare = unpunctuated(word)
    if word.endswith(f"{bare}*"):
        return Term(bare, "prefix")
    if IDENTIFIER.search(unicodedata.normalize("NFKC", bare)):
        return Term(bare, "identifier")
    if role.is_stop_word:
        return Term(bare, is_stop_word=True)
    # D'Arcy is also printed Darcy.
    name = (typed[0] + bare.lower(),) if re.match(r"[DL]'[A-Z]", typed) else ()
    return Term(INVERSION.sub("", bare), symbol=role.symbol, joined=role.joined + name)


def _balanced(tokens: list[Token]) -> list[Token]:
    """Without brackets that have no partner, or that only hold a remark in a sentence."""
    opened: list[int] = []
    kept: set[int] = set()
    for place, token in enumerate(tokens):
        if token == "(":
            opened.append(place)
        elif token == ")" and opened:
            start = opened.pop()
            around = tokens[max(start - 1, 0) : place + 2]
            has_operator = any(isinstance(t, str) and t not in "()" for t in around)
            if has_operator and len(opened) < DEEPEST:
                kept |= {start, place}
    return [t for place, t in enumerate(tokens) if t not in ("(", ")") or place in kept]


class _Parser:
    """NOT binds tightest, then AND, then OR, then standing side by side."""

    def __init__(self, tokens: list[Token]) -> None:
        self._tokens = tokens[::-1]

    def sequence(self, scope: str) -> list[Node]:
        nodes = []
        while self._tokens and not self._take(")"):
            if node := self._joined("OR", scope):
                nodes.append(node)
        return nodes

    def _joined(self, operator: str, scope: str) -> Node | None:
        members = []
        while True:
            member = self._joined("AND", scope) if operator == "OR" else self._single(scope)
            members += [member] if member else []
            if not self._take(operator):
                return Group(operator, members) if members[1:] else next(iter(members), None)

    def _single(self, scope: str) -> Node | None:
        negated = required = False
        while mark := self._take("NOT", "-", "+", "title:", "author:"):
            negated ^= mark in ("NOT", "-")
            required |= mark == "+"
            scope = mark[:-1] if mark.endswith(":") else scope
        node: Node | None = None
        if self._take("("):
            members = self.sequence(scope)
            node = Group("AND", members) if members else None
        elif self._tokens and not isinstance(token := self._tokens[-1], str):
            self._tokens.pop()
            node = replace(token, scope=scope) if isinstance(token, Term) else token
        if isinstance(node, Term) and negated:
            node.joined = ()  # "-sand stone" does not rule out sandstone
        if node and (negated or required):
            return Group("NOT" if negated else "AND", [node])
        return node

    def _take(self, *marks: str) -> str | None:
        return str(self._tokens.pop()) if self._tokens and self._tokens[-1] in marks else None
