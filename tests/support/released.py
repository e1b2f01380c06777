"""The folders that the release with store format 1 made. See format_1/recipe.py."""

import json
import tarfile

from support.setups import SUPPORT

PASSWORD = "correct horse"
CLOSED_BY_THE_UPGRADE = {
    "hr/101_dismissal_letter.txt": "internal",
    "lawsuits/overwritten.txt": "internal; groups: legal",
    "tender.txt": "internal; embargo: 2045-12-31",
}


def unpack(root):
    """Gives what that release served."""
    with tarfile.open(SUPPORT / "format_1/made.tar.gz") as bundle:
        bundle.extractall(root, filter="data")
    return json.loads((root / "answers.json").read_text())


def as_released(now, then):
    """Today's answer without the fields that have been added since."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {name: as_released(now.get(name, "missing"), then[name]) for name in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_released, now, then))
    return now
