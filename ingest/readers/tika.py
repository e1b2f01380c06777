"""Office, mail, HTML and text files, and archives, through Apache Tika."""

import csv
import io
import re
import shutil
import tempfile
import textwrap
import unicodedata
import zipfile
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import IO

import requests

from outcrop.enricher import Reader, Sheet, Source
from outcrop.errors import Unavailable, UnknownFormat, UnreadableFile
from outcrop.runtime.services.programs import TIKA, java_tool
from outcrop.runtime.services.tika import BundledTika

PAGE_CHARACTERS = 3000
PREVIEW = re.compile(r"(docProps|Thumbnails)/thumbnail|thumbnail\.(emf|wmf)$")
MARKUP = re.compile(r"\[(image|bookmark): [^\]\n]*\]")
METADATA = {"title": "dc:title", "author": "dc:creator", "created": "dcterms:created"}
MAIL_HEADERS = ("dc:title", "Message-From", "Message-To", "Message-Cc")


class TikaReader(Reader):
    name, version, priority = "tika", 1, -100

    def prepare(self) -> None:
        if not self.settings.tika_url:
            java_tool(self.settings.cache)
            TIKA.install(self.settings.cache)

    def accepts(self, path: Path, head: bytes) -> bool:
        return True

    def open(self, path: Path) -> Source:
        folder = tempfile.TemporaryDirectory()
        with tempfile.TemporaryFile() as reply:
            self._unpack(path, reply)
            with zipfile.ZipFile(reply) as parts:
                megabytes = sum(part.file_size for part in parts.infolist()) / 1e6
                if megabytes > (limit := self.settings.limits.file_megabytes):
                    raise UnreadableFile.coded("unpacks_too_large", size=megabytes, limit=limit)
                with path.open("rb") as file:
                    return TikaSource(parts, folder, has_form_feeds=b"\f" in file.read(1 << 16))

    @cached_property
    def _bundled(self) -> BundledTika:
        return BundledTika(self.settings)

    def _unpack(self, path: Path, reply: IO[bytes]) -> None:
        address = (self.settings.tika_url or self._bundled.address()).rstrip("/")
        # Only the ending of the name goes into the header: it tells short text from noise.
        suffix = path.suffix.lower() if re.fullmatch(r"\.[A-Za-z0-9]+", path.suffix) else ""
        headers = {
            "Accept": "application/zip",
            "Content-Disposition": f"attachment; filename=file{suffix}",
            "X-Tika-OCRskipOcr": "true",
            "unpackMaxBytes": str(min(2**31 - 9, int(self.settings.limits.file_megabytes * 1e6))),
        }
        with requests.Session() as session, path.open("rb") as file:
            session.trust_env = False  # no document goes through a proxy
            try:
                response = session.put(f"{address}/unpack/all", file, headers=headers, stream=True)
                if response.status_code in (404, 429, 502, 503, 504):
                    response.raise_for_status()
                if response.status_code != 200:
                    raise _refusal(response.text)
                reply.writelines(response.iter_content(1 << 16))
            except requests.RequestException as error:
                if not self.settings.tika_url and isinstance(error, requests.ConnectionError):
                    raise TikaLost() from error
                raise Unavailable.coded("tika_away", reason=type(error).__name__) from error


class TikaLost(ChildProcessError):
    """The bundled Tika died over this file, which is to blame if that keeps happening."""


def _refusal(trace: str) -> UnreadableFile:
    if "Encrypted" in trace:
        return UnreadableFile.coded("file_encrypted")
    if "TikaMemoryLimitException" in trace:
        return UnreadableFile.coded("part_too_large")
    return UnreadableFile.coded("file_damaged")


class TikaSource(Source):
    def __init__(
        self, parts: zipfile.ZipFile, folder: tempfile.TemporaryDirectory[str], has_form_feeds: bool
    ) -> None:
        self._folder = folder
        csv.field_size_limit(2**31 - 1)
        table = csv.reader(io.StringIO(parts.read("__METADATA__").decode(), newline=""))
        found = {row[0]: "; ".join(row[1:]) for row in table if row}
        self.metadata = {name: found[key] for name, key in METADATA.items() if found.get(key)}
        kind = found.get("Content-Type", "")
        text = MARKUP.sub("", parts.read("__TEXT__").decode())
        if kind.startswith("text/plain") and has_form_feeds:
            text = text.replace("\ufffd", "\f")  # Tika takes them for invalid characters
        if kind.startswith("message/"):
            text = "\n".join([*(found[key] for key in MAIL_HEADERS if key in found), "", text])
        self.attachments = list(self._extract(parts))
        if not self.attachments and not text.strip() and not _is_document(found):
            raise UnknownFormat.coded("unknown_format", kind=kind)
        self._pages = _paginate(unicodedata.normalize("NFC", text))
        self.page_count = len(self._pages)

    def sheet(self, number: int) -> Sheet:
        return Sheet(self._pages[number - 1])

    def close(self) -> None:
        self._folder.cleanup()

    def _extract(self, parts: zipfile.ZipFile) -> Iterator[Path]:
        for index, part in enumerate(sorted(parts.infolist(), key=lambda part: part.filename)):
            name = part.filename
            if name in ("__TEXT__", "__METADATA__") or PREVIEW.search(name) or not part.file_size:
                continue
            safe_name = re.sub(r"[^\w.-]", "_", PurePosixPath(name).name)[-60:].lstrip(".")
            target = Path(self._folder.name, str(index), safe_name or "part")
            target.parent.mkdir()
            with parts.open(part) as packed, target.open("wb") as file:
                shutil.copyfileobj(packed, file)
            yield target


def _is_document(metadata: dict[str, str]) -> bool:
    """Whether a file without words is an empty document, rather than something else."""
    parsed = "EmptyParser" not in metadata.get("X-TIKA:Parsed-By", "")
    kinds = ("text/", "office", "opendocument", "msword", "ms-", "rtf")
    return parsed and any(kind in metadata.get("Content-Type", "") for kind in kinds)


def _paginate(text: str) -> list[str]:
    """These formats have no fixed pages, so one ends at a form feed or when it is full."""
    pages: list[str] = []
    for section in text.split("\f"):
        page = ""
        for line in section.splitlines():
            long = len(line) > PAGE_CHARACTERS
            for piece in (
                textwrap.wrap(line, PAGE_CHARACTERS, break_on_hyphens=False) if long else [line]
            ):
                if len(page) + len(piece) > PAGE_CHARACTERS:
                    pages.append(page)
                    page = ""
                page += piece + "\n"
        pages.append(page)
    return [re.sub(r"\n\s*\n", "\n\n", page).strip() for page in pages if page.strip()] or [""]
