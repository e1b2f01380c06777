"""The built-in taxonomies: their classes, and texts that say what each covers."""

import tomllib
from functools import cache
from pathlib import Path

MAIN_TAXONOMY = "survey"
BUILT_IN = ("survey", "egu")


@cache
def descriptions(taxonomy: str) -> dict[str, list[str]]:
    return tomllib.loads(Path(__file__).with_name(f"{taxonomy}.toml").read_text("utf-8"))


def shipped_model(taxonomy: str) -> Path | None:
    return Path(__file__).with_name(taxonomy) if taxonomy in BUILT_IN else None


def label_name(taxonomy: str, label: str) -> str:
    """The EGU's groups go by their initials."""
    return descriptions("egu").get(label, [label])[0] if taxonomy == "egu" else label
