"""The four parameters of the automaton, and of the game."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import wraps
from typing import ParamSpec, Self, TypeAlias

import numpy as np

from hopeful.core import limits
from hopeful.core.errors import InputError, instance_of, quoted, whole_number
from hopeful.core.text import parse_integer
from hopeful.core.triangle import Triangle

Arguments = ParamSpec("Arguments")


def _refusing_two_numbers(init: Callable[Arguments, None]) -> Callable[Arguments, None]:
    """Two bare numbers would be Γ and L here, but are L and R in a rule's text."""

    @wraps(init)
    def checked(*args: Arguments.args, **kwargs: Arguments.kwargs) -> None:
        if len(args) == 3 and not kwargs:
            first, second = map(quoted, args[1:])
            raise InputError(
                f"Rule({first}, {second}) is ambiguous: write Rule(left={first}, right={second}), "
                "or all four of Rule(gamma, left, right, blocking)"
            )
        init(*args, **kwargs)

    return checked


@dataclass(frozen=True, init=False)
class Rule:
    """CA(x, t) = 1 iff row t-1 has a one in the inner window and more than B zeros in the full one.

    The inner window is [x-Γ+1, x]. The full one adds L cells on its left and R on its right.
    Wherever a rule is wanted, its text or a tuple of its numbers will do: `"1,2"`, `(2, 1, 2, 0)`.

    Parameters
    ----------
    gamma : int
        Γ, the width of the inner window: 2 or more.
    left, right : int
        L and R.
    blocking : int
        B, which is less than Γ+L+R.

    Examples
    --------
    >>> Rule(left=1, right=2) == Rule(2, 1, 2, 0) == Rule.parse("1,2")
    True
    """

    gamma: int
    left: int
    right: int
    blocking: int

    @_refusing_two_numbers
    def __init__(self, gamma: int = 2, left: int = 0, right: int = 0, blocking: int = 0) -> None:
        for name, letter, value, least in (
            ("gamma", "Γ", gamma, 2),
            ("left", "L", left, 0),
            ("right", "R", right, 0),
            ("blocking", "B", blocking, 0),
        ):
            object.__setattr__(self, name, whole_number(f"{name} ({letter})", value, least))
        if self.blocking >= self.delta:
            raise InputError(
                f"blocking (B) must be less than Δ = Γ+L+R = {self.delta}, not {self.blocking}"
            )

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read a rule as the command line writes it.

        Parameters
        ----------
        text : str
            `G,L,R,B`, or `L,R` for `2,L,R,0`.

        Returns
        -------
        Rule
            The rule.
        """
        match instance_of("a rule's text", text, str, "like '2,0,1,1'").strip(" ()").split(","):
            case [left, right]:
                return cls(2, parse_integer(left), parse_integer(right), 0)
            case [_, _, _, _] as numbers:
                return cls(*map(parse_integer, numbers))
        raise InputError(f"{quoted(text)} is not a rule: write G,L,R,B or L,R, like 2,0,1,1 or 1,1")

    def __str__(self) -> str:
        return f"{self.gamma},{self.left},{self.right},{self.blocking}"

    @property
    def delta(self) -> int:
        """Δ, the width of the full window."""
        return self.gamma + self.left + self.right

    @property
    def behind(self) -> int:
        """How far the full window reaches to the left of its cell."""
        return self.gamma - 1 + self.left

    @property
    def has_tiles(self) -> bool:
        """Whether Γ=2 and B=0: its tower is then a substitution, with triangles and stars."""
        return self.gamma == 2 and self.blocking == 0

    @property
    def has_limit(self) -> bool:
        """Whether its tower is known to have a limit: B=0, and Γ is 2, 3, 5, 9, 17, …."""
        return self.blocking == 0 and (self.gamma - 1).bit_count() == 1

    @property
    def halvings(self) -> int:
        """How often its tower can be reduced: the factors of two in Γ-1, if B=0."""
        spread = self.gamma - 1
        return 0 if self.blocking else (spread & -spread).bit_length() - 1

    @property
    def always_advances(self) -> bool:
        """Whether the last one of a finite row is always followed by another, Γ-1 further on."""
        return self.blocking < self.gamma - 1 + self.right

    def at_level(self, level: int, scale_blocking: bool = False) -> Self:
        """The rule of one level of its tower: L and R are doubled `level` times.

        Parameters
        ----------
        level : int
            The level.
        scale_blocking : bool
            Whether B is doubled too. It stops at Δ-1, which already leaves only zeros.

        Returns
        -------
        Rule
            The rule of that level.
        """
        limits.LEVEL.check(level := whole_number("level", level, 0))
        left, right = self.left << level, self.right << level
        blocking = self.blocking << (level if scale_blocking else 0)
        blocking = min(blocking, self.gamma + left + right - 1)
        return replace(self, left=left, right=right, blocking=blocking)

    def reduced(self, halvings: int) -> Self:
        """The rule whose level n is this rule's level n + `halvings`, with narrower cells.

        Parameters
        ----------
        halvings : int
            How often to halve Γ-1: at most `Rule.halvings`.

        Returns
        -------
        Rule
            The rule with the smaller Γ.
        """
        if (halvings := whole_number("halvings", halvings, 0)) > self.halvings:
            raise InputError(f"halvings must be at most {self.halvings} for rule {self}")
        return replace(self, gamma=((self.gamma - 1) >> halvings) + 1)

    def support(self, triangle: Triangle) -> range:
        """The cells, in the row below a triangle, that its base depends on.

        Parameters
        ----------
        triangle : Triangle
            The paper's T(x, y, h).

        Returns
        -------
        range
            The x of those cells.
        """
        triangle = instance_of("triangle", triangle, Triangle)
        return range(triangle.base(self.gamma).start - self.behind, triangle.x + self.right + 1)


RuleLike: TypeAlias = Rule | str | Sequence[int]


def as_rule(rule: RuleLike) -> Rule:
    """A rule from its text or its numbers: (Γ, L, R, B), or (L, R) as on the command line."""
    match rule.tolist() if isinstance(rule, np.ndarray) else rule:
        case Rule() as given:
            return given
        case str(text):
            return Rule.parse(text)
        case [left, right]:
            return Rule(2, left, right, 0)
        case [gamma, left, right, blocking]:
            return Rule(gamma, left, right, blocking)
    raise InputError(
        f"{quoted(rule)} is not a rule: give a Rule, text like '2,0,1,1', or (Γ, L, R, B) or (L, R)"
    )
