"""The bundled Apache Tika server."""

import shutil
import socket
from pathlib import Path
from urllib.parse import urlsplit

from outcrop.runtime.services.programs import TIKA, java_tool
from outcrop.runtime.services.service import Service


class BundledTika(Service):
    name = "tika"

    def install(self) -> None:
        java_tool(self.settings.cache)
        TIKA.install(self.settings.cache)

    def command(self, port: int) -> list[str]:
        scratch = self.run / "tmp"
        shutil.rmtree(scratch, ignore_errors=True)
        scratch.mkdir()
        return [
            str(java_tool(self.settings.cache)),
            "-Xmx2g",
            "-XX:+UseSerialGC",
            "-XX:+ExitOnOutOfMemoryError",
            "-XX:TieredStopAtLevel=1",
            "-XX:-UsePerfData",
            f"-Djava.io.tmpdir={scratch}",
            "-Djava.awt.headless=true",
            "-jar",
            str(TIKA.install(self.settings.cache)),
            "--noFork",  # the keeper restarts it, and a forked child could outlive both
            f"--config={Path(__file__).with_name('tika-config.xml')}",
            "--host=127.0.0.1",
            f"--port={port}",
        ]

    def answers(self, address: str) -> bool:
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", urlsplit(address).port)) == 0
