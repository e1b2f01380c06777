"""Whether the folder has been scanned since a watcher started, or a file was uploaded."""

from outcrop.store import Store, state

_ASKED: state.Entry[float] = state.Entry("scan_asked", 0)
_ANSWERED: state.Entry[float] = state.Entry("scan_answered", 0)


def ask(store: Store) -> float:
    """Gives the time of this request."""
    with store.transaction():
        _ASKED.set(store, now := state.now(store))
    return now


def asked(store: Store) -> float:
    return _ASKED.get(store)


def answered(store: Store) -> float:
    """The time of the last request after which a whole scan has been made."""
    return _ANSWERED.get(store)


def answer(store: Store, request: float) -> None:
    if request != answered(store):
        _ANSWERED.set(store, request)


def is_due(store: Store) -> bool:
    return asked(store) != answered(store)
