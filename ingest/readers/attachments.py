"""What all readers do alike with the files inside a file."""

import re
from pathlib import Path, PurePosixPath


def natural(name: str) -> list[int | str]:
    """A sort key that puts 2 before 10."""
    pieces = re.split(r"(\d{1,30})", name.casefold())
    return [int(piece) if index % 2 else piece for index, piece in enumerate(pieces)]


def place_for(folder: str, index: int, name: str) -> Path:
    """A new path within the folder, whatever the name holds."""
    safe_name = re.sub(r"[^\w.-]", "_", PurePosixPath(name).name)[-60:].lstrip(".")
    target = Path(folder, str(index), safe_name or "part")
    target.parent.mkdir()
    return target
