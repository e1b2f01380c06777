"""Settings and files that tests share."""

from pathlib import Path

from benchmarks.chaos import QUICK
from benchmarks.site import MODELS, without

SUPPORT = Path(__file__).parent
ROOT = SUPPORT.parents[1]
PLUGINS = SUPPORT / "plugins"
LIGHT = QUICK + without(*MODELS)
"""A chain that loads no model."""
TWO_WORKERS = {"OUTCROP_WORKERS": "2"}
