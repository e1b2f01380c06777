"""The address at which a document opens with a snippet's sentence marked."""

import re
from urllib.parse import urlencode

from search.showing.answers import Snippet
from search.showing.snippets import Span

AT = re.compile(r"(\d{1,9}):(\d{1,9})-(\d{1,9})")


def snippet_path(document: str, snippet: Snippet | None, **more: str | None) -> str:
    """`at` names its page too, so that it marks nothing once the page is turned."""
    place = {}
    if snippet:
        place["page"] = str(snippet["number"])
        if span := snippet.get("span"):
            place["at"] = f"{snippet['number']}:{span[0]}-{span[1]}"
    query = urlencode(place | {name: one for name, one in more.items() if one}, safe=":")
    return f"/documents/{document}{'?' * bool(query)}{query}"


def span_at(at: str, page: int, text: str) -> Span | None:
    """None unless it lies on this page, which may have been read again since."""
    if found := AT.fullmatch(at):
        number, start, end = map(int, found.groups())
        if number == page and start < end <= len(text):
            return start, end
    return None
