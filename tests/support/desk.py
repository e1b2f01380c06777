"""A real folder, scanner, chain and store in this process, with no service and no model."""

import itertools
import os
import random

from support.setups import PLUGINS

from benchmarks.site import MODELS, without
from ingest.catalogue.importing import import_catalogue
from ingest.catalogue.rows import Choices
from ingest.pipeline import rerun
from ingest.pipeline.runner import Runner
from ingest.pipeline.tasks import FileChanged, TaskRunner
from ingest.watch.scanner import Scanner
from ingest.watch.status import status
from outcrop.access.rules import checked_rule
from outcrop.access.viewers import ANONYMOUS, OWNER, Viewer
from outcrop.chain import Chain
from outcrop.settings import load_settings
from outcrop.store import Store
from outcrop.store.access import folders
from outcrop.store.archive import corrections, ledger
from outcrop.store.archive.documents import find_document, follow_link, handle_of
from outcrop.store.work.indexing import changes_after

READER, COUNSEL = Viewer("reader", "reader"), Viewer("counsel", "reader", frozenset({"legal"}))
VIEWERS = (ANONYMOUS, READER, COUNSEL)
UNUSED = (*MODELS, "tika", "hyphens", "cleaning", "passages", "further_embeddings", "stamps")
SETTINGS = (
    f'plugins = ["{PLUGINS / "plain.py"}", "{PLUGINS / "samples.py"}"]\n'
    f"[watch]\nsettle_seconds = 0\n{without(*UNUSED)}"
)
PLACED = SETTINGS.replace("plain.py", "stated.py")
"""With Outcrop's own readers, and with titles and sites."""


def prose(seed, words=60):
    """Text that is alike for one seed and unlike for two."""
    chance = random.Random(seed)
    return " ".join("".join(chance.choices("aeioubdgklmnprst", k=6)) for _ in range(words))


class InlinePool:
    size = 1

    def __init__(self, chain):
        self.runner, self.pending = TaskRunner(chain), []

    def fill(self, chain):
        pass

    def has_room(self):
        return not self.pending

    def submit(self, task, owner):
        self.pending.append((task, owner))

    def events(self, timeout):
        while self.pending:
            task, owner = self.pending.pop()
            try:
                yield from ((owner, result) for result in self.runner.run(task))
            except FileChanged as change:
                yield owner, change


class Desk:
    chains = {}

    def __init__(self, root, settings=SETTINGS):
        self.root, self.folder = root, root / "archive"
        self.folder.mkdir(exist_ok=True)
        (root / "data").mkdir(exist_ok=True)
        (root / "data/outcrop.toml").write_text(settings)
        self.settings = load_settings(root / "data")
        self.store = Store.of(self.settings)
        if settings not in self.chains:
            self.chains[settings] = Chain.load(self.settings)
        self.chain = self.chains[settings]
        ledger.claim_folder(self.store, self.folder, moved=True)
        rerun.queue_outdated(self.store, self.chain)
        self.scanner, self._moments = (
            Scanner(self.settings, self.store, self.folder),
            itertools.count(1),
        )
        self.scanner.scan()

    def put(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        os.utime(path, (0, next(self._moments)))  # writes come faster than the disk's clock ticks
        return path

    def write(self, name, content):
        self.put(name, content)
        self.work()
        return self.document(name)

    def move(self, old, new):
        (self.folder / new).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / old).rename(self.folder / new)
        self.work()

    def delete(self, *names):
        for name in names:
            (self.folder / name).unlink()
        self.work()

    def work(self, on_published=lambda key: None, until=lambda: False):
        self.scanner.scan()
        pool = InlinePool(self.chain)
        runner = Runner(self.settings, self.store, self.chain, self.folder, pool, on_published)
        while not runner.is_drained() and not until():
            runner.turn(0)

    def catalogue(self, text, name="list.csv", **options):
        (self.root / name).write_text(text)
        report = import_catalogue(self.store, OWNER, self.root / name, Choices(), **options)
        self.work()
        return report

    def folder_rule(self, folder, rule):
        folders.set_rule(self.store, OWNER, folder, rule and checked_rule(rule))

    def correct(self, name, **changes):
        if "access" in changes:
            changes["access"] = checked_rule(changes["access"])
        return corrections.correct(self.store, OWNER, [handle_of(self.store, name).id], changes)

    def documents(self, viewer=OWNER):
        ids = (change.id for change in changes_after(self.store, 0, -1))
        return list(filter(None, (find_document(self.store, viewer, key) for key in ids)))

    def document(self, path):
        return next((one for one in self.documents() if path in one.paths), None)

    def link(self, document_id, viewer=OWNER):
        return follow_link(self.store, viewer, document_id)

    def titled(self, title):
        (document,) = (one for one in self.documents() if one.title == title)
        return document

    def rule(self, path):
        return self.document(path).rule

    def seen_by(self, viewer):
        """The path of each file, and the title of each record, that this viewer finds."""
        return sorted(name for one in self.documents(viewer) for name in one.paths or [one.title])

    def status(self):
        return status(self.settings, self.store, OWNER)
