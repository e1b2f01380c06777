"""What the pages call each kind of item. A plugin's kinds keep the names that it gave them."""

from collections.abc import Sequence

from flask_babel import gettext, ngettext, pgettext

from outcrop.enricher import Item
from search.boreholes.rows import BOREHOLE_LOGS
from search_ui.archive import item_kinds
from search_ui.languages.formats import number
from search_ui.languages.vocabularies import capitalised, term


def words(name: str) -> str:
    return capitalised(name.replace("_", " "))


def own_name(name: str) -> str:
    """A name such as `drill_cores` is spelt out. One with capitals, such as pH, is as it is meant."""
    return words(name) if name.islower() else name


def items_title(field: str) -> str:
    if _are_boreholes(field):
        return gettext("Boreholes")
    titles = {
        "figures": gettext("Figures"),
        "tables": gettext("Tables"),
        BOREHOLE_LOGS: gettext("Borehole logs"),
    }
    return titles.get(field) or own_name(field)


def counted_items(count: int, field: str) -> str:
    shown = number(count)
    if field == "figures":
        return ngettext("%(count)s figure", "%(count)s figures", count, count=shown)
    if field == "tables":
        return ngettext("%(count)s table", "%(count)s tables", count, count=shown)
    if _are_boreholes(field):
        return ngettext("%(count)s borehole", "%(count)s boreholes", count, count=shown)
    if field == BOREHOLE_LOGS:
        return ngettext("%(count)s borehole log", "%(count)s borehole logs", count, count=shown)
    return f"{shown} {singular(field) if count == 1 else field.replace('_', ' ')}"


def singular(field: str) -> str:
    """Stands for the type of an item that has none."""
    nouns = {
        "figures": pgettext("one item", "figure"),
        "tables": pgettext("one item", "table"),
        BOREHOLE_LOGS: pgettext("one item", "borehole log"),
    }
    return nouns.get(field) or field.replace("_", " ").removesuffix("s")


def item_type(name: str) -> str:
    return term("figure type", name) or own_name(name)


def pages_by_type(items: Sequence[Item], untyped: str) -> list[tuple[str, list[int]]]:
    pages: dict[str, set[int]] = {}
    for item in items:
        pages.setdefault(item.type or untyped, set()).add(item.page or 0)
    return [(name, sorted(pages[name])) for name in sorted(pages, key=item_type)]


def _are_boreholes(field: str) -> bool:
    """Logs are called so, unless a plugin's items have that name."""
    kinds = item_kinds() if field == BOREHOLE_LOGS else {}
    return field in kinds and kinds[field].is_log and "boreholes" not in kinds
