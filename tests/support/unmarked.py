"""Finds the words in a template or a script that a person would see, but that are not marked."""

import re
from html.parser import HTMLParser

from jinja2 import Environment, nodes

from search_ui.languages.extraction.from_python import GETTEXT

JINJA = Environment(extensions=["jinja2.ext.i18n", "jinja2.ext.do", "jinja2.ext.loopcontrols"])
SHOWN_ATTRIBUTES = {"aria-label", "aria-description", "title", "placeholder", "alt", "label"}
VERBATIM = {"code", "kbd", "samp", "pre", "script", "style"}
SAME_EVERYWHERE = re.compile(
    r"\b(?:Outcrop|Geo[A-Z]\w+|Shapefile|BibTeX|OpenSearch|Excel|Ma|k?m|[A-Z][A-Z\d]*)\b|&\w+;"
)
"""Names, units and abbreviations."""
WORD = re.compile(r"[^\W\d_]{2,}")
PROSE = re.compile(r"^\W*[A-Z][a-z]+\b|(?:\b[a-z]+ ){2}[a-z]+\b")
"""What tells words for people from the names of classes, routes and fields."""
NOT_SHOWN_AS_IT_IS = re.compile(
    r"\{%-? *trans\b.*?endtrans *-?%\}|\{% block layout %\}.*?\{% endblock %\}", re.DOTALL
)
PIECE_OF_A_TAG = re.compile(r"\s*(?:[?\w-]+=|data-)")
"""What a macro writes into a tag or an address."""
EXAMPLES = {
    "groups: a, b; embargo: 2040-12-31", "Meier, H.; Geotest AG", "Opalinuston~",
    "cross-section with a thrust fault",
}  # fmt: skip
"""Of what a person may type."""
SHOWN_BY_SCRIPT = re.compile(
    r"""(?:\b(?:textContent|innerText|ariaLabel|title|placeholder|alt)\s*[=:]\s*|\b(?:alert|confirm)\(|"""
    r""""(?:aria-label|title)",\s*)(?P<quote>["'`])(?P<text>.*?)(?P=quote)"""
)


def in_template(source):
    page = _Page()
    page.feed(_markup(source))
    page.close()
    constants = (text for text in _constants(JINJA.parse(source)) if PROSE.search(text))
    return [text.strip() for text in (*page.texts, *constants) if _has_words(text)]


def in_script(source):
    texts = (found["text"] for found in SHOWN_BY_SCRIPT.finditer(source))
    return [text for text in texts if _has_words(re.sub(r"\$\{.*\}|\$\{.*", "", text))]


def _has_words(text):
    is_exempt = text in EXAMPLES or PIECE_OF_A_TAG.match(text)
    return not is_exempt and WORD.search(SAME_EVERYWHERE.sub("", text))


def _markup(source):
    """The HTML that stands between the template's own parts."""
    parts = JINJA.lex(NOT_SHOWN_AS_IT_IS.sub(" ", source))
    return " ".join(text for _, kind, text in parts if kind == "data")


def _constants(node):
    if isinstance(node, nodes.Const) and isinstance(node.value, str):
        yield node.value
    children = list(node.iter_child_nodes())
    if isinstance(node, nodes.Call) and (count := GETTEXT.get(getattr(node.node, "name", ""))):
        children = [*node.args[count:], *node.kwargs]
    if not isinstance(node, nodes.Compare):
        for child in children:
            yield from _constants(child)


class _Page(HTMLParser):
    def __init__(self):
        super().__init__()
        self.texts, self._verbatim = [], None

    def handle_starttag(self, tag, attributes):
        own = dict(attributes)
        is_verbatim = tag in VERBATIM or own.get("translate") == "no"
        if own.get("translate") != "no":
            self.texts += [own[name] for name in SHOWN_ATTRIBUTES & own.keys() if own[name]]
        if is_verbatim and not self._verbatim and tag not in ("input", "img"):
            self._verbatim = tag

    def handle_endtag(self, tag):
        self._verbatim = None if tag == self._verbatim else self._verbatim

    def handle_data(self, data):
        if not self._verbatim:
            self.texts.append(data)
