"""The exploration and mining tenures that a document names, each in one spelling."""

from outcrop.enricher import Document, DocumentEnricher, Keywords


class Permits(DocumentEnricher):
    """`permits`: such as `EPM 7982` and `ATP 79C`, the most often named first."""

    name, version = "permits", 1
    requires = {"text"}
    provides = {"permits": Keywords(facet=True)}
    gives_way = True

    def enrich(self, document: Document) -> dict[str, list[str]]:
        # Their patterns take long to compile, and every process that loads the chain would pay.
        from enrichers.permits.mentions import find_permits

        return {"permits": find_permits(document.text)}
