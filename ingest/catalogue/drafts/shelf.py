"""Where uploaded catalogues wait, and for how long."""

import re
import secrets
import shutil
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from typing import IO

from ingest.catalogue.drafts.draft import Draft, Plan
from ingest.catalogue.drafts.jobs import is_working
from ingest.catalogue.importing import Options
from outcrop.errors import BadInput, Unavailable
from outcrop.settings import Settings

FOLDER = "catalogue-uploads"
KEPT_HOURS = 24
LONGEST_NAME_BYTES = 200


def receive(
    settings: Settings, uploader: str, files: Sequence[tuple[str, IO[bytes]]], options: Options
) -> Draft:
    """Several files are the parts of one Shapefile, or ISO records."""
    names = [_own_name(name) for name, _ in files]
    source = _source_among(names)
    draft = Draft(settings.private_folder(FOLDER) / secrets.token_hex(12))
    try:
        for number, (name, (_, stream)) in enumerate(zip(names, files)):
            # Records from different folders often have one name.
            folder = draft.upload if source in names else draft.upload / source / f"{number:06}"
            folder.mkdir(parents=True, exist_ok=True)
            with (folder / name).open("wb") as file:
                shutil.copyfileobj(stream, file)
        draft.save_plan(Plan(source, uploader, options=options))
    except OSError as error:
        discard(draft)
        raise Unavailable(
            t"The file cannot be saved: {error.strerror}.", "Check the data folder's free space."
        ) from error
    return draft


def find(settings: Settings, draft_id: str) -> Draft | None:
    draft = Draft(settings.data / FOLDER / draft_id)
    return draft if re.fullmatch("[0-9a-f]{24}", draft_id) and draft.has_plan() else None


def drafts(settings: Settings) -> list[Draft]:
    """The latest first."""
    found = (find(settings, folder.name) for folder in (settings.data / FOLDER).glob("*"))
    return sorted(filter(None, found), key=lambda draft: -draft.touched)


def discard(draft: Draft) -> None:
    shutil.rmtree(draft.folder, ignore_errors=True)


def sweep(settings: Settings) -> None:
    """Discards those that nobody has worked on for a day, and uploads that were cut short."""
    for draft in map(Draft, (settings.data / FOLDER).glob("*")):
        with suppress(OSError):
            if time.time() - draft.touched > KEPT_HOURS * 3600 and not is_working(draft):
                discard(draft)


def _own_name(given: str) -> str:
    name = "".join(sign for sign in PureWindowsPath(given).name if sign.isprintable())
    # The end is kept, since it tells the format.
    return name.encode()[-LONGEST_NAME_BYTES:].decode(errors="ignore").strip(". ") or "catalogue"


def _source_among(names: Sequence[str]) -> str:
    if not names:
        raise BadInput("No file is chosen.", "Choose a catalogue's file.")
    if len(names) == 1:
        return names[0]
    shapes = [name for name in names if name.lower().endswith(".shp")]
    if len(shapes) == 1 and all(name.startswith(Path(shapes[0]).stem) for name in names):
        return shapes[0]
    if all(name.lower().endswith(".xml") for name in names):
        return f"{min(names)} +{len(names) - 1}"
    raise BadInput(
        "These files are neither the parts of one Shapefile nor ISO records.",
        "Choose one catalogue at a time.",
    )
