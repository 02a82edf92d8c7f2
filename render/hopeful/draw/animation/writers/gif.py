"""GIF: only the changed rectangles, in the shortest codes that their colours allow."""

import shutil
import struct
from pathlib import Path
from tempfile import TemporaryFile

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from hopeful.core.arrays import Bytes
from hopeful.core.errors import InputError
from hopeful.draw.animation.reel import Reel
from hopeful.draw.animation.writers.changes import Change, changes, first_alike
from hopeful.draw.palettes import as_bytes, mix

FASTEST = 50
"""Viewers slow down any frame that lasts under 20 ms."""

CLEAR = 256
"""In place of a colour's index: a pixel that shows what is behind it."""

KEEP, ERASE = 1, 2
"""What becomes of a frame when the next is drawn."""

FOR_EVER = b"!\xff\x0bNETSCAPE2.0\x03\x01\0\0\0"


def write_gif(reel: Reel, path: Path) -> None:
    if reel.fps > FASTEST:
        raise InputError(
            f"a GIF plays at most {FASTEST} frames a second, not {reel.fps:g}: "
            "lower fps, or write WebP or MP4"
        )
    encoder = _Encoder(reel.transparent)
    with path.open("w+b") as file, TemporaryFile(dir=path.parent) as frames:
        for change, ticks in changes(reel, 100, 0xFFFF, whole=reel.transparent):
            file.write(encoder.frame(change, ticks))
        # The shared colours are known only now, and go before the frames.
        file.seek(0)
        shutil.copyfileobj(file, frames)
        file.seek(frames.seek(0))
        file.write(_header(reel, list(encoder.shared), _bits(encoder.highest_shared + 1)))
        shutil.copyfileobj(frames, file)
        file.write(b";")


def _header(reel: Reel, colours: list[bytes], bits: int) -> bytes:
    header = b"GIF89a" + struct.pack("<2H3B", *reel.size, 0xF0 | (bits - 1), 0, 0)
    header += _table(colours, bits) + FOR_EVER * (not reel.once)
    if text := reel.command.encode():
        parts = (text[start : start + 255] for start in range(0, len(text), 255))
        header += b"!\xfe" + b"".join(bytes([len(part)]) + part for part in parts) + b"\0"
    return header


class _Encoder:
    """Colours join the file's shared table until it is full. Later frames bring their own."""

    def __init__(self, transparent: bool) -> None:
        self.transparent = transparent
        self.shared: dict[bytes, int] = {}
        self.highest_shared = 0

    def frame(self, change: Change, ticks: int) -> bytes:
        colours, (indices, lengths) = change.colours, _runs(change)
        reserved = {}
        if self.transparent:
            indices = np.where(colours[indices, 3] > 0, indices, np.int16(CLEAR))
            # Some readers take the first frame's clear index for that of every frame.
            paper = colours[colours[:, 3].argmin()]
            colours, reserved = _on_paper(colours, paper), {paper.tobytes(): 0}
            self.shared = self.shared or dict(reserved)
        counts = np.bincount(indices, minlength=CLEAR + 1)
        used, has_clear = np.flatnonzero(counts[:CLEAR]), bool(counts[CLEAR]) or self.transparent
        used = used[np.argsort(-counts[used], kind="stable")]
        names = [colours[index].tobytes() for index in used]
        is_shared = len(self.shared.keys() | names) <= 256
        table = self.shared if is_shared else reserved
        places = [table.setdefault(name, len(table)) for name in names]
        clear = min(set(range(257)) - set(places)) if has_clear else 0
        highest = max([clear, *places])
        self.highest_shared = max(self.highest_shared, highest * is_shared)
        codes, bits = np.zeros(CLEAR + 1, np.uint8), _bits(highest + 1)
        codes[used], codes[CLEAR] = places, clear
        pixels = Image.fromarray(codes.take(indices).repeat(lengths).reshape(change.indices.shape))
        flags = ((ERASE if self.transparent else KEEP) << 2) | has_clear
        own_table = b"" if is_shared else _table(list(table), bits)
        place = change.left, change.top, *pixels.size, (0x80 | (bits - 1)) * (not is_shared)
        return b"".join(
            [
                b"!\xf9\x04" + struct.pack("<BHBx", flags, ticks, clear),
                b"," + struct.pack("<4HB", *place) + own_table,
                bytes([bits]) + pixels.tobytes("gif", "L", bits) + b"\0",
            ]
        )


def _runs(change: Change) -> tuple[NDArray[np.int16], NDArray[np.intp]]:
    """The colour and length of each run of pixels. Unchanged ones are clear, if that is shorter."""
    pixels, differs = change.indices.ravel(), change.differs.ravel()
    begins = np.ones(len(pixels), bool)
    np.not_equal(pixels[1:], pixels[:-1], out=begins[1:])
    begins[1:] |= differs[1:] != differs[:-1]
    starts = np.flatnonzero(begins)
    plain = first_alike(change.colours).astype(np.int16).take(pixels.take(starts))
    kept = ~differs.take(starts)
    # A lone unchanged run costs no more as it is, and often continues its neighbour.
    kept &= np.append(kept[1:], False) | np.append(False, kept[:-1])
    cleared = np.maximum(plain, kept * np.int16(CLEAR))
    is_shorter = _breaks(cleared) < _breaks(plain)
    fits = len(change.colours) < 256 or np.count_nonzero(np.bincount(cleared)) <= 256
    return cleared if is_shorter and fits else plain, np.diff(starts, append=len(pixels))


def _breaks(colours: NDArray[np.int16]) -> int:
    return int(np.count_nonzero(colours[1:] != colours[:-1]))


def _on_paper(colours: Bytes, paper: Bytes) -> Bytes:
    """A GIF's pixel is clear or opaque, so those in between keep the paper behind them."""
    return as_bytes(mix(paper[:3].astype(float), colours[:, :3].astype(float), colours[:, 3] / 255))


def _bits(colours: int) -> int:
    return max(2, (colours - 1).bit_length())


def _table(colours: list[bytes], bits: int) -> bytes:
    return b"".join(colour[:3] for colour in colours).ljust(3 << bits, b"\0")
