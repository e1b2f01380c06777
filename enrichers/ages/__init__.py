"""The geological ages that a document speaks of, each as a range in millions of years."""

from collections import Counter
from typing import Any

from enrichers.ages.mentions import Age, find_ages, firms_in
from enrichers.ages.timescale import units_holding
from enrichers.body import body_text
from outcrop.enricher import Document, DocumentEnricher, Labels


class Ages(DocumentEnricher):
    name, version = "ages", 2
    requires = {"text", "language"}
    provides = {"ages": Labels("units")}

    def enrich(self, document: Document) -> dict[str, Any]:
        mentions: Counter[Age] = Counter()
        first_page: dict[Age, int] = {}
        firms = firms_in(document.text)
        for number, text in enumerate(body_text([page.text for page in document.pages]), 1):
            for age in find_ages(text, document["language"], firms):
                mentions[age] += 1
                first_page.setdefault(age, number)
        return {
            "ages": [
                age._asdict()
                | {"page": first_page[age], "mentions": count}
                | {"units": units_holding(age.from_ma, age.to_ma)}
                for age, count in mentions.most_common()
            ]
        }
