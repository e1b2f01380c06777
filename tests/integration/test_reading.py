"""OCR and the readers, on files as scanners and offices make them."""

import io
from email.message import EmailMessage

import img2pdf
import matplotlib.figure
import pikepdf
import pytest
from PIL import Image, ImageDraw, ImageOps

from ingest.loose_files import enrich_files, files_under
from ingest.samples import font, scanned, typed_page, write_scan
from outcrop.chain import Chain
from outcrop.settings import load_settings
from outcrop.store.archive.json_form import document_json

TEXT = "Geologie\nDie Bohrung erreichte den Kalkstein.\nLes graviers sont très perméables.\nThe marl is grey."
WORDS = {"Bohrung", "Kalkstein", "perméables", "marl"}


def as_bytes(image, kind="PNG", **options):
    image.save(data := io.BytesIO(), kind, **options)
    return data.getvalue()


def printed(text):
    figure = matplotlib.figure.Figure((8.27, 11.69))
    figure.text(0.1, 0.95, text, va="top")
    with matplotlib.rc_context({"pdf.fonttype": 42}):
        figure.savefig(data := io.BytesIO(), format="pdf", transparent=True)
    return pikepdf.open(data)


def write_files(folder):
    page = scanned(typed_page(TEXT)).crop((0, 0, 1654, 700))
    for degrees in (90, 180, 270):
        page.rotate(degrees, expand=True).save(folder / f"turned{degrees}.png")
    page.rotate(6, Image.Resampling.BICUBIC, fillcolor=235).save(folder / "skewed.jpg")
    ImageOps.expand(page, 90, 0).save(folder / "border.jp2")
    page.resize((page.width * 3, page.height * 3)).save(folder / "wrong dpi.tif", dpi=(72, 72))
    write_scan(folder / "frames.tif", ["First\nOnly sandstone here.", TEXT])

    log = Image.new("1", (1400, 40_000), 1)
    ImageDraw.Draw(log).text((100, 39_500), "Endtiefe erreicht", 0, font(30))
    log.save(folder / "long log.tif", dpi=(200, 200), compression="group4")

    columns = Image.new("L", (1654, 600), 255)
    for x, word in ((100, "left"), (900, "right")):
        lines = "\n".join(f"The {word} column goes on in this line" for _ in range(8))
        ImageDraw.Draw(columns).multiline_text((x, 80), lines, 0, font(30), spacing=16)
    columns.save(folder / "columns.png")
    scanned(typed_page("Отчет\nСкважина вскрыла известняки и глины.")).save(
        folder.parent / "russian.png"
    )

    printed(TEXT).save(folder / "digital.pdf")
    printed(TEXT).save(
        folder / "open password.pdf", encryption=pikepdf.Encryption(owner="x", user="")
    )
    printed(TEXT).save(
        folder / "known password.pdf", encryption=pikepdf.Encryption(owner="x", user="granite")
    )
    printed(TEXT).save(
        folder / "locked.pdf", encryption=pikepdf.Encryption(owner="x", user="unknown")
    )
    for name, layer in (
        ("stamped", "Archive copy number seventeen"),
        ("garbage", "xq#z kjw vvrt qqpl zzxk " * 3),
    ):
        scan, over = (
            pikepdf.open(io.BytesIO(img2pdf.convert(as_bytes(scanned(typed_page(TEXT)))))),
            printed(layer),
        )
        # Another program's reading lies behind the scan.
        (scan.pages[0].add_underlay if name == "garbage" else scan.pages[0].add_overlay)(
            over.pages[0]
        )
        scan.save(folder / f"{name}.pdf")

    (folder / "windows.txt").write_bytes(TEXT.replace("\n", "\r\n").encode("utf-16"))
    (folder / "page.html").write_text(f"<meta charset=utf-8><script>hidden</script><p>{TEXT}</p>")
    mail = EmailMessage()
    mail["Subject"], mail["From"] = "Scan", "office@example.org"
    mail.set_content("See the attachment.")
    mail.add_attachment(as_bytes(page), "image", "png", filename="scan.png")
    (folder / "mail.eml").write_bytes(mail.as_bytes())


def read_all(settings, path):
    found = enrich_files(
        settings, Chain.load(settings, ["hyphens"]), files_under([path], settings), ["hyphens"]
    )
    return {path.name: document_json(stored) for path, stored in found}


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    (folder := tmp_path_factory.mktemp("reading") / "files").mkdir()
    write_files(folder)
    return folder.parent


@pytest.fixture(scope="module")
def read(root, services):
    own = {"passwords": ["granite"], "tika_url": services["OUTCROP_TIKA_URL"]}
    return read_all(load_settings(root / "data").model_copy(update=own), root / "files")


def text_of(document):
    return "\n".join(page["text"] for page in document["pages"])


@pytest.mark.parametrize(
    "name",
    [
        "turned90.png", "turned180.png", "turned270.png", "skewed.jpg", "border.jp2", "wrong dpi.tif",
        "frames.tif", "digital.pdf", "open password.pdf", "known password.pdf", "stamped.pdf",
        "garbage.pdf", "windows.txt", "page.html", "mail.eml",
    ],
)  # fmt: skip
def test_each_word_is_read_once(read, name):
    assert {word: text_of(read[name]).count(word) for word in WORDS} == dict.fromkeys(WORDS, 1)


def test_each_page_has_the_right_source(read):
    sources = [
        read[f"{name}.pdf"]["pages"][0]["source"] for name in ("digital", "stamped", "garbage")
    ]
    assert sources == ["text", "mixed", "ocr"]


def test_a_very_long_log_and_columns(read):
    assert text_of(read["long log.tif"]) == "Endtiefe erreicht"
    assert [line.split()[1] for line in text_of(read["columns.png"]).splitlines()] == [
        "left"
    ] * 8 + ["right"] * 8


def test_a_file_that_needs_a_password_says_so(read):
    assert read["locked.pdf"]["status"] == "failed"
    assert "password" in read["locked.pdf"]["problems"][0]["cause"]


def test_one_page_is_read_again_in_another_language(site, root):
    site.configure(
        (site.data / "outcrop.toml").read_text().replace("ocr]\nenabled = false", "ocr]")
    )
    site.write("russian.png", (root / "russian.png").read_bytes())
    site.ingest()
    site.run("reread", "russian.png", 1, "--language", "rus")
    site.ingest()
    assert site.json("search", "известняки", "--mode", "keyword")["total"] == 1
