"""What a document's authors sought, mined or assayed."""

from enrichers.body import without_references
from enrichers.commodities.tenures import granted_for
from outcrop.enricher import Document, DocumentEnricher, Keywords


class Commodities(DocumentEnricher):
    """`commodities`: English names in lower case, the best attested first."""

    name, version = "commodities", 1
    requires = {"text"}
    may_use = {"language", "permits"}
    provides = {"commodities": Keywords(facet=True)}
    gives_way = True

    def enrich(self, document: Document) -> dict[str, list[str]]:
        # Their patterns take long to compile, and every process that loads the chain would pay.
        from enrichers.commodities.weighing import find_commodities

        pages = without_references([page.text for page in document.pages])
        found = find_commodities(pages, document.values.get("language"))
        return {"commodities": found or granted_for(document.values.get("permits"))}
