"""Settings: `outcrop.toml` in the data folder, overridden by `OUTCROP_*` variables."""

import os
import re
import secrets
import tempfile
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

import platformdirs
from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    IPvAnyNetwork,
    PositiveFloat,
    PositiveInt,
    ValidationError,
)
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict
from pydantic_settings.exceptions import SettingsError

from outcrop.errors import BadInput
from outcrop.text.decoding import decoded

FILE_NAME = "outcrop.toml"


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Limits(Section):
    file_megabytes: PositiveFloat = 4096
    pages: PositiveInt = 20_000
    page_megapixels: PositiveFloat = 600
    nesting: PositiveInt = 8
    attachments: PositiveInt = 2000
    step_seconds: PositiveFloat = 900
    worker_megabytes: PositiveInt = 6144
    picture_cache_megabytes: PositiveFloat = 2000


class Watching(Section):
    settle_seconds: float = Field(2, ge=0)
    scan_seconds: PositiveFloat = 5
    events: bool = True
    ask_before_hours: float = Field(1, ge=0)


class Map(Section):
    tile_url: str | None = Field(None, pattern=r"^https?://[^\s;,/]+/\S*\{")
    attribution: str = ""

    @property
    def leaflet_url(self) -> str:
        """WMTS names the parts of a tile's address otherwise."""
        names = {"tilematrix": "{z}", "tilecol": "{x}", "tilerow": "{y}"}
        return re.sub(r"\{(\w+)}", lambda m: names.get(m[1].lower(), m[0]), self.tile_url or "")


class Web(Section):
    url: str | None = Field(None, pattern=r"^https?://[^/\s]+/?$")
    anonymous: bool = False
    session_hours: PositiveFloat = 12
    user_header: str | None = None
    trusted_proxies: list[IPvAnyNetwork] = []
    first_admin_password: str | None = Field(None, repr=False)


class Dask(Section):
    scheduler: str | None = None
    ca_file: Path | None = None
    certificate: Path | None = None
    key: Path | None = None


def _worker_count() -> int:
    """One for each core, as far as each can have 2 GB."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
    return max(1, min(cores or 1, memory // 2_000_000_000))


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="OUTCROP_", env_nested_delimiter="__", env_ignore_empty=True
    )

    data: Path
    cache: Path = Field(default_factory=lambda: platformdirs.user_cache_path("outcrop"))
    opensearch_url: str | None = Field(None, repr=False)
    opensearch_user: str | None = None
    opensearch_password: str | None = Field(None, repr=False)
    opensearch_ca_file: Path | None = None
    tika_url: str | None = None
    engine_heap_megabytes: int = Field(1024, ge=256)
    workers: PositiveInt = Field(default_factory=_worker_count)
    device: Literal["auto", "cpu", "cuda"] = "auto"
    passwords: list[str] = Field([], repr=False)
    plugins: list[Path] = []
    thesauri: list[Path] = []
    enrichers: dict[str, dict[str, Any]] = {}
    limits: Limits = Limits()
    watch: Watching = Watching()
    map: Map = Map()
    web: Web = Web()
    dask: Dask = Dask()

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return env_settings, init_settings

    def private_folder(self, name: str = "") -> Path:
        """A folder in the data folder, which only its owner may enter."""
        try:
            self.data.mkdir(parents=True, exist_ok=True, mode=0o700)
            if self.data.stat().st_mode & 0o077:
                self.data.chmod(0o700)
            (self.data / name).mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise BadInput(
                f"The data folder {self.data} cannot be used: {error.strerror}.",
                "Give --data a folder that you own.",
            ) from error
        return self.data / name

    def secret(self, name: str) -> str:
        """A random key that stays in the data folder. Of two processes that make it, one wins."""
        file = self.private_folder() / f"{name}.key"
        if not file.exists():
            with (
                tempfile.NamedTemporaryFile("w", dir=self.data) as draft,
                suppress(FileExistsError),
            ):
                print(secrets.token_urlsafe(32), file=draft, flush=True)
                os.fsync(draft.fileno())
                os.link(draft.name, file)
        return file.read_text().strip()


def explain(error: ValidationError, prefix: str = "") -> str:
    return "; ".join(
        f"{prefix}{'.'.join(map(str, item['loc']))}: "
        + ("no such setting" if item["type"] == "extra_forbidden" else item["msg"])
        for item in error.errors()
    )


def load_settings(data: Path | None = None) -> Settings:
    named = data or os.environ.get("OUTCROP_DATA") or platformdirs.user_data_path("outcrop")
    data = Path(named).expanduser().resolve()
    file = data / FILE_NAME
    try:
        written = tomllib.loads(decoded(file.read_bytes())) if file.is_file() else {}
        settings = Settings(**{**written, "data": data})
    except ValidationError as error:
        raise BadInput(
            f"A setting is wrong: {explain(error)}.", f"Correct {file} or the OUTCROP_ variable."
        ) from None
    except SettingsError as error:
        raise BadInput(
            f"An OUTCROP_ variable is wrong: {error}.", 'Write lists as JSON, such as ["a", "b"].'
        ) from None
    except (OSError, ValueError) as error:
        raise BadInput(f"{file} cannot be read: {error}.", "Save it as TOML in UTF-8.") from None
    settings.data = data
    settings.cache = (data / settings.cache.expanduser()).resolve()
    return settings
