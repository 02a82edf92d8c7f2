"""Row 0 of a diagram: all of the infinite line, held in finite space."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from pathlib import Path
from typing import Any, Literal, Self, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hopeful.automaton.start_file import read_bits
from hopeful.core import limits
from hopeful.core.arrays import Bytes
from hopeful.core.errors import InputError, quoted, whole_number
from hopeful.core.runs import runs
from hopeful.core.text import as_path, parse_integer, parse_number
from hopeful.core.types import FilePath
from hopeful.core.window import length, overlap, within

FORMS = (
    "single, step, step:K, ones:-3..2,5, bits:1011, periodic:110000, "
    "random:WIDTH[:DENSITY] or file:PATH"
)
LONGEST_SHORT_FORM = 4_000
"""Characters. A recorded command must fit in a shell's line, and in TeX's."""


@dataclass(frozen=True, repr=False)
class Start:
    """`pattern`, one byte a cell, laid from x = `origin`, and what lies `outside` it.

    Build one with `parse` or the other class methods.

    >>> Start.parse("ones:0,2..3").cells(range(-1, 5)).tolist()
    [0, 1, 0, 1, 1, 0]
    """

    pattern: bytes
    origin: int = 0
    outside: Literal["zeros", "ones to the right", "repeats"] = "zeros"
    spelling: str = field(default="", compare=False)
    seed: int | None = field(default=None, compare=False)
    path: Path | None = field(default=None, compare=False)

    @classmethod
    def parse(cls, text: str, seed: int = 0) -> Self:
        """Read the forms of `--start`. Only `random` uses the seed."""
        kind, _, rest = (part.strip() for part in text.partition(":"))
        match kind.lower(), rest:
            case "single", "":
                return cls(b"\1", spelling="single")
            case "step", _:
                return cls.step(parse_integer(rest or "0"))
            case "ones", _:
                return cls.ones(map(_parse_run, rest.split(",") if rest else []))
            case "bits", _:
                return cls.from_bits(rest)
            case "periodic", _:
                return cls.periodic(rest)
            case "random", _ if rest:
                width, _, density = rest.partition(":")
                return cls.random(parse_integer(width), parse_number(density or "1/2"), seed)
            case "file", _ if rest:
                return cls.from_file(rest)
        raise InputError(f"{quoted(text)} is not a start: write {FORMS}")

    @classmethod
    def from_bits(cls, bits: ArrayLike, origin: int = 0) -> Self:
        """A row of bits (an array, a list or text like `"1011"`), with zeros outside it."""
        return cls(_pattern(bits), whole_number("origin", origin))

    @classmethod
    def from_file(cls, path: FilePath) -> Self:
        """One row or column of bits, from a text file or a `.npy` file."""
        path = as_path("path", path)
        return replace(cls.from_bits(read_bits(path)), path=path)

    @classmethod
    def ones(cls, places: Iterable[int | range]) -> Self:
        """Ones at the given cells and ranges of cells."""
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
        return cls(bits.tobytes(), origin)

    @classmethod
    def step(cls, first: int = 0) -> Self:
        """Ones at every x ≥ `first`."""
        return cls(b"", whole_number("the step's first cell", first), "ones to the right")

    @classmethod
    def periodic(cls, bits: ArrayLike) -> Self:
        return cls(_pattern(bits), outside="repeats")

    @classmethod
    def random(cls, width: int, density: float | Fraction = 0.5, seed: int = 0) -> Self:
        width, seed = (
            whole_number("a random start's width", width, 1),
            whole_number("seed", seed, 0),
        )
        limits.START_WIDTH.check(width)
        if not 0 <= density <= 1:
            raise InputError("a random start's density must lie between 0 and 1")
        bits = np.random.default_rng(seed).random(width) < float(density)
        return cls(bits.tobytes(), spelling=f"random:{width}:{float(density)}", seed=seed)

    def __str__(self) -> str:
        """The value of `--start` that gives it: `short_form`, or else every cell spelled out."""
        return self.short_form or self._spelled_out()

    @property
    def short_form(self) -> str | None:
        """The value of `--start` that gives it in 4,000 characters, or None if there is none."""
        # Each run of ones takes two characters or more, so many runs need not be spelled out.
        has_few_runs = 2 * self.pattern.count(b"\1\0") <= LONGEST_SHORT_FORM
        if (self.spelling or has_few_runs) and len(
            text := self._spelled_out()
        ) <= LONGEST_SHORT_FORM:
            return text
        # A pipe cannot be read again.
        return f"file:{self.path}" if self.path and self.path.is_file() else None

    def _spelled_out(self) -> str:
        if self.spelling:
            return self.spelling
        if self.outside == "ones to the right":
            return f"step:{self.origin}" if self.origin else "step"
        if self.period:
            return f"periodic:{_digits(self.cells(range(self.period)))}"
        digits = _digits(self.bits)
        if self.origin == 0 and 4 * digits.count("10") > len(digits):
            return f"bits:{digits}"
        found = runs(self.bits[np.newaxis])
        return "ones:" + ",".join(
            str(self.origin + a) + (f"..{self.origin + b - 1}" if b - a > 1 else "")
            for a, b in zip(found.start.tolist(), found.stop.tolist(), strict=True)
        )

    def __repr__(self) -> str:
        seed = f", seed={self.seed}" if self.seed else ""
        return f"Start.parse({str(self)!r}{seed})"

    @property
    def bits(self) -> Bytes:
        return np.frombuffer(self.pattern, np.uint8)

    @property
    def span(self) -> range:
        """The cells that `pattern` covers."""
        return range(self.origin, self.origin + len(self.pattern))

    @property
    def period(self) -> int | None:
        return len(self.pattern) if self.outside == "repeats" else None

    def cells(self, x: range) -> Bytes:
        limits.CELLS.check(length(x))
        if self.period:
            return repeated(self.bits, x.start - self.origin, len(x))
        cells = np.zeros(len(x), np.uint8)
        if self.outside == "ones to the right":
            cells[max(0, self.origin - x.start) :] = 1
        elif shared := overlap(x, self.span):
            cells[within(shared, x)] = self.bits[within(shared, self.span)]
        return cells

    def at_level(self, level: int) -> "Start":
        """The paper's I^level: every cell becomes 2^level cells."""
        if level == 0:
            return self
        limits.START_WIDTH.check(len(self.pattern) << level)
        return Start(self.bits.repeat(1 << level).tobytes(), self.origin << level, self.outside)


StartLike: TypeAlias = Start | str | ArrayLike


def as_start(start: StartLike) -> Start:
    if isinstance(start, Start):
        return start
    return Start.parse(start) if isinstance(start, str) else Start.from_bits(start)


def repeated(period: NDArray[Any], first: int, width: int) -> NDArray[Any]:
    """`width` cells from cell `first` on, when the last axis repeats for ever."""
    size = period.shape[-1]
    first %= size
    if first + width <= size:
        return period[..., first : first + width].copy()
    return np.tile(period, -(-(first + width) // size))[..., first : first + width]


def _digits(bits: Bytes) -> str:
    return (bits + ord("0")).tobytes().decode()


def _parse_run(text: str) -> range:
    first, dots, last = text.partition("..")
    run = range(parse_integer(first), parse_integer(last if dots else first) + 1)
    if not run:
        raise InputError(f"the run {quoted(text)} is reversed: write the smaller end first")
    return run


def _pattern(bits: ArrayLike) -> bytes:
    if isinstance(bits, str):
        if not bits or bits.strip("01"):
            raise InputError(f"{quoted(bits)} is not a row of bits: use only 0 and 1, like 1011")
        bits = np.frombuffer(bits.encode(), np.uint8) - ord("0")
    row = np.atleast_1d(np.squeeze(bits))
    if row.ndim != 1 or row.size == 0:
        raise InputError(f"a start needs one row or column of bits, not the shape {np.shape(bits)}")
    limits.START_WIDTH.check(row.size)
    if row.dtype.kind not in "biuf" or not ((row == 0) | (row == 1)).all():
        raise InputError("a start's bits must all be 0 or 1")
    return row.astype(np.uint8).tobytes()
