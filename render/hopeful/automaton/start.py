"""Row 0 of a diagram: all of the infinite line, held in finite space."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path
from typing import Literal, Self, TypeAlias, get_args
from warnings import warn

import numpy as np
from numpy.typing import ArrayLike

from hopeful.automaton.start_file import read_rows
from hopeful.automaton.start_forms import (
    FORMS,
    LONGEST_SHORT_FORM,
    as_pattern,
    as_span,
    check_pattern,
    digits,
    finite_form,
    parse_run,
    pattern_of_ones,
)
from hopeful.core import limits
from hopeful.core.arrays import Bytes, repeated
from hopeful.core.diagram import Diagram
from hopeful.core.errors import InputError, instance_of, one_of, quoted, whole_number
from hopeful.core.reading import naming_errors
from hopeful.core.text import as_path, parse_integer, parse_number
from hopeful.core.types import FilePath
from hopeful.core.window import length, overlap, within

Outside: TypeAlias = Literal["zeros", "ones to the right", "repeats"]


@dataclass(frozen=True, repr=False)
class Start:
    """Row 0 of a diagram. Build one with `parse` or the other class methods.

    Parameters
    ----------
    pattern : bytes
        One byte, 0 or 1, for each cell.
    origin : int, default 0
        The x of the pattern's first cell.
    outside : {"zeros", "ones to the right", "repeats"}
        What lies beyond the pattern.
    spelling : str, optional
        Its `--start` form, where the cells do not show it. Not part of equality, nor is the rest.
    seed : int, optional
        The seed of a random start.
    path : Path, optional
        The file that it was read from.

    Examples
    --------
    >>> Start.parse("ones:0,2..3").cells(range(-1, 5)).tolist()
    [0, 1, 0, 1, 1, 0]
    """

    pattern: bytes
    origin: int = 0
    outside: Outside = "zeros"
    spelling: str = field(default="", compare=False)
    seed: int | None = field(default=None, compare=False)
    path: Path | None = field(default=None, compare=False)

    def __post_init__(self) -> None:
        check_pattern(self.pattern)
        object.__setattr__(self, "origin", whole_number("origin", self.origin))
        object.__setattr__(self, "outside", one_of("outside", self.outside, get_args(Outside)))
        if self.outside == "repeats" and not self.pattern:
            raise InputError("a pattern that repeats must not be empty")
        if self.outside == "ones to the right" and self.pattern:
            raise InputError("a half-line of ones has no pattern: use Start.step")

    @classmethod
    def parse(cls, text: str, seed: int = 0) -> Self:
        """Read a start as the command line does.

        Parameters
        ----------
        text : str
            `single`, `step`, `step:K`, `ones:-3..2,5`, `bits:1011`, `periodic:110000`,
            `random:WIDTH[:DENSITY]` or `file:PATH`.
        seed : int, default 0
            For `random`.

        Returns
        -------
        Start
        """
        instance_of("start", text, str, f"text: {FORMS}")
        kind, _, rest = (part.strip() for part in text.partition(":"))
        match kind.lower(), rest:
            case "single", "":
                return cls(b"\1", spelling="single")
            case "step", _:
                return cls.step(parse_integer(rest or "0"))
            case "ones", _:
                return cls.ones(map(parse_run, rest.split(",") if rest else []))
            case "bits", _:
                return cls.from_bits(rest)
            case "periodic", _:
                return cls.periodic(rest)
            case "random", _ if rest:
                width, _, density = rest.partition(":")
                return cls.random(parse_integer(width), density or "1/2", seed)
            case "file", _ if rest:
                return cls.from_file(rest)
        raise InputError(f"{quoted(text)} is not a start: write {FORMS}")

    @classmethod
    def from_bits(cls, bits: ArrayLike, origin: int = 0) -> Self:
        """Lay a row of bits among zeros.

        Parameters
        ----------
        bits : array_like or str
            Like `[1, 0, 1, 1]` or `"1011"`.
        origin : int, default 0
            The x of the first bit.

        Returns
        -------
        Start
        """
        return cls(as_pattern(bits), origin)

    @classmethod
    def from_diagram(cls, diagram: Diagram) -> Self:
        """Go on from a diagram's latest row, at its own x, with zeros outside it.

        Parameters
        ----------
        diagram : Diagram
            Its window should hold all the ones of that row.

        Returns
        -------
        Start
        """
        instance_of("diagram", diagram, Diagram)
        return cls.from_bits(diagram.cells[-1:], diagram.x.start)

    @classmethod
    def from_file(cls, path: FilePath) -> Self:
        """Read one row or column of bits, and lay it from x = 0 among zeros.

        A saved diagram gives its latest row, with a warning that says so.

        Parameters
        ----------
        path : str or Path
            A text file or a `.npy` file. docs/starts.md lists the forms.

        Returns
        -------
        Start
        """
        path = as_path("path", path)
        with naming_errors(path):
            rows = read_rows(path)
            start = cls(as_pattern(rows[-1]), path=path)
        if len(rows) > 1:
            warn(
                f"{path} is a diagram of {len(rows):,} rows: starting from its latest row, "
                "with the first cell at x = 0",
                stacklevel=2,
            )
        return start

    @classmethod
    def ones(cls, places: Iterable[int | range]) -> Self:
        """Put ones among zeros.

        Parameters
        ----------
        places : iterable of int or range
            The x of the ones, like `[0, range(5, 10), 11]`.

        Returns
        -------
        Start
        """
        return cls(*pattern_of_ones(places))

    @classmethod
    def step(cls, first: int = 0) -> Self:
        """Make a half-line of ones.

        Parameters
        ----------
        first : int, default 0
            The ones are at every x ≥ `first`.

        Returns
        -------
        Start
        """
        return cls(b"", whole_number("the step's first cell", first), "ones to the right")

    @classmethod
    def periodic(cls, bits: ArrayLike) -> Self:
        """Repeat a row of bits both ways.

        Parameters
        ----------
        bits : array_like or str
            One period, from x = 0.

        Returns
        -------
        Start
        """
        return cls(as_pattern(bits), outside="repeats")

    @classmethod
    def random(cls, width: int, density: float | Fraction | str = 0.5, seed: int = 0) -> Self:
        """Lay random bits from x = 0 among zeros.

        Parameters
        ----------
        width : int
            The number of bits.
        density : float, Fraction or str, default 0.5
            The chance that a bit is 1.
        seed : int, default 0
            The same seed gives the same bits.

        Returns
        -------
        Start
        """
        width = whole_number("a random start's width", width, 1)
        seed = whole_number("seed", seed, 0)
        limits.START_WIDTH.check(width)
        density = parse_number(density) if isinstance(density, str) else density
        if not isinstance(density, int | float | Fraction | np.number) or not 0 <= density <= 1:
            raise InputError("a random start's density must be a number between 0 and 1")
        bits = np.random.default_rng(seed).random(width) < float(density)
        return cls(bits.tobytes(), spelling=f"random:{width}:{float(density)}", seed=seed)

    def __str__(self) -> str:
        """`short_form`, or else every cell spelled out."""
        return self.short_form or self._spelled_out()

    @property
    def short_form(self) -> str | None:
        """The value of `--start` that gives it in 4,000 characters, or None if there is none."""
        # Each run of ones takes two characters or more, so many runs need not be spelled out.
        has_few_runs = 2 * self.pattern.count(b"\1\0") <= LONGEST_SHORT_FORM
        text = self._spelled_out() if self.spelling or has_few_runs else ""
        if 0 < len(text) <= LONGEST_SHORT_FORM:
            return text
        # A pipe cannot be read again.
        return f"file:{self.path}" if self.path and self.path.is_file() else None

    def _spelled_out(self) -> str:
        if self.spelling:
            return self.spelling
        if self.outside == "ones to the right":
            return f"step:{self.origin}" if self.origin else "step"
        if self.period:
            return f"periodic:{digits(self.cells(range(self.period)))}"
        return finite_form(self.bits, self.origin)

    def __repr__(self) -> str:
        seed = f", seed={self.seed}" if self.seed else ""
        return f"Start.parse({str(self)!r}{seed})"

    @property
    def bits(self) -> Bytes:
        """`pattern`, as an array."""
        return np.frombuffer(self.pattern, np.uint8)

    @property
    def span(self) -> range:
        """The cells that `pattern` covers."""
        return range(self.origin, self.origin + len(self.pattern))

    @property
    def period(self) -> int | None:
        """The length of the pattern, if it repeats."""
        return len(self.pattern) if self.outside == "repeats" else None

    def cells(self, x: range | tuple[int, int]) -> Bytes:
        """Give some cells of the row.

        Parameters
        ----------
        x : range or (int, int)
            The cells wanted, with no step.

        Returns
        -------
        ndarray
        """
        limits.CELLS.check(length(x := as_span(x)))
        if self.period:
            return repeated(self.bits, x.start - self.origin, len(x))
        cells = np.zeros(len(x), np.uint8)
        if self.outside == "ones to the right":
            cells[max(0, self.origin - x.start) :] = 1
        elif shared := overlap(x, self.span):
            cells[within(shared, x)] = self.bits[within(shared, self.span)]
        return cells

    def at_level(self, level: int) -> "Start":
        """Stretch it into the paper's I^level.

        Parameters
        ----------
        level : int
            Every cell becomes 2^level cells.

        Returns
        -------
        Start
        """
        limits.LEVEL.check(level := whole_number("level", level, 0))
        if level == 0:
            return self
        limits.START_WIDTH.check(len(self.pattern) << level)
        pattern = self.bits.repeat(1 << level).tobytes() if self.pattern else b""
        return Start(pattern, self.origin << level, self.outside)


StartLike: TypeAlias = Start | str | Path | ArrayLike


def as_start(start: StartLike) -> Start:
    if isinstance(start, Start):
        return start
    if isinstance(start, Diagram):
        return Start.from_diagram(start)
    if isinstance(start, Path):
        return Start.from_file(start)
    return Start.parse(start) if isinstance(start, str) else Start.from_bits(start)
