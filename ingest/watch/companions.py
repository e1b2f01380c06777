"""Finds the world files and other companions that lie beside an image or a Shapefile."""

from collections.abc import Container

from ingest.readers.georeference.companions import TABLE, ending_of, owners_by_name
from ingest.watch.walk import Listing
from outcrop.store import Store
from outcrop.store.archive import companions, ledger
from outcrop.store.archive.companions import Companion


def take_in_companions(
    store: Store, listing: Listing, known: Container[bytes]
) -> dict[bytes, list[bytes]]:
    """Takes them off the listing, since they are no documents, and gives the owners of each.

    Call before the files go into the ledger, so that each is read once.
    """
    owners, before = owners_by_name(listing.files), companions.known(store)
    now = {Companion(path, one): listing.files[path] for path in owners for one in owners[path]}
    for path in owners:
        del listing.files[path]
    changed = {pair: mark for pair, mark in now.items() if before.get(pair) != mark}
    for pair in changed:
        if pair.path in known and ending_of(pair.path) == TABLE:
            ledger.absorb_file(store, *pair)
    # A file that is moving or out of sight keeps its companions.
    gone = [
        pair
        for pair in before.keys() - now.keys()
        if pair.owner in listing.files or pair.owner not in known
    ]
    companions.record(store, changed, gone)
    return owners
