"""Archivists confirm or correct topics and figures, the least sure first."""

from typing import Any

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from enrichers.figures.finder import FigureFinder
from enrichers.topics import taxonomy_labels
from outcrop.enricher import WHOLE_PAGE
from outcrop.errors import BadInput
from outcrop.runtime.trained import FIGURES, Shelf
from outcrop.store.corrections import correct
from search.indices import hits
from search_ui.archive import archive, record_or_404, searcher, viewer
from search_ui.display.links import link
from search_ui.guard import needs

routes = Blueprint("review", __name__, url_prefix="/review")


@routes.route("/topics", methods=["GET", "POST"])
@needs("archivist")
def topics() -> ResponseReturnValue:
    taxonomies = taxonomy_labels(archive().settings)
    if request.method == "POST":
        record, changes = record_or_404(request.form["document"]), {}
        # What was only shown, and not confirmed, stays a prediction.
        for name in set(request.form.getlist("taxonomy")) & taxonomies.keys():
            changes[f"topics:{name}"] = [
                n for n in taxonomies[name] if n in request.form.getlist(f"labels:{name}")
            ]
        return _saved(record.id, None, changes)
    left, next_up = _least_sure("documents", "topic_certainty")
    chosen = request.args.get("document") or (next_up and next_up["id"])
    return render_template(
        "review_topics.html",
        left=left,
        record=chosen and record_or_404(chosen),
        taxonomies=taxonomies,
    )


@routes.route("/figures", methods=["GET", "POST"])
@needs("archivist")
def figures() -> ResponseReturnValue:
    settings = archive().settings
    types = FigureFinder(settings, Shelf.of(settings, FIGURES).active).head.labels
    left, next_up = _least_sure("figures", "certainty")
    asked: Any = request.values if "document" in request.values else next_up
    if not asked:
        return render_template("review_figures.html", left=left)
    record, number = record_or_404(asked["document"]), str(asked.get("page"))
    if not number.isdecimal() or not 1 <= int(number) <= record.page_count:
        abort(404, f"The document has {record.page_count} pages.")
    found = [figure for figure in record.figures() if figure["page"] == int(number)]
    if request.method != "POST":
        return render_template(
            "review_figures.html",
            left=left,
            record=record,
            number=int(number),
            figures=found,
            types=types,
        )
    boxes, chosen = [*(figure["box"] for figure in found), WHOLE_PAGE], request.form.getlist("type")
    if len(chosen) != len(boxes) or not set(chosen) <= {"", *types}:
        raise BadInput("The page's figures have changed meanwhile.", "Go back and reload.")
    kept = [{"type": name, "box": box} for name, box in zip(chosen, boxes) if name]
    return _saved(record.id, int(number), {f"figures:{int(number)}": kept})


def _least_sure(kind: str, field: str) -> tuple[int, dict[str, Any] | None]:
    skipped = min(max(request.args.get("skip", 0, type=int), 0), 10_000)
    body = {
        "query": {"exists": {"field": field}},
        "sort": [field, "id"],
        "from": skipped,
        "size": 1,
        "_source": ["id", "document", "page"],
        "track_total_hits": True,
    }
    answer = searcher().indices.search(kind, body)
    return answer["hits"]["total"]["value"], next((hit["_source"] for hit in hits(answer)), None)


def _saved(document_id: str, page: int | None, changes: dict[str, Any]) -> ResponseReturnValue:
    if changes:
        correct(archive().store, viewer(), [document_id], changes)
        archive().index_changes()
    if "document" in request.args:
        return redirect(url_for("documents.document", document_id=document_id, page=page), 303)
    return redirect(link(), 303)
