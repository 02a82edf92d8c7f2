"""What a scene hands to a writer: frames, drawn one at a time, and how to play them."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hopeful.core.arrays import Bytes
from hopeful.core.types import Size
from hopeful.draw.raster.paint import Painting


class Reel(NamedTuple):
    frames: Iterator[Painting]
    """Each has at most 256 colours, of which the first is the paper. A pause repeats one object."""
    size: Size
    fps: float
    once: bool
    transparent: bool
    command: str


def looked_up(table: NDArray[Any], indices: Bytes) -> Bytes:
    """`table[indices]`, read-only, several times as fast as NumPy makes it."""
    found = indices.tobytes().translate(table.astype(np.uint8).tobytes().ljust(256, b"\0"))
    return np.frombuffer(found, np.uint8).reshape(indices.shape)
