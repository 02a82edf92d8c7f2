"""The four parameters of the automaton, and of the game."""

from dataclasses import dataclass, replace
from typing import Self

from hopeful.core.errors import InputError, quoted, whole_number
from hopeful.core.text import parse_integer
from hopeful.core.triangle import Triangle


@dataclass(frozen=True)
class Rule:
    """CA(x, t) = 1 iff row t-1 has a one in the inner window and more than B zeros in the full one.

    The inner window is [x-Γ+1, x]. The full one adds L cells on its left and R on its right.

    >>> Rule.parse("1,2")
    Rule(gamma=2, left=1, right=2, blocking=0)
    """

    gamma: int = 2
    left: int = 0
    right: int = 0
    blocking: int = 0

    def __post_init__(self) -> None:
        for name, letter, least in (
            ("gamma", "Γ", 2),
            ("left", "L", 0),
            ("right", "R", 0),
            ("blocking", "B", 0),
        ):
            object.__setattr__(
                self, name, whole_number(f"{name} ({letter})", getattr(self, name), least)
            )
        if self.blocking >= self.delta:
            raise InputError(
                f"blocking (B) must be less than Δ = Γ+L+R = {self.delta}, not {self.blocking}"
            )

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read `G,L,R,B`, or `L,R` for `2,L,R,0`."""
        match text.strip(" ()").split(","):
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
        """Whether its tower is a substitution, and so has a limit, triangles and stars."""
        return self.gamma == 2 and self.blocking == 0

    @property
    def always_advances(self) -> bool:
        """Whether the last one of a finite row is always followed by another, Γ-1 further on."""
        return self.blocking < self.gamma - 1 + self.right

    def at_level(self, level: int) -> Self:
        return replace(self, left=self.left << level, right=self.right << level)

    def support(self, triangle: Triangle) -> range:
        """The x of the cells, in the row below `triangle`, that its base depends on."""
        return range(triangle.base(self.gamma).start - self.behind, triangle.x + self.right + 1)


def as_rule(rule: Rule | str) -> Rule:
    if isinstance(rule, str):
        return Rule.parse(rule)
    if not isinstance(rule, Rule):
        raise InputError(f"{quoted(rule)} is not a rule: give a Rule, or text like '2,0,1,1'")
    return rule
