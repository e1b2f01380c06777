"""Borehole logs from files that hold them as data: AGS, GEF, BRO XML and LAS."""

import re
from collections.abc import Callable
from typing import Any

from enrichers.filed_logs.ags import read_ags
from enrichers.filed_logs.dutch import read_bro, read_gef
from enrichers.filed_logs.filing import Filing
from enrichers.filed_logs.las import read_las
from outcrop.enricher import BoreholeLog, Data, Page, PageEnricher
from outcrop.errors import OutcropError, PartlyRead, UnreadableFile
from outcrop.geo.systems import local_grids
from outcrop.model.boreholes.lithology import complete
from outcrop.text.decoding import DATA_ENCODINGS, decoded

FILED_LOGS = "filed_logs"
HEAD_BYTES, LISTED_LINES = 8192, 10
KINDS: list[tuple[str, re.Pattern[str], Callable[[Filing], list[BoreholeLog]]]] = [
    ("AGS", re.compile(r'^"?GROUP"?,"?\w{4}\W+HEADING|^"\*\*\w{4}"\W+"\*', re.M), read_ags),
    ("GEF", re.compile(r"\A\s*#GEFID.*?CODE\s*=\s*GEF-BORE-", re.DOTALL | re.IGNORECASE), read_gef),
    ("BRO XML", re.compile(r"\A\s*<.*broservices\.nl/xsd/dsbhr-gt", re.DOTALL), read_bro),
    ("LAS", re.compile(r"^\s*~V.*\n(?:.*\n)*?\s*VERS\s*\.", re.M | re.IGNORECASE), read_las),
]  # fmt: skip


class FiledLogs(PageEnricher):
    """Gives all logs of a file on its first page. It reads the file, since pages are reformatted."""

    name, version = "filed_logs", 1
    gives_way = True
    provides = {FILED_LOGS: Data(shown=False)}

    def fingerprint(self) -> Any:
        return [super().fingerprint(), local_grids(self.settings)]

    def enrich(self, page: Page) -> dict[str, Any]:
        if page.sheet.size or not page.sheet.opens:
            return {}
        path, source = page.sheet.opens
        with path.open("rb") as file:
            head = decoded(file.read(HEAD_BYTES), DATA_ENCODINGS).replace("\r", "\n")
        kind, read = next(((k, read) for k, sign, read in KINDS if sign.search(head)), ("", None))
        if not read:
            return {}
        filing = Filing(path, source, page.number, self.settings)
        try:
            logs = [complete(log).model_dump(mode="json") for log in read(filing)]
        except OSError, MemoryError, OutcropError:
            raise
        except Exception as error:  # each library has errors of its own, and lets others through
            reason = " ".join(str(error).split())[:120] or type(error).__name__
            raise UnreadableFile.coded("logs_damaged", kind=kind, reason=reason) from error
        if lines := sorted(filing.damaged_lines):
            listed = ", ".join(map(str, lines[:LISTED_LINES])) + " …" * (len(lines) > LISTED_LINES)
            partly = PartlyRead.coded("log_lines_damaged", kind=kind, lines=listed)
            partly.values = {FILED_LOGS: logs}
            raise partly
        return {FILED_LOGS: logs}
