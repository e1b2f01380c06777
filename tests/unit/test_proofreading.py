"""When printed text gives way to what its pixels show."""

import pytest

from enrichers.ocr.proofreading import proofread
from outcrop.enricher import Line, Word, text_of


@pytest.mark.parametrize(
    ("stored", "seen", "result"),
    [
        ("the water is unconned here", "unconfined", "the water is unconfined here"),
        ("a signi®cant (eect), too", "significant", "a significant (eect), too"),
        ("the zone of Neo\ufffdabellina beds", "Neoflabellina", "the zone of Neoflabellina beds"),
        ("the town of Příbram and Łódź", "Pribram", "the town of Příbram and Łódź"),
        ("RC011 KBIO1 Qzqv Xtlbw", "RCOII KB101 Qzqv Xtlbw", "RC011 KBIO1 Qzqv Xtlbw"),
        ("Скважина вскрыла глины", "CKBaXHHa BCKpbIJa rJIHHbI", "Скважина вскрыла глины"),
        ("6XOSKDWH DWWDFN", "Sulphate attack", "Sulphate attack"),
    ],
)
def test_text_changes_only_where_the_pixels_show_a_fault(stored, seen, result):
    run = Line([Word(text, (n / 9, 0, (n + 1) / 9, 0.1)) for n, text in enumerate(stored.split())])
    found = proofread([[run]], lambda box, turn: ([Word(seen, box)], 0.99))
    assert text_of([*found.applied_to([run]), *found.lines]) == result
