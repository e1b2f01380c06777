"""Problems and notices. They are kept as a code with parameters, and worded when they are shown."""

import json
import string
from collections.abc import Mapping
from dataclasses import dataclass, field
from string.templatelib import Interpolation, Template
from typing import Any, NotRequired, TypedDict

from outcrop.model.phrases import Phrase, joined, packed, phrase, unpacked
from outcrop.model.wording import WORDING

GEOREFERENCE = ("georeference_damaged", "name")


def duration(seconds: float) -> str:
    if seconds >= 2 * 86400:
        return phrase(t"{seconds / 86400:.0f} days")
    for unit, length in (("h", 3600), ("min", 60)):
        if seconds >= 2 * length:
            return f"{seconds / length:.0f} {unit}"
    return f"{seconds:.0f} s"


class MessageJson(TypedDict):
    code: str
    parameters: dict[str, Any]
    phrases: NotRequired[dict[str, Any]]
    """Those parameters that are Outcrop's own words, in the form that can be translated."""


@dataclass(frozen=True)
class Message:
    code: str
    parameters: Mapping[str, str | float | Message] = field(default_factory=dict)

    @classmethod
    def of(cls, code: str, **parameters: str | float | Message) -> Message:
        return cls(code, parameters)

    @property
    def cause(self) -> Phrase:
        return self._worded(WORDING[self.code][0])

    @property
    def remedy(self) -> Phrase:
        return self._worded(WORDING[self.code][1])

    def _worded(self, wording: str) -> Phrase:
        parts: list[str | Interpolation[Any]] = []
        for words, name, form, _ in string.Formatter().parse(wording):
            parts.append(words)
            if name:
                key, _, part = name.partition(".")
                value: Any = self.parameters[key]
                if isinstance(value, Message):
                    value = getattr(value, part) if part else value.whole()
                elif form == "duration":
                    value, form = duration(float(value)), ""
                elif isinstance(value, str) and self._is_looked_up(key):
                    value = phrase(value)
                parts.append(Interpolation(value, name, None, form or ""))
        return phrase(Template(*parts))

    def _is_looked_up(self, name: str) -> bool:
        """Whether a parameter is English words, and never a name that somebody chose."""
        return name in ("cause", "remedy", "reason") or (self.code, name) == GEOREFERENCE

    def whole(self) -> Phrase:
        return joined([self.cause, self.remedy], " ") if self.remedy else self.cause

    def __str__(self) -> str:
        return str(self.whole())

    def as_json(self) -> MessageJson:
        plain = {
            name: value.as_json() if isinstance(value, Message) else value
            for name, value in self.parameters.items()
        }
        phrases = {
            name: packed(value)
            for name, value in self.parameters.items()
            if isinstance(value, Phrase) and (value.values or not self._is_looked_up(name))
        }
        whole = MessageJson(code=self.code, parameters=plain)
        if phrases:
            whole["phrases"] = phrases
        return whole

    @classmethod
    def from_json(cls, plain: MessageJson) -> Message:
        parameters = {
            name: cls.from_json(value) if isinstance(value, dict) else value  # type: ignore[arg-type]
            for name, value in plain["parameters"].items()
        }
        phrases = {name: unpacked(one) for name, one in plain.get("phrases", {}).items()}
        return cls(plain["code"], parameters | phrases)

    def dumps(self) -> str:
        return json.dumps(self.as_json())

    @classmethod
    def loads(cls, text: str) -> Message:
        return cls.from_json(json.loads(text))


class ProblemJson(MessageJson):
    enricher: str | None
    page: int | None
    cause: str
    remedy: str


@dataclass(frozen=True)
class Problem:
    """What went wrong with a document, and where."""

    message: Message
    enricher: str | None = None
    page: int | None = None

    def as_json(self) -> ProblemJson:
        return {
            "enricher": self.enricher,
            "page": self.page,
            "cause": self.message.cause,
            "remedy": self.message.remedy,
            **self.message.as_json(),
        }
