"""Starts and ends a browser's session, and limits how often a password may be tried."""

from flask import request, session
from limits import parse, storage, strategies

from outcrop.errors import BadInput
from outcrop.model.phrases import phrase
from outcrop.store.access import accounts
from search_ui.archive import archive
from search_ui.identity import SESSION_KEY

FOR_A_NAME, FROM_AN_ADDRESS = parse("5 per 5 minutes"), parse("100 per 5 minutes")
_attempts = strategies.MovingWindowRateLimiter(storage.MemoryStorage())


class TooManyAttempts(BadInput):
    pass


def count_attempt(name: str) -> None:
    """Call before any password is checked."""
    if not (
        _attempts.hit(FROM_AN_ADDRESS, str(request.remote_addr))
        and _attempts.hit(FOR_A_NAME, *_account(name))
    ):
        raise TooManyAttempts(phrase("There were too many attempts."), phrase("Wait five minutes."))


def forget_attempts(name: str) -> None:
    _attempts.clear(FOR_A_NAME, *_account(name))


def start_session(name: str, password: str) -> bool:
    seconds = 3600 * archive().settings.web.session_hours
    if key := accounts.start_session(archive().store, name, password, seconds):
        end_session()
        session[SESSION_KEY] = key
    return bool(key)


def end_session() -> None:
    accounts.end_session(archive().store, session.get(SESSION_KEY, ""))
    session.clear()


def _account(name: str) -> tuple[str, str]:
    return str(archive().store.path), name.strip().casefold()
