"""Theorem 3: where triangles and stars go."""

from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from hopeful.checks.evidence import Level, Mask, shifted
from hopeful.checks.report import Statement
from hopeful.core.runs import window_sums
from hopeful.core.triangle import Triangle

IDS = "theorem3-triangles", "theorem3-stars", "theorem3-stars-corrected"


def statements(base: Level, coarse: Level, fine: Level) -> Iterator[Statement]:
    yield triangles(base, fine)
    if coarse.number:
        stars, followed = coarse.stars, followed_stars(coarse, fine)
        fertile = stars & ~sterile_places(base) if coarse.number == 1 else stars
        yield _stars("theorem3-stars", coarse, followed, stars)
        yield _stars("theorem3-stars-corrected", coarse, followed, fertile)


def limit_of(triangle: Triangle) -> tuple[int, int, int]:
    """The right angle and legs as printed, with a cell's right edge at x + 1."""
    return triangle.x + 1, triangle.y - 1, triangle.h + 1


def triangles(base: Level, level: Level) -> Statement:
    """Each maximal triangle of level 0, measured at level n, is within 2^-n of its limit."""
    heights, unit = base.safe_heights[base.inner], 2**level.number
    rows, columns = np.indices(heights.shape)
    whole = (heights > 0) & (heights <= columns) & (rows + heights <= len(heights))
    whole &= shifted(base.ones, columns=1)[base.inner]
    wrong, measures = np.zeros_like(whole), {}
    for y, i in np.argwhere(whole).tolist():
        triangle = Triangle(base.case.x[i], y, int(heights[y, i]))
        x, bottom, legs = limit_of(triangle)
        measured = measures[triangle] = [Fraction(n, unit) for n in _measured(level, triangle)]
        errors = (abs(a - b) for a, b in zip(measured, (x, bottom, legs, legs), strict=True))
        wrong[y, i] = max(errors) > Fraction(1, unit)

    def describe(triangle: Triangle) -> str:
        (x, y, legs, _), (limit_x, limit_y, limit_legs) = measures[triangle], limit_of(triangle)
        return (
            f"at level {level.number}, {triangle} has legs {legs} and its right angle at "
            f"({x},{y}), not near legs {limit_legs} and ({limit_x},{limit_y})"
        )

    return base.statement(
        "theorem3-triangles", len(measures), wrong, describe, heights, base.overlay_command
    )


def _measured(level: Level, triangle: Triangle) -> tuple[int, int, int, int]:
    """The right edge, bottom, width and height of the zeros at the triangle's right angle."""
    i = (triangle.x + 1 << level.number) - 1 - level.x.start
    bottom, top = _zero_run(level.ones[:, i], triangle.y << level.number)
    left, right = _zero_run(level.ones[bottom], i)
    return level.x.start + right, bottom, right - left, top - bottom


def _zero_run(ones: Mask, place: int) -> tuple[int, int]:
    cells = ones.tobytes()
    return cells.rfind(1, 0, place) + 1, (cells + b"\1").find(1, place)


def followed_stars(coarse: Level, fine: Level) -> Mask:
    """Stars (X,Y) that have a star 3/2 rows below them at the next level, at (2X-1, 2Y-3).

    The run of ones two rows down must also begin L cells left of X-1, where the chain ends.
    """
    followed = shifted(fine.stars, columns=-1, rows=-3)[::2, ::2] & coarse.stars
    followed[:2] = False
    run_starts = coarse.ones & ~shifted(coarse.ones, columns=-1)
    return np.asarray(followed & shifted(run_starts, columns=-1 - coarse.rule.left, rows=-2))


def sterile_places(base: Level) -> Mask:
    """The cells of level 1 over runs in row 0, and over runs in which two earlier ones merge."""
    rule, ones = base.rule, base.ones
    later_runs = window_sums(ones[:, 1:] & ~ones[:, :-1], rule.delta - 1)
    # [t, a - 1]: how many runs of row t meet the cells a-1 .. a+L+R.
    meeting = later_runs + ones[:, : later_runs.shape[1]]
    sterile = np.ones_like(ones)
    sterile[1:, rule.left + 1 :][:, : meeting.shape[1]] = meeting[:-1] >= 2
    return sterile.repeat(2, axis=0).repeat(2, axis=1)


def _stars(statement_id: str, level: Level, followed: Mask, expected: Mask) -> Statement:
    def describe(star: Triangle) -> str:
        has = "a" if followed[star.y, star.x - level.x.start] else "no"
        place = f"({2 * star.x - 1},{2 * star.y - 3})"
        return f"the star ({star.x},{star.y}) has {has} successor at {place} of the next level"

    cases, wrong = level.stars[level.inner].sum(), (followed != expected)[level.inner]
    return level.statement(statement_id, cases, wrong, describe, command=level.overlay_command)
