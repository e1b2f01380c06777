"""Brings the catalogues in line with the source, and says what is wrong with a translation."""

import io
import re
from collections import Counter
from collections.abc import Iterator

from babel.messages import Catalog, Message
from babel.messages.pofile import write_po

from search_ui.languages.catalogues import FOLDER, LANGUAGES, SOURCE, catalogue
from search_ui.languages.extraction import english_catalogue, findings
from search_ui.languages.extraction.found import Fault, Found

TRANSLATED = [language for language in LANGUAGES if language != SOURCE]
HEADER = r"""# Outcrop's pages in this language. A language model translated them.
# `scripts/translations` adds new messages and removes old ones.
msgid ""
msgstr ""
"Language: {language}\n"
"Content-Type: text/plain; charset=utf-8\n"
"Plural-Forms: {plurals}\n"

"""
MARKS = re.compile(r"%\(\w+\)[sd]|\{\d+\}|`[^`]*`|</?[a-z][^>]*>|&\w+;")
"""Placeholders, code and markup, which a translation keeps as they are."""
FILLED_IN = re.compile(r"%\(\w+\)[sd]|%%|\{\d+\}|\{\{|\}\}")


def forms_of(words: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return [words] if isinstance(words, str) else list(words or [""])


def updated(language: str, english: Catalog) -> Catalog:
    """The messages of `english`, with the translations that there are."""
    old, new = catalogue(language), _empty(language)
    for message in filter(lambda one: one.id, english):
        own, known = message.clone(), old.get(message.id, message.context)
        if known and known.id == message.id and not known.fuzzy:
            own.string = known.string
        new[own.id] = own
    return new


def save(messages: Catalog) -> None:
    language, body = str(messages.locale), io.BytesIO()
    in_order = _empty(language)
    for one in sorted(filter(lambda one: one.id, messages), key=_place):
        in_order[one.id] = one
    write_po(body, in_order, width=0, omit_header=True, include_lineno=False)
    header = HEADER.format(language=language, plurals=in_order.plural_forms)
    text = header + body.getvalue().decode().strip() + "\n"
    (FOLDER / f"{language}.po").write_text(text, "utf-8")
    catalogue.cache_clear()


def is_translated(message: Message) -> bool:
    return all(forms_of(message.string))


def mistakes(message: Message) -> Iterator[str]:
    """A singular may take the plural's placeholders, since French also uses it for 0."""
    english = forms_of(message.id)
    for own, text in zip(english, forms_of(message.string)):
        if text and _marks(text) not in (_marks(own), _marks(english[-1])):
            yield f"{text!r} differs in placeholders or markup from {own!r}"
        # A template trusts its messages, and may put one into an attribute.
        if any(sign in text and sign not in own for sign in '"<'):
            yield f"{text!r} has a straight quote or a <, which may break a page"


def main() -> int:
    found = list(findings())
    faults = [one for one in found if isinstance(one, Fault)]
    english = english_catalogue([one for one in found if isinstance(one, Found)])
    for language in TRANSLATED:
        save(messages := updated(language, english))
        missing = sum(not is_translated(one) for one in messages if one.id)
        print(f"{language}.po: {len(messages)} messages, {missing} to translate")
    for fault in faults:
        print(f"Cannot be translated, so use gettext or a t-string: {fault}")
    return int(bool(faults))


def _empty(language: str) -> Catalog:
    """With two forms, as the scripts expect. Babel would add one for millions to some languages."""
    messages, rule = Catalog(language, fuzzy=False), "n > 1" if language == "fr" else "n != 1"
    messages.mime_headers = [("Plural-Forms", f"nplurals=2; plural=({rule});")]
    return messages


def _marks(text: str) -> Counter[str]:
    """With the signs that would break the filling in of values."""
    strays = re.findall(r"[%{}]", FILLED_IN.sub("", text))
    return Counter([*set(MARKS.findall(text)), *strays])


def _place(message: Message) -> tuple[str, str, str]:
    return (
        min(name for name, _ in message.locations),
        message.context or "",
        forms_of(message.id)[0],
    )
