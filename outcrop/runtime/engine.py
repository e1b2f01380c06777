"""The connection to OpenSearch: the cluster that the settings name, or else the bundled one."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import orjson
from opensearchpy import JSONSerializer, OpenSearch, TransportError
from opensearchpy.exceptions import (
    AuthenticationException,
    AuthorizationException,
    RequestError,
    SerializationError,
    SSLError,
)

from outcrop.errors import BadInput, Unavailable
from outcrop.model.phrases import phrase
from outcrop.runtime.services.engine import BundledEngine
from outcrop.settings import Settings

logging.getLogger("opensearch").setLevel(logging.ERROR)
ADDRESS_SECONDS = 0.1


class QuickJson(JSONSerializer):
    def loads(self, s: str) -> Any:
        return orjson.loads(s)


class Engine:
    def __init__(self, settings: Settings) -> None:
        self._settings, self._external = settings, settings.opensearch_url
        self.bundled = None if self._external else BundledEngine(settings)
        self._current: tuple[str, OpenSearch] | None = None
        self._trusted_until = 0.0

    def start(self) -> None:
        """Lets the bundled engine warm up while the caller does something else."""
        if self.bundled:
            self.bundled.start()
        else:
            self._check_cluster()

    def release(self) -> None:
        self._trusted_until = 0.0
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
            reason = phrase("no connection") if error.status_code == "N/A" else str(error)[:300]
            if self.bundled:
                raise Unavailable.coded(
                    "engine_away", reason=reason, log=str(self.bundled.log)
                ) from error
            raise Unavailable.coded("cluster_away", reason=reason) from error

    def _client(self) -> OpenSearch:
        # The bundled engine has a new port after each restart, which takes far longer than this.
        if self._current and time.monotonic() < self._trusted_until:
            return self._current[1]
        address = self.bundled.address() if self.bundled else str(self._external)
        if self._current is None or self._current[0] != address:
            options = {"headers": self.bundled.headers()} if self.bundled else self._credentials()
            client = OpenSearch(
                address,
                timeout=120,
                max_retries=0,
                pool_maxsize=16,
                serializer=QuickJson(),
                **options,
            )
            self._current = address, client
        self._trusted_until = time.monotonic() + ADDRESS_SECONDS
        return self._current[1]

    def _credentials(self) -> dict[str, Any]:
        settings, options = self._settings, dict[str, Any]()
        if settings.opensearch_user:
            options["http_auth"] = settings.opensearch_user, settings.opensearch_password or ""
        if settings.opensearch_ca_file:
            options["ca_certs"] = str(settings.data / settings.opensearch_ca_file)
        return options

    def _check_cluster(self) -> None:
        """What waiting cannot mend is refused. A cluster that is merely away is waited for."""
        try:
            version = self._client().info(request_timeout=10)["version"]
            plugins = self._client().cat.plugins()
        except SSLError as error:
            raise BadInput(
                t"OpenSearch's certificate is not trusted ({str(error.error)[-160:]}).",
                "Give its authority's certificate as `opensearch_ca_file`.",
            ) from None
        except AuthenticationException, AuthorizationException:
            raise BadInput(
                "OpenSearch refuses the credentials.",
                "Check `opensearch_user` and `opensearch_password`, and that user's rights.",
            ) from None
        except TransportError:
            return
        except KeyError, TypeError, ValueError, SerializationError:
            version = {}
        if version.get("distribution") != "opensearch" or int(version["number"].split(".")[0]) < 3:
            number = version.get("number")
            found = phrase(t"version {number}" if number else "something else")
            raise BadInput(t"`opensearch_url` leads to {found}.", "Use OpenSearch 3 or later.")
        if "opensearch-knn" not in plugins:
            raise BadInput(
                "OpenSearch lacks the k-NN plugin.", "Install opensearch-knn on every node."
            )
