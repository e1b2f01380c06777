"""The bundled OpenSearch: its installation, its configuration and its key."""

import base64
import hashlib
import http.client
import json
import os
import shutil
import subprocess
import tempfile
import time
import zipfile
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from outcrop.runtime.cache import cached
from outcrop.runtime.processes import die_with_parent
from outcrop.runtime.services.programs import JDK, KNN_PLUGIN, OPENSEARCH, java_tool
from outcrop.runtime.services.service import START_SECONDS, Service, free_port
from outcrop.settings import Settings

KEY_PLUGIN = Path(__file__).with_name("KeyPlugin.java")
# The rest are unused, and slow the start. The k-NN plugin extends the last two.
MODULES = ("analysis-common", "geo", "transport-netty4", "lang-painless", "transport-grpc")
LATE_OPTIMISING = (
    "-XX:Tier4InvocationThreshold=30000", "-XX:Tier4MinInvocationThreshold=4000",
    "-XX:Tier4CompileThreshold=100000", "-XX:Tier4BackEdgeThreshold=200000",
)  # fmt: skip
"""Six times the JVM's defaults, at which it optimises much code that only runs at the start."""
REHEARSAL = [
    ("PUT", "/trial", {"mappings": {"properties": {"v": {"type": "knn_vector", "dimension": 1}}}}),
    ("POST", "/trial/_doc?refresh", {"text": "marl", "v": [1]}),
    ("POST", "/trial/_search", {"query": {"match": {"text": "marl"}}, "sort": "text.keyword"}),
]
LOGGING = """\
appender.console.type = Console
appender.console.name = console
appender.console.layout.type = PatternLayout
appender.console.layout.pattern = %d{ISO8601} %p %c{1} %m%n
rootLogger.level = warn
rootLogger.appenderRef.console.ref = console
"""


class BundledEngine(Service):
    name = "opensearch"

    def install(self) -> None:
        java_tool(self.settings.cache)
        cached(self._classes().parent, "the search engine's quick start", self._archive_classes)

    def headers(self) -> dict[str, str]:
        credentials = f"outcrop:{self.settings.secret('engine')}".encode()
        return {"Authorization": f"Basic {base64.b64encode(credentials).decode()}"}

    def command(self, port: int) -> list[str]:
        return self._command(port, f"-XX:SharedArchiveFile={self._classes()}")

    def _command(self, port: int, sharing: str) -> list[str]:
        home, config = self._home(), self.settings.private_folder(f"run/{self.name}/config")
        (config / "log4j2.properties").write_text(LOGGING)
        (config / "opensearch.yml").write_text(json.dumps(self._configuration(port)))
        scratch = self.run / "tmp"
        shutil.rmtree(scratch, ignore_errors=True)
        scratch.mkdir()
        heap = self.settings.engine_heap_megabytes
        return [
            str(java_tool(self.settings.cache)),
            f"-Xmx{heap}m",
            f"-Xms{heap // 2}m",
            f"-XX:MaxDirectMemorySize={heap // 2}m",
            "-XX:+UseSerialGC" if heap <= 2048 else "-XX:+UseG1GC",
            "-XX:+ExitOnOutOfMemoryError",
            "-XX:-UsePerfData",
            "--add-modules=jdk.incubator.vector",
            "--enable-native-access=ALL-UNNAMED",
            # The agent that confines plugins and scripts would double the start. There are none
            # but Outcrop's own, so only the classes that the engine asks for are put in place.
            f"-Xbootclasspath/a:{next(home.glob('agent/*-bootstrap-*.jar'))}",
            sharing,
            *LATE_OPTIMISING,
            f"-Djava.io.tmpdir={scratch}",
            "-Djava.awt.headless=true",
            "-Djava.locale.providers=SPI,CLDR",
            "-Dio.netty.noUnsafe=true",
            "-Dio.netty.noKeySetOptimization=true",
            "-Dlog4j.shutdownHookEnabled=false",
            "-Dlog4j2.disable.jmx=true",
            "-Dorg.apache.lucene.store.MMapDirectory.sharedArenaMaxPermits=1",
            # OpenSearch asks its native helper whether it is root, and then refuses to start. No
            # other account can enter root's data folder, so root runs it without that helper.
            *(["-Djna.nosys=true", "-Djna.noclasspath=true"] if os.geteuid() == 0 else []),
            f"-Dopensearch.path.home={home}",
            f"-Dopensearch.path.conf={config}",
            "-Dopensearch.distribution.type=tar",
            "-cp",
            f"{home}/lib/*",
            "org.opensearch.bootstrap.OpenSearch",
        ]

    def answers(self, address: str) -> bool:
        query = "wait_for_status=yellow&wait_for_no_initializing_shards=true&timeout=1s"
        if not (health := self._ask(address, "GET", f"/_cluster/health?{query}")):
            return False
        # Red with nothing left to try is a damaged index, which the projector replaces.
        busy = ("initializing_shards", "number_of_pending_tasks", "number_of_in_flight_fetch")
        settled = health.get("unassigned_shards") and not any(health[name] for name in busy)
        return health.get("timed_out") is False or bool(settled)

    def _configuration(self, port: int) -> dict[str, object]:
        watermark = "cluster.routing.allocation.disk.watermark"
        return {
            "cluster.name": "outcrop",
            "node.name": "outcrop",
            "discovery.type": "single-node",
            "network.host": "127.0.0.1",
            "http.port": port,
            "transport.port": 0,
            "path.data": str(self.settings.data / "engine"),
            "path.logs": str(self.log.parent),
            "action.auto_create_index": False,
            "script.allowed_types": "none",
            "bootstrap.system_call_filter": os.geteuid() != 0,
            f"{watermark}.low": "2gb",
            f"{watermark}.high": "1gb",
            f"{watermark}.flood_stage": "500mb",
            "outcrop.key": self.settings.secret("engine"),
        }

    def _home(self) -> Path:
        recipe = hashlib.sha256(KEY_PLUGIN.read_bytes() + repr(MODULES).encode()).hexdigest()[:8]
        folder = self.settings.cache / "programs" / f"engine-{OPENSEARCH.version}-{recipe}"
        return cached(folder, "the search engine", self._assemble)

    def _classes(self) -> Path:
        return Path(f"{self._home()}-{JDK.version}-classes", "engine.jsa")

    def _archive_classes(self, folder: Path) -> None:
        """Runs an empty engine once. As it ends, the JVM saves its classes ready to be mapped."""
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            trial = BundledEngine(self.settings.model_copy(update={"data": Path(scratch)}))
            address = f"http://127.0.0.1:{(port := free_port())}"
            with subprocess.Popen(
                trial._command(port, f"-XX:ArchiveClassesAtExit={self._classes()}"), cwd=scratch,
                stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, preexec_fn=die_with_parent,
            ) as server:  # fmt: skip
                deadline = time.monotonic() + START_SECONDS
                while server.poll() is None and time.monotonic() < deadline:
                    if trial.answers(address):
                        break
                    time.sleep(0.1)
                for request in REHEARSAL:
                    trial._ask(address, *request)
                server.terminate()

    def _ask(self, address: str, method: str, path: str, body: object = None) -> Any:
        """None if the engine does not answer."""
        connection = http.client.HTTPConnection(address.removeprefix("http://"), timeout=5)
        headers = self.headers() | {"Content-Type": "application/json"}
        with suppress(OSError, ValueError, http.client.HTTPException), closing(connection):
            connection.request(method, path, json.dumps(body) if body else None, headers)
            return json.load(connection.getresponse())
        return None

    def _assemble(self, home: Path) -> None:
        cache = self.settings.cache
        original = OPENSEARCH.install(cache) / "libexec/opensearch"
        for part in ("lib", "agent", *(f"modules/{name}" for name in MODULES)):
            shutil.copytree(original / part, home / part)
        with zipfile.ZipFile(KNN_PLUGIN.install(cache)) as archive:
            archive.extractall(home / "plugins/opensearch-knn")
        classes, plugin = home / "key-classes", home / "plugins/outcrop-key"
        plugin.mkdir()
        compiler: list[str | Path] = [
            java_tool(cache, "javac"),
            "-proc:none",
            "-cp",
            f"{home}/lib/*",
        ]
        subprocess.run([*compiler, "-d", classes, KEY_PLUGIN], check=True)
        packer: list[str | Path] = [java_tool(cache, "jar"), "cf", plugin / "key.jar"]
        subprocess.run([*packer, "-C", classes, "."], check=True)
        (plugin / "plugin-descriptor.properties").write_text(
            "name=outcrop-key\ndescription=Requires the key\nversion=1\njava.version=21\n"
            f"classname=outcrop.KeyPlugin\nopensearch.version={OPENSEARCH.version}\n"
        )


def start_early(settings: Settings) -> None:
    """Lets the bundled engine start while the command is still loading its libraries."""
    if not settings.opensearch_url:
        BundledEngine(settings).start()
