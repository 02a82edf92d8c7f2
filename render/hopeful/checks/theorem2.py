"""Theorem 2 and Claim 1: what one doubling does."""

from collections.abc import Iterator

import numpy as np

from hopeful.checks.counterexample import outline, ring
from hopeful.checks.evidence import Heights, Level, Mask, Places, simulated
from hopeful.checks.report import Statement
from hopeful.core.runs import all_in_window, runs
from hopeful.core.triangle import Triangle
from hopeful.scaling.tower import Tower

IDS = "theorem2", "claim1", "theorem2-sharp", "claim1-corrected", "tiles", "reduction"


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
    row, column = fine.row_and_column(fine.safe.places)
    doubles = ((column & 1) == extra) & (((row & 1) == 1) | (row == 0))
    row, column, heights = row[doubles], column[doubles], fine.safe.heights[doubles]
    halved = Heights(coarse.place((row + 1) // 2, column // 2), (heights + (row == 0) - extra) // 2)
    differing = np.setxor1d(_entries(coarse, coarse.safe), _entries(coarse, halved), True)
    rows, width = coarse.ones[coarse.inner].shape
    cases = rows * width * (width + 1) // 2
    places, heights = np.divmod(differing[:2], len(coarse.x))
    if not (cell := coarse.first_cell(places)):
        return Statement(statement_id, cases)
    # A place that only one side lists has height 0 on the other.
    at = Triangle(cell.x, cell.y, 1 + (heights[0] if (places == places[0]).sum() == 2 else 0))
    detail = f"only one of {at} and its double is CA-safe"
    example = coarse.example(at, detail, [outline(coarse.number, at)], fine.number)
    return Statement(statement_id, cases, example)


def _entries(level: Level, triangles: Heights) -> Places:
    """One number for each inner place and its height, which is cut to fit the window."""
    places, heights = triangles
    room = level.row_and_column(places)[1] - level.inner[1].start + 1
    entries = places * len(level.x) + np.minimum(heights, room)
    return np.asarray(entries[level.is_inner(places) & (heights > 0)])


def _predicted_children(coarse: Level, rows: range) -> dict[tuple[int, int], Mask]:
    """The doubling identity: cell (2x+dx, 2t+dy) of the next level, for each (dx, dy)."""
    rule, columns = coarse.rule, coarse.inner[1]
    near = coarse.ones[
        rows.start : rows.stop, columns.start - rule.left : columns.stop + rule.right
    ]
    surrounded = all_in_window(near, rule.left + rule.right + 1)
    ones = coarse.ones[rows.start : rows.stop + 1, columns]
    return {(0, 0): ones[:-1], (1, 0): ones[:-1], (0, 1): ones[1:], (1, 1): ones[:-1] & ~surrounded}


def doubling_identity(statement_id: str, coarse: Level, fine: Level) -> Statement:
    def predict(rows: range) -> Mask:
        predicted = np.empty_like(fine.ones[rows.start : rows.stop, fine.inner[1]])
        children = _predicted_children(coarse, range(rows.start // 2, rows.stop // 2))
        for (dx, dy), cells in children.items():
            predicted[dy::2, dx::2] = cells
        return predicted

    return fine.same_cells(statement_id, predict, "the doubling identity")


def tiles(level: Level) -> Statement:
    """The tower takes its cells from the tiles, after the reduction if Γ > 2."""
    tower, x = level.case.tower, level.x[level.inner[1]]
    if not tower.reduced(level.number).tower.rule.has_tiles:
        return Statement("tiles")
    return level.same_cells(
        "tiles", lambda rows: tower.cells(level.number, x, rows).cells == 1, "the substitution"
    )


def reduction(level: Level) -> Statement:
    """With B=0 and Γ-1 = m·2^k, level n ≥ k is level n-k of Γ = m+1, each cell 2^k times across.

    Both sides are simulated.
    """
    tower, rule, x = level.case.tower, level.case.tower.rule, level.x[level.inner[1]]
    k = max(k for k in range(level.number + 1) if (rule.gamma - 1) % (1 << k) == 0)
    smaller = Tower((((rule.gamma - 1) >> k) + 1, rule.left, rule.right, 0), tower.start)
    columns = range(x.start >> k, x.stop >> k)
    ones = simulated(smaller, level.number - k, columns, range(level.inner[0].stop))
    return level.same_cells(
        "reduction",
        lambda rows: ones[rows.start : rows.stop].repeat(1 << k, axis=1),
        f"level {level.number - k} of rule {smaller.rule}",
    )


def claim(statement_id: str, coarse: Level, fine: Level, gap: int, offset: int) -> Statement:
    """Ones between zeros at α and β = α+Δ+gap in row t ⇔ a star at (2α+2L+offset, 2t+1).

    A counterexample is named by the cell of the coarse level that the star lies over.
    """
    rule = coarse.rule
    row, start, beta = runs(coarse.ones)
    alpha = start - 1
    cases = int(coarse.is_inner(coarse.place(row, start)).sum() + fine.is_inner(fine.stars).sum())
    bearing = (beta - alpha == rule.delta + gap) & (alpha >= 0) & (beta < len(coarse.x))
    predicted = fine.place(2 * row[bearing] + 1, 2 * alpha[bearing] + 2 * rule.left + offset)
    if not (star := fine.first_cell(np.setxor1d(predicted, fine.stars, assume_unique=True))):
        return Statement(statement_id, cases)
    found = "a star that no run predicts" if fine.holds(fine.stars, star) else "no star"
    example = coarse.example(
        Triangle(star.x // 2, star.y // 2, 1),
        f"level {fine.number} has {found} at ({star.x},{star.y})",
        [ring(fine.number, star.x, star.y)],
        fine.number,
    )
    return Statement(statement_id, cases, example)
