"""Status says "up to date" only when it is, and a notice ends with its cause."""

import pytest
from support.desk import SETTINGS, Desk, InlinePool

from ingest.pipeline import rerun
from ingest.pipeline.runner import Runner
from ingest.watch import conditions
from outcrop.errors import Unavailable
from outcrop.model.messages import Message
from outcrop.store.backup import back_up, restore
from outcrop.store.state import PAUSED
from outcrop.store.work import indexing, notices, scans


def activity(desk):
    return conditions.activity(desk.store, running=True)


def index(desk):
    indexing.forget_generations(desk.store, "live")
    last = indexing.changes_after(desk.store, 0, -1)[-1].position
    indexing.add_generation(desk.store, indexing.StoredGeneration("now", "{}", last, "live"))


def codes(desk, *, running=True):
    return [one.code for one in conditions.standing_notices(desk.store, running=running).values()]


def test_all_is_up_to_date_only_when_nothing_else_is_true(desk):
    desk.put("a.txt", "Marl")
    scans.ask(desk.store)
    assert activity(desk) == "looking"
    desk.scanner.scan()
    assert activity(desk) == "reading"
    desk.write("empty.txt", "")
    assert activity(desk) == "indexing"
    index(desk)
    assert activity(desk) == "files_wait"
    desk.delete("empty.txt")
    assert (activity(desk), desk.status()["activity"]) == ("up_to_date", "not_watching")
    PAUSED.set(desk.store, True)
    assert activity(desk) == "paused"


def test_a_folder_is_away_until_it_is_back_even_if_nothing_watches(desk):
    desk.write("a.txt", "Marl")
    desk.folder.rename(desk.root / "away")
    desk.work()
    conditions.dismiss(desk.store, "folder ")
    assert (activity(desk), codes(desk, running=False)) == ("folder_away", ["folder_unreadable"])
    (desk.root / "away").rename(desk.folder)
    assert codes(desk, running=False) == []
    desk.work()
    assert codes(desk) == []


@pytest.mark.parametrize("end", ["deleted", "stopped", "restored"])
def test_outcrop_keeps_trying_only_while_there_is_something_to_try(desk, end):
    class AbsentPool(InlinePool):
        def events(self, timeout):
            while self.pending:
                yield self.pending.pop()[1], Unavailable.coded("tika_away", reason="refused")

    file = desk.put("a.txt", "Marl")
    desk.scanner.scan()
    pool = AbsentPool(desk.chain)
    runner = Runner(desk.settings, desk.store, desk.chain, desk.folder, pool, lambda key: None)
    runner.turn(0)
    assert (activity(desk), codes(desk)) == ("held_up", ["keeps_trying"])
    if end == "deleted":
        file.unlink()
        desk.scanner.scan()
        runner.turn(0)
    elif end == "restored":
        back_up(desk.settings, desk.root / "backup")
        restore(desk.settings, desk.root / "backup")
    assert codes(desk, running=end != "stopped") == []


def test_the_notice_of_a_rerun_counts_down_and_ends(tmp_path):
    desk = Desk(tmp_path)
    for name in "ab":
        desk.write(f"{name}.txt", name)
    desk = Desk(tmp_path, f"{SETTINGS}[limits]\npages = 99\n")
    rerun.review(desk.store, desk.chain, desk.settings)
    desk.scanner.scan()
    (desk.folder / "a.txt").unlink()
    desk.scanner.scan()
    rerun.review(desk.store, desk.chain, desk.settings)
    assert desk.status()["notice_codes"][0]["parameters"]["documents"] == 1
    desk.work()
    assert codes(desk) == []


@pytest.mark.parametrize("end", ["rule", "folder", "dismissed"])
def test_the_news_of_a_renamed_folder_ends(desk, end):
    desk.write("old/a.txt", "Marl")
    desk.folder_rule("old", "restricted")
    desk.move("old", "new")
    assert codes(desk) == ["folder_renamed"]
    if end == "rule":
        desk.folder_rule("new", None)
    elif end == "folder":
        (desk.folder / "new/a.txt").unlink()
        (desk.folder / "new").rmdir()
    else:
        conditions.dismiss(desk.store, "renamed new/")
    assert codes(desk) == []


def test_the_news_of_an_upgrade_can_be_dismissed(desk):
    notices.notify(desk.store, notices.UPGRADE, Message.of("closed_by_upgrade", count=2))
    conditions.dismiss(desk.store, notices.UPGRADE)
    assert codes(desk) == []


def test_records_are_counted_until_their_scan_comes(desk):
    desk.catalogue("id,file,title\n1,a.txt,Marl\n2,b.txt,Clay\n")
    assert desk.status()["records_without_scan"] == 2
    desk.write("a.txt", "Marl")
    assert desk.status()["records_without_scan"] == 1
