"""Stands in for the translators, so that tests of the machinery need none of their words."""

from contextlib import contextmanager
from functools import cache
from unittest import mock

from search_ui.languages import catalogues
from search_ui.languages.extraction import english_catalogue, findings, updating
from search_ui.languages.extraction.found import Found

CACHED = (
    catalogues.catalogue, catalogues.script_messages, catalogues._patterns, catalogues._compiled,
)  # fmt: skip


@cache
def found():
    return list(findings())


@cache
def english():
    return english_catalogue([one for one in found() if isinstance(one, Found)])


@contextmanager
def catalogues_in(folder):
    def forget():
        for function in CACHED:
            function.cache_clear()

    with (
        mock.patch.object(catalogues, "FOLDER", folder),
        mock.patch.object(updating, "FOLDER", folder),
    ):
        forget()
        try:
            yield
        finally:
            forget()


@contextmanager
def bracketed_german(folder):
    """Each message is translated as its English in «»."""
    (folder / "de.po").touch()
    with catalogues_in(folder):
        messages = updating.updated("de", english())
        for one in filter(lambda one: one.id, messages):
            forms = tuple(f"«{text}»" for text in updating.forms_of(one.id))
            one.string = forms if one.pluralizable else forms[0]
        updating.save(messages)
        yield
