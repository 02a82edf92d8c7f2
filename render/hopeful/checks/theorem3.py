"""Theorem 3: where triangles and stars go."""

from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from hopeful.checks.counterexample import outline, ring
from hopeful.checks.evidence import Level, Mask, Places
from hopeful.checks.report import Statement
from hopeful.core.runs import window_sums
from hopeful.core.triangle import Triangle
from hopeful.scaling.stars import Star

IDS = "theorem3-triangles", "theorem3-stars", "theorem3-stars-corrected", "family-tree"


def statements(base: Level, coarse: Level, fine: Level) -> Iterator[Statement]:
    yield triangles(base, fine)
    if coarse.number >= 1:
        yield from successors(base, coarse, fine)
    if coarse.number >= 2:
        yield family_tree(coarse, fine)


def limit_of(triangle: Triangle) -> tuple[int, int, int]:
    """The right angle and legs as printed, with a cell's right edge at x + 1."""
    return triangle.x + 1, triangle.y - 1, triangle.h + 1


def triangles(base: Level, level: Level) -> Statement:
    """Each maximal triangle of level 0, measured at level n, is within 2^-n of its limit."""
    heights, unit = base.safe_heights[base.inner], 1 << level.number
    rows, columns = np.ogrid[: len(heights), : heights.shape[1]]
    uncut = (heights > 0) & (heights <= columns) & (rows + heights <= len(heights))
    maximal = np.argwhere(uncut & base.ones[:, 1:][base.inner]).tolist()
    for row, column in maximal:
        triangle = Triangle(base.case.x[column], row, heights[row, column])
        x, y, legs = limit_of(triangle)
        measured = _measured(level, triangle)
        errors = (abs(a - b * unit) for a, b in zip(measured, (x, y, legs, legs), strict=True))
        if max(errors) > 1:
            right, bottom, width, _ = (Fraction(cells, unit) for cells in measured)
            detail = (
                f"at level {level.number}, {triangle} has legs {width} and its right angle at "
                f"({right},{bottom}), not near legs {legs} and ({x},{y})"
            )
            example = base.example(triangle, detail, [outline(0, triangle)], level.number)
            return Statement("theorem3-triangles", len(maximal), example)
    return Statement("theorem3-triangles", len(maximal))


def _measured(level: Level, triangle: Triangle) -> tuple[int, int, int, int]:
    """The right edge, bottom, width and height of the zeros at the triangle's right angle."""
    i = ((triangle.x + 1) << level.number) - 1 - level.x.start
    bottom, top = _zero_run(level.ones[:, i], triangle.y << level.number)
    left, right = _zero_run(level.ones[bottom], i)
    return level.x.start + right, bottom, right - left, top - bottom


def _zero_run(ones: Mask, place: int) -> tuple[int, int]:
    cells = ones.tobytes()
    return cells.rfind(1, 0, place) + 1, (cells + b"\1").find(1, place)


def successors(base: Level, coarse: Level, fine: Level) -> Iterator[Statement]:
    """Which stars (X,Y) have a star 3/2 rows below them at the next level, at (2X-1, 2Y-3).

    The run of ones two rows down must also begin L cells left of X-1, where the chain ends.
    """
    stars = coarse.stars[coarse.is_inner(coarse.stars)]
    row, column = coarse.row_and_column(stars)
    first = column - 1 - coarse.rule.left
    followed = np.isin(fine.place(2 * row - 3, 2 * column - 1), fine.stars)
    followed &= (row >= 2) & coarse.ones[row - 2, first] & ~coarse.ones[row - 2, first - 1]
    fertile = ~sterile_places(base)[row // 2, column // 2] if coarse.number == 1 else True

    for statement_id, expected in (("theorem3-stars", True), ("theorem3-stars-corrected", fertile)):
        example = None
        if star := coarse.first_cell(stars[followed != expected]):
            has = "a" if coarse.holds(stars[followed], star) else "no"
            x, y = 2 * star.x - 1, 2 * star.y - 3
            detail = f"the star ({star.x},{star.y}) has {has} successor at ({x},{y})"
            marks = [ring(coarse.number, star.x, star.y)] + [ring(fine.number, x, y)] * (y >= 0)
            example = coarse.example(star, f"{detail} of the next level", marks, fine.number)
        yield Statement(statement_id, len(stars), example)


def sterile_places(base: Level) -> Mask:
    """The cells of level 0 that lie L into a run in row 0, or one in which earlier runs merge."""
    rule, ones = base.rule, base.ones
    later_runs = window_sums(ones[:, 1:] & ~ones[:, :-1], rule.delta - 1)
    # [t, a - 1]: how many runs of row t meet the cells a-1 .. a+L+R.
    meeting = later_runs + ones[:, : later_runs.shape[1]]
    sterile = np.ones_like(ones)
    sterile[1:, rule.left + 1 :][:, : meeting.shape[1]] = meeting[:-1] >= 2
    return sterile


def family_tree(coarse: Level, fine: Level) -> Statement:
    """The children of the simulated stars are the next level's simulated stars, each once."""
    # The children of (X,Y) lie at (2X,2Y) plus those of a star at the origin.
    origin = Star(coarse.number, 0, 0, True, coarse.number, coarse.case.tower.rule)
    row, column = coarse.row_and_column(coarse.stars)
    children: list[Places] = [fine.place(2 * row + c.y, 2 * column + c.x) for c in origin.children]
    places, counts = np.unique(np.concatenate([row[:0], *children]), return_counts=True)
    wrong = np.concatenate([np.setxor1d(places, fine.stars, True), places[counts > 1]])
    cases = int(fine.is_inner(fine.stars).sum())
    if not (cell := fine.first_cell(wrong)):
        return Statement("family-tree", cases)
    parents = sum(fine.holds(each, cell) for each in children)
    what = "a star" if fine.holds(fine.stars, cell) else "no star"
    detail = f"({cell.x},{cell.y}) is {what}, and the child of {parents} of the stars before"
    return Statement("family-tree", cases, fine.example(cell, detail))
