"""What `outcrop access log` prints, in pages and with filters."""

from datetime import date, datetime, time
from functools import cache
from typing import NamedTuple

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from flask_babel import gettext

from outcrop.errors import BadInput
from outcrop.model.phrases import phrase
from outcrop.store.access import audit
from outcrop.store.archive.documents import follow_link
from search_ui.archive import archive, viewer
from search_ui.field_problems import FieldProblems
from search_ui.guard import needs
from search_ui.languages import translated

routes = Blueprint("access_log", __name__, url_prefix="/admin/log")
PAGE_SIZE = 50
ACTIONS = {
    "read": phrase("Document read"),
    "download": phrase("Document downloaded"),
    "access": phrase("Restriction changed"),
    "forgotten": phrase("Document removed for good"),
    "folder rule": phrase("Folder rule changed"),
    "account": phrase("Account added or changed"),
    "accounts": phrase("Signing in switched off"),
    "restore": phrase("Backup restored"),
}
DETAILS = {
    "new password": phrase("New password"),
    "new token": phrase("New token"),
    "tokens revoked": phrase("Tokens revoked"),
    "removed": phrase("Account removed"),
    "withdrawn": phrase("Rule withdrawn"),
    "original": phrase("Original file"),
    "searchable PDF": phrase("Searchable PDF"),
    "text": phrase("Plain text"),
}


class Window(NamedTuple):
    offset: int
    size: int = PAGE_SIZE


class Named(NamedTuple):
    name: str
    id: str | None
    """None, as is the title, for a document that is gone."""
    title: str | None


@routes.get("")
@needs("admin")
def entries() -> ResponseReturnValue:
    store, asked, problems = archive().store, request.args, FieldProblems()
    who, action, about = (asked.get(name, "").strip() for name in ("who", "action", "about"))
    selection = audit.Selection(who, action, about)
    with problems.at("from"):
        if day := asked.get("from"):
            selection = selection._replace(since=_moment(day, time.min))
    with problems.at("to"):
        if day := asked.get("to"):
            selection = selection._replace(before=_moment(day, time.max))
        if selection.before < selection.since:
            raise BadInput("The last day is before the first.", "Swap the two.")
    total = audit.count_events(store, selection)
    last_page = max(total - 1, 0) // PAGE_SIZE * PAGE_SIZE
    window = Window(min(max(asked.get("offset", 0, int), 0), last_page))
    page = render_template(
        "admin/log.html",
        events=audit.events(store, window.size, window.offset, selection),
        total=total,
        window=window,
        people=audit.people(store),
        actions=ACTIONS,
        of_documents=audit.OF_DOCUMENTS,
        named=cache(_named),
        detail=_detail,
        problems=problems,
    )
    return page, problems.status


def _moment(day: str, hour: time) -> float:
    try:
        return datetime.combine(date.fromisoformat(day), hour).timestamp()
    except ValueError, OverflowError:
        raise BadInput(t"{day} is no day.", "Write it as in 2030-12-31.") from None


def _named(document_id: str) -> Named:
    name = audit.document_name(archive().store, document_id)
    stored = follow_link(archive().store, viewer(), document_id)
    return Named(name, stored.id, stored.title) if stored else Named(name, None, None)


def _detail(event: audit.Event) -> str:
    if event.action == "read" and event.detail:
        return gettext("Page %(page)s", page=event.detail.removeprefix("page "))
    if event.action == "forgotten":
        return ""
    return translated(DETAILS[event.detail]) if event.detail in DETAILS else event.detail
