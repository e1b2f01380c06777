"""The ledger against a plain dictionary, under any sequence of changes."""

import tempfile
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from ingest import ledger
from outcrop.access import OWNER
from outcrop.store import Store
from outcrop.store.restrictions import set_folder_rule

PATHS = st.sampled_from([b"a", b"b", b"open/a", b"open/b", b"secret/a"])
CONTENTS = st.sampled_from("uvwx")


class Ledger(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.scratch = tempfile.TemporaryDirectory()
        self.store = Store(Path(self.scratch.name, "store"))
        set_folder_rule(self.store, OWNER, "secret", "restricted")
        set_folder_rule(self.store, OWNER, "open", "public")
        self.files, self.secret, self.ids = {}, set(), {}

    def teardown(self):
        self.scratch.cleanup()

    @rule(path=PATHS, content=CONTENTS)
    def write(self, path, content):
        ledger.record_file(self.store, path, "1 2 3 4", content, 0)
        if path.startswith(b"secret") or self.files.get(path) in self.secret:
            self.secret.add(content)
        self.files[path] = content

    @rule(path=PATHS)
    def delete(self, path):
        ledger.forget_file(self.store, path)
        self.files.pop(path, None)

    @rule()
    def purge(self):
        ledger.purge(self.store)
        self.secret &= set(self.files.values())
        self.ids = {
            content: key for content, key in self.ids.items() if content in self.files.values()
        }

    @invariant()
    def holds_exactly_the_files(self):
        rows = self.store.rows(
            "SELECT path, content FROM files JOIN documents ON key = document WHERE files.present"
        )
        assert dict(map(tuple, rows)) == self.files
        present = self.store.column("SELECT content FROM documents WHERE present")
        assert sorted(present) == sorted(set(self.files.values()))

    @invariant()
    def ids_last_and_restrictions_never_lift(self):
        for content, key, own_rule in self.store.rows("SELECT content, id, rule FROM documents"):
            assert self.ids.setdefault(content, key) == key
            assert self.store.value("SELECT 1 FROM changes WHERE id = ?", key)
            assert "restricted" in own_rule or content not in self.secret


TestLedger = Ledger.TestCase
TestLedger.settings = settings(max_examples=40, stateful_step_count=25)
