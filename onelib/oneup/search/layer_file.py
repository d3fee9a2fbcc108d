"""A solved layer as a file, from which any entry can be read without unpacking the rest.

The first line is a checksum and a JSON note. Then each row follows in blocks, every one a Zstandard frame whose
size and checksum the note gives. docs/solution.md gives the layout.
"""

import json
import zlib
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import zstandard

FORMAT = 2  # the first was a checkpoint that could only be read whole
BLOCK = 16_384
_MAX_NOTE_BYTES = 5_000_000
_ENTRIES = 2**16


class DamagedLayer(ValueError):
    """Says what is wrong with the file, in words that can follow its name."""


def entries_by_rank(common: list[int]) -> np.ndarray:
    """A file holds ranks instead of entries: the common ones come first, so that nearly all high bytes are 0."""
    is_rare = np.ones(_ENTRIES, bool)
    is_rare[common] = False
    return np.concatenate([common, np.flatnonzero(is_rare)]).astype(np.uint16)


def packed_row(ranks: np.ndarray, level: int) -> list[bytes]:
    """The row's blocks, each with all its low bytes before all its high bytes."""
    packer = zstandard.ZstdCompressor(level=level)
    low, high = ranks.astype(np.uint8).tobytes(), (ranks >> 8).astype(np.uint8).tobytes()
    return [packer.compress(low[at : at + BLOCK] + high[at : at + BLOCK]) for at in range(0, len(ranks), BLOCK)]


def first_line(about: dict[str, Any], width: int, common: list[int], blocks: list[bytes]) -> bytes:
    note = {"format": FORMAT, "about": about, "width": width, "block": BLOCK, "common": common}
    index = {"sizes": list(map(len, blocks)), "checksums": list(map(zlib.crc32, blocks))}
    text = json.dumps(note | index, separators=(",", ":")).encode()
    return b"%d %s\n" % (zlib.crc32(text), text)


class LayerFile:
    """`about` is whatever the writer had to say. Raises DamagedLayer on opening, or when a bad block is read."""

    def __init__(self, path: Path) -> None:
        self._path = path
        with path.open("rb") as file:
            line = file.readline(_MAX_NOTE_BYTES)
        checksum, _, text = line.removesuffix(b"\n").partition(b" ")
        if not text or checksum != b"%d" % zlib.crc32(text):
            raise DamagedLayer("is damaged")
        note = json.loads(text)
        if note.get("format") != FORMAT:
            raise DamagedLayer("comes from another version of onelib")
        self.about: dict[str, Any] = note["about"]
        self._width, self._block = note["width"], note["block"]
        self._blocks_in_row = -(-self._width // self._block)
        self._entries = entries_by_rank(note["common"])
        self._offsets = np.cumsum([len(line), *note["sizes"]])
        self._checksums = np.array(note["checksums"])
        if path.stat().st_size != self._offsets[-1]:
            raise DamagedLayer("is damaged")

    def entries(self, rows: np.ndarray, numbers: np.ndarray) -> np.ndarray:
        """The entry at each row and number. Each block is unpacked once, and only one is held at a time."""
        blocks = rows * self._blocks_in_row + numbers // self._block
        order = np.argsort(blocks)
        wanted, begins = np.unique(blocks[order], return_index=True)
        places, planes = numbers[order] % self._block, np.empty((2, len(order)), np.uint8)
        for (begin, end), block in zip(pairwise([*begins.tolist(), len(order)]), self._unpacked(wanted), strict=True):
            planes[:, begin:end] = block.take(places[begin:end], axis=1)
        found = np.empty(len(order), np.uint16)
        found[order] = self._decoded(planes)
        return found

    def rows(self) -> Iterator[np.ndarray]:
        for blocks in np.arange(len(self._offsets) - 1).reshape(-1, self._blocks_in_row):
            yield self._decoded(np.concatenate(list(self._unpacked(blocks)), axis=1))

    def check(self) -> None:
        for _ in self._packed(np.arange(len(self._checksums))):
            pass

    def _decoded(self, planes: np.ndarray) -> np.ndarray:
        return np.asarray(self._entries.take(planes[1].astype(np.uint16) << 8 | planes[0]))

    def _unpacked(self, blocks: np.ndarray) -> Iterator[np.ndarray]:
        unpacker = zstandard.ZstdDecompressor()
        return (np.frombuffer(unpacker.decompress(packed), np.uint8).reshape(2, -1) for packed in self._packed(blocks))

    def _packed(self, blocks: np.ndarray) -> Iterator[bytes]:
        index = self._offsets[blocks], self._offsets[blocks + 1], self._checksums[blocks]
        with self._path.open("rb", buffering=0) as file:
            for begin, end, checksum in np.transpose(index).tolist():
                file.seek(begin)
                if zlib.crc32(packed := file.read(end - begin)) != checksum:
                    raise DamagedLayer("is damaged")
                yield packed
