"""Rows of bits as people type them and programs give them, and as `--start` spells them."""

import numpy as np
from numpy.typing import ArrayLike

from hopeful.core import limits
from hopeful.core.arrays import Bytes
from hopeful.core.errors import InputError, quoted
from hopeful.core.reading import as_array, holds_bits
from hopeful.core.runs import runs
from hopeful.core.text import parse_integer

FORMS = (
    "single, step, step:K, ones:-3..2,5, bits:1011, periodic:110000, "
    "random:WIDTH[:DENSITY] or file:PATH"
)
LONGEST_SHORT_FORM = 4_000
"""Characters. A recorded command must fit in a shell's line, and in TeX's."""


def finite_form(bits: Bytes, origin: int) -> str:
    """`bits:` for a busy row that begins at 0, and `ones:` for any other."""
    if origin == 0 and 4 * bits.tobytes().count(b"\1\0") > len(bits):
        return f"bits:{digits(bits)}"
    found = runs(bits[np.newaxis])
    return "ones:" + ",".join(
        str(origin + a) + (f"..{origin + b - 1}" if b - a > 1 else "")
        for a, b in zip(found.start.tolist(), found.stop.tolist(), strict=True)
    )


def digits(bits: Bytes) -> str:
    return (bits + ord("0")).tobytes().decode()


def parse_run(text: str) -> range:
    first, dots, last = text.partition("..")
    run = range(parse_integer(first), parse_integer(last if dots else first) + 1)
    if not run:
        raise InputError(f"the run {quoted(text)} is reversed: write the smaller end first")
    return run


def as_pattern(bits: ArrayLike) -> bytes:
    if isinstance(bits, str):
        if not bits or bits.strip("01"):
            raise InputError(f"{quoted(bits)} is not a row of bits: use only 0 and 1, like 1011")
        bits = np.frombuffer(bits.encode(), np.uint8) - ord("0")
    array = as_array(bits)
    if array.ndim == 0 and not holds_bits(array):
        raise InputError(f'{quoted(bits)} is not a start: give bits, or text like "ones:0,5..9"')
    row = np.atleast_1d(array.squeeze())
    if row.ndim != 1 or row.size == 0:
        raise InputError(f"a start needs one row or column of bits, not the shape {array.shape}")
    limits.START_WIDTH.check(row.size)
    if not holds_bits(row):
        raise InputError("a start's bits must all be 0 or 1")
    return row.astype(np.uint8).tobytes()
