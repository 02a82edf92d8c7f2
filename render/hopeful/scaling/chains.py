"""Chains of stars as they are found, beside the sequence that ends the proof of Theorem 3."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import zip_longest

from hopeful.core import limits
from hopeful.core.errors import whole_number
from hopeful.core.types import Progress, silent
from hopeful.core.window import Point
from hopeful.scaling.chain_search import Cell, Source, follow
from hopeful.scaling.stars import Star, star_position
from hopeful.scaling.tower import Tower


def paper_sequence(alpha: int, left: int, y: int, n: int) -> Point:
    """The paper's formula, as printed.

    Its unit is a cell of the chain's first level, where n = 0 and `y` is the star's row. A star is
    placed by its right angle, and the whole picture is shifted left by one unit.

    >>> paper_sequence(alpha=-1, left=1, y=5, n=2)
    (Fraction(3, 2), Fraction(11, 4))
    """
    return alpha + 2 * left + Fraction(2, 2**n), y - Fraction(3 * 2**n - 3, 2**n)


@dataclass(frozen=True)
class Link:
    """One star of a `Chain`, where it was found.

    Parameters
    ----------
    level : int
        Its level.
    x, y : int
        Its cell, counted in cells of that level.
    found : {"simulation", "tiles"}
        Whether the cells in which it was found were simulated directly, or came from the tiles.
    limit : (Fraction, Fraction) or None
        The point that the paper says its chain tends to, or None for a sterile star.

    Examples
    --------
    >>> from hopeful import Tower, convergence
    >>> link = convergence(Tower(), x=(0, 4), y=(1, 4), depth=59).chains[0].links[-1]
    >>> link.level, link.found, [part * 2**60 for part in link.offset]
    (60, 'tiles', [Fraction(2, 1), Fraction(3, 1)])
    """

    level: int
    x: int
    y: int
    found: Source
    limit: Point | None = field(repr=False)

    @property
    def position(self) -> Point:
        """Its right angle, the lower right corner of its cell, normalized."""
        return star_position(self.level, self.x, self.y)

    @property
    def offset(self) -> Point | None:
        """From the limit to its position, exactly."""
        x, y = self.position
        return self.limit and (x - self.limit[0], y - self.limit[1])


@dataclass(frozen=True)
class Chain:
    """A star and the stars that were found to follow it, one at each level.

    Parameters
    ----------
    star : Star
        The star that it begins at.
    depth : int
        How many further levels were searched.
    links : tuple of Link
        What was found, beginning with the star itself.

    Examples
    --------
    >>> from hopeful import Tower, convergence
    >>> chain = convergence(Tower(), x=(0, 4), y=(1, 4), depth=2).chains[0]
    >>> chain.alpha, [(link.x, link.y) for link in chain.links], chain.ok
    (-1, [(3, 5), (5, 7), (9, 11)], True)
    """

    star: Star
    depth: int
    links: tuple[Link, ...]

    @property
    def alpha(self) -> int:
        """The paper's α, which is such that the first star's x is α+2L+2."""
        return self.star.x - 2 * self._left - 2

    @property
    def limit(self) -> Point | None:
        """The normalized point that it should tend to, or None if its star is sterile."""
        return self.star.limit

    @property
    def sterile(self) -> str | None:
        """Why nothing should follow its star: "over row 0" or "over a merger"; or None."""
        if self.star.fertile:
            return None
        return "over row 0" if self.star.y == 1 else "over a merger"

    @cached_property
    def predicted(self) -> tuple[Cell, ...]:
        """The cell that the paper's sequence gives for each level."""
        terms = range(1 if self.sterile else self.depth + 1)
        # Undo the shift by one unit, and step from the right angle to the cell.
        points = ((n, *paper_sequence(self.alpha, self._left, self.star.y, n)) for n in terms)
        return tuple((_in_cells(x, n) + (1 << n) - 1, _in_cells(y, n)) for n, x, y in points)

    @cached_property
    def departure(self) -> int | None:
        """The first level at which what was found is not what was predicted, if there is one."""
        pairs = zip_longest(((link.x, link.y) for link in self.links), self.predicted)
        levels = enumerate(pairs, self.star.level)
        return next((level for level, (found, predicted) in levels if found != predicted), None)

    @property
    def ok(self) -> bool:
        """Whether every link is where the formula says, and a sterile star has no follower."""
        return self.departure is None

    @property
    def _left(self) -> int:
        """The paper's L: that of the level before the first."""
        return self.star.rule.left << (self.star.level - 1)


def find_chains(
    tower: Tower, stars: Sequence[Star], depth: int, progress: Progress = silent
) -> tuple[Chain, ...]:
    """Follow each of `stars`, which share a level, for `depth` more levels."""
    level = stars[0].level
    check_size(len(stars), level, depth := whole_number("depth", depth, 0))
    stars = list(stars)
    sightings = follow(tower, level, [(star.x, star.y) for star in stars], depth, progress)
    chains = []
    for star, seen in zip(stars, sightings, strict=True):
        limit = star.limit
        links = (Link(n, *cell, found, limit) for n, (cell, found) in enumerate(seen, level))
        chains.append(Chain(star, depth, tuple(links)))
    return tuple(chains)


def _in_cells(units: Fraction, n: int) -> int:
    return (units.numerator << n) // units.denominator


def check_size(count: int, level: int, depth: int) -> None:
    limits.LEVEL.check(level + depth)
    limits.LINKS.check(count * (depth + 1))
    limits.LINK_DIGITS.check(count * (depth + 1) * (level + depth))
