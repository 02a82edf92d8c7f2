"""Theorem 2 and Claim 1: what one doubling does."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from hopeful.checks.evidence import Level, Mask, shifted
from hopeful.checks.report import Statement
from hopeful.core.runs import runs, window_sums
from hopeful.core.triangle import Triangle
from hopeful.scaling.tower import Tower

IDS = "theorem2", "claim1", "theorem2-sharp", "claim1-corrected", "tiles"


def statements(coarse: Level, fine: Level) -> Iterator[Statement]:
    yield doubled_triangles("theorem2", coarse, fine, extra=0)
    yield doubled_triangles("theorem2-sharp", coarse, fine, extra=1)
    yield doubling_identity("theorem2-sharp", coarse, fine)
    yield claim("claim1", coarse, fine, gap=1, offset=4)
    yield claim("claim1-corrected", coarse, fine, gap=0, offset=3)


def doubled_triangles(statement_id: str, coarse: Level, fine: Level, extra: int) -> Statement:
    """T(u,v,h) against T(2u+extra, 2v-1, 2h+extra), or T(2u+extra, 0, 2h-1+extra) in row 0.

    Triangles are safe up to a largest height and unsafe above it. So comparing those heights
    tests both directions, for every triangle whose base lies in the window.
    """
    doubled = fine.safe_heights[:, extra::2]
    implied = np.maximum(np.vstack([doubled[:1] + 1, doubled[1:-1:2]]) - extra, 0) // 2
    room = np.arange(1, coarse.inner[1].stop - coarse.inner[1].start + 1, dtype=np.int32)
    safe = np.minimum(coarse.safe_heights[coarse.inner], room)
    implied = np.minimum(implied[coarse.inner], room)
    return coarse.statement(
        statement_id,
        len(safe) * int(room.sum(dtype=np.int64)),
        safe != implied,
        lambda triangle: f"only one of {triangle} and its double is CA-safe",
        np.minimum(safe, implied) + 1,
        coarse.overlay_command,
    )


def _predicted_children(coarse: Level) -> dict[tuple[int, int], Mask]:
    """The doubling identity: cell (2x+dx, 2t+dy) of the next level, for each (dx, dy)."""
    ones, rule = coarse.ones, coarse.rule
    reach = rule.left + rule.right + 1
    surrounded = np.zeros_like(ones)
    surrounded[:, rule.left : ones.shape[1] - rule.right] = window_sums(ones, reach) == reach
    return {(0, 0): ones, (1, 0): ones, (0, 1): shifted(ones, rows=1), (1, 1): ones & ~surrounded}


def doubling_identity(statement_id: str, coarse: Level, fine: Level) -> Statement:
    predicted = np.empty_like(fine.ones)
    for (dx, dy), cells in _predicted_children(coarse).items():
        predicted[dy::2, dx::2] = cells
    return _same_cells(statement_id, fine, predicted[fine.inner], "the doubling identity")


def tiles(level: Level) -> Statement:
    tower, rows = Tower(level.case.rule, level.case.start), level.inner[0]
    x, y = level.x[level.inner[1]], range(rows.stop)
    cells = tower.tiling.look_up(tower.tiling.rules.values, level.number, x, y)
    return _same_cells("tiles", level, cells.astype(bool), "the substitution")


def _same_cells(statement_id: str, level: Level, predicted: Mask, source: str) -> Statement:
    def describe(cell: Triangle) -> str:
        value = int(level.ones[cell.y, cell.x - level.x.start])
        return f"cell ({cell.x},{cell.y}) is {value}, and {source} gives {1 - value}"

    wrong = predicted != level.ones[level.inner]
    return level.statement(statement_id, wrong.size, wrong, describe)


def claim(statement_id: str, coarse: Level, fine: Level, gap: int, offset: int) -> Statement:
    """Ones between zeros at α and β = α+Δ+gap in row t ⇔ a star at (2α+2L+offset, 2t+1).

    A counterexample is named by the cell of the coarse level that the star lies over.
    """
    rule = coarse.rule
    row, start, stop = runs(coarse.ones)
    alpha, beta = start - 1, stop
    column: NDArray[np.intp] = 2 * alpha + 2 * rule.left + offset
    bearing = (beta - alpha == rule.delta + gap) & (alpha >= 0) & (beta < len(coarse.x))
    predicted = np.zeros_like(fine.ones)
    predicted[2 * row[bearing] + 1, column[bearing]] = True
    differs = predicted != fine.stars
    wrong = differs[::2] | differs[1::2]
    wrong = wrong[:, ::2] | wrong[:, 1::2]

    def describe(cell: Triangle) -> str:
        y, i = 2 * cell.y, 2 * (cell.x - coarse.x.start)
        dy, dx = map(int, np.argwhere(differs[y : y + 2, i : i + 2])[0])
        found = "a star that no run predicts" if fine.stars[y + dy, i + dx] else "no star"
        return f"level {fine.number} has {found} at ({2 * cell.x + dx},{y + dy})"

    cases = coarse.inside[row, start].sum() + fine.stars[fine.inner].sum()
    return coarse.statement(
        statement_id, cases, wrong[coarse.inner], describe, command=coarse.overlay_command
    )
