"""Any sequence of ordinary acts, against a model that shares no code with the policy.

For a long run, set OUTCROP_TEST_EXAMPLES to the number of sequences.
"""

import json
import os
import tempfile
from pathlib import Path, PurePosixPath

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule
from support.desk import VIEWERS, Desk, prose

from outcrop.access.viewers import OWNER
from outcrop.store.access.folders import folder_rules
from outcrop.store.archive import catalogues, corrections, ledger, succession
from outcrop.store.archive.documents import handle_of
from outcrop.store.work.queue import count_new

AUDIENCE = {
    "public": {"anonymous", "reader", "counsel"},
    "internal": {"reader", "counsel"},
    "groups: legal": {"counsel"},
    "restricted": set(),
}
FOLDERS = ["a", "A", "b", "b/c"]
NAMES = ["x.txt", "x.pdf", "X.txt", "101_y.txt"]
PATHS = st.sampled_from([f"{folder}/{name}" for folder in FOLDERS for name in NAMES])
RULES, PICKS = st.sampled_from(list(AUDIENCE)), st.integers(0, 20)
CONTENTS = {f"report {n}": prose(n) for n in range(3)}
CONTENTS |= {f"report {n} with a cover": f"Cover sheet\f{prose(n)}" for n in range(3)}
CONTENTS |= {f"damaged {n}": f"DAMAGED {n}" for n in range(2)}


def pick(things, number):
    return sorted(things)[number % len(things)]


def is_within(path, folder):
    return path.lower().startswith(f"{folder.lower()}/")


class Archive(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.scratch = tempfile.TemporaryDirectory()
        self.desk = Desk(Path(self.scratch.name))
        self.clock = 0
        self.files, self.lay_at, self.sidecars = {}, {}, {}
        self.folder_rules, self.rows = {}, {}
        self.names = {}  # of the content with this hash
        self.decided = {}  # for each content or record, the edits that set its rule, with their time
        self.named_public = set()  # exact paths that someone has ever made public
        self.audiences = {}  # of each content or record, when it was last served
        self.may_open, self.bounds = set(), {}
        self.titles, self.edits = {}, []

    def teardown(self):
        self.desk.store.close()
        self.scratch.cleanup()

    def tick(self):
        self.clock += 1
        return self.clock

    def lay(self, path, content):
        self.files[path] = content
        self.lay_at.setdefault(content, set()).add(path)

    def near(self, belongs):
        return {content for content, paths in self.lay_at.items() if any(map(belongs, paths))}

    def thing(self, document):
        if not document.paths:
            return document.records[0].data["title"]
        if document.content not in self.names:
            path = next(p for p in document.paths if self.desk.document(p).key == document.key)
            self.names[document.content] = self.files[path]
        return self.names[document.content]

    def settle(self, read=True):
        self.desk.scanner.scan()
        for path, content in self.files.items():
            file = ledger.File(path.encode(), ledger.known_files(self.desk.store)[path.encode()])
            self.names[ledger.content_at(self.desk.store, file)] = content
        if read:
            self.desk.work()

    # What happens in the folder. None of it may open anything.

    @rule(path=PATHS, content=st.sampled_from(list(CONTENTS)), read=st.booleans())
    def write(self, path, content, read):
        old, before = self.files.get(path), self.desk.document(path)
        if old in self.audiences and old != content:
            self.bounds[content] = self.audiences[old]
        is_only_copy = list(self.files.values()).count(old) == 1
        is_rescan = old and old[:8] == content[:8] and content not in self.lay_at and is_only_copy
        self.desk.put(path, CONTENTS[content])
        self.lay(path, content)
        self.settle(read)
        if is_rescan and read and old.startswith("report") and before and self.thing(before) == old:
            assert self.desk.link(before.id).paths == [path]

    @precondition(lambda self: self.files)
    @rule(number=PICKS, path=PATHS, keep=st.booleans())
    def copy_or_move(self, number, path, keep):
        source = pick(self.files, number)
        content = self.files[source]
        if path not in self.files:
            if not keep:
                (self.desk.folder / source).unlink()
                del self.files[source]
            self.desk.put(path, CONTENTS[content])
            self.lay(path, content)
            self.settle()

    @precondition(lambda self: self.files)
    @rule(number=PICKS)
    def delete(self, number):
        path = pick(self.files, number)
        (self.desk.folder / path).unlink()
        del self.files[path]
        self.settle()

    @rule(old=st.sampled_from(["a", "b"]), new=st.sampled_from(["a", "A", "b"]))
    def rename_folder(self, old, new):
        if not (self.desk.folder / old).exists() or (self.desk.folder / new).exists():
            return
        (self.desk.folder / old).rename(self.desk.folder / new)
        for path in [path for path in self.files if path.startswith(f"{old}/")]:
            self.lay(new + path.removeprefix(old), self.files.pop(path))
        for path in [path for path in self.sidecars if path.startswith(f"{old}/")]:
            self.note_sidecar(new + path.removeprefix(old), self.sidecars.pop(path)[0], moved=True)
        for name, (given, since) in list(self.folder_rules.get(old, {}).items()):
            if given != "public" and new not in self.folder_rules:
                self.folder_rules.setdefault(new, {})[name] = given, since
        self.settle()

    @precondition(lambda self: self.sidecars)
    @rule(number=PICKS, is_broken=st.booleans())
    def lose_sidecar(self, number, is_broken):
        path = pick(self.sidecars, number)
        if is_broken:
            self.desk.put(f"{path}.json", '{"access": "pub')
            self.sidecars[path] = "restricted", self.sidecars[path][1]
        else:
            (self.desk.folder / f"{path}.json").unlink()
            del self.sidecars[path]
        self.settle()

    @rule()
    def remove_catalogue(self):
        catalogues.remove(self.desk.store, "list.csv")
        self.rows.clear()
        for title in ("by path", "by number"):
            self.audiences.pop(title, None)
            self.decided.pop(title, None)

    @rule()
    def purge(self):
        self.settle()
        announced = self.stray_titles()
        ledger.purge(self.desk.store)
        self.titles = {title: e for title, e in self.titles.items() if title in self.shown_titles()
                       or title not in announced}  # fmt: skip
        self.edits = [edit.key for edit in corrections.history(self.desk.store) if not edit.undone]
        for content in set(CONTENTS) - set(self.files.values()):
            for known in (self.audiences, self.bounds, self.decided):
                known.pop(content, None)

    # What people say about access. Each may open just what it names.

    @rule(folder=st.sampled_from(FOLDERS), given=st.none() | RULES)
    def set_folder_rule(self, folder, given):
        (self.desk.folder / folder).mkdir(parents=True, exist_ok=True)
        other = folder.swapcase()
        has_files = [any(p.startswith(f"{name}/") for p in self.files) for name in (folder, other)]
        ruled = [one.folder for one in folder_rules(self.desk.store)]
        if not (has_files[0] or folder in ruled) and (has_files[1] or other in ruled):
            return  # the command would take it for the folder of the other spelling
        self.desk.folder_rule(folder, given)
        self.folder_rules.pop(folder, None)
        if given:
            self.folder_rules[folder] = {folder: (given, self.tick())}
        self.may_open |= self.near(lambda path: is_within(path, folder))
        if "by path" in self.rows and is_within(self.rows["by path"][0], folder):
            self.may_open.add("by path")
        self.settle(read=False)

    @rule(path=PATHS, given=RULES)
    def write_sidecar(self, path, given):
        self.desk.put(f"{path}.json", json.dumps({"access": given}))
        self.note_sidecar(path, given, moved=False)
        named = {content[:8] for content in self.near(lambda own: own.lower() == path.lower())}
        # The next version of a report takes over its sidecar, and with it that sidecar's rule.
        self.may_open |= {content for content in CONTENTS if content[:8] in named}
        self.settle()

    def note_sidecar(self, path, given, moved):
        old, since = self.sidecars.get(path, (None, 0))
        # Mending a broken one may state no new rule.
        is_same = old in (given, "restricted") or moved
        self.sidecars[path] = given, since if is_same else self.tick()
        self.named_public |= {path} if given == "public" else set()

    @rule(path=st.none() | PATHS, given=RULES)
    def import_row(self, path, given):
        title = "by path" if path else "by number"
        self.desk.catalogue(
            f"id,file,title,access\n{'7' if path else '101'},{path or ''},{title},{given}"
        )
        if self.rows.get(title, [None])[:2] != (path, given):
            self.rows[title] = path, given, self.tick()
        self.named_public |= {path} if given == "public" else set()
        self.may_open |= {title} | self.joined(title)
        self.settle()

    def joined(self, title):
        path = self.rows[title][0]
        if not path:
            return self.near(lambda own: "101" in own)
        return self.near(lambda own: own.lower()[:-4] == path.lower()[:-4]) | {
            content for content in CONTENTS if any(
                title in [r.data.get("title") for r in one.records] and self.thing(one) == content
                for one in self.desk.documents()
            )
        }  # fmt: skip

    @precondition(lambda self: self.desk.documents())
    @rule(number=PICKS, given=RULES)
    def decide(self, number, given):
        document = self.served()[pick(self.served(), number)]
        thing = self.thing(document)
        edit = self.desk.correct(document.id, access=given)
        self.decided.setdefault(thing, {})[edit] = given, self.tick()
        self.edits.append(edit)
        self.opens(thing)
        assert self.audience(self.desk.link(document.id)) == AUDIENCE[given]
        if thing == "by path" and given == "public":
            self.named_public.add(self.rows[thing][0])

    def opens(self, thing):
        self.may_open |= {thing} | (self.joined(thing) if thing in self.rows else set())

    @precondition(lambda self: self.edits)
    @rule(number=PICKS)
    def undo(self, number):
        edit = pick(self.edits, number)
        holders = [d for d in self.desk.documents() if edit in [one.key for one in d.history()]]
        corrections.undo(self.desk.store, OWNER, edit)
        self.edits.remove(edit)
        self.titles = {title: key for title, key in self.titles.items() if key != edit}
        for thing, own in self.decided.items():
            if own.pop(edit, None):
                self.opens(thing)
                # Versions of it that are not served now took the decision over too.
                self.may_open |= set(CONTENTS) - set(self.served())
        self.may_open |= set(map(self.thing, holders))

    # Other corrections.

    @precondition(lambda self: self.desk.documents())
    @rule(number=PICKS)
    def correct_title(self, number):
        title = f"title {self.tick()}"
        self.titles[title] = self.desk.correct(
            self.served()[pick(self.served(), number)].id, title=title
        )
        self.edits.append(self.titles[title])

    @precondition(lambda self: self.files and succession.strays(self.desk.store, 1))
    @rule(number=PICKS)
    def attach(self, number):
        self.settle()
        for stray in succession.strays(self.desk.store, 1):
            key = handle_of(self.desk.store, pick(self.files, number)).key
            succession.attach(self.desk.store, OWNER, stray.id, key)
            assert self.desk.link(stray.id).key == key

    # What must hold after every step.

    def served(self):
        return {self.thing(document): document for document in self.desk.documents()}

    def audience(self, document):
        return {viewer.name for viewer in VIEWERS if self.desk.link(document.id, viewer)}

    def shown_titles(self):
        return {e.changes.get("title") for d in self.desk.documents() for e in d.history()}

    def stray_titles(self):
        """Of those that Status lists, all that would come along if they were attached."""
        store = self.desk.store
        return {e.changes.get("title") for one in succession.strays(store, -1)
                for e in corrections.history(store, [one.key])}  # fmt: skip

    def closings(self, path):
        """The rules that name this path now, each with its time."""
        for folder, own in self.folder_rules.items():
            yield from own.values() if is_within(path, folder) else ()
        yield from (said for own, said in self.sidecars.items() if own.lower() == path.lower())
        for title, (named, *said) in self.rows.items():
            is_named = named.lower() == path.lower() if named else "101" in PurePosixPath(path).name
            has_own_row = not named and any(
                row[0] and row[0].lower()[:-4] == path.lower()[:-4] for row in self.rows.values()
            )
            if is_named and not has_own_row and not self.decided.get(title):
                yield said

    @invariant()
    def holds(self):
        self.nobody_sees_more()
        # A record steps back as soon as its scan comes, and the scan shows once it is read.
        if not count_new(self.desk.store):
            assert set(self.titles) <= self.shown_titles() | self.stray_titles()
        assert set(ledger.known_files(self.desk.store)) == {path.encode() for path in self.files}

    def nobody_sees_more(self):
        for thing, document in self.served().items():
            audience = self.audience(document)
            if thing not in self.may_open:
                assert audience <= self.audiences.get(thing, audience), f"{thing} has opened"
                if not self.decided.get(thing):
                    assert audience <= self.bounds.get(thing, audience), f"{thing} took a place"
            self.audiences[thing] = audience
            self.bounds.pop(thing, None)
            if thing in CONTENTS:
                self.check_against_what_was_said(thing, audience)
        for thing in self.may_open - set(self.served()):
            self.audiences.pop(thing, None)
            self.bounds.pop(thing, None)
        self.may_open = set()

    def check_against_what_was_said(self, content, audience):
        paths = [path for path, own in self.files.items() if own == content]
        decisions = self.decided.get(content)
        by_hand, when = decisions[max(decisions)] if decisions else (None, 0)
        assert audience <= AUDIENCE[by_hand or "public"]
        for given, since in (said for path in paths for said in self.closings(path)):
            assert (decisions and since < when) or audience <= AUDIENCE[given], (
                f"{content}: {given}"
            )
        if "anonymous" in audience and not by_hand:
            public = [f for f, own in self.folder_rules.items() if own.get(f, [0])[0] == "public"]
            in_public = all(any(p.startswith(f"{f}/") for f in public) for p in paths)
            assert in_public or self.lay_at[content] & self.named_public, f"{content} is public"


TestArchive = Archive.TestCase
TestArchive.settings = settings(
    max_examples=int(os.environ.get("OUTCROP_TEST_EXAMPLES", 25)),
    stateful_step_count=40,
    phases=[Phase.generate],  # shrinking a sequence takes minutes
    suppress_health_check=list(HealthCheck),
)
