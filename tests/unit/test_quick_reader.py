"""When the quick reader asks PP-OCR, and how their readings are joined."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from enrichers.ocr import Ocr, OcrOptions
from enrichers.ocr.decoding import Reading, spellings
from enrichers.ocr.finding import Strip
from enrichers.ocr.recognition import ReadLine
from enrichers.ocr.second_opinion import ask_teacher
from enrichers.ocr.untangling import CheckedDetector


class Teacher:
    def __init__(self, answer):
        self.answer, self.asked = answer, []

    def look(self, strip, height, squeeze):
        self.asked.append(round(strip.length / 100))
        return [Reading(0, strip.length, 0.99, {self.answer: 0.99})]


@pytest.mark.parametrize(
    ("read", "answer", "asked", "result"),
    [
        ([{"der": 0.99}, {"Mergel": 0.99}, {"14.5": 0.99}], "", [], "der Mergel 14.5"),
        ([{"bis": 0.99}, {"145": 0.6, "14.5": 0.3}], "14.5", [1], "bis 14.5"),
        ([{"die": 0.99}, {"Bohruxg": 0.8, "Bohrung": 0.01}], "Bohrung", [1], "die Bohrung"),
        ([{"zur": 0.99}, {"Me": 0.99}, {"inung": 0.99}], "Meinung", [2], "zur Meinung"),
        ([{"Tabelle": 0.99}, {"l:": 0.99}], "1:", [1], "Tabelle 1:"),
    ],
    ids=["sure", "number", "unknown word", "split word", "lone digit"],
)
def test_only_what_is_doubtful_is_read_twice(read, answer, asked, result):
    words = [Reading(100 * n + 5, 100 * n + 95, 0.9, one) for n, one in enumerate(read)]
    line, teacher = ReadLine(Strip(0, 0, 100 * len(words), 30, 0), words), Teacher(answer)
    ask_teacher([line], teacher, "de")
    assert (teacher.asked, line.text) == (asked, result)


def test_lines_that_ran_together_are_found_again_and_the_others_are_left():
    class Marks:
        def __init__(self, mark):
            self.cores = self.logits = mark

    page = np.zeros((512, 256), np.uint8)
    for top in range(20, 480, 24):
        page[top : top + 6, 20:230] = 1
    tangled, views = page > 0, []
    tangled[20:50, 100:110] = True
    teacher = Marks(lambda part: views.append(part.shape) or part > 0)
    assert (
        CheckedDetector(Marks(lambda _: np.where(tangled, 5, -5)), teacher).cores(page)
        == (page > 0)
    ).all()
    assert views == [(64, 256)]


@given(st.lists(st.tuples(st.integers(0, 2), st.integers(1, 4)), min_size=1, max_size=8))
def test_sure_frames_spell_their_letters_once_for_each_run(runs):
    frames = np.eye(4)[[letter for letter, length in runs for _ in range(length)]]
    letters = [letter for letter, _ in runs]
    text = "".join(" ab"[now] for before, now in zip([0, *letters], letters) if now != before)
    assert list(spellings(frames, ["", "a", "b", " "])) == [*filter(None, [text.replace(" ", "")])]


def test_only_naming_a_reader_reads_an_archive_again(settings):
    def fingerprint(**options):
        return Ocr(OcrOptions(**options), settings).fingerprint()

    assert fingerprint() == [{"languages": []}, "ppocr6-detector-2", "ppocr6-recogniser-1"]
    assert fingerprint() not in (fingerprint(reader="quick"), fingerprint(reader="thorough"))


def test_a_reading_with_a_space_in_it_gives_two_words():
    assert Reading(10, 100, 1, {"before it": 1}).parts() == [("before", 10, 70), ("it", 80, 100)]
