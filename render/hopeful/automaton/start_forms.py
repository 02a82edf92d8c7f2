"""Rows of bits as people type them and programs give them, and as `--start` spells them."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from hopeful.core import limits
from hopeful.core.arrays import Bytes
from hopeful.core.errors import InputError, instance_of, quoted, whole_number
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


def check_pattern(pattern: bytes) -> None:
    wanted = "bytes of 0 and 1 (give text to Start.parse, and a list to Start.from_bits)"
    if instance_of("pattern", pattern, bytes, wanted).translate(None, b"\0\1"):
        raise InputError(f"pattern must be {wanted}, not {quoted(pattern[:50])}")


def pattern_of_ones(places: Iterable[int | range]) -> tuple[bytes, int]:
    """The bits from the first one to the last, and the x of the first."""
    if not isinstance(places, Iterable) or isinstance(places, str):
        raise InputError(f"places must be a list of cells and ranges, not {quoted(places)}")
    spans = [
        place if isinstance(place, range) else range(x := whole_number("a cell", place), x + 1)
        for place in places
    ]
    ends = [end for span in spans if span for end in (span[0], span[-1])] or [0]
    origin, width = min(ends), max(ends) - min(ends) + 1
    limits.START_WIDTH.check(width)
    bits = np.zeros(width, np.uint8)
    for span in filter(None, spans):
        low, high = sorted((span[0] - origin, span[-1] - origin))
        bits[low : high + 1 : abs(span.step)] = 1
    return bits.tobytes(), origin


def as_span(x: range | tuple[int, int]) -> range:
    if isinstance(x, tuple) and len(x) == 2:
        return range(*(whole_number("x", end) for end in x))
    if not isinstance(x, range) or x.step != 1:
        raise InputError(f"x must be a range with no step, like range(-2, 9), not {quoted(x)}")
    return x
