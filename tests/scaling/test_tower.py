from fractions import Fraction as F  # noqa: N817

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import oracles
from hopeful import InputError, LimitError, Rule, Tower
from hopeful.scaling import coverage
from strategies import intervals, rules, sizes, spans, starts, tiled_rules

FOUR_CASES = [(2, 1, 2, 0), (2, 0, 1, 0), (2, 2, 0, 0), (2, 0, 0, 0)]
START = "ones:0,5,6,7,8,9,11"


@given(tiled_rules | rules(), starts, st.integers(0, 4), spans(-60, 150, 90), spans(0, 60, 60))
def test_cells_match_direct_simulation(rule, start, level, x, y):
    cells = Tower(Rule(*rule), start).cells(level, x, y)
    assert np.array_equal(cells, oracles.diagram(rule, start, x, y, level))


@pytest.mark.parametrize("rule", FOUR_CASES)
def test_cells_more_than_one_paste_deep(rule):
    tower, x, y = Tower(Rule(*rule), "ones:0,1,3,4,5"), range(-30, 900), range(3, 390)
    expected = oracles.diagram(rule, "ones:0,1,3,4,5", x, y, 7)
    assert np.array_equal(tower.cells(7, x, y), expected)
    assert np.array_equal(tower.cells(7, x[160:163], y), expected[:, 160:163])


def test_rule_60_at_level_4096_is_pascals_triangle():
    # From a half-line, row y + 1 is row y of Pascal's triangle modulo 2.
    x0, y0 = 2**4000 + 2**77, 2**4096 + 2**4000 + 2**77 + 2**9
    cells = Tower("0,0", "step").cells(4096, range(x0, x0 + 70), range(y0 + 1, y0 + 71))
    expected = [[x & y == x for x in range(x0, x0 + 70)] for y in range(y0, y0 + 70)]
    assert cells.cells.any()
    assert np.array_equal(cells, expected)


@given(tiled_rules | rules(), starts, st.integers(0, 3), intervals(-3, 9), intervals(0, 4), sizes)
def test_coverage_of_few_cells_is_exact(rule, start, level, x, y, size):
    shares = Tower(Rule(*rule), start).coverage(level, x, y, size)
    assert np.allclose(shares, oracles.coverage(rule, start, level, x, y, size), rtol=0, atol=1e-12)


@pytest.mark.parametrize("rule", FOUR_CASES)
@pytest.mark.parametrize("size", [(48, 24), (12, 6), (3, 2), (16, 24), (1, 1)])
def test_coverage_on_the_dyadic_grid_is_exact(rule, size, monkeypatch):
    monkeypatch.setattr(coverage, "FEW_CELLS", 0)
    x, y = (F(-1, 4), F(47, 4)), (F(1, 2), F(13, 2))
    shares = Tower(Rule(*rule), START).coverage(4, x, y, size)
    assert np.allclose(shares, oracles.coverage(rule, START, 4, x, y, size), rtol=0, atol=1e-12)


@pytest.mark.parametrize("size", [(2, 2), (700, 500)])
def test_coverage_of_a_large_window(size, monkeypatch):
    monkeypatch.setattr(coverage, "FEW_CELLS", 0)
    x, y = (F(1, 3), 400), (F(1, 7), 300)
    tower = Tower("0,1", "step")
    shares = tower.coverage(3, x, y, size)
    monkeypatch.setattr(coverage, "FEW_CELLS", 2**30)
    assert np.abs(shares - tower.coverage(3, x, y, size)).max() <= 1 / 32


@pytest.mark.parametrize("rule", FOUR_CASES)
@pytest.mark.parametrize("size", [(24, 16), (23, 17)])
def test_deep_levels_tend_to_the_limit(rule, size):
    tower = Tower(Rule(*rule), START)
    deep, limit = (tower.coverage(level, (0, 12), (0, 8), size) for level in (200, None))
    assert np.allclose(deep, limit, rtol=0, atol=1e-12)


@pytest.mark.parametrize("size", [(64, 64), (50, 70)])
def test_the_limit_is_self_similar_at_a_limit_point(size):
    def around(radius):
        x, y = (1 - radius, 1 + radius), (2 - radius, 2 + radius)
        return Tower("0,1", "step").coverage(None, x, y, size)

    assert around(F(1, 4)).std() > 0.1
    assert np.array_equal(around(F(1, 4)), around(F(1, 2**1000)))


def test_a_window_far_smaller_than_a_cell():
    tiny = F(1, 2**2000)
    shares = Tower("1,1", "single").coverage(0, (1 - 3 * tiny, 1 + 5 * tiny), (0, tiny), (4, 1))
    assert shares.tolist() == [[1, 0.5, 0, 0]]


@given(tiled_rules, starts, st.integers(0, 4), spans(-20, 80, 50), spans(0, 40, 40))
def test_density_counts_the_ones(rule, start, level, x, y):
    bounds = [(F(cells.start, 2**level), F(cells.stop, 2**level)) for cells in (x, y)]
    ones = int(oracles.diagram(rule, start, x, y, level).sum())
    assert Tower(Rule(*rule), start).density(level, *bounds) == F(ones, len(x) * len(y))


def test_density_at_depth():
    assert Tower("0,0", "step").density(None, steps=8) == 0
    # Pascal's triangle has 3^n odd numbers in its first 2^n rows.
    rows = (F(1, 2**900), 1 + F(1, 2**900))
    assert Tower("0,0", "step").density(900, (0, 1), rows) == F(3, 4) ** 900
    assert Tower("1,1", "ones:0,1").density(None, (1, 2), (0, 1)) == F(5, 6)


def test_other_rules_have_no_limit():
    with pytest.raises(InputError, match="no known limit"):
        Tower("2,0,1,1", "single").coverage(None, (0, 4), (0, 4), (4, 4))


@pytest.mark.parametrize(("rule", "level"), [("1,1", 10**9), ("4,1,1,0", 40)])
def test_levels_past_the_limit(rule, level):
    with pytest.raises(LimitError, match="level"):
        Tower(rule).cells(level, range(4), range(4))


@pytest.mark.parametrize("rule", ["1,1", "2,1,1,1", "1099511627777,1,1,0"])
@pytest.mark.parametrize("window", [((0, 9), (0, 10**30)), ((0, 10**30), (0, 9))])
def test_vast_windows_are_refused(rule, window):
    for ask in (
        lambda tower: tower.coverage(3, *window, (7, 7)),
        lambda tower: tower.joint_coverage(1, 3, *window, (7, 7)),
        lambda tower: tower.distance(1, 3, *window),
    ):
        with pytest.raises(LimitError):
            ask(Tower(rule))


def test_numpy_integers_do_not_overflow():
    tower = Tower(Rule(*np.array([2, 1, 1, 0], np.int8)))
    x = (np.int64(3), np.int64(9))
    assert tower.star_count(np.int8(100), x=x) == tower.star_count(100, x=(3, 9)) > 0


PICTURE = {"x": "0:4", "y": "0:4", "size": "4x4"}
GOOD_ARGUMENTS = {
    "rule_at": {"level": "2"},
    "reduced": {"level": "limit"},
    "window": {"x": "0:4", "steps": 4},
    "cells": {"level": 2, "x": "0:4", "y": (0, 4)},
    "coverage": {"level": "limit", **PICTURE, "fineness": 16, "progress": max},
    "joint_coverage": {"coarse": 1, "fine": "limit", **PICTURE, "progress": max},
    "births": {"level": "limit", **PICTURE, "progress": max},
    "density": {"level": "limit", "x": "0:4", "steps": 4, "progress": max},
    "distance": {"n": 1, "m": "limit", "y": "0:4", "progress": max},
    "stars": {"level": 2, "steps": 4, "x": "0:4"},
    "star_batches": {"level": 2, "y": "0:4"},
    "star_count": {"level": 2, "y": "0:4"},
    "triangles": {"level": "limit", "x": "0:4", "min_size": "1/4"},
    "box_dimension": {"level": 4, "steps": 4},
}


@pytest.mark.parametrize(("method", "arguments"), GOOD_ARGUMENTS.items())
def test_a_wrong_argument_is_named(method, arguments):
    call = getattr(Tower(), method)
    call(**arguments)
    for name in arguments:
        named = "level" if name in ("coarse", "fine", "n", "m") else name
        for wrong in (-2.5, object(), (1, 2, 3), {}):
            with pytest.raises(InputError, match=named):
                call(**arguments | {name: wrong})
