"""An installation of Outcrop in a scratch folder, driven as a user would. The tests use it too."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil
import requests

from mappings.definition import generation_as
from outcrop.runtime.engine import Engine
from outcrop.settings import Settings, load_settings
from outcrop.store import Store
from outcrop.store.work.chains import timings
from outcrop.store.work.indexing import unindexed
from outcrop.store.work.queue import count_rest

MODELS = (
    "ocr", "figures", "embeddings", "topics", "places", "language", "ages", "description",
    "commodities", "permits",
)  # fmt: skip


def without(*enrichers: str) -> str:
    return "".join(f"[enrichers.{name}]\nenabled = false\n" for name in enrichers)


def wait_for[Found](condition: Callable[[], Found], seconds: float = 90) -> Found:
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"not within {seconds} s")
        time.sleep(0.1)
    return found


class Site:
    def __init__(
        self, root: Path, settings: str = "", environment: dict[str, str] | None = None
    ) -> None:
        self.root, self.folder, self.data = root, root / "archive", root / "data"
        for folder in (self.folder, self.data):
            folder.mkdir(parents=True, exist_ok=True)
        self.configure(settings)
        self.environment = {"OUTCROP_DATA": str(self.data), **(environment or {})}
        self.command = [sys.executable, "-m", "outcrop"]
        self.started: list[subprocess.Popen[bytes]] = []
        self.web, self.address = requests.Session(), ""
        self.web.trust_env = False

    def __enter__(self) -> Site:
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()

    def configure(self, settings: str) -> None:
        (self.data / "outcrop.toml").write_text(settings)

    @property
    def settings(self) -> Settings:
        own = {name.removeprefix("OUTCROP_").lower(): v for name, v in self.environment.items()}
        shared = {n: v for n, v in own.items() if n.startswith(("opensearch", "tika"))}
        return load_settings(self.data).model_copy(update=shared)

    @property
    def store(self) -> Store:
        return Store.of(self.settings)

    def engine(self) -> Engine:
        return Engine(self.settings)

    def write(self, name: str, content: str | bytes) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def run(
        self, *arguments: Any, code: int | None = 0, typed: str = ""
    ) -> subprocess.CompletedProcess[str]:
        done = subprocess.run(
            [*self.command, *map(str, arguments)], env=os.environ | self.environment, input=typed,
            capture_output=True, text=True, errors="replace", cwd=self.root,
        )  # fmt: skip
        if code not in (None, done.returncode) or "Traceback" in done.stderr:
            raise AssertionError(f"{arguments} gave {done.returncode}: {done.stdout}{done.stderr}")
        return done

    def json(self, *arguments: Any) -> Any:
        return json.loads(self.run(*arguments, "--json").stdout)

    def ingest(self, code: int | None = 0) -> subprocess.CompletedProcess[str]:
        return self.run("ingest", self.folder, code=code)

    def start(self, *arguments: Any) -> subprocess.Popen[bytes]:
        with self.output(len(self.started)).open("wb") as output:
            process = subprocess.Popen(
                [*self.command, *map(str, arguments)], env=os.environ | self.environment,
                stdin=subprocess.DEVNULL, stdout=output, stderr=output, cwd=self.root,
            )  # fmt: skip
        self.started.append(process)
        return process

    def output(self, number: int = -1) -> Path:
        return self.root / f"output-{number if number >= 0 else len(self.started) - 1}.log"

    def serve(self, *arguments: Any) -> subprocess.Popen[bytes]:
        """Runs `up`, or the command given, and waits until it answers."""
        process = self.start(*(arguments or ("up", self.folder)), "--port", 0)

        def address() -> re.Match[str] | None:
            if process.poll() is not None:
                raise AssertionError(self.output().read_text())
            return re.search(r"Open (http\S+)/ ", self.output().read_text())

        self.address = wait_for(address, 900)[1]  # type: ignore[index]
        wait_for(lambda: self.get("/healthz").ok, 200)
        if not arguments:
            wait_for(lambda: generation_as(self.store, "live"), 200)
        return process

    def stop(self) -> None:
        for process in self.started:
            process.send_signal(signal.SIGINT)
        for process in self.started:
            with suppress(subprocess.TimeoutExpired):
                process.wait(40)
            process.kill()

    def get(self, path: str, **parameters: Any) -> requests.Response:
        return self.web.get(self.address + path, params=parameters)

    def post(self, path: str, **form: Any) -> requests.Response:
        return self.web.post(self.address + path, form)

    def await_enrichers(self, seconds: float = 200) -> None:
        """Until what is searchable by words also has its figures and vectors in the index."""
        store = self.store
        wait_for(lambda: not count_rest(store) and not unindexed(store), seconds)

    def search(self, query: str = "", **parameters: Any) -> Any:
        response = self.get("/api/search", q=query, **parameters)
        if not response.ok:
            raise AssertionError(response.text)
        return response.json()

    def await_search(self, seconds: float = 200) -> None:
        """After a start, a restore or a lost engine. At any other time an error fails the test."""
        wait_for(lambda: generation_as(self.store, "live"), seconds)
        wait_for(lambda: self.get("/api/search").status_code != 503, seconds)

    def paths(self, query: str = "", **parameters: Any) -> list[str]:
        hits = self.search(query, **{"mode": "keyword", "size": 200} | parameters)["hits"]
        return sorted(path for hit in hits for path in hit["paths"])

    def hit(self, query: str, seconds: float = 90) -> Any:
        """Waits for a document with these words."""
        return wait_for(lambda: self.search(query, mode="keyword")["hits"], seconds)[0]

    def status(self) -> Any:
        return self.get("/api/status").json()

    def steps(self) -> dict[str, int]:
        """How often each enricher has run."""
        return {name: timing.steps for name, timing in timings(self.store).items()}

    def processes(self, containing: str = "") -> list[psutil.Process]:
        """All that run for this data folder, whoever their parent is by now."""
        found = []
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                is_ours = process.environ().get("OUTCROP_DATA") == str(self.data)
                if is_ours and containing in " ".join(process.cmdline()):
                    found.append(process)
        return found

    def index_rows(self) -> dict[str, list[str]]:
        """Every row of the live index, with each document's paths in place of its random id."""
        from search.searcher import Searcher

        engine = self.engine()
        indices = Searcher(self.settings, self.store, engine).indices
        rows = {
            kind: [hit["_source"] for hit in indices.scan(kind, {"sort": "_doc"})]
            for kind in ("documents", "passages", "summaries", "figures")
        }
        engine.release()
        names = {row["id"]: row["paths"] for row in rows["documents"]}
        return {
            kind: sorted(
                json.dumps(
                    row | {"id": None, "document": names.get(row.get("document"))}, sort_keys=True
                )
                for row in own
            )
            for kind, own in rows.items()
        }
