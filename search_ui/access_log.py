"""Enters in the access log who reads a document that is more than internal."""

import time
from functools import lru_cache

from outcrop.access.rules import INTERNAL, PUBLIC
from outcrop.access.viewers import Viewer
from outcrop.store import Store
from outcrop.store.access.audit import audit_reading
from outcrop.store.archive.documents import StoredDocument
from search_ui.archive import viewer


def log_reading(stored: StoredDocument, page: int | None) -> None:
    """Cheap enough for every tile. Without a page, the document as a whole is meant."""
    if stored.rule not in (PUBLIC, INTERNAL):
        _tell_the_store(stored.store, viewer(), stored.id, page, minute=time.time() // 60)


@lru_cache(4096)
def _tell_the_store(
    store: Store, who: Viewer, document_id: str, page: int | None, minute: float
) -> None:
    """The cache spares the store all calls but one in a minute."""
    audit_reading(store, who, document_id, page)
