"""Uploads overwrite nothing, lose no restriction, and each is reported on."""

import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.desk import READER, prose

from ingest.watch.uploads import replacing
from ingest.watch.uploads.drafts import Sent
from ingest.watch.uploads.naming import families, is_skipped
from ingest.watch.uploads.outcomes import outcomes
from ingest.watch.uploads.saving import Uploader
from ingest.watch.walk import is_litter
from outcrop.access.viewers import OWNER
from outcrop.errors import BadInput
from outcrop.store.work import indexing, uploads

RESTRICTING = json.dumps({"title": "Dispute", "access": "restricted"})


def send(desk, files):
    sent = [Sent(name, io.BytesIO(text.encode())) for name, text in files.items()]
    Uploader(desk.settings, desk.store, OWNER).save(sent)
    desk.work()


def replace(desk, path, name, text):
    sent = Sent(name, io.BytesIO(text.encode()))
    replacing.replace(desk.settings, desk.store, OWNER, path.encode(), sent)
    desk.work()


def fates(desk):
    """As they are once the index has caught up."""
    indexing.forget_generations(desk.store, "live")
    indexing.add_generation(desk.store, indexing.StoredGeneration("now", "{}", 10**9, "live"))
    return {one.name: one.fate for one in outcomes(desk.store, OWNER)}


def on_disk(desk):
    return sorted(str(p.relative_to(desk.folder)) for p in desk.folder.rglob("*") if p.is_file())


PIECES = ["a", "A", "ö" * 120, ".", "..", "/", "\\", " ", "\0", "?", "*", ".pdf", ".json", ".tfw"]


@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=7).map("".join), max_size=6))
def test_any_name_gets_a_visible_place_of_its_own_within_the_uploads(names):
    grouped = families(names)
    kept = [n for n, name in enumerate(names) if not is_skipped(name)]
    assert sorted(one.position for family in grouped for one in family) == kept
    for family in grouped:
        assert len({one.path() for one in family}) == len(family)
        for path in (one.path(number) for one in family for number in (1, 2)):
            assert path.parts[0] == "Uploads"
            assert all(len(p.encode()) <= 255 and not is_litter(p.encode()) for p in path.parts)


def test_each_file_of_a_folder_is_reported_on_and_none_stops_another(desk):
    desk.write("old.txt", "Known")
    desk.write("Uploads/box/taken", "A file where a folder should be")
    send(desk, {
        "box/taken/a.txt": "Lost", "box/Thumbs.db": "x", "box/.git/config": "x", "box/none.txt": "",
        "box/deep/a.txt": "Marl", "box/deep/a.txt.json": RESTRICTING, "box/bad.txt": "DAMAGED",
        "box/copy.txt": "Known", "box/map.tif": "Map", "box/map.tfw": "1", "box/gone.txt": "Gone",
    })  # fmt: skip
    desk.delete("Uploads/box/gone.txt")
    assert fates(desk) == {
        "box/taken/a.txt": "refused", "box/Thumbs.db": "skipped", "box/.git/config": "skipped",
        "box/none.txt": "refused", "box/deep/a.txt": "searchable", "box/deep/a.txt.json": "attached",
        "box/bad.txt": "failed", "box/copy.txt": "duplicate", "box/map.tif": "searchable",
        "box/map.tfw": "attached", "box/gone.txt": "gone",
    }  # fmt: skip
    assert desk.rule("Uploads/box/deep/a.txt") == "internal; restricted"
    assert not list(desk.folder.rglob(".*"))
    assert outcomes(desk.store, READER) == []


def test_a_taken_name_numbers_the_document_with_its_sidecar_and_sending_twice_adds_nothing(desk):
    send(desk, {"St.Gallen.txt": "First"})
    for _ in range(2):
        send(desk, {"St.Gallen.txt": "Second", "St.Gallen.txt.json": RESTRICTING})
    assert on_disk(desk) == [
        "Uploads/St.Gallen (2).txt", "Uploads/St.Gallen (2).txt.json", "Uploads/St.Gallen.txt",
    ]  # fmt: skip
    assert desk.seen_by(READER) == ["Uploads/St.Gallen.txt"]


def test_a_second_sidecar_is_refused_rather_than_left_without_effect(desk):
    send(desk, {"a.txt": "Marl", "a.txt.json": '{"title": "Marl"}'})
    uploads.clear_list(desk.store, OWNER.name)
    send(desk, {"a.txt.json": RESTRICTING})
    assert fates(desk) == {"a.txt.json": "refused"}


@pytest.mark.parametrize("name", ["report.txt", "what?.txt"])
def test_a_file_that_gets_another_name_is_as_closed_as_under_its_own(desk, name):
    desk.catalogue(f"id,file,title,access\n1,{name},Dispute,restricted\n")
    send(desk, {name: prose(1)})
    send(desk, {name: prose(2)})
    assert len(on_disk(desk)) == 2
    assert desk.seen_by(READER) == []


def test_nothing_is_written_through_a_link_or_while_the_share_is_away(desk):
    (outside := desk.root / "outside").mkdir()
    (desk.folder / "Uploads").mkdir()
    (desk.folder / "Uploads/link").symlink_to(outside)
    send(desk, {"link/deep/a.txt": "Marl", "b.txt": "Clay"})
    assert (fates(desk)["link/deep/a.txt"], list(outside.iterdir())) == ("refused", [])
    desk.folder.rename(desk.root / "away")
    desk.folder.mkdir()
    desk.work()
    with pytest.raises(BadInput, match="cannot be reached"):
        send(desk, {"c.txt": "Sand"})


@pytest.mark.parametrize(("old", "new"), [("txt", "txt"), ("wpd", "txt"), ("pages", "txt")])
def test_a_replacement_keeps_the_restriction(desk, old, new):
    desk.folder_rule("Uploads", "public")
    send(desk, {f"a.{old}": "DAMAGED"})
    desk.correct(f"Uploads/a.{old}", access="restricted")
    replace(desk, f"Uploads/a.{old}", f"mended.{new}", "Marl")
    assert on_disk(desk) == [f"Uploads/a.{new}"]
    assert (fates(desk), desk.seen_by(READER)) == ({f"a.{new}": "searchable"}, [])


def test_a_faulty_sidecar_can_be_replaced(desk):
    send(desk, {"a.txt": "Marl", "a.txt.json": ""})
    assert (fates(desk)["a.txt.json"], desk.rule("Uploads/a.txt")) == (
        "failed",
        "internal; restricted",
    )
    replace(desk, "Uploads/a.txt.json", "mended.json", '{"title": "Mended"}')
    assert desk.titled("Mended").rule == "internal"


def test_only_an_unchanged_upload_that_failed_is_replaced(desk):
    desk.write("Uploads/original.txt", "DAMAGED original")
    send(desk, {"original.txt": "DAMAGED original", "good.txt": "Marl", "changed.txt": "DAMAGED"})
    desk.put("Uploads/changed.txt", "DAMAGED by a copy that no scan has seen yet")
    for path in ("Uploads/changed.txt", "Uploads/original.txt", "Uploads/good.txt", "../data/x"):
        with pytest.raises(BadInput, match="Only an upload"):
            replace(desk, path, "new.txt", "Clay")
    assert not any("Clay" in (desk.folder / path).read_text() for path in on_disk(desk))
