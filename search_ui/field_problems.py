"""Collects what is wrong with a form, so that each message can stand beside its field."""

from collections.abc import Iterator
from contextlib import contextmanager

from outcrop.errors import BadInput, OutcropError


class FieldProblems(dict[str, OutcropError]):
    def __init__(self, caught: type[OutcropError] = BadInput) -> None:
        super().__init__()
        self._caught = caught

    @contextmanager
    def at(self, field: str) -> Iterator[None]:
        try:
            yield
        except self._caught as error:
            self[field] = error

    @property
    def status(self) -> int:
        return 400 if self else 200
