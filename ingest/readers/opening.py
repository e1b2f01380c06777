"""Opens a file together with the files inside it, as one run of pages."""

from collections.abc import Sequence
from pathlib import Path

from ingest.readers.georeference.placing import CompanionReader, PlacedSource
from outcrop.enricher import Reader, Sheet, Source
from outcrop.errors import UnknownFormat, UnreadableFile
from outcrop.model.messages import Message
from outcrop.settings import Limits
from outcrop.store.backup import is_store

HEAD_BYTES = 4096


class OpenFile:
    def __init__(
        self, path: Path, readers: Sequence[Reader], companions: Sequence[Path] = ()
    ) -> None:
        self._readers = readers
        self._limits: Limits = readers[0].settings.limits
        self._parts: list[Source] = []
        self._paths: list[Path] = []
        self._opened = 0
        self.problems: list[Message] = []
        """Attachments that cannot be read."""
        try:
            self.reader = self._add(path, 0, companions)
            self._source = self._parts[0]
            self.page_count = sum(part.page_count for part in self._parts)
            if self.page_count > self._limits.pages:
                raise UnreadableFile.coded(
                    "too_many_pages", size=self.page_count, limit=self._limits.pages
                )
        except BaseException:
            self.close()
            raise

    @property
    def metadata(self) -> dict[str, str]:
        return dict(self._source.metadata)

    @property
    def notes(self) -> list[Message]:
        """The problems, and what is wrong with the file's georeference."""
        source = self._source
        return [*self.problems, *(source.problems if isinstance(source, PlacedSource) else ())]

    def sheet(self, number: int) -> Sheet:
        for path, part in zip(self._paths, self._parts):
            if number <= part.page_count:
                sheet = part.sheet(number)
                sheet.opens = (path, part) if number == 1 else None
                return sheet
            number -= part.page_count
        raise IndexError("no such page")

    def close(self) -> None:
        while self._parts:
            self._parts.pop().close()

    def _add(self, path: Path, depth: int, companions: Sequence[Path] = ()) -> str:
        limits, megabytes = self._limits, path.stat().st_size / 1e6
        if is_store(path):
            raise UnreadableFile.coded("outcrop_store")
        if megabytes > limits.file_megabytes:
            raise UnreadableFile.coded(
                "too_many_megabytes", size=megabytes, limit=limits.file_megabytes
            )
        if depth > limits.nesting:
            raise UnreadableFile.coded("nested_too_deep", size=depth, limit=limits.nesting)
        with path.open("rb") as file:
            head = file.read(HEAD_BYTES)
        reader = next((reader for reader in self._readers if reader.accepts(path, head)), None)
        if reader is None:
            raise UnknownFormat.coded("no_reader")
        if companions and isinstance(reader, CompanionReader):
            source = reader.open(path, companions)
        else:
            source = reader.open(path)
        self._parts.append(source)
        self._paths.append(path)
        for attachment in source.attachments:
            self._opened += 1
            if self._opened > limits.attachments:
                self.problems.append(Message.of("too_many_attachments", limit=limits.attachments))
                break
            try:
                self._add(attachment, depth + 1)
            except UnknownFormat:
                continue  # office files are full of binary parts that hold no words
            except UnreadableFile as error:
                self.problems.append(
                    Message.of("attachment", name=attachment.name, problem=error.message)
                )
        return reader.name
