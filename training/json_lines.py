"""Labelled sets come as JSON Lines, plain or gzipped."""

import gzip
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from outcrop.errors import BadInput


def json_lines(path: Path) -> Iterator[Any]:
    number = 0
    try:
        with (gzip.open if path.suffix == ".gz" else open)(
            path, "rt", encoding="utf-8-sig"
        ) as lines:
            for number, line in enumerate(lines, 1):  # noqa: B007
                if line.strip():
                    yield json.loads(line)
    except (OSError, ValueError, EOFError) as error:
        raise BadInput(
            f"{path} cannot be read at line {number}: {error}.", "Save it as JSON Lines in UTF-8."
        ) from error
