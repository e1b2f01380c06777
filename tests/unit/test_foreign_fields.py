"""A user's field `tables` or `borehole_logs` of another kind wins, and is treated as that kind."""

import pytest
from support.desk import SETTINGS, Desk

from mappings.definition import Generation, define
from mappings.rows import project
from outcrop.store.archive.json_form import document_json
from search_ui.app import create_app
from search_ui.archive import Archive

PLUGIN = """
from outcrop import BoreholeLog, Data, DocumentEnricher, Items, Keywords, Table


class Own(DocumentEnricher):
    name, version = "own", 1
    provides = {{"{field}": {kind}}}

    def enrich(self, document):
        return {{"{field}": {value!r}}}
"""
PLACED = {"page": 1, "box": [0, 0, 1, 1]}
ODD_LAYER = {"page": 99, "from_m": None, "to_m": -1, "lithology": "own"}
PATHS = {
    "tables": "/api/documents/{}/tables/1.xlsx",
    "borehole_logs": "/documents/{}/borehole_logs/1",
}


@pytest.mark.parametrize(
    ("field", "kind", "value", "status"),
    [
        ("tables", "Data()", {"rows": 3}, 404),
        ("tables", "Keywords()", ["assays"], 404),
        ("tables", "Items()", [PLACED | {"rows": 3, "cells": "many"}], 404),
        ("tables", "Items(Table)", [PLACED | {"rows": [["no", "cells"]]}], 200),
        ("borehole_logs", "Data()", {"layers": 3}, 404),
        ("borehole_logs", "Keywords()", ["KB-1"], 404),
        ("borehole_logs", "Items()", [PLACED | {"layers": 3, "log": "x"}], 404),
        ("borehole_logs", "Items(BoreholeLog)", [PLACED], 200),
        ("borehole_logs", "Items(BoreholeLog)", [PLACED | {"layers": [ODD_LAYER]}], 200),
    ],
)
def test_any_field_of_a_built_in_name_is_indexed_and_shown(tmp_path, field, kind, value, status):
    (plugin := tmp_path / "own.py").write_text(PLUGIN.format(field=field, kind=kind, value=value))
    desk = Desk(tmp_path, SETTINGS.replace("plugins = [", f'plugins = ["{plugin}", '))
    stored = desk.write("report.txt", "Notes")
    assert len(document_json(stored)[field]) == 1
    assert project(stored, Generation("test", define(desk.chain, {}), 0, "live"))["documents"]
    archive = Archive.open(desk.settings)
    client, owner = (
        create_app(archive).test_client(),
        {"Authorization": f"Bearer {archive.owner_key}"},
    )
    assert client.get(f"/documents/{stored.id}", headers=owner).status_code == 200
    download = client.get(PATHS[field].format(stored.id), headers=owner)
    assert download.status_code == status
