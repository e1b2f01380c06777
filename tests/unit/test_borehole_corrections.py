"""A correction stays with its layer, can be undone alone, and changes what follows from it."""

import random
from itertools import pairwise

import pytest
from support.boreholes import log

from outcrop.model.boreholes.edits import facts, revised_logs
from outcrop.model.boreholes.lithology import complete
from outcrop.model.items import item_change
from search_ui.display.boreholes import bands

READ = complete(log("BH1", (2, "Sand"), (5, "Meryel"), (9, "Kalk"), water=[1]))


def edit(found=READ, page=1, **entries):
    (stored,) = item_change("logs", found, entries).values()
    return page, stored


def layer(key, action="change", **values):
    return edit(part="layers", key=key, action=action, values=values)


def revised(*edits, found=(READ,)):
    return [hole.now for hole in revised_logs(found, edits)]


def depths(one):
    return [(layer.from_m, layer.to_m) for layer in one.layers]


def test_a_description_changes_the_lithology_and_the_depth_to_rock():
    (now,) = revised(layer("1", description="Mergel"))
    assert (READ.rock_m, now.layers[1].lithology, now.rock_m) == (None, "marl", 2)
    (now,) = revised(layer("1", description="Mergel"), layer("1", description="Kies"))
    assert (now.layers[1].lithology, now.rock_m) == ("gravel", 5)


def test_a_boundary_moves_for_both_layers():
    assert depths(*revised(layer("0", to_m=3))) == [(0, 3), (3, 5), (5, 9)]


def test_an_added_layer_takes_its_depths_from_its_neighbour():
    added = layer("new", "add", from_m=7, to_m=9, description="Gips")
    assert depths(*revised(added)) == [(0, 2), (2, 5), (5, 7), (7, 9)]
    assert facts(*revised(layer("new", description="after the adding was undone"))) == facts(READ)


def test_a_new_reading_with_other_layers_does_not_move_a_correction():
    again = log("BH1", (1, "Humus"), (2, "Sand"), (5, "Meryel"), (9, "Kalk"))
    (now,) = revised(layer("1", description="Mergel"), found=[again])
    assert [one.description for one in now.layers] == ["Sand", "Mergel", "Kalk"]


def test_a_new_reading_of_the_same_layers_counts_until_the_log_is_confirmed():
    again = log("BH1", (2, "Feinsand"), (5, "Meryel"), (9, "Kalk"), water=[1])
    wording = layer("1", description="Mergel")
    assert revised(wording, found=[again])[0].layers[0].description == "Feinsand"
    (now,) = revised(wording, edit(is_log=True), found=[again])
    assert (now.layers[0].description, now.annotated) == ("Sand", True)


def test_a_corrected_log_that_is_not_found_again_stays_on_its_page():
    (now,) = revised(edit(page=4, is_log=True), found=[])
    assert (now.page, now.layers[0].page) == (4, 4)


def test_removing_a_log_keeps_the_numbers_of_the_others():
    holes = revised_logs([READ, log("BH2")], [edit(is_log=False)])
    assert [(hole.number, hole.now.name) for hole in holes] == [(2, "BH2")]


@pytest.mark.parametrize("seed", range(20))
def test_any_of_the_edits_may_be_undone(seed):
    chance = random.Random(seed)
    keys = chance.choices("01", k=8)
    edits = [
        layer(key, to_m=chance.uniform(1, 3) + 3 * int(key), description=str(n))
        for n, key in enumerate(keys)
    ]
    standing = [one for one in edits if chance.random() < 0.6]
    before = facts(READ)
    (now,) = revised(*standing)
    latest = {one["key"]: one["values"]["description"] for _, one in standing}
    assert all(now.layers[int(key)].description == text for key, text in latest.items())
    assert all(upper.to_m == lower.from_m for upper, lower in pairwise(now.layers))
    assert facts(READ) == before


def test_a_last_layer_without_a_bottom_is_still_drawn():
    unfinished = log("BH2", (10, "Sand"), (None, "Clay"))
    assert [(one.start, one.length) for one in bands(unfinished, 1)] == [(0, 10), (10, 1)]
