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
VERSION = (ROOT / ".python-version").read_text().strip()
"""Lingua and ONNX Runtime have no builds for a later Python."""


def prepared(*extras: str, compiled: bool = True) -> Path:
    """The folder of the environment's programs."""
    inputs = (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT) + VERSION.encode()
    state = hashlib.sha256(inputs).hexdigest()[:12]
    stamp = VENV / f"installed-{state}{'-'.join(('', *extras))}"
    if not any(VENV.glob(f"{stamp.name}*")):
        with (ROOT / "pyproject.toml").open() as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not stamp.exists():
                _install(extras, compiled)
                stamp.touch()
    return VENV / "bin"


def _install(extras: tuple[str, ...], compiled: bool) -> None:
    print("Setting up .venv (once).", file=sys.stderr)
    for old in VENV.glob("installed-*"):
        old.unlink()
    if shutil.which("nvidia-smi") and not extras:
        extras = ("gpu",)
    python, uv = VENV / "bin/python", VENV / "bin/uv"
    project = f"{ROOT}[{','.join(extras)}]" if extras else ROOT
    compiling = ["--compile-bytecode"] if compiled else []
    steps = [[uv, "pip", "install", "--python", python, *compiling, "-e", project]]
    if not (uv.exists() and (VENV / f"lib/python{VERSION}").exists()):
        create = [_interpreter(), "-m", "venv", "--clear", VENV]
        steps[:0] = [create, [python, "-m", "pip", "install", "-q", "uv"]]
    environment = {"UV_HTTP_TIMEOUT": "300", **os.environ}
    for step in steps:
        # uv takes its settings from the pyproject.toml of the folder that it runs in.
        if subprocess.call(step, stdout=sys.stderr, cwd=ROOT, env=environment):
            sys.exit(
                "Outcrop's Python packages could not be installed; the cause is above. Check the "
                "network and that Python has its venv module, then run this again."
            )


def _interpreter() -> str:
    if sys.version.startswith(f"{VERSION}."):
        return sys.executable
    return shutil.which(f"python{VERSION}") or sys.exit(
        f"Outcrop needs Python {VERSION}. Install it, for example with `uv python install "
        f"{VERSION}`, so that python{VERSION} is on the PATH."
    )
