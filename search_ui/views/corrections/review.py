"""Archivists confirm or correct topics and items, such as figures, the least sure first."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from flask import Blueprint, abort, flash, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext

from enrichers.figures.finder import FIGURES, FigureFinder
from enrichers.topics import taxonomy_labels
from enrichers.topics.taxonomies import MAIN_TAXONOMY
from outcrop.chain import digest
from outcrop.enricher import WHOLE_PAGE, Item
from outcrop.model.items import Entries
from outcrop.runtime.trained import Shelf
from outcrop.store.archive.corrections import Changes, find_edit
from outcrop.store.archive.documents import StoredDocument, find_document
from search.indices import hits
from search_ui.access_log import log_reading
from search_ui.archive import archive, document_or_404, searcher, viewer
from search_ui.display.links import link
from search_ui.guard import needs
from search_ui.views.boreholes import hole_address
from search_ui.views.corrections.item_form import editable, entered
from search_ui.views.corrections.saving import changed_meanwhile, save, saves_once
from search_ui.views.corrections.typed import Refused
from search_ui.views.items import kind_or_404

routes = Blueprint("review", __name__, url_prefix="/review")
LOOKED_AHEAD = 50


@routes.route("/topics", methods=["GET", "POST"])
@needs("archivist")
@saves_once
def topics() -> ResponseReturnValue:
    taxonomies = taxonomy_labels(archive().settings)
    if request.method == "POST":
        return _saved(
            document_or_404(request.form["document"]).id, None, _chosen_topics(taxonomies)
        )
    left, next_up = _least_sure("documents", "topic_certainty", f"topics:{MAIN_TAXONOMY}")
    chosen = request.args.get("document") or (next_up and next_up["id"])
    stored = document_or_404(chosen) if chosen else None
    return _page("topics", left=left, document=stored, taxonomies=taxonomies)


@routes.route("/<field>", methods=["GET", "POST"])
@needs("archivist")
@saves_once
def items(field: str) -> ResponseReturnValue:
    kind = kind_or_404(field)
    left, next_up = _least_sure(field, "certainty", field)
    asked: Any = request.values if "document" in request.values else next_up
    if not asked:
        return _page("items", field=field, left=left)
    stored, page = document_or_404(asked["document"]), str(asked.get("page"))
    if not page.isdecimal() or not 1 <= (number := int(page)) <= stored.page_count:
        abort(404, gettext("The document has no such page."))
    if kind.is_tabular:
        return _beside_the_scan(field, stored.id, number, asked.get("id"))
    if kind.is_log:
        return _beside_its_column(field, stored, number, asked.get("id"))
    found = [item for item in stored.items(field) if item.page == number]
    types, seal = _trained_types(field), digest([item.box for item in found])
    shown = partial(
        _page, "items", field=field, left=left, document=stored, number=number, items=found,
        entries=list(map(editable, found)), types=types, seal=seal,
    )  # fmt: skip
    if request.method != "POST":
        return shown()
    if request.form.get("seal", seal) != seal:
        raise changed_meanwhile()
    try:
        kept = _typed(found, types) if types else _edited(found)
    except Refused as refusal:
        return shown(filled=request.form, problems=refusal.problems), 400
    return _saved(stored.id, number, {f"{field}:{number}": kept})


def _page(name: str, **shown: Any) -> str:
    """With what has just been confirmed, since its document has left the screen."""
    if stored := shown.get("document"):
        log_reading(stored, shown.get("number", 1))
    last = find_edit(archive().store, session.pop("reviewed", 0))
    return render_template(f"review/{name}.html", last=last, **shown)


def _chosen_topics(taxonomies: Mapping[str, list[str]]) -> Changes:
    """Labels that were neither changed nor confirmed stay a prediction."""
    changes, form = {}, request.form
    for name, labels in taxonomies.items():
        chosen = [label for label in labels if label in form.getlist(f"labels:{name}")]
        if name in form.getlist("taxonomy") or set(chosen) != set(form.getlist(f"shown:{name}")):
            changes[f"topics:{name}"] = chosen
    return changes


def _beside_the_scan(
    field: str, document_id: str, page: int, row_id: str | None
) -> ResponseReturnValue:
    """Tables are corrected on their document's page, which then leads to the next."""
    address = url_for("documents.document", document_id=document_id)
    if not row_id or "document" in request.values:
        return redirect(f"{address}?page={page}", 303)
    number = int(row_id.rpartition(":")[2]) + 1
    return redirect(f"{link(address, page=page, review=field)}#{field}-{number}", 303)


def _beside_its_column(
    field: str, stored: StoredDocument, page: int, row_id: str | None
) -> ResponseReturnValue:
    """A log is corrected on its own page, which then leads to the next."""
    holes = stored.holes(field)
    if row_id and "document" not in request.values:
        place = int(row_id.rpartition(":")[2])
        holes, review = holes[place : place + 1], field
    else:
        holes, review = [hole for hole in holes if hole.now.page == page], None
    if not holes:
        raise changed_meanwhile()
    address = hole_address(field, stored.id, holes[0].number)
    return redirect(link(address, review=review, document=None, page=None), 303)


def _trained_types(field: str) -> list[str]:
    """Figures are corrected by choosing among the types that their model can learn."""
    settings = archive().settings
    if field != FIGURES:
        return []
    return FigureFinder(settings, Shelf.of(settings, FIGURES).active).head.labels


def _typed(found: list[Item], types: list[str]) -> Entries:
    boxes, chosen = [*(item.box for item in found), WHOLE_PAGE], request.form.getlist("type")
    if len(chosen) != len(boxes) or not set(chosen) <= {"", *types}:
        raise changed_meanwhile()
    return [{"type": name, "box": box} for name, box in zip(chosen, boxes) if name]


def _edited(found: list[Item]) -> Entries:
    return [
        entered(item, request.form, f"{place}:")
        for place, item in enumerate(found)
        if str(place) not in request.form.getlist("wrong")
    ]


def _least_sure(kind: str, field: str, corrected: str) -> tuple[int, dict[str, Any] | None]:
    """How many are left, and the next. A busy index still lists what has just been confirmed."""
    skipped = min(max(request.args.get("skip", 0, type=int), 0), 10_000)
    body = {
        "query": {"exists": {"field": field}},
        "sort": [field, "id"],
        "from": skipped,
        "size": LOOKED_AHEAD,
        "_source": ["id", "document", "page"],
        "track_total_hits": True,
    }
    answer = searcher().indices.search(kind, body)
    left = answer["hits"]["total"]["value"]
    for row in (hit["_source"] for hit in hits(answer)):
        stored = find_document(archive().store, viewer(), row.get("document", row["id"]))
        name = f"{corrected}:{row['page']}" if "page" in row else corrected
        if stored and name not in stored.corrections:
            return left, row
        left -= 1
    return left, None


def _saved(document_id: str, page: int | None, changes: Changes) -> ResponseReturnValue:
    edit = save([document_id], changes) if changes else 0
    if "document" in request.args:
        if edit:
            flash(gettext("The correction is saved."))
        return redirect(url_for("documents.document", document_id=document_id, page=page), 303)
    session["reviewed"] = edit
    return redirect(link(), 303)
