"""Where a statement fails, and the picture that shows it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from hopeful.core.shell import command_line
from hopeful.core.triangle import Triangle
from hopeful.core.window import Mark
from hopeful.scaling.tower import Tower


@dataclass(frozen=True, order=True)
class Counterexample:
    """The place at which a statement fails. Counterexamples are ordered by (level, y, x, h).

    Parameters
    ----------
    level, y, x, h : int
        The triangle T(x, y, h), in cells of `level`. A single cell has h = 1.
    rule, start : str
        As `--rule` and `--start` take them.
    detail : str
        What is wrong there.
    command : str
        A command that draws it, with the place marked.
    tower : Tower
        The tower in which it lies.
    view : dict
        The keywords with which `save` and `plot` draw it from `tower`.

    Examples
    --------
    >>> from hopeful import check
    >>> example = check("theorem1", "2,0,1,1", "single")["lemma1"].counterexample
    >>> example.x, example.y, example.detail
    (0, 3, 'CA(0,3) = 0 tops no CA-safe triangle')
    """

    level: int
    y: int
    x: int
    h: int
    rule: str = field(compare=False)
    start: str = field(compare=False)
    detail: str = field(compare=False)
    command: str = field(compare=False)
    tower: Tower = field(compare=False, repr=False)
    view: dict[str, Any] = field(compare=False, repr=False)

    def as_dict(self) -> dict[str, Any]:
        """The counterexample as `--json` prints it.

        Returns
        -------
        dict
            Every field but `tower` and `view`.
        """
        return {name: value for name, value in vars(self).items() if name not in ("tower", "view")}


def ring(level: int, x: int, y: int) -> Mark:
    return Fraction(2 * x + 1, 2 << level), Fraction(2 * y + 1, 2 << level)


def outline(level: int, triangle: Triangle) -> Mark:
    return tuple(Fraction(n, 1 << level) for n in (triangle.x + 1, triangle.y, triangle.h))


def counterexample(
    tower: Tower,
    level: int,
    at: Triangle,
    detail: str,
    marks: Sequence[Mark],
    through: int | None = None,
) -> Counterexample:
    """Its picture is of `level`, laid over the finer level `through` if there is one."""
    rule, unit = tower.rule_at(level), 1 << level
    spare = min(max(rule.delta, 4), 12)
    x = at.base(rule.gamma).start - spare, at.x + 1 + spare
    bottom = max(0, at.y - spare)
    y = bottom, bottom + x[1] - x[0]
    view: dict[str, Any] = {"level": level if through is None else through}
    view |= {} if through is None else {"overlay": level}
    for axis, (low, high) in (("x", x), ("y", y)):
        view[axis] = f"{Fraction(low, unit)}:{Fraction(high, unit)}"
    words = [word for name, value in view.items() for word in (f"--{name}", value)]
    view["mark"] = [",".join(map(str, mark)) for mark in marks]
    words += [word for mark in view["mark"] for word in ("--mark", mark)]
    command = command_line(["render", *tower.options, *words, "--axes", "-o", "counterexample.png"])
    names = str(tower.rule), str(tower.start)
    return Counterexample(level, at.y, at.x, at.h, *names, detail, command, tower, view)
