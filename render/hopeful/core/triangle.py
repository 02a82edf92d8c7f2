"""The paper's discrete triangle."""

from dataclasses import dataclass
from typing import TypeAlias

from hopeful.core.errors import InputError, quoted, whole_number
from hopeful.core.text import fields, parse_integer


@dataclass(frozen=True)
class Triangle:
    """The paper's T(x, y, h). Each row is Γ - 1 cells longer, to the left, than the one above.

    Parameters
    ----------
    x, y : int
        The cell at its right angle.
    h : int
        Its height in rows.

    Examples
    --------
    >>> Triangle(5, 1, 3).top, Triangle(5, 1, 3).base(gamma=2)
    ((5, 3), range(3, 6))
    """

    x: int
    y: int
    h: int

    def __post_init__(self) -> None:
        object.__setattr__(self, "x", whole_number("a triangle's x", self.x))
        object.__setattr__(self, "y", whole_number("a triangle's y", self.y))
        object.__setattr__(self, "h", whole_number("a triangle's height", self.h, 1))
        if self.y < 0:
            raise InputError(f"{self} lies below row 0, where the board ends: y must be 0 or more")

    def __str__(self) -> str:
        return f"T({self.x},{self.y},{self.h})"

    @property
    def top(self) -> tuple[int, int]:
        """Its highest cell."""
        return self.x, self.y + self.h - 1

    def row(self, y: int, gamma: int = 2) -> range:
        """Find its cells in one row.

        Parameters
        ----------
        y : int
            The row.
        gamma : int
            The rule's Γ.

        Returns
        -------
        range
            Their x.
        """
        y, gamma = whole_number("y", y), whole_number("gamma", gamma, 2)
        return range(self.x - (self.y + self.h - 1 - y) * (gamma - 1), self.x + 1)

    def base(self, gamma: int = 2) -> range:
        """Find its lowest row.

        Parameters
        ----------
        gamma : int
            The rule's Γ.

        Returns
        -------
        range
            The x of its cells.
        """
        return self.row(self.y, gamma)

    def cells(self, gamma: int = 2) -> list[tuple[int, int]]:
        """List its cells.

        Parameters
        ----------
        gamma : int
            The rule's Γ.

        Returns
        -------
        list of (x, y)
            From the base up.
        """
        return [(x, y) for y in range(self.y, self.y + self.h) for x in self.row(y, gamma)]


TriangleLike: TypeAlias = Triangle | tuple[int, int, int] | str


def as_triangle(triangle: TriangleLike) -> Triangle:
    if isinstance(triangle, Triangle):
        return triangle
    if isinstance(triangle, str):
        return Triangle(*map(parse_integer, fields(triangle, "X,Y,H")))
    if not isinstance(triangle, tuple | list) or len(triangle) != 3:
        raise InputError(f'a triangle is a Triangle, (x, y, h) or "x,y,h", not {quoted(triangle)}')
    return Triangle(*triangle)
