"""Outcrop's core. A plugin needs only the names of `outcrop.enricher`, which are offered here."""

import importlib
import os
import sys
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from outcrop.enricher import *  # noqa: F403

# Nothing leaves the machine. These libraries decide at import whether to report their use.
os.environ.update(HF_HUB_DISABLE_TELEMETRY="1", YOLO_OFFLINE="1", YOLO_AUTOINSTALL="false")
os.environ.setdefault("YOLO_VERBOSE", "false")
os.environ.setdefault("TRANSFORMERS_VERBOSITY", "error")
sys.modules["openvino_telemetry"] = None  # type: ignore[assignment]


def __getattr__(name: str) -> Any:
    # Loaded on demand, so that `outcrop --help` stays quick.
    if name[:1].isupper():
        return getattr(importlib.import_module("outcrop.enricher"), name)
    raise AttributeError(name)
