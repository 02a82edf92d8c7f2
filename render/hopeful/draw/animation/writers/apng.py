"""Animated PNG."""

import struct
import zlib
from itertools import count
from pathlib import Path

import numpy as np

from hopeful.draw.animation.reel import Reel
from hopeful.draw.animation.writers.changes import Change, changes

RGB, RGBA = 2, 6
LESS_ROW_ABOVE = 2


def write_apng(reel: Reel, path: Path) -> None:
    header = struct.pack(">2I5B", *reel.size, 8, RGBA if reel.transparent else RGB, 0, 0, 0)
    sequence, frames = count(), 0
    with path.open("wb") as file:
        file.write(b"\x89PNG\r\n\x1a\n" + _chunk(b"IHDR", header))
        counted_at = file.tell()
        file.write(_chunk(b"acTL", bytes(8)))
        if reel.command:
            file.write(_chunk(b"iTXt", b"Comment\0\0\0\0\0" + reel.command.encode()))
        for change, ticks in changes(reel, 1000, 0xFFFF):
            place = *change.indices.shape[::-1], change.left, change.top
            file.write(_chunk(b"fcTL", struct.pack(">5I2H2x", next(sequence), *place, ticks, 1000)))
            if frames:
                file.write(_chunk(b"fdAT", struct.pack(">I", next(sequence)) + _compressed(change)))
            else:
                file.write(_chunk(b"IDAT", _compressed(change)))
            frames += 1
        file.write(_chunk(b"IEND", b""))
        file.seek(counted_at)
        file.write(_chunk(b"acTL", struct.pack(">2I", frames, reel.once)))


def _compressed(change: Change) -> bytes:
    """Most of a row is like the one above, so one filter serves, and runs are all there is."""
    image = change.painting().image().convert("RGBA"[: change.colours.shape[1]])
    rows = np.asarray(image).reshape(image.height, -1)
    filtered = np.empty((len(rows), 1 + rows.shape[1]), np.uint8)
    filtered[:, 0], filtered[0, 1:] = LESS_ROW_ABOVE, rows[0]
    np.subtract(rows[1:], rows[:-1], out=filtered[1:, 1:])
    return zlib.compress(filtered.data, 3)


def _chunk(kind: bytes, content: bytes) -> bytes:
    checksum = zlib.crc32(content, zlib.crc32(kind))
    return struct.pack(">I", len(content)) + kind + content + struct.pack(">I", checksum)
