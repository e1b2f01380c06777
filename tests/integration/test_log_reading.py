"""Scanned borehole logs, through the whole chain."""

from collections import defaultdict

import pytest
from support.drawn_logs import Paper, Style, hole, scanned

from benchmarks.boreholes import levenshtein_ratio, read_logs
from outcrop.chain import Chain
from outcrop.settings import load_settings


@pytest.fixture(scope="module")
def chain(tmp_path_factory):
    chain = Chain.load(load_settings(tmp_path_factory.mktemp("data")), ["borehole_logs"])
    chain.prepare()
    return chain


@pytest.mark.parametrize(
    ("language", "style", "degrees"),
    [("de", Style(None, ("depths", "levels"), heading="beside"), -1.2),
     ("it", Style("feet", (), "dashed"), 90.6)],
)  # fmt: skip
def test_a_scan_that_lies_askew(chain, tmp_path, language, style, degrees):
    truth = hole(7, language)
    path = scanned(Paper().log(truth, style).saved(tmp_path / "log.pdf"), degrees)
    (log,) = read_logs(chain, path, defaultdict(list))
    assert (log.elevation_m, log.depth_m) == (truth.ground, truth.bottoms[-1])
    assert (log.lon, log.lat) == pytest.approx(truth.language.lon_lat, abs=0.001)
    assert [layer.to_m for layer in log.layers] == pytest.approx(truth.bottoms, abs=0.1)
    for layer, description in zip(log.layers, truth.descriptions):
        assert levenshtein_ratio(layer.description, description) > 0.9
        assert layer.lithology


def test_a_table_of_formation_tops(chain, tmp_path):
    paper = Paper()
    paper.add_page()
    paper.put(45, 55, "Table 2: Formation tops of well Alpha 1")
    rows = [
        ("Formation", "Top MD (m)", "Top TVD (m)"), ("North Sea Group", "0", "0"),
        ("Chalk Group", "410.5", "408.0"), ("Vlieland Claystone", "980.0", "951.2"),
        ("Delft Sandstone", "1702.0", "1610.4"), ("Total depth", "1850.0", "1741.9"),
    ]  # fmt: skip
    paper.grid(rows, (50, 35, 35))
    (log,) = read_logs(chain, paper.saved(tmp_path / "tops.pdf"), defaultdict(list))
    assert (log.name, log.depth_m) == ("Alpha 1", 1850)
    assert [layer.to_m for layer in log.layers] == [410.5, 980, 1702, 1850]
