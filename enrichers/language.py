"""The main language of a document."""

from functools import cached_property

from lingua import IsoCode639_1, LanguageDetector, LanguageDetectorBuilder
from pydantic import Field, field_validator

from outcrop.enricher import Data, Document, DocumentEnricher, Options

SAMPLE_PAGES, SAMPLE_CHARACTERS, LEAST_LETTERS = 12, 600, 12


class LanguageOptions(Options):
    candidates: list[str] = Field("de en fr it es nl pt ru".split(), min_length=2)

    @field_validator("candidates")
    @classmethod
    def _known(cls, codes: list[str]) -> list[str]:
        for code in codes:
            IsoCode639_1.from_str(code)
        return codes


class Language(DocumentEnricher):
    name, version = "language", 1
    requires = {"clean_text"}
    provides = {"language": Data(str)}
    options: LanguageOptions

    @cached_property
    def _detector(self) -> LanguageDetector:
        codes = map(IsoCode639_1.from_str, self.options.candidates)
        return LanguageDetectorBuilder.from_iso_codes_639_1(*codes).build()

    def enrich(self, document: Document) -> dict[str, str]:
        pages = sorted(document["clean_text"], key=len)[-SAMPLE_PAGES:]
        starts = (max(0, (len(page) - SAMPLE_CHARACTERS) // 2) for page in pages)
        sample = " ".join(page[at : at + SAMPLE_CHARACTERS] for page, at in zip(pages, starts))
        if sum(map(str.isalpha, sample)) < LEAST_LETTERS:
            return {}
        found = self._detector.detect_language_of(sample)
        return {"language": found.iso_code_639_1.name.lower()} if found else {}
