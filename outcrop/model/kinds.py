"""What the store and the index know of a field, without the plugin that provides it."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any, Literal

from outcrop.enricher import (
    BoreholeLog,
    Field,
    Geo,
    Items,
    Keywords,
    Labels,
    Number,
    Role,
    Table,
    Text,
    Vector,
)

Name = Literal["data", "keywords", "text", "number", "geo", "vector", "labels", "items"]


@dataclass(frozen=True)
class Kind:
    name: Name = "data"
    shown: bool = True
    role: Role | None = None
    facet: bool = False
    dimensions: int | None = None
    space: str | None = None
    """Names the model behind vectors of meaning. Only those of one space can be compared."""
    key: str = ""
    """The entry that holds a label, or an item's words."""
    scheme: str | None = None
    main: str | None = None
    least_cosine: float = 0.0
    is_tabular: bool = False
    """Whether its items are `Table`s."""
    is_log: bool = False
    """Whether its items are `BoreholeLog`s."""

    @classmethod
    def of(cls, field: Field) -> Kind:
        kind = cls(shown=field.shown, role=field.role)
        match field:
            case Items():
                kind = replace(kind, name="items", key=field.words, facet=True)
                if issubclass(field.shape, Table):
                    kind = replace(kind, key="words", is_tabular=True)
                elif issubclass(field.shape, BoreholeLog):
                    kind = replace(kind, key="words", is_log=True)
                return replace(kind, dimensions=field.dimensions, least_cosine=field.least_cosine)
            case Labels():
                kind = replace(kind, name="labels", key=field.key, facet=True)
                return replace(kind, scheme=field.scheme, main=field.main)
            case Keywords():
                return replace(kind, name="keywords", facet=field.facet)
            case Vector():
                return replace(kind, name="vector", dimensions=field.dimensions)
        simple: dict[type, Name] = {Text: "text", Number: "number", Geo: "geo"}
        return replace(kind, name=next((simple[t] for t in simple if isinstance(field, t)), "data"))

    def in_place_of(self, built_in: Kind) -> Kind:
        """A plugin that takes over a built-in field need not repeat what the field is for."""
        if self.name == "data" and built_in.name in ("items", "labels"):
            return built_in
        return replace(self, shown=self.shown and built_in.shown, role=self.role or built_in.role)


Kinds = Mapping[str, Kind]
"""By the name of the field."""


def kinds_json(kinds: Kinds) -> dict[str, dict[str, Any]]:
    return {name: asdict(kind) for name, kind in kinds.items()}


def kinds_from(plain: Mapping[str, Mapping[str, Any]]) -> Kinds:
    return {name: Kind(**kind) for name, kind in plain.items()}


def fields_of(kinds: Kinds, *names: Name) -> list[str]:
    return [field for field, kind in kinds.items() if kind.name in names]


def table_fields(kinds: Kinds) -> list[str]:
    return [field for field, kind in kinds.items() if kind.is_tabular]


def log_fields(kinds: Kinds) -> list[str]:
    return [field for field, kind in kinds.items() if kind.is_log]


def field_for(kinds: Kinds, role: Role) -> str | None:
    return next((field for field, kind in kinds.items() if kind.role == role), None)
