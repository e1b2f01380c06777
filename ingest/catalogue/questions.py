"""What only a person can say of a catalogue. The command names an option, and the page asks."""

from typing import Literal

from outcrop.errors import BadInput
from outcrop.model.phrases import Phrase

Topic = Literal["columns", "crs", "axes", "date_order", "name"]


class Unclear(BadInput):
    """Nothing can be imported until it is answered."""

    def __init__(self, topic: Topic, cause: Phrase, remedy: Phrase) -> None:
        super().__init__(cause, remedy)
        self.topic = topic


class Doubt(Phrase):
    """A row's problem that an answer would end."""

    topic: Topic


def doubt(topic: Topic, words: Phrase) -> Doubt:
    made = Doubt(words)
    made.pattern, made.values, made.topic = words.pattern, words.values, topic
    return made


def topic_of(problem: object) -> Topic | None:
    return problem.topic if isinstance(problem, Doubt) else None


def reason(error: Exception) -> str:
    """Outcrop's own words stay a phrase, which can be translated. A library's are plain text."""
    first = error.args[0] if error.args else None
    return first if isinstance(first, Phrase) else str(error)
