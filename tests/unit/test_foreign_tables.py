"""A user's field `tables` of another kind wins, and is treated as that kind."""

import pytest
from support.desk import SETTINGS, Desk

from mappings.definition import Generation, define
from mappings.rows import project
from outcrop.store.archive.json_form import document_json
from search_ui.app import create_app
from search_ui.archive import Archive

PLUGIN = """
from outcrop import Data, DocumentEnricher, Items, Keywords, Table


class Own(DocumentEnricher):
    name, version = "own", 1
    provides = {{"tables": {kind}}}

    def enrich(self, document):
        return {{"tables": {value!r}}}
"""
PLACED = {"page": 1, "box": [0, 0, 1, 1]}


@pytest.mark.parametrize(
    ("kind", "value", "status"),
    [
        ("Data()", {"rows": 3}, 404),
        ("Keywords()", ["assays"], 404),
        ("Items()", [PLACED | {"rows": 3, "cells": "many"}], 404),
        ("Items(Table)", [PLACED | {"rows": [["no", "cells"]]}], 200),
    ],
)
def test_any_field_named_tables_is_indexed_and_shown(tmp_path, kind, value, status):
    (plugin := tmp_path / "own.py").write_text(PLUGIN.format(kind=kind, value=value))
    desk = Desk(tmp_path, SETTINGS.replace("plugins = [", f'plugins = ["{plugin}", '))
    stored = desk.write("report.txt", "Notes")
    assert len(document_json(stored)["tables"]) == 1
    assert project(stored, Generation("test", define(desk.chain, {}), 0, "live"))["documents"]
    archive = Archive.open(desk.settings)
    client, owner = (
        create_app(archive).test_client(),
        {"Authorization": f"Bearer {archive.owner_key}"},
    )
    assert client.get(f"/documents/{stored.id}", headers=owner).status_code == 200
    download = client.get(f"/api/documents/{stored.id}/tables/1.xlsx", headers=owner)
    assert download.status_code == status
