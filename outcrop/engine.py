"""The connection to OpenSearch: the cluster that the settings name, or else the bundled one."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from opensearchpy import OpenSearch, TransportError
from opensearchpy.exceptions import RequestError

from outcrop.errors import Unavailable
from outcrop.services.engine import BundledEngine
from outcrop.settings import Settings

logging.getLogger("opensearch").setLevel(logging.ERROR)


class Engine:
    def __init__(self, settings: Settings) -> None:
        self._external = settings.opensearch_url
        self.bundled = None if self._external else BundledEngine(settings)
        self._current: tuple[str, OpenSearch] | None = None

    def start(self) -> None:
        """Lets the bundled engine warm up while the caller does something else."""
        if self.bundled:
            self.bundled.start()

    def release(self) -> None:
        if self.bundled:
            self.bundled.release()

    def is_up(self) -> bool:
        if self.bundled and not self.bundled.address_file.exists():
            return False
        return bool(self._client().ping(request_timeout=3))

    @contextmanager
    def client(self) -> Iterator[OpenSearch]:
        """Within this, any failure but a malformed request is `Unavailable`."""
        try:
            yield self._client()
        except RequestError:
            raise
        except TransportError as error:
            reason = "no connection" if error.status_code == "N/A" else str(error)[:300]
            where = self.bundled.log if self.bundled else "the cluster in `opensearch_url`"
            raise Unavailable(
                f"OpenSearch is not available ({reason}).", f"If this lasts, check {where}."
            ) from error

    def _client(self) -> OpenSearch:
        # The bundled engine has a new port after each restart.
        address = self.bundled.address() if self.bundled else str(self._external)
        if self._current is None or self._current[0] != address:
            headers = self.bundled.headers() if self.bundled else {}
            client = OpenSearch(
                address, headers=headers, timeout=120, max_retries=0, pool_maxsize=16
            )
            self._current = address, client
        return self._current[1]
