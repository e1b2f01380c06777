"""Finds the installed plugins and builds the ones that are switched on."""

import importlib.util
import inspect
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib.metadata import distribution, entry_points
from pathlib import Path
from typing import Any, get_type_hints

from pydantic import TypeAdapter, ValidationError

from outcrop.enricher import (
    DocumentEnricher,
    Enricher,
    Field,
    PageEnricher,
    PassageEnricher,
    Plugin,
    Reader,
)
from outcrop.errors import BadInput
from outcrop.settings import FILE_NAME, Settings, explain

KINDS = (Reader, PageEnricher, DocumentEnricher, PassageEnricher)
NAME = re.compile(r"[a-z][a-z0-9_]*")


@cache
def built_in_plugins() -> dict[str, type[Plugin]]:
    points = distribution("outcrop").entry_points.select(group="outcrop.enrichers")
    return {point.name: point.load() for point in points}


def load_plugins(settings: Settings) -> list[Plugin]:
    """Built-in plugins first. A later one takes the place of a built-in one of the same name."""
    classes: dict[str, type[Plugin]] = {}
    origins: dict[str, str] = {}
    for origin, plugin in _discover(settings):
        _check_declaration(origin, plugin)
        if origins.get(plugin.name, "outcrop") != "outcrop":
            raise BadInput(
                f"Both {origins[plugin.name]} and {origin} have a plugin named {plugin.name}.",
                "Remove or rename one.",
            )
        classes[plugin.name], origins[plugin.name] = plugin, origin
    built = (_build(plugin, settings) for plugin in classes.values())
    plugins = [plugin for plugin in built if plugin]
    enrichers = [plugin for plugin in plugins if isinstance(plugin, Enricher)]
    taken = {field for one in enrichers if not one.gives_way for field in _own_fields(one)}
    displaced = [one for one in enrichers if one.gives_way and taken & _own_fields(one)]
    for one in (one for one in enrichers if one.may_use):
        # A page comes before its document, and so cannot use a field of the whole.
        stage = PageEnricher if isinstance(one, PageEnricher) else Enricher
        others = (other for other in enrichers if isinstance(other, stage))
        offered = {field for other in others if other not in displaced for field in other.provides}
        one.requires = {*one.requires, *offered.intersection(one.may_use)}
    return [plugin for plugin in plugins if plugin not in displaced]


def _own_fields(enricher: Enricher) -> set[str]:
    return enricher.provides.keys() - enricher.requires


def _discover(settings: Settings) -> Iterator[tuple[str, Any]]:
    points = [
        (p.dist.name if p.dist else p.value, p) for p in entry_points(group="outcrop.enrichers")
    ]
    origin = ""
    try:
        for origin, point in sorted(points, key=lambda p: (p[0] != "outcrop", p[0], p[1].name)):
            yield origin, point.load()
        for path in settings.plugins:
            origin = str(settings.data / path.expanduser())
            yield from ((origin, plugin) for plugin in _classes_in(Path(origin)))
    except Exception as error:
        raise BadInput(
            f"The plugin {origin} cannot be loaded: {type(error).__name__}: {error}.",
            f"Repair it, uninstall it, or take it out of `plugins` in {FILE_NAME}.",
        ) from error


def _classes_in(path: Path) -> list[type]:
    spec = importlib.util.spec_from_file_location(f"outcrop_plugin_{path.stem}", path)
    if spec is None or spec.loader is None:
        raise ImportError("not a Python file")
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    found = [
        member
        for _, member in inspect.getmembers(module, inspect.isclass)
        if issubclass(member, Plugin) and member.__module__ == spec.name and hasattr(member, "name")
    ]
    if not found:
        raise ImportError("it defines no enricher or reader with a name")
    return found


def _check_declaration(origin: str, plugin: Any) -> None:
    provides = getattr(plugin, "provides", {})
    if not (inspect.isclass(plugin) and issubclass(plugin, KINDS)):
        fault = "is not a subclass of " + ", ".join(kind.__name__ for kind in KINDS)
    elif not NAME.fullmatch(str(getattr(plugin, "name", ""))) or not hasattr(plugin, "version"):
        fault = "needs a `version` and a `name` of lower-case letters, digits and _"
    elif inspect.isabstract(plugin):
        fault = "lacks the method " + ", ".join(sorted(plugin.__abstractmethods__))
    elif issubclass(plugin, Reader):
        return
    elif not (
        isinstance(provides, dict)
        and provides
        and all(NAME.fullmatch(name) and isinstance(kind, Field) for name, kind in provides.items())
    ):
        fault = 'needs `provides` with lower-case names, such as {"boreholes": Keywords()}'
    elif isinstance(plugin.requires, str):
        fault = 'needs `requires` to be a set, such as {"text"}'
    else:
        return
    raise BadInput(f"{plugin!r} in {origin} {fault}.", "See docs/plugins.md.")


def _build(plugin: type[Plugin], settings: Settings) -> Plugin | None:
    if not is_enabled(settings, plugin.name):
        return None
    table = {n: v for n, v in settings.enrichers.get(plugin.name, {}).items() if n != "enabled"}
    with _checking(settings, plugin.name):
        return plugin(get_type_hints(plugin)["options"](**table), settings)


def is_enabled(settings: Settings, name: str) -> bool:
    with _checking(settings, name):
        written = settings.enrichers.get(name, {}).get("enabled", True)
        return TypeAdapter(bool).validate_python(written)


@contextmanager
def _checking(settings: Settings, name: str) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        raise BadInput(
            f"A setting is wrong: {explain(error, f'enrichers.{name}.')}.",
            f"Correct {settings.data / FILE_NAME}.",
        ) from None
