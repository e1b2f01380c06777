"""Office, mail and HTML files, and archives, through Apache Tika."""

import csv
import io
import re
import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import IO

import requests

from ingest.readers.attachments import natural, place_for
from ingest.readers.data_files import condensed
from ingest.readers.pagination import FlowingText
from ingest.readers.plain_text import read_text_file
from outcrop.enricher import Reader, Source
from outcrop.errors import Unavailable, UnknownFormat, UnreadableFile
from outcrop.runtime.services.programs import TIKA, java_tool
from outcrop.runtime.services.tika import BundledTika

PREVIEW = re.compile(r"(docProps|Thumbnails)/thumbnail|thumbnail\.(emf|wmf)$")
MARKUP = re.compile(r"\[(image|bookmark): [^\]\n]*\]")
METADATA = {"title": "dc:title", "author": "dc:creator", "created": "dcterms:created"}
MAIL_HEADERS = ("dc:title", "Message-From", "Message-To", "Message-Cc")
DATA_KIND = re.compile(r"spreadsheet|excel|dbf|[/+]xml\b")
RANDOM_ID = re.compile(r"^[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}-")
"""Tika puts one before a name that an earlier attachment has too."""


class TikaReader(Reader):
    name, version, priority = "tika", 2, -100

    def prepare(self) -> None:
        if not self.settings.tika_url:
            java_tool(self.settings.cache)
            TIKA.install(self.settings.cache)

    def accepts(self, path: Path, head: bytes) -> bool:
        return True

    def open(self, path: Path) -> Source:
        with tempfile.TemporaryFile() as reply:
            self._unpack(path, reply)
            with zipfile.ZipFile(reply) as parts:
                megabytes = sum(part.file_size for part in parts.infolist()) / 1e6
                if megabytes > (limit := self.settings.limits.file_megabytes):
                    raise UnreadableFile.coded("unpacks_too_large", size=megabytes, limit=limit)
                found = _metadata(parts)
                if "TextAndCSVParser" in found.get("X-TIKA:Parsed-By", ""):
                    return read_text_file(path)  # Tika guesses the encoding from the start alone
                return TikaSource(parts, found)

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


def _metadata(parts: zipfile.ZipFile) -> dict[str, str]:
    csv.field_size_limit(2**31 - 1)
    table = csv.reader(io.StringIO(parts.read("__METADATA__").decode(), newline=""))
    return {row[0]: "; ".join(row[1:]) for row in table if row}


class TikaSource(FlowingText):
    def __init__(self, parts: zipfile.ZipFile, found: dict[str, str]) -> None:
        self._folder = tempfile.TemporaryDirectory()
        self.metadata = {name: found[key] for name, key in METADATA.items() if found.get(key)}
        kind = found.get("Content-Type", "")
        text = MARKUP.sub("", parts.read("__TEXT__").decode())
        if kind.startswith("message/"):
            text = "\n".join([*(found[key] for key in MAIL_HEADERS if key in found), "", text])
        self.attachments = list(self._extract(parts))
        if not self.attachments and not text.strip() and not _is_document(found):
            raise UnknownFormat.coded("unknown_format", kind=kind)
        super().__init__(condensed(text) if DATA_KIND.search(kind) else text)

    def close(self) -> None:
        self._folder.cleanup()

    def _extract(self, parts: zipfile.ZipFile) -> Iterator[Path]:
        for index, part in enumerate(sorted(parts.infolist(), key=_place)):
            name = RANDOM_ID.sub("", part.filename)
            if name in ("__TEXT__", "__METADATA__") or PREVIEW.search(name) or not part.file_size:
                continue
            target = place_for(self._folder.name, index, name)
            with parts.open(part) as packed, target.open("wb") as file:
                shutil.copyfileobj(packed, file)
            yield target


def _place(part: zipfile.ZipInfo) -> tuple[object, ...]:
    """By name, with 2 before 10. Of namesakes Tika tells only the first, so content decides."""
    name = RANDOM_ID.sub("", part.filename)
    return natural(name), name, name != part.filename, part.CRC, part.file_size


def _is_document(metadata: dict[str, str]) -> bool:
    """Whether a file without words is an empty document, rather than something else."""
    parsed = "EmptyParser" not in metadata.get("X-TIKA:Parsed-By", "")
    kinds = ("text/", "office", "opendocument", "msword", "ms-", "rtf")
    return parsed and any(kind in metadata.get("Content-Type", "") for kind in kinds)
