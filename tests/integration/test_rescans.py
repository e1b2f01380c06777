"""A poor scan is replaced by a good one, with the real OCR and figure detector."""

from PIL import Image
from support.setups import QUICK

from benchmarks.site import MODELS, Site, wait_for, without
from ingest.samples import DPI, REPORTS, scanned, typed_page


def save(site, name, pages, dpi):
    first, *rest = pages
    first.save(site.root / name, dpi=(dpi, dpi), save_all=True, append_images=rest)
    (site.root / name).replace(site.folder / name)


def test_link_title_and_label_pass_to_a_good_scan_with_a_cover_sheet(tmp_path, services):
    pages = list(map(typed_page, REPORTS[0].pages))
    small = [side * 72 // DPI for side in pages[0].size]
    poor = [page.resize(small, Image.Resampling.LANCZOS).convert("1") for page in pages]
    with Site(tmp_path, QUICK + without(*set(MODELS) - {"ocr", "figures"}), services) as site:
        save(site, "slide.tif", poor, 72)
        site.serve()
        link = site.hit("slide", 200)["id"]
        site.await_enrichers()
        assert site.post(f"/documents/{link}/corrections", title="Kept").ok
        assert site.post("/review/figures", document=link, page=2, type=["map", ""]).ok

        save(site, "slide.pdf", list(map(scanned, [typed_page("Cover sheet"), *pages])), DPI)
        (site.folder / "slide.tif").unlink()
        wait_for(lambda: site.paths("Kept Gleitfläche") == ["slide.pdf"], 200)
        site.await_enrichers()
        document = site.get(f"/api/documents/{link}").json()
        assert (document["id"], document["title"]) == (link, "Kept")
        assert [(one["page"], one["type"]) for one in document["figures"]] == [(3, "map")]
        assert site.status()["stray_corrections"] == site.status()["unplaced_corrections"] == []
