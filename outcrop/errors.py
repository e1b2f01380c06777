"""Errors that people can act on: each names its cause and its remedy, and has an exit code."""

from collections.abc import Mapping
from typing import Any, Self

from outcrop.model.messages import Message
from outcrop.model.phrases import Words, phrase


class OutcropError(Exception):
    exit_code = 1

    def __init__(self, cause: Words, remedy: Words) -> None:
        """Give t-strings where a researcher or an archivist may see it, so that it is translated."""
        self.cause: str = phrase(cause)
        self.remedy: str = phrase(remedy)
        super().__init__(self.cause, self.remedy)
        self.message = Message.of("stated", cause=self.cause, remedy=self.remedy)

    @classmethod
    def coded(cls, code: str, **parameters: str | float | Message) -> Self:
        """For an error that may be stored as a problem or a notice."""
        message = Message(code, parameters)
        error = cls(message.cause, message.remedy)
        error.message = message
        return error

    def __str__(self) -> str:
        return f"{self.cause} {self.remedy}"


class UnreadableFile(OutcropError):
    """The file itself is at fault, so trying again is useless until it changes."""


class PartlyRead(UnreadableFile):
    """An enricher's `values` are kept, and the problem is listed all the same."""

    values: Mapping[str, Any] = {}


class UnknownFormat(UnreadableFile):
    """No reader knows this kind of file."""


class BadInput(OutcropError):
    """An argument, setting or plugin is wrong."""

    exit_code = 2


class DownloadFailed(OutcropError):
    exit_code = 3


class Unavailable(OutcropError):
    """A service or disk is away. No document is to blame, so the work waits."""

    exit_code = 4


class AlreadyRunning(OutcropError):
    exit_code = 5
