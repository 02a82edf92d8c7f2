"""B/S rules, and the boards that they run on."""

import re
from dataclasses import dataclass
from typing import Self

from hopeful.core import limits
from hopeful.core.errors import InputError, instance_of, quoted, whole_number

_OTHER_SURFACES = {"k": "a Klein bottle", "c": "a cross-surface", "s": "a sphere"}
_RULE = re.compile(r"([bs]?)([0-8]*)([/_]?)([bs]?)([0-8]*)")
_BOARD = re.compile(r"(torus:)?(\d{1,12}|inf)[x×](\d{1,12}|inf)", re.ASCII)
_GRID = re.compile(r"([pt])(\d{0,12})(?:,(\d{0,12}))?", re.ASCII)


@dataclass(frozen=True)
class LifeRule:
    """The numbers of live neighbours at which a cell is born, and at which it survives.

    Parameters
    ----------
    births : set of int, default {3}
        Numbers from 1 to 8.
    survivals : set of int, default {2, 3}
        Numbers from 0 to 8.

    Examples
    --------
    >>> print(LifeRule(births={3, 6}))
    B36/S23
    """

    births: frozenset[int] = frozenset({3})
    survivals: frozenset[int] = frozenset({2, 3})

    def __post_init__(self) -> None:
        for name in ("births", "survivals"):
            counts = getattr(self, name)
            is_collection = isinstance(counts, set | frozenset | list | tuple | range)
            if not is_collection or not all(count in range(9) for count in counts):
                raise InputError(
                    f"{name} must be a set of numbers from 0 to 8, not {quoted(counts)}; "
                    'for text, use LifeRule.parse("B3/S23")'
                )
            object.__setattr__(self, name, frozenset(map(int, counts)))
        if 0 in self.births:
            raise InputError("rules with B0 are not supported: they fill the plane in one step")

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read a rule as Golly does.

        Parameters
        ----------
        text : str
            `B3/S23` in either order and any case, one half such as `B2`, or the older `23/3`,
            with the survivals first.

        Returns
        -------
        LifeRule
        """
        name = _squeezed(instance_of("rule", text, str, 'text like "B3/S23"'))
        if name in ("life", "conway", "conway'slife"):
            return cls()
        if found := _RULE.fullmatch(name):
            letter, first, slash, next_letter, second = found.groups()
            if (letter or slash) and (letter != next_letter or not letter):
                has_births_first = letter == "b" or next_letter == "s"
                halves = (first, second) if has_births_first else (second, first)
                return cls(*(frozenset(map(int, half)) for half in halves))
        many_states = name.endswith(("history", "super")) or name.count("/") == 2
        kind = "has many states" if many_states else "is not a two-state, eight-neighbour B/S rule"
        raise InputError(f"the rule {quoted(text)} {kind}, which is not supported: try Golly")

    def __str__(self) -> str:
        return "B{}/S{}".format(
            *("".join(map(str, sorted(s))) for s in (self.births, self.survivals))
        )


@dataclass(frozen=True)
class Board:
    """The cells from (0, 0) to (width-1, height-1).

    Parameters
    ----------
    width, height : int or None
        One of them may be None: the board then goes on for ever both ways along that axis.
    torus : bool, default False
        Whether opposite edges are joined. If not, the cells beyond them are dead.

    Examples
    --------
    >>> print(Board(30, 20), Board(None, 8, torus=True))
    30x20 torus:infx8
    """

    width: int | None
    height: int | None
    torus: bool = False

    def __post_init__(self) -> None:
        for name in ("width", "height"):
            if (side := getattr(self, name)) is not None:
                object.__setattr__(self, name, whole_number(f"a board's {name}", side, 1))
        if self.sides == (None, None):
            raise InputError('a board needs a width or a height: for neither, use "plane"')
        if self.torus not in (True, False):
            raise InputError(f"torus must be True or False, not {quoted(self.torus)}")
        limits.LIFE_BOARD.check(((self.width or 0) + 64) * ((self.height or 0) + 2))

    @property
    def sides(self) -> tuple[int | None, int | None]:
        """The width and the height."""
        return self.width, self.height

    @property
    def is_finite(self) -> bool:
        """Whether it has both a width and a height."""
        return None not in self.sides

    @property
    def middle(self) -> tuple[int, int]:
        """The cell that Golly calls (0, 0)."""
        return (self.width or 0) // 2, (self.height or 0) // 2

    def __str__(self) -> str:
        return f"{'torus:' * self.torus}{self.width or 'inf'}x{self.height or 'inf'}"


def as_board(board: Board | str | tuple[int, int] | None) -> Board | None:
    """A Board, (width, height), `WxH` or `torus:WxH`. The plane is None, or `plane`."""
    if board is None or isinstance(board, Board):
        return board
    if isinstance(board, tuple | list) and len(board) == 2:
        return Board(*board)
    name = _squeezed(board) if isinstance(board, str) else ""
    if name == "plane":
        return None
    if not (found := _BOARD.fullmatch(name)):
        raise InputError(
            f"{quoted(board)} is not a board: write WxH, torus:WxH or plane; one side may be inf"
        )
    width, height = (None if side == "inf" else int(side) for side in found.groups()[1:])
    return Board(width, height, torus=bool(found[1]))


def parse_grid(text: str) -> Board | None:
    """Read what follows the colon in a rule of Golly's, like `T30,20`. A side of 0 is infinite."""
    if not (grid := _squeezed(text)):
        return None
    if not (found := _GRID.fullmatch(grid)):
        other = "a shifted torus" if re.match("t.*[-+]", grid) else "no grid that is known"
        raise InputError(
            f"the grid {quoted(text)} is {_OTHER_SURFACES.get(grid[0], other)}, which is not "
            "supported: choose another board, or try Golly"
        )
    width, height = int(found[2] or 0), int(found[3] or found[2] or 0)
    return Board(width or None, height or None, found[1] == "t") if width or height else None


def parse_rule_and_board(text: str) -> tuple[LifeRule, Board | None]:
    """Read a rule with Golly's suffix for a bounded grid, like `B3/S23:T30,20`."""
    rule, _, grid = text.partition(":")
    board = parse_grid(grid)
    return LifeRule.parse(rule), board


def gollys_rule(rule: LifeRule, board: Board | None) -> str:
    """The text that `parse_rule_and_board` reads."""
    if board is None:
        return str(rule)
    return f"{rule}:{'T' if board.torus else 'P'}{board.width or 0},{board.height or 0}"


def _squeezed(text: str) -> str:
    return "".join(text.lower().split())
