"""Opens a scan with a transcript as its text layer, and a transcript by itself as text."""

import os
from collections.abc import Sequence
from pathlib import Path

from ingest.readers.georeference.companions import ending_of
from ingest.readers.opening import OpenFile
from ingest.readers.transcripts.pairing import ENDINGS, format_of, head_of
from ingest.readers.transcripts.parsing import Transcript, shown_name
from outcrop.enricher import WHOLE_PAGE, Options, Reader, Sheet, Source
from outcrop.errors import UnreadableFile
from outcrop.model.messages import Message
from outcrop.model.reasons import reason_of


class TranscribedFile(OpenFile):
    def __init__(self, path: Path, readers: Sequence[Reader], beside: Sequence[Path]) -> None:
        """`beside` are its companions and its transcripts, of which the first that fits is used."""
        companions = [one for one in beside if ending_of(one)]
        transcripts = [one for one in beside if one not in companions]
        settings = readers[0].settings
        alone = _LoneTranscript(Options(), settings)
        alone.path = path
        in_order = sorted([*readers, alone], key=lambda reader: -reader.priority)
        super().__init__(path, in_order, companions)
        self._transcript: Transcript | None = None
        faults = []
        for candidate in transcripts:
            if not (fault := self._try(candidate, settings.limits.file_megabytes)):
                return
            faults.append(fault)
        self.problems += faults

    def sheet(self, number: int) -> Sheet:
        sheet = super().sheet(number)
        if self._transcript and _is_scanned(sheet):
            layer = self._transcript.layer(number, sheet)
            if layer.lines:
                sheet.layer = layer
        return sheet

    def _try(self, path: Path, megabytes: float) -> Message | None:
        name = shown_name(path)
        try:
            if path.stat().st_size > megabytes * 1e6:
                return Message.of("transcript_unreadable", name=name, reason=f"> {megabytes:g} MB")
            transcript = Transcript(path)
        except UnreadableFile as error:
            return error.message
        except PermissionError as error:
            return Message.of("transcript_unreadable", name=name, reason=reason_of(error))
        if (pages := transcript.page_count) != self.page_count:
            return Message.of("transcript_pages", name=name, theirs=pages, ours=self.page_count)
        self._transcript = transcript
        return None


def _is_scanned(sheet: Sheet) -> bool:
    """Born-digital text is better than any transcript of it."""
    return any(picture.box == WHOLE_PAGE for picture in sheet.pictures) and not sheet.layer.printed


class _LoneTranscript(Reader):
    name, version, priority = "transcript", 1, -3
    path: Path
    """It takes no attachment, since that would shift the pages which a plain `OpenFile` shows."""

    def accepts(self, path: Path, head: bytes) -> bool:
        is_named_so = path == self.path and os.fsencode(path).lower().endswith(ENDINGS)
        if not is_named_so or not format_of(path, head_of(path)):
            return False
        try:
            self._source = Transcript(path)
        except UnreadableFile:
            return False  # another reader may still find words in it
        return True

    def open(self, path: Path) -> Source:
        return self._source
