"""The passwords of PDFs that archivists have entered. No page, command or log shows them."""

from outcrop.store import Store
from outcrop.store.state import Entry
from outcrop.store.work import queue

LOCKED = "pdf_encrypted"
"""The code of the problem that a password mends."""
_ENTERED: Entry[list[str]] = Entry("pdf_passwords", [])


def entered(store: Store) -> list[str]:
    """The latest first."""
    return _ENTERED.get(store)


def add(store: Store, password: str) -> int:
    """Gives the number of documents on which it will be tried."""
    with store.transaction():
        _ENTERED.set(store, list(dict.fromkeys([password, *entered(store)])))
        return retry_locked(store)


def retry_locked(store: Store) -> int:
    """Queues the documents that are a locked PDF, or hold one."""
    query = "SELECT key FROM documents WHERE present AND instr(problems, json_quote(?))"
    return queue.retry(store, store.column(query, LOCKED))
