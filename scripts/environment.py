"""Keeps .venv in step with pyproject.toml, with nothing but the standard library."""

import fcntl
import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"


def prepared(*extras: str) -> Path:
    """The folder of the environment's programs."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Outcrop needs Python 3.11 or later. Run this script with a newer python3.")
    state = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()[:12]
    stamp = VENV / f"installed-{state}{'-'.join(('', *extras))}"
    if not any(VENV.glob(f"{stamp.name}*")):
        with (ROOT / "pyproject.toml").open() as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not stamp.exists():
                _install(extras)
                stamp.touch()
    return VENV / "bin"


def _install(extras: tuple[str, ...]) -> None:
    print("Setting up .venv (once).", file=sys.stderr)
    for old in VENV.glob("installed-*"):
        old.unlink()
    if shutil.which("nvidia-smi") and not extras:
        extras = ("gpu",)
    python, uv = VENV / "bin/python", VENV / "bin/uv"
    steps = [[sys.executable, "-m", "venv", VENV], [python, "-m", "pip", "install", "-q", "uv"]]
    project = f"{ROOT}[{','.join(extras)}]" if extras else ROOT
    install = [uv, "pip", "install", "--python", python, "--compile-bytecode", "-e", project]
    for step in [install] if uv.exists() else [*steps, install]:
        if subprocess.call(step, stdout=sys.stderr, env={"UV_HTTP_TIMEOUT": "300", **os.environ}):
            sys.exit(
                "Outcrop's Python packages could not be installed; the cause is above. Check the "
                "network and that Python has its venv module, then run this again."
            )
