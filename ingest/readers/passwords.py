"""The passwords that are tried on a PDF. They are looked up each time, so a new one works at once."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from contextvars import ContextVar
from functools import lru_cache
from pathlib import Path

import pikepdf

from outcrop import settings as settings_module
from outcrop.errors import BadInput
from outcrop.model.paths import signature
from outcrop.settings import Settings, load_settings
from outcrop.store import FILE_NAME, Store, StoreError
from outcrop.store.work.passwords import entered

_lent: ContextVar[Sequence[str]] = ContextVar("passwords", default=())


def known_passwords(settings: Settings) -> tuple[str, ...]:
    found = [*_lent.get(), *settings.passwords]
    # `outcrop enrich` and a worker on another machine may have neither file.
    with suppress(OSError):
        edition = signature((settings.data / settings_module.FILE_NAME).stat())
        found += _written(settings.data, edition)
    with suppress(StoreError), closing(Store(settings.data / FILE_NAME)) as store:
        found += entered(store)
    return tuple(dict.fromkeys(found))


@contextmanager
def lending(passwords: Sequence[str]) -> Iterator[None]:
    """Within this, the readers also know these."""
    with _lent.set(passwords):
        yield


def open_pdf(path: Path, passwords: Iterable[str], *, inherit: bool = True) -> pikepdf.Pdf:
    """Takes the passwords that PDFium takes. Raises `pikepdf.PasswordError` if none fits."""
    for password in passwords:
        # Before AES-256 a password was Latin-1, which PDFium tries by itself and pikepdf does not.
        for spelling in dict.fromkeys([password.encode(), password.encode("latin-1", "replace")]):
            with suppress(pikepdf.PasswordError):
                return pikepdf.open(path, password=spelling, inherit_page_attributes=inherit)
    raise pikepdf.PasswordError("no password fits")


@lru_cache(1)
def _written(data: Path, edition: str) -> list[str]:
    """Those in the settings' file as it is now. The watcher tells if that cannot be read."""
    with suppress(BadInput):
        return load_settings(data).passwords
    return []
