"""The messages in a Python module. Babel's own extractor knows neither t-strings nor errors."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator
from fnmatch import fnmatch

from outcrop import errors
from outcrop.model.phrases import pattern_of
from search_ui.languages.extraction.found import Fault, Found, note_on

ERRORS = {
    name
    for name, kind in vars(errors).items()
    if isinstance(kind, type) and issubclass(kind, errors.OutcropError)
}
GETTEXT = {"_": 1, "gettext": 1, "ngettext": 2, "pgettext": 2, "npgettext": 3}
"""How many of each function's first arguments are words."""
ENGLISH_ONLY = (
    "*/commands/*", "*/command.py", "*/commands.py", "outcrop/cli.py", "search_ui/api/*",
    "search_ui/server.py", "search/loose_items.py", "search/tuning/*", "ingest/loose_files.py",
    "ingest/samples.py", "ingest/pipeline/cluster.py", "ingest/pipeline/pool.py",
    "ingest/watch/daemon.py", "outcrop/chain/*", "outcrop/settings.py",
    "outcrop/runtime/networks.py", "outcrop/runtime/trained.py", "outcrop/runtime/services/*",
    "outcrop/store/__init__.py", "outcrop/store/backup.py", "outcrop/store/migrations/*",
    "outcrop/store/archive/ledger.py", "search/features/*",
)  # fmt: skip
"""Their errors reach only programs, or whoever starts Outcrop or runs its commands."""
GIVES_REASONS = (
    "ingest/readers/georeference/*", "ingest/readers/gis/*", "enrichers/filed_logs/*",
    "outcrop/geo/systems.py", "outcrop/geo/geometry.py",
)  # fmt: skip
"""The text of their ValueErrors becomes the `reason` of a problem."""
MAY_HAVE_WORDS = re.compile(
    rf"\b(?:{'|'.join([*ERRORS, *GETTEXT])}|phrase|abort|flash|ValueError)\(|\bt[\"']"
)


def from_python(name: str, source: str) -> Iterator[Found | Fault]:
    if MAY_HAVE_WORDS.search(source):
        yield from _Module(name, ast.parse(source)).findings()


class _Module:
    def __init__(self, name: str, tree: ast.Module) -> None:
        self._name, self._tree = name, tree
        self._is_english = any(fnmatch(name, pattern) for pattern in ENGLISH_ONLY)
        self._gives_reasons = any(fnmatch(name, pattern) for pattern in GIVES_REASONS)

    def findings(self) -> Iterator[Found | Fault]:
        constants = _assignments(self._tree.body)
        for statement in self._tree.body:
            members = statement.body if isinstance(statement, ast.ClassDef) else [statement]
            for member in members:
                nodes = list(ast.walk(member))
                self._values = constants | _assignments(nodes)
                for node in nodes:
                    if isinstance(node, ast.TemplateStr):
                        yield from self._pattern(node)
                    elif isinstance(node, ast.Call):
                        yield from self._call(node)

    def _call(self, call: ast.Call) -> Iterator[Found | Fault]:
        function = getattr(call.func, "id", None) or getattr(call.func, "attr", "")
        given = [*call.args, *(one.value for one in call.keywords)]
        if function in GETTEXT:
            yield from self._gettext(function, call.args[: GETTEXT[function]])
        elif function == "phrase":
            yield from self._phrases(given)
        elif function in ERRORS:
            if not self._is_english or any(isinstance(one, ast.TemplateStr) for one in given):
                yield from self._phrases(given)
        elif function == "abort" and not self._is_english:
            yield from self._phrases(given[1:])  # the error page looks its description up
        elif function == "flash":
            yield from map(self._fault, filter(_has_words, self._choices(given[:1])))
        elif function == "ValueError" and self._gives_reasons:
            for reason in self._choices(given):
                yield from self._pattern(reason)

    def _gettext(self, function: str, words: list[ast.expr]) -> Iterator[Found | Fault]:
        texts = [str(one.value) for one in words if isinstance(one, ast.Constant)]
        if len(texts) < len(words):
            for one in words:
                if not isinstance(one, ast.Constant) and any(map(_has_words, self._choices([one]))):
                    yield self._fault(one)
        elif texts:
            context = texts.pop(0) if "pgettext" in function else None
            yield Found(
                self._name, words[0].lineno, tuple(texts) if texts[1:] else texts[0], context
            )

    def _phrases(self, given: list[ast.expr]) -> Iterator[Found | Fault]:
        """The t-strings among them are found wherever they stand."""
        for one in self._choices(given):
            if isinstance(one, ast.Constant):
                yield from self._pattern(one)
            elif _has_words(one) or isinstance(one, ast.JoinedStr):
                yield self._fault(one)

    def _pattern(self, node: ast.expr) -> Iterator[Found]:
        parts, names = [""], []
        for piece in getattr(node, "values", [node]):
            if isinstance(piece, ast.Interpolation | ast.FormattedValue):
                parts.append("")
                names.append(ast.unparse(piece.value))
            elif isinstance(piece, ast.Constant) and isinstance(piece.value, str):
                parts[-1] += piece.value
        if any(map(str.isalpha, "".join(parts))):
            yield Found(self._name, node.lineno, pattern_of(tuple(parts)), notes=note_on(names))

    def _choices(self, given: list[ast.expr], seen: tuple[str, ...] = ()) -> Iterator[ast.expr]:
        """What each expression may come to, through conditions and the names that it uses."""
        for one in given:
            if isinstance(one, ast.IfExp):
                yield from self._choices([one.body, one.orelse], seen)
            elif isinstance(one, ast.BoolOp):
                yield from self._choices(one.values, seen)
            elif isinstance(one, ast.Tuple):
                yield from self._choices(one.elts, seen)
            elif isinstance(one, ast.Starred):
                yield from self._choices([one.value], seen)
            elif isinstance(one, ast.Name) and one.id not in seen:
                yield from self._choices(self._values.get(one.id, []), (*seen, one.id))
            else:
                yield one

    def _fault(self, node: ast.expr) -> Fault:
        return Fault(self._name, node.lineno, ast.unparse(node))


def _assignments(nodes: list[ast.stmt] | list[ast.AST]) -> dict[str, list[ast.expr]]:
    values = defaultdict(list)
    for node in nodes:
        if isinstance(node, ast.Assign) and isinstance(name := node.targets[0], ast.Name):
            values[name.id].append(node.value)
    return dict(values)


def _has_words(node: ast.expr) -> bool:
    """Whether it is plain text, or is put together from some."""
    match node:
        case ast.Constant(str(text)):
            return any(map(str.isalpha, text))
        case ast.JoinedStr(values):
            return any(map(_has_words, values))
        case ast.BinOp(left, _, right):
            return _has_words(left) or _has_words(right)
        case ast.Call(ast.Attribute(text, "format" | "format_map")):
            return _has_words(text)
    return False
