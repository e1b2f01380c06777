"""Decides whether the new file at a path is the old report again, which then keeps its id."""

import json
import re
import secrets
from itertools import pairwise

from ingest.catalogue.links import show_records
from outcrop.access import INTERNAL
from outcrop.chain.results import assemble
from outcrop.store import Store
from outcrop.store.corrections import corrections
from outcrop.store.records import result_of
from outcrop.store.restrictions import keep_conditions, rule_of

# Two logs on the same printed form share most words, so numbers must agree as well.
SHARED_PAIRS = 0.7
SHARED_NUMBERS = 0.7


def new_id() -> str:
    return secrets.token_hex(6)


def is_same_report(old: str, new: str) -> bool:
    """True for a better scan, a small edit, or the same pages with more or fewer after them."""
    old_words, new_words = (re.findall(r"\w+", text.casefold()) for text in (old, new))
    old_pairs, new_pairs = set(pairwise(old_words)), set(pairwise(new_words))
    if min(len(old_pairs), len(new_pairs)) < 4 or _overlap(old_pairs, new_pairs) < SHARED_PAIRS:
        return False
    numbers = [{w for w in words if re.search(r"\d", w)} for words in (old_words, new_words)]
    return not all(numbers) or _overlap(*numbers) >= SHARED_NUMBERS


def _overlap(first: set, second: set) -> float:
    return len(first & second) / min(len(first), len(second))


def settle_succession(store: Store, key: int) -> None:
    """Call when a document has been read."""
    new = store.row("SELECT * FROM documents WHERE key = ?", key)
    old = store.row("SELECT * FROM documents WHERE key = ?", new["replaces"])
    if old is None or new["status"] == "failed":
        return  # a half-written file hands its claim on to the next one at its path
    store.execute("UPDATE documents SET replaces = NULL WHERE key = ?", key)
    has_own_corrections = corrections(store, new["id"]).keys() - {"access"}
    if old["present"] or has_own_corrections:
        return
    if not is_same_report(_text(store, old), _text(store, new)):
        return
    before = rule_of(store, old["key"])
    # While it was being read it was internal only for want of a mark.
    meanwhile = rule_of(store, key) - (set() if corrections(store, new["id"]) else {INTERNAL})
    store.execute("UPDATE documents SET id = ? WHERE key = ?", new_id(), old["key"])
    store.execute("UPDATE documents SET id = ? WHERE key = ?", old["id"], key)
    store.execute(
        "INSERT OR IGNORE INTO links SELECT ?, path, record FROM links WHERE document = ?",
        key, old["key"],
    )  # fmt: skip
    show_records(store, store.column("SELECT record FROM links WHERE document = ?", key))
    keep_conditions(store, old["key"], before)
    keep_conditions(store, key, before | meanwhile)
    store.log_change([new["id"]])


def _text(store: Store, document: dict) -> str:
    chain = store.value("SELECT fingerprints FROM chains WHERE key = ?", document["chain"])
    rows = (
        row
        for enricher in json.loads(chain or "{}")
        for row in store.execute(
            "SELECT * FROM results WHERE document = ? AND enricher = ? AND stage = 'page' "
            "AND NOT draft",
            document["key"], enricher,
        )
    )  # fmt: skip
    return assemble(map(result_of, rows), document["pages"] or 0, ["text"]).text
