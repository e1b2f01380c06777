"""Errors that people can act on: each names its cause and its remedy, and has an exit code."""

from collections.abc import Mapping
from typing import Any, Self

from outcrop.model.messages import Message


class OutcropError(Exception):
    exit_code = 1

    def __init__(self, cause: str, remedy: str) -> None:
        super().__init__(cause, remedy)
        self.cause, self.remedy = cause, remedy
        self.message = Message.of("stated", cause=cause, remedy=remedy)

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
