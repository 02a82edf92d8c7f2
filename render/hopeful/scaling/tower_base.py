"""What a tower is: its rule and start, and the levels and windows that it has."""

from functools import cached_property

import numpy as np

from hopeful.automaton.evolution import DEFAULT_RULE, DEFAULT_START, fitted_window, options
from hopeful.automaton.rule import Rule, RuleLike, as_rule
from hopeful.automaton.start import StartLike, as_start
from hopeful.core import limits
from hopeful.core.errors import InputError, quoted
from hopeful.core.text import as_level
from hopeful.core.types import Level
from hopeful.core.window import Bounds, Window
from hopeful.scaling.tiles import substitution
from hopeful.scaling.tiling import Tiling


class TowerBase:
    """The part of `Tower` that its other parts share."""

    def __init__(
        self,
        rule: RuleLike = DEFAULT_RULE,
        start: StartLike = DEFAULT_START,
        scale_blocking: bool = False,
    ) -> None:
        self.rule, self.start = as_rule(rule), as_start(start)
        if not isinstance(scale_blocking, bool | np.bool_):
            raise InputError(f"scale_blocking must be True or False, not {quoted(scale_blocking)}")
        self.scale_blocking = bool(scale_blocking)

    def __repr__(self) -> str:
        scaled = ", scale_blocking=True" if self.scale_blocking else ""
        return f"Tower({self.rule!r}, {self.start!r}{scaled})"

    def __getstate__(self) -> dict[str, object]:
        """What is pickled and compared: all but the caches."""
        return {"rule": self.rule, "start": self.start, "scale_blocking": self.scale_blocking}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, TowerBase) and self.__getstate__() == other.__getstate__()

    def __hash__(self) -> int:
        return hash((self.rule, self.start))

    @property
    def options(self) -> tuple[str, ...]:
        """The words of the command line that name this tower."""
        return options(self.rule, self.start) + ("--scale-blocking",) * self.scale_blocking

    @property
    def has_limit(self) -> bool:
        """Whether its levels are known to tend to a limit: B=0, and Γ is 2, 3, 5, 9, 17, …."""
        return self.rule.has_limit

    @cached_property
    def tiling(self) -> Tiling:
        """Its tiles, if Γ=2 and B=0."""
        return Tiling(self.rule, self.start)

    def rule_at(self, level: int) -> Rule:
        """The rule of one level.

        Parameters
        ----------
        level : int
            The level, n.

        Returns
        -------
        Rule
            (Γ, 2^n L, 2^n R, B). With `scale_blocking`, B is 2^n B, but stops at Δ-1, which
            already leaves only zeros.
        """
        return self.rule.at_level(finite(as_level(level)), self.scale_blocking)

    def window(
        self, x: Bounds | None = None, y: Bounds | None = None, steps: int | None = None
    ) -> Window:
        """The window that `x`, `y` and `steps` ask for, with what is left out filled in.

        Parameters
        ----------
        x, y : pair, range or "A:B", optional
            Half-open bounds, in cells of level 0. By default `x` holds all that happens.
        steps : int, optional
            `y=(0, steps)`, which is 32 by default. Given with `y`, it cuts `y` off at that height.

        Returns
        -------
        Window
            Its bounds, as Fractions.
        """
        return fitted_window(self.rule, self.start, x, y, steps)

    def checked_level(self, level: Level) -> int | None:
        """A level, if this tower has it. Otherwise an `InputError` says why not.

        Parameters
        ----------
        level : int, str or None
            A whole number, or "limit" or None for the limit.

        Returns
        -------
        int or None
            The number, or None for the limit.
        """
        level = as_level(level)
        if level is None and not self.has_limit:
            raise InputError(
                f"rule {self.rule} has no known limit, which needs B=0 and Γ = 2, 3, 5, 9, 17, …; "
                "give a finite level"
            )
        if level is not None:
            if not self.has_limit:
                limits.SIMULATED_LEVEL.check(level - self.rule.halvings)
            limits.LEVEL.check(level)
        return level

    def require_tiles(self) -> None:
        """Refuse, with the reason, a rule that has no stars or triangles."""
        substitution(self.rule)

    def _finite(self, level: Level) -> int:
        return finite(self.checked_level(finite(as_level(level))))


def finite(level: int | None) -> int:
    if level is None:
        raise InputError("the limit has no cells, stars or rule of its own: give a finite level")
    return level
