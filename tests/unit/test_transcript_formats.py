"""hOCR, ALTO and PAGE, as different programs write them."""

import re

import pytest
from support.transcripts import alto, hocr, in_alto, in_hocr, in_page_xml, page_xml, reading

from ingest.readers.transcripts.pairing import format_of, head_of, scans_by_name
from ingest.readers.transcripts.parsing import Transcript
from outcrop.enricher import Sheet
from outcrop.errors import UnreadableFile

TEXT = "Grès rouge"
WORDS = [("Grès", (0.1, 0.1, 0.18, 0.2)), ("rouge", (0.2, 0.1, 0.28, 0.2))]
SPREAD = [("Grès", (0.1, 0.1, 0.3, 0.2)), ("rouge", (0.35, 0.1, 0.6, 0.2))]
LINE_BOX = 'HPOS="100" VPOS="50" WIDTH="500.0" HEIGHT="50"'
OUTLINE = '<Coords points="100,50 600,50 600,100 100,100"/>'
LETTERS = "".join(f"\n <span class='ocrx_cinfo'>{letter}</span>" for letter in "rouge")
REJECTED = "<span class='ocrx_cinfo' id='lstm_choices_1'><span id='choice_1'>x</span></span>"
VARIANTS = {
    "hocr": (hocr(TEXT), WORDS),
    "hocr in cp1252": (hocr(TEXT).encode("cp1252"), WORDS),
    "hocr with entities": (hocr("<em>Gr&egrave;s</em>&nbsp; rouge"), WORDS),
    "hocr of a caption": (hocr(TEXT).replace("ocr_line", "ocr_caption"), WORDS),
    "hocr by letters": (hocr(TEXT).replace("rouge", LETTERS + REJECTED), WORDS),
    "hocr without a head": (re.search("<div.*</div>", hocr(TEXT))[0], WORDS),
    "hocr by lines": (in_hocr("<p class=ocr_line title='bbox 100 50 600 100'>Grès\n rouge"), SPREAD),
    "alto": (alto("Gre\u0300s rouge"), WORDS),
    "alto 1": (re.sub(' xmlns=".*?"', "", alto(TEXT)), WORDS),
    "alto in utf-16": (alto(TEXT).encode("utf-16"), WORDS),
    "alto with a prefix": (re.sub("(</?)", r"\1a:", alto(TEXT)).replace("xmlns", "xmlns:a"), WORDS),
    "alto without a size": (alto(TEXT).replace('WIDTH="1000" HEIGHT="500"', ""), WORDS),
    "alto by lines": (in_alto(f'<TextLine {LINE_BOX}><String CONTENT="{TEXT}"/></TextLine>'), SPREAD),
    "page": ("<?xml version='1.0'?>\n<!-- made -->" + page_xml(TEXT), WORDS),
    "page of 2010": (in_page_xml(
        '<TextRegion><Coords><Point x="100" y="50"/><Point x="600" y="100"/></Coords>'
        f"{reading(TEXT)}</TextRegion>"
    ), SPREAD),
    "page with a corrected line": (in_page_xml(
        f"<TableRegion><TableCell><TextLine>{OUTLINE}<Word>{OUTLINE}{reading('Gris')}</Word>"
        f"{reading('Gras', 2)}{reading(TEXT)}</TextLine></TableCell></TableRegion>"
    ), SPREAD),
}  # fmt: skip


@pytest.fixture
def layer_of(tmp_path):
    def layer_of(content):
        path = tmp_path / "scan.xml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        assert format_of(path, head_of(path))
        scan = Sheet()
        scan.size, scan.dpi = (2000, 1000), 508
        return Transcript(path).layer(1, scan)

    return layer_of


@pytest.mark.parametrize("name", VARIANTS)
def test_each_variant_gives_its_words_and_boxes(layer_of, name):
    content, words = VARIANTS[name]
    layer = layer_of(content)
    assert (layer.text, layer.lines) == (TEXT, [(words, 0)])


def test_regions_are_in_reading_order_and_their_rows_share_their_box(layer_of):
    order = (
        '<RegionRefIndexed index="10" regionRef="a"/><RegionRefIndexed index="9" regionRef="b"/>'
    )
    texts = {"c": "Last", "a": "Marl", "b": "Sandy clay\nChalk"}
    regions = (f'<TextRegion id="{n}">{OUTLINE}{reading(t)}</TextRegion>' for n, t in texts.items())
    order = f"<ReadingOrder><OrderedGroup>{order}</OrderedGroup></ReadingOrder>"
    layer = layer_of(in_page_xml(order + "".join(regions)))
    assert layer.text == "Sandy clay\nChalk\nMarl\nLast"
    assert layer.lines[1].words == [("Chalk", (0.1, 0.15, 0.35, 0.2))]


def test_a_hyphen_ends_its_word_and_a_line_may_run_upwards_and_off_the_page(layer_of):
    word = '<String HPOS="-5" VPOS="{}" WIDTH="25" HEIGHT="100" CONTENT="{}"/>'.format
    line = f'<TextLine>{word(450, "Grauer")}{word(300, "Sand")}<HYP CONTENT="173"/></TextLine>'
    words = [("Grauer", (0, 0.9, 0.02, 1)), ("Sand-", (0, 0.6, 0.02, 0.8))]
    assert layer_of(in_alto(line)).lines == [(words, 270)]


@pytest.mark.parametrize(
    "content",
    [
        hocr(TEXT)[:-30],
        alto(TEXT, TEXT)[:-30],
        alto(),
        '<!DOCTYPE alto [<!ENTITY x "Marl">]>' + alto("&x;"),
        '<!DOCTYPE PcGts [<!ENTITY x SYSTEM "other.txt">]>' + page_xml("&x;"),
    ],
    ids=["cut hocr", "cut alto", "no page", "entity", "outside entity"],
)
def test_one_that_is_cut_short_or_declares_entities_is_damaged(layer_of, tmp_path, content):
    (tmp_path / "other.txt").write_text("Marl")
    with pytest.raises(UnreadableFile, match=r"scan\.xml is damaged"):
        layer_of(content)


def test_the_partner_is_the_scan_with_the_longest_dotted_prefix_in_the_same_folder():
    scans = "a.tif a.pdf a.v2.tif B.TIF sub/c.png d.docx"
    others = "a.hocr a.tif.xml a.v2.gt.page.xml b.Alto.XML c.hocr d.hocr ab.hocr a.txt"
    assert scans_by_name(f"{scans} {others}".encode().split()) == {
        b"a.hocr": [b"a.tif", b"a.pdf"],
        b"a.tif.xml": [b"a.tif"],
        b"a.v2.gt.page.xml": [b"a.v2.tif"],
        b"b.Alto.XML": [b"B.TIF"],
    }
