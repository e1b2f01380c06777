"""The vectors of training texts, kept for the next run."""

import hashlib
import sqlite3
from pathlib import Path

import numpy as np


class VectorCache:
    def __init__(self, path: Path, encoder: str) -> None:
        self._encoder = encoder
        self._connection = sqlite3.connect(path, timeout=120, isolation_level=None)
        self._connection.executescript(
            "PRAGMA synchronous = OFF; CREATE TABLE IF NOT EXISTS vectors (key PRIMARY KEY, vector)"
        )

    def get(self, text: str) -> np.ndarray | None:
        query = "SELECT vector FROM vectors WHERE key = ?"
        row = self._connection.execute(query, [self._key(text)]).fetchone()
        return np.frombuffer(row[0], np.float16).astype("f4") if row else None

    def put(self, text: str, vector: np.ndarray) -> None:
        row = self._key(text), vector.astype(np.float16).tobytes()
        self._connection.execute("REPLACE INTO vectors VALUES (?, ?)", row)

    def close(self) -> None:
        self._connection.close()

    def _key(self, text: str) -> bytes:
        return hashlib.sha256(f"{self._encoder} {text}".encode(errors="replace")).digest()[:16]
