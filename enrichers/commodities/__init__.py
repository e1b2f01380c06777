"""What a document's authors sought, mined or assayed."""

from enrichers.body import without_references
from enrichers.commodities.weighing import find_commodities
from outcrop.enricher import Document, DocumentEnricher, Keywords


class Commodities(DocumentEnricher):
    """`commodities`: English names in lower case, the best attested first."""

    name, version = "commodities", 1
    requires = {"text"}
    may_use = {"language"}
    provides = {"commodities": Keywords(facet=True)}
    gives_way = True

    def enrich(self, document: Document) -> dict[str, list[str]]:
        pages = without_references([page.text for page in document.pages])
        return {"commodities": find_commodities(pages, document.values.get("language"))}
