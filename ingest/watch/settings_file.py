"""Follows outcrop.toml while the watcher runs, so that no change to it goes unanswered."""

from contextlib import suppress

from outcrop.errors import BadInput
from outcrop.model.messages import Message
from outcrop.model.paths import signature
from outcrop.settings import FILE_NAME, Settings, load_settings
from outcrop.store import Store
from outcrop.store.work import notices, passwords


class SettingsFile:
    def __init__(self, settings: Settings, store: Store) -> None:
        self._settings, self._store = load_settings(settings.data), store
        self._passwords, self._edition = set(settings.passwords), ""

    def look(self) -> None:
        """New passwords are tried at once. Any other change needs a restart, which is noticed."""
        edition = ""
        with suppress(OSError):
            edition = signature((self._settings.data / FILE_NAME).stat())
        if edition != self._edition:
            notices.notify(self._store, "settings", self._take_in())
            self._edition = edition

    def _take_in(self) -> Message | None:
        try:
            written = load_settings(self._settings.data)
        except BadInput as error:
            return Message.of("settings_unreadable", problem=error.message)
        if not self._passwords.issuperset(written.passwords):
            passwords.retry_locked(self._store)
            self._passwords = set(written.passwords)
        own = dict(self._settings)
        changed = [name for name, value in written if value != own[name] and name != "passwords"]
        return Message.of("settings_changed", names=", ".join(changed)) if changed else None
