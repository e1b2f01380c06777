"""Boreholes as points, with the columns of their downloads."""

from pydantic import Field

from mappings.boreholes import name_key
from outcrop.access.viewers import Viewer
from outcrop.enricher import BoreholeLog
from outcrop.errors import BadInput
from outcrop.model.kinds import Kind
from search.boreholes.files import export_of
from search.boreholes.listing import BoreholeSearch
from search.boreholes.rows import BOREHOLE_LOGS, SUBJECTS, CitedLog
from search.features.collection import Collection
from search.indices import Body, hits
from search.query.clauses import Clause, all_of
from search.query.request import BoreholeRequest
from search.searcher import Searcher
from search.showing.exports import Export


class HoleRequest(BoreholeRequest):
    # Clients send their filter "name = ..." as this parameter, and do not check the answer.
    name: str = Field("", max_length=100, description="The hole's whole name.")


class HoleSearch(BoreholeSearch):
    def selection(self) -> Clause:
        name = self._request.name
        named = [{"term": {"log.name": name_key(name)}}] if name else []
        return all_of([self._wanted(), *named], filter=self._allowed)


class Boreholes(Collection):
    description = "Each hole with its depth, its rock and its groundwater. Depths are in metres."
    parameters, order = HoleRequest, {"document": "[^:]+", "log.number": "[0-9]{1,9}"}

    def __init__(
        self, searcher: Searcher, viewer: Viewer, site: str, field: str, kind: Kind
    ) -> None:
        super().__init__(searcher, viewer, site)
        self.index, self._kind = field, kind
        self.name = "boreholes" if field == BOREHOLE_LOGS else f"boreholes-{field}"
        self.title = "Boreholes" if field == BOREHOLE_LOGS else f"Boreholes in {field}"

    @property
    def header(self) -> dict[str, str]:
        return SUBJECTS["holes"].header

    def _selection(self, search: HoleRequest) -> Clause:
        return HoleSearch(self._searcher, self.index, self._kind, search, self._viewer).selection()

    def _with_id(self, key: str) -> Clause:
        try:
            return self._selection(HoleRequest.parse([("hole", key)]))
        except BadInput:
            return {"match_none": {}}

    def _source(self) -> list[str]:
        return ["document", "entries"]

    def _export(self, rows: list[Body]) -> tuple[list[str], Export]:
        """Titles come from the index, since the store takes too long for a thousand documents."""
        owners = {"ids": {"values": list({row["document"] for row in rows})}}
        query = all_of([owners], filter=self._indices.visible(self._viewer))
        body = {"query": query, "size": len(rows), "_source": ["title", "paths"]}
        documents = {h["_id"]: h["_source"] for h in hits(self._indices.search("documents", body))}
        logs = [self._cited(row, documents.get(row["document"], {})) for row in rows]
        return [one.id for one in logs], export_of(logs, SUBJECTS["holes"])

    def _cited(self, row: Body, document: Body) -> CitedLog:
        entries, key = row["entries"], row["document"]
        return CitedLog(
            BoreholeLog(**entries), f"{key}:{entries['number']}", document.get("title", ""),
            next(iter(document.get("paths", [])), key), f"{self._site}/documents/{key}",
        )  # fmt: skip
