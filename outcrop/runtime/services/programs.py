"""Downloads pinned programs into the cache: from conda-forge, and Java artifacts from Maven."""

import asyncio
import hashlib
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from outcrop.errors import DownloadFailed
from outcrop.runtime.cache import cached
from outcrop.runtime.console import console


@dataclass(frozen=True)
class CondaPackage:
    name: str
    version: str
    dependencies: bool = True

    def install(self, cache: Path) -> Path:
        """The prefix that holds it."""
        label = f"{self.name}-{self.version}"
        by_hand = cache / "supplied" / label
        if by_hand.is_dir():
            return by_hand

        def build(prefix: Path) -> None:
            try:
                asyncio.run(self._install(prefix, cache / "downloads"))
            except Exception as error:
                raise DownloadFailed(
                    f"{self.name} {self.version} could not be installed from conda-forge: {error}.",
                    "Check the network and the disk, or supply it with: micromamba create "
                    f"-p {by_hand} -c conda-forge {self.name}={self.version}",
                ) from error

        return cached(cache / "programs" / label, f"{self.name} {self.version}", build)

    async def _install(self, prefix: Path, downloads: Path) -> None:
        import rattler

        records = await rattler.solve(
            ["conda-forge"],
            [f"{self.name} =={self.version}"],
            gateway=rattler.Gateway(downloads / "index"),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        wanted = [r for r in records if self.dependencies or r.name.normalized == self.name]
        await rattler.install(wanted, prefix, cache_dir=downloads / "packages", show_progress=True)


@dataclass(frozen=True)
class MavenArtifact:
    group: str
    name: str
    version: str
    packaging: str
    sha256: str

    def install(self, cache: Path) -> Path:
        """The file, checked against its pinned hash."""
        file_name = f"{self.name}-{self.version}.{self.packaging}"
        by_hand = cache / "supplied" / file_name
        remedy = (
            f"Check the network, or save {self.group}:{self.name}:{self.version} "
            f"({self.packaging}) from Maven Central as {by_hand}."
        )

        def build(folder: Path) -> None:
            try:
                with tempfile.TemporaryDirectory(dir=folder) as scratch:
                    source = by_hand if by_hand.exists() else self._download(Path(scratch))
                    shutil.copy(source, folder / file_name)
            except Exception as error:
                raise DownloadFailed(
                    f"{file_name} could not be fetched: {error}.", remedy
                ) from error
            if hashlib.sha256((folder / file_name).read_bytes()).hexdigest() != self.sha256:
                raise DownloadFailed(f"{file_name} lacks the SHA-256 {self.sha256}.", remedy)

        return cached(cache / "programs" / file_name, file_name, build) / file_name

    def _download(self, scratch: Path) -> Path:
        from jgo.maven import MavenContext, PythonResolver

        resolver = PythonResolver(progress_callback=_progress_bar)
        maven = MavenContext(resolver, repo_cache=scratch, local_repos=[], timeout=120)
        component = maven.project(self.group, self.name).at_version(self.version)
        return component.artifact(packaging=self.packaging).resolve()


@contextmanager
def _progress_bar(name: str, size: int) -> Iterator[Callable[[int], None]]:
    from rich.errors import LiveError
    from rich.progress import DownloadColumn, Progress

    progress = Progress(*Progress.get_default_columns(), DownloadColumn(), console=console)
    with ExitStack() as shown:
        with suppress(LiveError):  # rich 13 shows no bar within another
            shown.enter_context(progress)
        task = progress.add_task(name, total=size)
        yield lambda count: progress.advance(task, count)


JDK = CondaPackage("openjdk", "25.0.2")
OPENSEARCH = CondaPackage("opensearch", "3.5.0", dependencies=False)
TESSERACT = CondaPackage("tesseract", "5.5.3")
KNN_PLUGIN = MavenArtifact(
    "org.opensearch.plugin",
    "opensearch-knn",
    "3.5.0.0",
    "zip",
    "99fdf3ac9ef95974e276298b83a58532bf21ba13bd5fd96a4b59465b7e613309",
)
TIKA = MavenArtifact(
    "org.apache.tika",
    "tika-server-standard",
    "3.3.2",
    "jar",
    "cdbe7fde72583dec8528f9c0ed962cacb7f6624f9900b1f733df638410f77540",
)


def java_tool(cache: Path, name: str = "java") -> Path:
    return JDK.install(cache) / "lib/jvm/bin" / name
