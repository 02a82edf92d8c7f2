"""Do the diagrams themselves settle? Each level's density, stars and distance to the next."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from hopeful.core import limits
from hopeful.core.errors import instance_of
from hopeful.core.keywords import Keywords, takes
from hopeful.core.level_lists import Levels, as_levels
from hopeful.core.table import Table
from hopeful.core.types import Progress, silent
from hopeful.core.window import Bounds, Window
from hopeful.scaling.tower import Tower

COLUMNS = "level", "density", "stars", "distance", "ratio"
SETTLING, UNSETTLED = 0.65, 0.9
"""Distances that settle tend to halve. Between these two ratios the evidence is called unclear."""
STEPS_A_LEVEL = 1000


class Measures(NamedTuple):
    density: Fraction
    stars: int | None
    distance: Fraction | None


@takes(Keywords)
def levels(
    tower: Tower,
    level: Levels = "0..6",
    steps: int | None = None,
    x: Bounds | None = None,
    y: Bounds | None = None,
    *,
    progress: Progress = silent,
) -> Table:
    """Tabulate how a window of the diagram changes from level to level.

    It works for every rule. Where no limit is known the levels are simulated, each at four times
    the cost of the one before, and the table is numerical evidence.

    Parameters
    ----------
    tower : Tower
        Any tower.
    level : str, int, range or list, optional
        The levels, like "0..8" or ``range(9)``. A tower that has a limit also takes "limit".
    steps : int, optional
        Short for ``y=(0, steps)``. It is 32 if neither is given.
    x, y : (low, high), "low:high" or range, optional
        The normalized window. `x` is fitted to the activity.
    progress : callable, optional
        Called with the work done and the work in all.

    Returns
    -------
    Table
        For each `level`: the `density` of ones; the number of `stars`, or None if the rule has
        none; the `distance` to the next level, which is the share of the window where the two
        differ; and the `ratio` of that distance to the previous level's. Density and distance are
        exact Fractions, which text shows rounded. The notes say whether the levels settle.

    Examples
    --------
    >>> table = levels(Tower(), "0..2", x=(0, 32), y=(0, 16))
    >>> table.columns()["stars"], table.columns()["distance"][0]
    ([0, 12, 29], Fraction(191, 2048))
    """
    window = instance_of("tower", tower, Tower).window(x, y, steps)
    chosen = as_levels(level, limits.LEVEL_ROWS)
    finite = sorted({n for n in chosen if n is not None})
    asked = [*finite, None] if None in chosen else list[int | None](finite)
    for n in asked:
        tower.checked_level(None if n is None else n + 1)
    measures = _measure_all(tower, asked, window, progress)
    ratios = {n: _ratio(measures[n], measures.get(n - 1)) for n in finite}
    rows = [
        ("limit", *measures[n], None) if n is None else (n, *measures[n], ratios[n]) for n in asked
    ]
    notes = [
        f"In the window x={window.x}, y={window.y}. "
        "The distance is the share of it where the next level differs.",
        _verdict(tower, [measures[n].distance for n in finite], list(ratios.values())),
    ]
    rounded, inputs = ("density", "distance"), [tower.start.path]
    return Table(COLUMNS, rows, notes=notes, key="levels", rounded=rounded, inputs=inputs)


def _measure_all(
    tower: Tower, asked: Sequence[int | None], window: Window, progress: Progress
) -> dict[int | None, Measures]:
    costs = {n: STEPS_A_LEVEL * (1 if tower.has_limit else 4 ** (n or 0)) for n in asked}
    measures, done, total = {}, 0, sum(costs.values())
    # Deepest first, so that what is past a limit is refused before any long work.
    for n in reversed(asked):

        def partly(part: int, whole: int, done: int = done, cost: int = costs[n]) -> None:
            progress(done + cost * part // whole, total)

        x, y = window.x, window.y
        distance = None if n is None else tower.distance(n, n + 1, x, y, progress=partly)
        stars = tower.star_count(n, x=x, y=y) if tower.rule.has_tiles and n is not None else None
        measures[n] = Measures(tower.density(n, x, y), stars, distance)
        progress(done := done + costs[n], total)
    return measures


def _ratio(level: Measures, previous: Measures | None) -> float | None:
    if level.distance is None or not (previous and previous.distance):
        return None
    return float(level.distance / previous.distance)


def _verdict(
    tower: Tower, distances: Sequence[Fraction | None], ratios: Sequence[float | None]
) -> str:
    if tower.has_limit:
        return "The levels of this rule tend to a limit: that is proved."
    last = [ratio for ratio in ratios[-2:] if ratio is not None]
    if len(distances) >= 2 and not any(distances[-2:]):
        finding = "the last levels are the same in this window"
    elif len(last) < 2:
        finding = "too little to judge by; ask for three or more levels in a row"
    elif max(last) <= SETTLING:
        finding = "the distance is falling steadily, so the levels seem to settle"
    elif last[0] * last[1] >= UNSETTLED**2:
        finding = "the distance hardly falls, so the levels do not seem to settle"
    else:
        finding = "the distance falls slowly or unevenly, so it is unclear if the levels settle"
    return f"Numerical evidence, not a proof: {finding}."
