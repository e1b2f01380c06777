"""Takes a page's own text out of searches, and leaves its look as it is."""

from functools import cached_property

import pikepdf
from ocrmypdf._graft import strip_invisible_text
from pikepdf import Dictionary, Name, Object


class OldText:
    def __init__(self, pdf: pikepdf.Pdf) -> None:
        self._pdf = pdf

    def remove(self, page: pikepdf.Page, *, visible_too: bool) -> None:
        """Hidden text goes. Visible text gets fonts in which every letter means a space."""
        page.remove_unreferenced_resources()
        self._detach(page.obj, visible_too, {})
        strip_invisible_text(self._pdf, page)  # which leaves the contents in one new stream
        if visible_too:
            _drop_stand_ins(page.Contents)

    def _detach(self, holder: Object, mute: bool, copies: dict[tuple[int, int], Object]) -> None:
        """Gives a page or form resources of its own, since pages that stay may share them."""
        if not isinstance(holder.get(Name.Resources), Dictionary):
            return
        resources = holder.Resources = holder.Resources.copy()
        if mute:
            fonts = _entries(resources, Name.Font)
            resources.Font = Dictionary({name: self._muted(font) for name, font in fonts.items()})
        drawn = _entries(resources, Name.XObject)
        for name, form in drawn.items():
            if form.get(Name.Subtype) == Name.Form:
                if form.objgen not in copies:
                    copies[form.objgen] = form.copy()
                    self._detach(copies[form.objgen], mute, copies)
                    if mute:
                        _drop_stand_ins(copies[form.objgen])
                drawn[name] = copies[form.objgen]
        resources.XObject = Dictionary(drawn)

    def _muted(self, font: Object) -> Object:
        is_composite = font.get(Name.Subtype) == Name.Type0
        if is_composite and not _is_embedded(font):
            return font  # viewers choose its glyphs by their meaning
        muted = self._pdf.make_indirect(font.copy())
        muted.ToUnicode = self._two_byte_spaces if is_composite else self._one_byte_spaces
        return muted

    @cached_property
    def _one_byte_spaces(self) -> Object:
        return self._spaces([""])

    @cached_property
    def _two_byte_spaces(self) -> Object:
        return self._spaces([f"{high:02X}" for high in range(256)])

    def _spaces(self, prefixes: list[str]) -> Object:
        ranges = (f"1 beginbfrange <{p}00> <{p}FF> [{'<0020>' * 256}] endbfrange" for p in prefixes)
        lines = [
            "/CIDInit /ProcSet findresource begin 12 dict begin begincmap",
            "/CMapName /Spaces def /CMapType 2 def",
            f"1 begincodespacerange <{prefixes[0]}00> <{prefixes[-1]}FF> endcodespacerange",
            *ranges,
            "endcmap CMapName currentdict /CMap defineresource pop end end",
        ]
        return self._pdf.make_stream("\n".join(lines).encode())


def _drop_stand_ins(contents: Object) -> None:
    """Readers take a span's `ActualText` in place of its letters, and skip keys they do not know."""
    if b"/ActualText" in (data := contents.read_bytes()):
        contents.write(data.replace(b"/ActualText", b"/FormerText"))


def _entries(resources: Object, kind: Name) -> dict[str, Object]:
    found = resources.get(kind)
    entries = found.items() if isinstance(found, Dictionary) else ()
    return {name: one for name, one in entries if isinstance(one, Dictionary | pikepdf.Stream)}


def _is_embedded(font: Object) -> bool:
    descriptor = font.get(pikepdf.NamePath.DescendantFonts[0].FontDescriptor)
    return isinstance(descriptor, Dictionary) and any("FontFile" in key for key in descriptor)
