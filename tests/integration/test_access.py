"""To someone without the right, a document leaves no trace."""

import re

import pytest
import requests
from support.setups import QUICK

from benchmarks.site import Site, wait_for, without
from ingest.samples import write_scan
from outcrop.access.viewers import OWNER, Viewer
from outcrop.store.access import accounts
from outcrop.store.archive.corrections import correct
from search_ui.app import create_app
from search_ui.archive import Archive

MARKER, PASSWORD = "xenolithium", "correct horse"
ACCOUNTS = {
    "reader": ("reader", []),
    "member": ("reader", ["legal"]),
    "archivist": ("archivist", []),
    "admin": ("admin", []),
}
LEAST_ROLE = {
    "anonymous": """static leaflet.static leaflet_markercluster.static monitoring.health
        accounts.sign_in accounts.sign_out language.choose basemap.tile search.results
        search.help_page search.export search.pin_card items.gallery items.export documents.document
        documents.page_image documents.page_words documents.original documents.searchable_pdf
        documents.text iiif.presentation iiif.image iiif.information iiif.tile sheets.listing
        sheets.tile api.search api.map_points api.figures api.items api.document api.footprint
        api.footprints_of api.openapi api.tables api.suggest api.boreholes table_downloads.of_one
        table_downloads.of_document table_downloads.of_matches boreholes.points boreholes.section
        boreholes.hole features.landing features.conformance features.openapi features.collections
        features.collection features.description features.items features.item""",
    "reader": "search.upload_area own_account.overview own_account.tokens",
    "archivist": """corrections.for_matches corrections.correct_one corrections.settle_stray
        corrections.place_edit history.listing history.one_edit history.undo_edit review.topics
        review.items status.overview status.steer status.reread status.live status.unlock
        uploads.upload uploads.plan uploads.replace uploads.clear catalogue.overview
        catalogue.preview catalogue.listing catalogue.upload catalogue.answer catalogue.discard
        catalogue.remove api.state monitoring.metrics table_corrections.correct_table
        borehole_corrections.correct_log""",
    "admin": """admin.overview admin.switch admin.progress all_accounts.overview all_accounts.one
        all_accounts.tokens folder_rules.overview access_log.entries""",
}
"""Written apart from the routes, so that a wrong role on one of them shows."""


@pytest.fixture(scope="module")
def guarded(tmp_path_factory, services):
    web = '[web]\nanonymous = true\nuser_header = "Remote-User"\ntrusted_proxies = ["127.0.0.2"]\n'
    with Site(
        tmp_path_factory.mktemp("guarded"), QUICK + web + without("places"), services
    ) as site:
        site.write("open/notes.txt", "Public notes on a landslide\nCONFIDENTIAL")
        site.write("office.txt", "Internal notes on a landslide")
        (site.folder / MARKER).mkdir()
        page = f"Landslide {MARKER}\nNotes on {MARKER}.\n[section]\nFig. 1: Profile of {MARKER}"
        write_scan(site.folder / MARKER / f"{MARKER}.png", [page])
        site.run("access", "folder", "open", "public")
        site.run("access", "folder", MARKER, "groups: legal")
        (site.data / "words").mkdir()
        (site.data / "words/neighbours.tsv").write_text(f"landslide\t{MARKER}\tnotes\n")
        site.serve()
        wait_for(lambda: len(site.paths()) == 3)
        site.await_enrichers()
        site.secret = site.hit(MARKER)["id"]
        site.post(f"/documents/{site.secret}/corrections", authors=MARKER, place="Bern")
        site.tokens = {"anonymous": None}
        for name, (role, groups) in ACCOUNTS.items():
            accounts.add(site.store, OWNER, name, role, groups, PASSWORD)
            site.tokens[name] = accounts.new_token(site.store, OWNER, name)
        yield site


def ask(site, who, method, path, **more):
    headers = {"Authorization": f"Bearer {site.tokens[who]}"} if site.tokens[who] else {}
    return site.web.request(
        method, site.address + path, headers=headers, allow_redirects=False, **more
    )


def filled_in(rule, values):
    return re.sub(r"<(?:[^:>]+:)?(\w+)>", lambda found: str(values.get(found[1], 1)), rule.rule)


def test_every_route_for_every_role(guarded):
    app, shown = create_app(Archive.open(guarded.settings)), {who: set() for who in guarded.tokens}
    values = {"document_id": guarded.secret, "filename": "none.css", "action": "none", "key": 999}
    values |= {"field": "figures", "stray_id": "none", "feature_id": guarded.secret}
    values |= {"region": "full", "size": "max", "rotation": 0}
    roles = {endpoint: role for role, names in LEAST_ROLE.items() for endpoint in names.split()}
    assert roles.keys() == app.view_functions.keys()
    queries = [
        "",
        "q=landslide",
        "q=xenolithum",
        "q=profile&mode=semantic",
        f"like={guarded.secret}:0",
        "near=Bern",
        f"id={guarded.secret}",
    ]
    for rule in app.url_map.iter_rules():
        name = {"iiif": "default.jpg", "features": "documents"}.get(rule.endpoint.split(".")[0], 1)
        own = values | {"name": name, "subject": "schema"}
        paths = {
            filled_in(rule, own | {"ending": ending})
            for ending in ("csv", "json", "geojson", "gpkg", "bib")
        }
        is_search = (
            rule.endpoint.startswith(("search.", "api.", "items.", "features.items"))
            and "document_id" not in rule.arguments
        )
        for who in guarded.tokens:
            viewer = Viewer(who, ACCOUNTS.get(who, [who])[0])
            is_allowed = viewer.is_at_least(roles[rule.endpoint])
            for method in rule.methods & ({"GET"} if is_allowed else {"GET", "POST"}):
                for path in (
                    f"{p}?{q}"
                    for p in paths
                    for q in (queries if is_search and who in ("anonymous", "reader") else [""])
                ):
                    response = ask(guarded, who, method, path)
                    assert response.status_code < 500, path
                    is_sent_to_sign_in = "/sign-in" in response.headers.get("Location", "")
                    is_refused = is_sent_to_sign_in or response.status_code in (401, 403)
                    is_asked_in = (who, rule.endpoint) == ("anonymous", "documents.document")
                    assert is_refused == (is_asked_in or not is_allowed), (who, path)
                    if MARKER.encode() in response.content.lower() or (
                        response.ok
                        and response.status_code != 303
                        and guarded.secret in path.partition("?")[0]
                    ):
                        shown[who].add(rule.endpoint)
    assert shown["anonymous"] == shown["reader"] == set()
    assert (
        {"api.search", "api.figures", "items.export", "documents.page_image", "search.export"}
        | {"iiif.tile", "iiif.presentation", "documents.page_words", "features.items"}
        <= shown["member"]
        <= shown["admin"]
    )


def test_counts_follow_the_viewer(guarded):
    totals = {
        who: ask(guarded, who, "GET", "/api/search").json()["total"] for who in guarded.tokens
    }
    assert totals == {"anonymous": 1, "reader": 2, "member": 3, "archivist": 3, "admin": 3}
    assert ask(guarded, "reader", "GET", "/api/map").json()["points"] == []
    assert ask(guarded, "reader", "GET", "/api/search?q=landslide").json()["related"] == ["notes"]


def test_a_stamp_is_flagged_and_downloads_are_logged(guarded):
    assert [
        e["paths"] for e in ask(guarded, "archivist", "GET", "/api/status").json()["stamped"]
    ] == [["open/notes.txt"]]
    ask(guarded, "member", "GET", f"/documents/{guarded.secret}/original")
    assert f"member\tdownload\t{guarded.secret}\toriginal" in guarded.run("access", "log").stdout
    assert guarded.json("search", MARKER)["total"] >= 1


def test_a_new_restriction_holds_while_the_index_is_behind(guarded):
    from ingest.indexing.projector import Projector
    from outcrop.store.archive.corrections import undo

    key = ask(guarded, "reader", "GET", "/api/search?q=internal&mode=keyword").json()["hits"][0][
        "id"
    ]
    with Projector(guarded.store, guarded.engine()).turn():
        edit = correct(guarded.store, OWNER, [key], {"access": "embargo: 2999-01-01"})
        assert ask(guarded, "reader", "GET", "/api/search").json()["total"] == 1
        undo(guarded.store, OWNER, edit)
    assert ask(guarded, "reader", "GET", "/api/search").json()["total"] == 2


def test_signing_in_is_throttled_and_a_new_password_signs_out(guarded):
    def sign_in(session, name, password):
        return session.post(
            f"{guarded.address}/sign-in?next=//elsewhere",
            {"name": name, "password": password},
            allow_redirects=False,
        )

    with requests.Session() as session:
        session.trust_env = False
        assert sign_in(session, "Reader", PASSWORD).headers["Location"] == "/"
        assert session.get(f"{guarded.address}/api/search").json()["total"] == 2
        guarded.run("users", "passwd", "reader", typed="another password\n")
        assert session.get(f"{guarded.address}/api/search").json()["total"] == 1
        assert [sign_in(session, "member", "wrong").status_code for _ in range(6)] == [401] * 5 + [
            429
        ]


def test_only_a_trusted_proxy_may_name_the_user(guarded):
    client = create_app(Archive.open(guarded.settings)).test_client()
    codes = [
        client.get(
            "/api/status", headers={"Remote-User": "admin"}, environ_base={"REMOTE_ADDR": peer}
        ).status_code
        for peer in ("127.0.0.2", "127.0.0.1")
    ]
    assert codes == [200, 401]
