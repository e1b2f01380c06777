"""Which user of this machine is at the other end of a connection on loopback."""

import struct
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path

Address = tuple[str, int]


def user_at(peer: Address, server: Address) -> int | None:
    """The id of the user who holds the peer's socket, as Linux lists it. None if nobody does."""
    for table in ("tcp", "tcp6"):
        ends = [_listed(peer, table), _listed(server, table)]
        with suppress(FileNotFoundError), Path("/proc/net", table).open() as lines:
            for line in lines:
                columns = line.split()
                # A socket that has been closed is listed as root's, but has no inode.
                if columns[1:3] == ends and columns[9] != "0":
                    return int(columns[7])
    return None


def _listed(address: Address, table: str) -> str:
    host, port = address
    packed = ip_address(host).packed
    if table == "tcp6" and len(packed) == 4:  # as Java and others connect
        packed = ip_address(f"::ffff:{host}").packed
    words = struct.unpack(f"={len(packed) // 4}I", packed)
    return f"{''.join(f'{word:08X}' for word in words)}:{port:04X}"
