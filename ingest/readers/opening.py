"""Opens a file together with the files inside it, as one run of pages."""

from collections.abc import Sequence
from pathlib import Path

from outcrop.enricher import Reader, Sheet, Source
from outcrop.errors import UnknownFormat, UnreadableFile
from outcrop.settings import Limits

HEAD_BYTES = 4096


def past_limit(what: str, setting: str, limit: float) -> UnreadableFile:
    return UnreadableFile(
        f"{what}, and the limit is {limit:,g}.", f"Split the file, or raise `limits.{setting}`."
    )


class OpenFile:
    def __init__(self, path: Path, readers: Sequence[Reader]) -> None:
        self._readers = readers
        self._limits: Limits = readers[0].settings.limits
        self._parts: list[Source] = []
        self._opened = 0
        self.problems: list[tuple[str, str]] = []
        """Attachments that cannot be read."""
        try:
            self.reader = self._add(path, depth=0)
            self.metadata = dict(self._parts[0].metadata)
            self.page_count = sum(part.page_count for part in self._parts)
            if self.page_count > self._limits.pages:
                raise past_limit(f"It has {self.page_count:,} pages", "pages", self._limits.pages)
        except BaseException:
            self.close()
            raise

    def sheet(self, number: int) -> Sheet:
        for part in self._parts:
            if number <= part.page_count:
                return part.sheet(number)
            number -= part.page_count
        raise IndexError("no such page")

    def close(self) -> None:
        while self._parts:
            self._parts.pop().close()

    def _add(self, path: Path, depth: int) -> str:
        limits, megabytes = self._limits, path.stat().st_size / 1e6
        if megabytes > limits.file_megabytes:
            raise past_limit(f"It has {megabytes:,.1f} MB", "file_megabytes", limits.file_megabytes)
        if depth > limits.nesting:
            raise past_limit(f"Files are nested {depth} deep in it", "nesting", limits.nesting)
        with path.open("rb") as file:
            head = file.read(HEAD_BYTES)
        reader = next((reader for reader in self._readers if reader.accepts(path, head)), None)
        if reader is None:
            raise UnknownFormat("No reader takes this kind of file.", "Save it as PDF.")
        self._parts.append(source := reader.open(path))
        for attachment in source.attachments:
            self._opened += 1
            if self._opened > limits.attachments:
                refusal = past_limit("It holds too many files", "attachments", limits.attachments)
                self.problems.append((refusal.cause, refusal.remedy))
                break
            try:
                self._add(attachment, depth + 1)
            except UnknownFormat:
                continue  # office files are full of binary parts that hold no words
            except UnreadableFile as error:
                self.problems.append((f"Attachment {attachment.name}: {error.cause}", error.remedy))
        return reader.name
