"""Small transcripts of pages that are 1000 by 500 units, with one line on each."""

import io

from PIL import Image


def blank_scan(shade=0, pages=1):
    first, *others = [Image.new("L", (200, 100), 255 - shade)] * pages
    first.save(data := io.BytesIO(), "TIFF", save_all=True, append_images=others, dpi=(254, 254))
    return data.getvalue()


def _words(template, text):
    places = enumerate(text.split(), 1)
    return " ".join(template.format(word, x0=100 * n, x1=100 * n + 80) for n, word in places)


def hocr(*pages):
    word = "<span class='ocrx_word' title='bbox {x0} 50 {x1} 100; x_wconf 90'>{}</span>"
    return in_hocr(*(f"<span class='ocr_line'>{_words(word, text)}</span>" for text in pages))


def in_hocr(*pages):
    page = """<div class='ocr_page' title='image "a.tif"; bbox 0 0 1000 500'>{}</div>"""
    head = '<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE html>\n<html><head><title/></head>'
    return f"{head}<body>{''.join(map(page.format, pages))}</body></html>"


def alto(*pages):
    word = '<String HPOS="{x0}" VPOS="50" WIDTH="80" HEIGHT="50" CONTENT="{}"/><SP/>'
    return in_alto(*(f"<TextLine>{_words(word, text)}</TextLine>" for text in pages))


def in_alto(*pages):
    page = (
        '<Page WIDTH="1000" HEIGHT="500"><PrintSpace><TextBlock>{}</TextBlock></PrintSpace></Page>'
    )
    return (
        '<alto xmlns="http://www.loc.gov/standards/alto/ns-v3#"><Description><MeasurementUnit>'
        f"mm10</MeasurementUnit></Description><Layout>{''.join(map(page.format, pages))}</Layout></alto>"
    )


def page_xml(text):
    word = '<Word><Coords points="{x0},50 {x1},50 {x1},100 {x0},100"/>' + reading("{}") + "</Word>"
    line = f"<TextLine>{_words(word, text)}{reading(text)}</TextLine>"
    return in_page_xml(f"<TextRegion>{line}</TextRegion>")


def in_page_xml(regions):
    return (
        '<PcGts xmlns="http://schema.primaresearch.org/PAGE/gts/pagecontent/2019-07-15">'
        f'<Page imageWidth="1000" imageHeight="500">{regions}</Page></PcGts>'
    )


def reading(text, index=1):
    return f'<TextEquiv index="{index}"><Unicode>{text}</Unicode></TextEquiv>'
