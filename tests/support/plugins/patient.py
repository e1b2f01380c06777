"""An enricher that may wait, and one that has to because it depends on it."""

from outcrop import DocumentEnricher, Number, PageEnricher


class Letters(PageEnricher):
    name, version, may_wait = "letters", 1, True
    requires = {"text"}
    provides = {"letters": Number()}

    def enrich(self, page):
        return {"letters": len(page.text)}


class Total(DocumentEnricher):
    name, version = "total", 1
    requires = {"letters"}
    provides = {"total": Number()}

    def enrich(self, document):
        return {"total": sum(page["letters"] for page in document.pages)}
