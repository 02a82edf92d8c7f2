"""B/S rules, and the boards that they run on."""

import re
from dataclasses import dataclass
from typing import Self

from hopeful.core import limits
from hopeful.core.errors import InputError, quoted, whole_number
from hopeful.core.text import parse_size

_OTHER_SURFACES = {"k": "a Klein bottle", "c": "a cross-surface", "s": "a sphere"}


@dataclass(frozen=True)
class LifeRule:
    """The numbers of live neighbours at which a cell is born, and at which it survives."""

    births: frozenset[int] = frozenset({3})
    survivals: frozenset[int] = frozenset({2, 3})

    def __post_init__(self) -> None:
        if 0 in self.births:
            raise InputError("rules with B0 are not supported: they fill the plane in one step")

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read `B3/S23` in either order and any case, or the older `23/3` (survivals first)."""
        name = "".join(text.lower().split())
        if name in ("life", "conway", "conway'slife"):
            return cls()
        for form in ("b{b}[/_]?s{s}", "s{s}[/_]?b{b}", "{s}/{b}"):
            if found := re.fullmatch(form.format(b="(?P<b>[0-8]*)", s="(?P<s>[0-8]*)"), name):
                return cls(frozenset(map(int, found["b"])), frozenset(map(int, found["s"])))
        many_states = name.endswith(("history", "super")) or name.count("/") == 2
        kind = "has many states" if many_states else "is not a two-state, eight-neighbour B/S rule"
        raise InputError(f"the rule {quoted(text)} {kind}, which is not supported: try Golly")

    def __str__(self) -> str:
        return "B{}/S{}".format(
            *("".join(map(str, sorted(s))) for s in (self.births, self.survivals))
        )


@dataclass(frozen=True)
class Board:
    """The cells from (0, 0) to (width-1, height-1). Its edges are dead, or joined as a torus."""

    width: int
    height: int
    torus: bool = False

    def __post_init__(self) -> None:
        (
            whole_number("a board's width", self.width, 1),
            whole_number("a board's height", self.height, 1),
        )
        limits.LIFE_BOARD.check((int(self.width) + 64) * (int(self.height) + 2))

    @property
    def is_finite(self) -> bool:
        return bool(self.width and self.height)

    def __str__(self) -> str:
        return f"{'torus:' * self.torus}{self.width}x{self.height}"


def parse_board(text: str) -> Board | None:
    """Read `WxH`, `torus:WxH` or `plane`, which is None."""
    name = text.strip().lower()
    if name == "plane":
        return None
    if not re.fullmatch(r"(torus:)?[\d ]+[x×][\d ]+", name):
        raise InputError(f"{quoted(text)} is not a board: write WxH, torus:WxH or plane")
    return Board(*parse_size(name.removeprefix("torus:")), torus=name.startswith("torus:"))


def parse_rule_and_board(text: str) -> tuple[LifeRule, Board | None]:
    """Read a rule with Golly's suffix for a bounded grid, like `B3/S23:T30,20`."""
    rule, _, grid = (part.strip() for part in text.partition(":"))
    if surface := _OTHER_SURFACES.get(grid[:1].lower()):
        raise InputError(
            f"the rule {quoted(text)} is on {surface}, which is not supported: try Golly"
        )
    if not grid:
        return LifeRule.parse(rule), None
    found = re.fullmatch(r"([pt])(\d{1,12})(?:,(\d{1,12}))?", "".join(grid.lower().split()))
    if not found or not int(found[2]) or not int(found[3] or 1):
        raise InputError(
            f"the grid {quoted(grid)} is shifted, infinite or misspelt, which is not supported: "
            "use PW,H or TW,H"
        )
    return LifeRule.parse(rule), Board(int(found[2]), int(found[3] or found[2]), found[1] == "t")
