"""`outcrop search`."""

import html
import json
import re
from typing import TYPE_CHECKING, Any

import click

from outcrop.cli import with_settings

if TYPE_CHECKING:
    from outcrop.settings import Settings
    from search.showing.answers import Results


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("query", nargs=-1)
@click.option("--json", "as_json", is_flag=True, help="Print JSON, as the API does.")
@click.option("--mode", type=click.Choice(["hybrid", "keyword", "semantic"]))
@click.option("--bbox", metavar="W,S,E,N", help="Only documents about this area.")
@click.option("--near", metavar="PLACE", help="Only documents about this place.")
@click.option("--radius", type=float, help="Kilometres around --near [default: 25].")
@click.option("--topic", multiple=True, help="Only documents on this topic.")
@click.option("--figure", multiple=True, help="Only documents with this type of figure.")
@click.option("--age", multiple=True, help="Only documents on rocks of this age.")
@click.option("--lithology", multiple=True, help="Only documents that name this soil or rock.")
@click.option("--size", type=int, help="Hits to show [default: 10].")
@click.option("--offset", type=int, help="Hits to skip.")
@with_settings
def search(settings: Settings, query: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Search the archive by words and meaning."""
    from outcrop.runtime.console import printable

    if unknown := [word for word in query if re.match(r"--\w", word)]:
        raise click.NoSuchOption(unknown[0])
    pairs = [("q", " ".join(query).encode(errors="replace").decode())] + [
        (name, one)
        for name, given in options.items()
        for one in (given if isinstance(given, tuple) else [given])
        if one is not None
    ]
    result = _ask_server(settings, pairs) or _search_here(settings, pairs)
    if as_json:
        click.echo(json.dumps(result, ensure_ascii=False, indent=2))
        return
    click.echo(f"{result['total']:,} document{'s' * (result['total'] != 1)}")
    if result["suggestion"]:
        click.echo(printable(f"Did you mean: {result['suggestion']}"))
    for hit in result["hits"]:
        click.secho(f"\n{printable(hit['title'])}", bold=True)
        click.echo(printable(f"  {next(iter(hit['paths']), 'a catalogue record without a scan')}"))
        for page in hit["pages"]:
            pieces = map(printable, map(html.unescape, re.split("</?mark>", page["snippet"])))
            text = "".join(click.style(p, underline=i % 2 == 1) for i, p in enumerate(pieces))
            click.echo(f"  p. {page['number']}: {text}")


def _ask_server(settings: Settings, pairs: list[tuple[str, Any]]) -> Results | None:
    """A running web server has its models loaded, and so answers much sooner."""
    import http.client
    import socket
    from urllib.parse import urlencode

    from outcrop.runtime.services.service import is_locked

    for note in settings.data.glob("run/web/*"):
        if is_locked(note):
            try:
                machine, host, port, key = note.read_text().split()
                if machine != socket.gethostname():  # another container on the same data folder
                    continue
                connection = http.client.HTTPConnection(host, int(port), timeout=200)
                headers = {"Authorization": f"Bearer {key}"}
                connection.request("GET", f"/api/search?{urlencode(pairs)}", headers=headers)
                if (response := connection.getresponse()).status == 200:
                    return json.load(response)
            except OSError, ValueError, http.client.HTTPException:
                continue
    return None


def _search_here(settings: Settings, pairs: list[tuple[str, Any]]) -> Results:
    from outcrop.access.viewers import OWNER
    from outcrop.errors import BadInput
    from outcrop.runtime.engine import Engine
    from outcrop.store import FILE_NAME, Store
    from search.query.request import SearchRequest
    from search.searcher import Searcher

    request = SearchRequest.parse(pairs)
    if not (settings.data / FILE_NAME).exists():
        raise BadInput(
            f"Nothing is indexed in {settings.data}.",
            "Run `outcrop ingest FOLDER`, or check --data.",
        )
    engine = Engine(settings)
    engine.start()
    searcher = Searcher(settings, Store.of(settings), engine)
    searcher.warm_up()
    return searcher.search(request, OWNER)
