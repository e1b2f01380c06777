"""Converts format 1's data, and works out every rule again by the policy that format 2 brought."""

import json
import os
import re
import time
from collections import defaultdict
from pathlib import Path
from typing import Any

from outcrop.access.policy import UNOPENED, Mark
from outcrop.access.rules import PUBLIC, conditions_of
from outcrop.chain.results import pack, unpack
from outcrop.model.joining import record_names, sidecar_names
from outcrop.model.messages import Message
from outcrop.model.paths import exact, folded, folders_of, stem
from outcrop.model.wording import WORDING
from outcrop.store import Store, state
from outcrop.store.access import marks
from outcrop.store.archive import ledger, links
from outcrop.store.backup import is_store
from outcrop.store.work import notices

FIGURES = {
    "name": "items",
    "key": "caption",
    "facet": True,
    "dimensions": 768,
    "least_cosine": 0.07,
}
KINDS: dict[str, object] = {
    "ages": {"name": "labels", "key": "units", "facet": True},
    "confidence": {"role": "confidence"},
    "figures": FIGURES,
    "topics": {"name": "labels", "key": "label", "facet": True, "scheme": "taxonomy", "main": "survey"},
    "passage_vectors": {"name": "vector", "shown": False, "role": "meaning"},
    "further_vectors": {"shown": False, "role": "further meanings"},
} | {name: {"shown": False} for name in ("lines", "clean_text", "passages", "pixels")}  # fmt: skip
"""What format 1 knew of fields by their names."""
OLD_PASSWORD_REMEDY = "Add it to `passwords` in outcrop.toml, or save the file without one."
OLD_EMBARGO = re.compile(r"(?<=embargo: )19(?=\d\d-)")


def convert(store: Store) -> None:
    store.execute("UPDATE chains SET kinds = ?", json.dumps(KINDS))
    store.execute("UPDATE documents SET named = iif(present, key, ?)", time.time())
    _convert_files(store)
    _convert_corrections(store)
    _convert_records(store)
    _convert_folder_rules(store)
    _convert_problems(store)
    _convert_definitions(store)


def finish(store: Store) -> None:
    if store.value("SELECT 1 FROM accounts"):
        store.sign_in_flag.touch()
    for record in store.rows("SELECT * FROM records"):
        files = json.loads(record["files"])
        if record["is_sidecar"]:
            paths = list(map(os.fsencode, files))
            names = sidecar_names(paths, paths if len(paths) == 1 else [])
        else:
            names = record_names(files, record["identity"].partition("\n")[0])
        links.file_under(store, record["key"], names)
    for document, path in store.rows("SELECT DISTINCT document, path FROM links_1"):
        links.link_file(store, document, path)
    folder = Path(state.FOLDER.get(store) or "")
    unread = "SELECT path FROM files JOIN documents ON key = document WHERE status = 'failed'"
    backups = [path for path in store.column(unread) if is_store(folder / os.fsdecode(path))]
    closed = sum(_judge_again(store, old) for old in store.rows("SELECT * FROM documents_1"))
    ledger.forget_files(store, backups)
    if closed:
        notices.notify(store, notices.UPGRADE, Message.of("closed_by_upgrade", count=closed))
    for table in ("documents", "files", "corrections", "links", "folder_rules"):
        store.execute(f"DROP TABLE {table}_1")


def _convert_files(store: Store) -> None:
    store.connection.create_function("stem", 1, stem)
    store.execute(
        "INSERT INTO files SELECT path, document, iif(present, 'here', 'gone'), signature, "
        "stem(path), document, iif(present, NULL, document) FROM files_1"
    )
    # Format 1 kept only the latest content of a path, and noted what an unread file replaces.
    store.execute(
        "INSERT OR IGNORE INTO files SELECT path, replaces, 'gone', signature, stem(path), "
        "replaces, key FROM files_1 JOIN documents_1 ON key = document WHERE replaces IS NOT NULL"
    )


def _convert_corrections(store: Store) -> None:
    for key, text in store.rows("SELECT key, changes FROM edits"):
        changes = json.loads(text)
        if "access" in changes:
            changes["access"] = OLD_EMBARGO.sub("20", changes["access"])
        store.execute(
            "UPDATE edits SET changes = ?2, documents = "
            "(SELECT count(*) FROM corrections_1 WHERE edit = ?1) WHERE key = ?1",
            key, json.dumps(changes),
        )  # fmt: skip
    # Content that arrived after an edit is not what its author saw. A retry also sets `arrived`.
    store.execute(
        "INSERT INTO corrections SELECT documents.key, edit, arrived > time AND NOT revision, NULL "
        "FROM corrections_1 JOIN documents USING (id) JOIN edits ON edits.key = edit"
    )


def _convert_records(store: Store) -> None:
    for key, text, rule in store.rows("SELECT key, data, rule FROM records"):
        data = json.loads(text)
        files = json.dumps(data.pop("files", []))
        is_sidecar, is_broken = data.pop("is_sidecar", False), data.pop("is_broken", False)
        # 31.12.30 was taken for 1930. A year that the row spells out is meant.
        years = re.findall(r"embargo: (19\d\d)", rule or "")
        if any(year not in json.dumps(data.get("columns")) for year in years):
            rule = OLD_EMBARGO.sub("20", rule)
        store.execute(
            "UPDATE records SET data = ?, rule = ?, files = ?, is_sidecar = ?, is_broken = ? "
            "WHERE key = ?",
            json.dumps(data), None if is_broken else rule, files, is_sidecar, is_broken, key,
        )  # fmt: skip
    store.execute(
        "DELETE FROM documents WHERE record IN (SELECT key FROM records WHERE is_sidecar)"
    )
    store.execute("DELETE FROM documents_1 WHERE key NOT IN (SELECT key FROM documents)")
    store.execute("INSERT INTO links SELECT document, path, record, 0, 1, 1 FROM links_1")


def _convert_folder_rules(store: Store) -> None:
    """Format 1 kept a folder's name in lower case, and `public` now needs it as it is spelled."""
    spellings = defaultdict(set)
    for path in store.column("SELECT path FROM files WHERE state = 'here'"):
        for folder in folders_of(exact(path)):
            spellings[folded(folder)].add(folder)
    for name, rule in store.rows("SELECT * FROM folder_rules_1"):
        typed = spellings[name] if len(spellings[name]) == 1 else {name}
        store.execute(
            "INSERT INTO folder_rules VALUES (?1, 'folder ' || ?1, ?2, ?3, NULL)",
            *typed, name, OLD_EMBARGO.sub("20", rule),
        )  # fmt: skip


def _convert_problems(store: Store) -> None:
    codes = {words: code for code, words in WORDING.items() if "{" not in "".join(words)}
    codes[WORDING["pdf_encrypted"][0], OLD_PASSWORD_REMEDY] = "pdf_encrypted"

    def coded(cause: str, remedy: str) -> Message:
        stated = Message.of("stated", cause=cause, remedy=remedy)
        return Message(codes[cause, remedy]) if (cause, remedy) in codes else stated

    for key, text in store.rows("SELECT key, problems FROM documents WHERE problems != '[]'"):
        problems = [
            [coded(old["cause"], old["remedy"]).as_json(), old["enricher"], old["page"]]
            for old in json.loads(text)
        ]
        store.execute("UPDATE documents SET problems = ? WHERE key = ?", json.dumps(problems), key)
    for row, text in store.rows("SELECT rowid, problem FROM results WHERE problem IS NOT NULL"):
        message = coded(*json.loads(text))
        store.execute("UPDATE results SET problem = ? WHERE rowid = ?", message.dumps(), row)
    openings = "SELECT rowid, data FROM results WHERE enricher = '(opening)' AND data IS NOT NULL"
    for row, data in store.rows(openings):
        if (values := unpack(data)).get("notes"):
            values["notes"] = [coded(*note).as_json() for note in values["notes"]]
            store.execute("UPDATE results SET data = ? WHERE rowid = ?", pack(values), row)


def _convert_definitions(store: Store) -> None:
    items = json.dumps({"figures": FIGURES})
    store.execute(
        "UPDATE generations SET definition = json_set(definition, '$.items', json(?))", items
    )
    store.execute(
        "UPDATE meta SET value = json_set(value, '$.items', json(?)) "
        "WHERE key IN ('definition', 'previous_definition')",
        items,
    )


def _judge_again(store: Store, old: Any) -> bool:
    """Whether a present document has become more closed. None becomes more open."""
    key, before = old["key"], conditions_of(OLD_EMBARGO.sub("20", old["rule"] or "")) - {PUBLIC}
    meant = conditions_of(old["rule"]) - {PUBLIC}
    by_hand = store.row(
        "SELECT overrules, time FROM corrections_1 JOIN edits ON key = edit WHERE id = ? "
        "AND undone IS NULL AND changes ->> 'access' IS NOT NULL ORDER BY edit DESC",
        old["id"],
    )
    seen = conditions_of(OLD_EMBARGO.sub("20", by_hand["overrules"])) if by_hand else set()
    latest = state.now(store)

    def since(source: str, condition: str) -> float:
        if condition not in seen:
            return latest
        changed = "SELECT max(time) FROM audit WHERE action = 'folder rule' AND subject = ?"
        return store.value(changed, folded(source.removeprefix("folder "))) or 0

    carried = conditions_of(OLD_EMBARGO.sub("20", old["carried"] or "")) - {PUBLIC}
    recorded = [Mark("format 1", condition, 0) for condition in carried]
    recorded += [one for one in marks.verdict_on(store, key).marks if one.source != UNOPENED]
    marks.add(store, key, [m._replace(since=since(m.source, m.condition)) for m in recorded])
    held = conditions_of(marks.verdict_on(store, key).rule)
    lost = {one for one in before - held if one in meant}
    marks.add(store, key, [Mark("format 1", condition, latest) for condition in lost], renew=True)
    marks.refresh(store, key)
    now = store.row("SELECT rule, present FROM documents WHERE key = ?", key)
    return bool(now["present"] and conditions_of(now["rule"]) - meant - {PUBLIC})
