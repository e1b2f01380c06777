"""`outcrop reread --all` reads every file afresh, and takes nothing away meanwhile."""

import pytest
from click.testing import CliRunner
from support.desk import READER, Desk

from outcrop.cli import outcrop
from outcrop.store import state
from outcrop.store.archive.documents import paths_of
from outcrop.store.work import queue


def reread(desk, *arguments):
    return CliRunner().invoke(outcrop, ["reread", *arguments, "--data", str(desk.root / "data")])


def steps(desk):
    return [desk.status()["enrichers"][name]["steps"] for name in ("opening", "layer")]


def test_all_is_read_behind_new_files_and_keeps_its_words_corrections_and_rules(desk):
    desk.write("a", "Marl\fClay")
    desk.write("b", "Gneiss")
    desk.correct("a", title="By hand", access="restricted")
    desk.catalogue("id,title\nR1,A report without a scan")
    before = [(one.id, one.title, one.rule, one.plain_text()) for one in desk.documents()]
    opened, pages = steps(desk)

    assert "Queued 2 documents" in reread(desk, "--all").output
    desk, order = Desk(desk.root), []  # as after a restart
    state.RERUN_HELD.set(desk.store, True)
    desk.put("c", "Late")

    def check(key):
        order.extend(paths_of(desk.store, key))
        now = {(one.id, one.title, one.rule, one.plain_text()) for one in desk.documents()}
        assert now > set(before)

    desk.work(on_published=check)
    assert order == ["c", "c", "b", "a"]  # a new file is published with its words, and again whole
    assert steps(desk) == [opened + 3, pages + 4]
    assert desk.seen_by(READER) == ["A report without a scan", "b", "c"]
    assert desk.status()["queue"] == 0


def test_a_restart_goes_on_where_it_stopped(desk):
    desk.write("a", "\f".join(["Marl"] * 20))
    queue.reread_all(desk.store)
    desk.work(until=lambda: steps(desk)[1] > 20)
    assert steps(desk)[1] < 40
    assert desk.document("a").plain_text().count("Marl") == 20
    desk = Desk(desk.root)
    desk.work()
    assert steps(desk) == [2, 40]


@pytest.mark.parametrize("arguments", ["", "a", "a 1 --all", "--all --rotation 90"])
def test_it_takes_one_page_or_all(desk, arguments):
    done = reread(desk, *arguments.split())
    assert (done.exit_code, "or --all alone" in done.output) == (2, True)
