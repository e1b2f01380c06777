"""A document is found by its words while its slow enrichers are still at work."""

from support.setups import QUICK, TWO_WORKERS

from benchmarks.site import MODELS, Site, wait_for, without

SLOW = """
import os, time
from outcrop import DocumentEnricher, Number

class Gate(DocumentEnricher):
    name, version, may_wait = "gate", 1, True
    provides = {{"gate": Number()}}

    def enrich(self, document):
        while os.path.exists("{closed}"):
            time.sleep(0.05)
        return {{"gate": 1}}
"""


def test_it_is_found_ranked_by_its_words_and_counted_on_status(tmp_path, services):
    settings = f'plugins = ["gate.py"]\n{QUICK}{without(*set(MODELS) - {"embeddings"})}'
    with Site(tmp_path, settings, services | TWO_WORKERS) as site:
        (site.data / "gate.py").write_text(SLOW.format(closed=tmp_path / "closed"))
        site.write("old.txt", "The springs of the valley give drinking water to the town.")
        site.write("other.txt", "Gold was found in the quartz veins of the old mine.")
        site.serve()
        wait_for(lambda: site.status()["documents"]["ok"] == 2)

        (tmp_path / "closed").touch()
        site.write("new.txt", "A pumping test in the gravel aquifer gave drinking water.")
        wait_for(lambda: site.status()["documents"]["enriching"] == 1)
        assert site.search("pumping test of drinking water")["hits"][0]["paths"] == ["new.txt"]
        assert "1 are searchable by words" in site.run("status").stdout
        assert site.hit("pumping")["fields"] == {}

        (tmp_path / "closed").unlink()
        wait_for(lambda: site.status()["documents"]["ok"] == 3)
        assert site.hit("pumping")["fields"] == {"gate": [1]}
        assert "new.txt" in site.paths("groundwater well yield in sediments", mode="semantic")
