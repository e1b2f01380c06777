"""The files of word vectors."""

import struct

import pytest

from outcrop.errors import BadInput
from training.language.word_vectors import load_vectors

ROWS = {"grès": [1.0, 0.0], "sand": [0.75, 0.25], "clay": [-1.0, 0.5]}
TEXT = "".join(f"{word} {x} {y}\n" for word, (x, y) in ROWS.items()).encode()
ENTRIES = [word.encode() + b" " + struct.pack("<2f", *row) for word, row in ROWS.items()]
FILES = {
    "glove.txt": TEXT,
    "word2vec.vec": b"3 2\n" + TEXT.replace(b"\n", b" \r\n") + b"\n",
    "packed.bin": b"3 2\n" + b"".join(ENTRIES),
    "lines.bin": b"3 2\n" + b"\n".join(ENTRIES) + b"\n",
}


@pytest.mark.parametrize("name", FILES)
def test_each_format_gives_the_same_table(tmp_path, name):
    (tmp_path / name).write_bytes(FILES[name])
    table = load_vectors(tmp_path / name)
    assert {word: table[word].tolist() for word in table.words} == ROWS
    assert table.nearest(["grès"]) == ["sand", "clay"]
    table.save(tmp_path / "saved.bin")
    assert (tmp_path / "saved.bin").read_bytes() == FILES["packed.bin"]


@pytest.mark.parametrize(
    ("name", "data"),
    [("cut.bin", FILES["packed.bin"][:-3]), ("a.bin", b""), ("a.txt", b""), ("b.txt", b"no vectors here")],
)  # fmt: skip
def test_any_other_file_is_refused(tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(BadInput, match="holds no word vectors"):
        load_vectors(tmp_path / name)
