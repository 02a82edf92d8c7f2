"""A pixel's share and birth depend on what lies under it, by whichever method they are found."""

import tracemalloc
from fractions import Fraction as F  # noqa: N817

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import oracles
from hopeful import InputError, Tower
from hopeful.scaling import coverage, tiling
from strategies import intervals, rules, starts, tiled_rules

FOUR_CASES = [(2, 1, 2, 0), (2, 0, 1, 0), (2, 2, 0, 0), (2, 0, 0, 0)]
START = "ones:0,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,24"


@pytest.fixture(autouse=True, scope="module")
def _no_shortcuts():
    """Small pictures take the paths of large ones."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(coverage, "FEW_CELLS", 0)
        patch.setattr(coverage, "FEW_TILES", 0)
        patch.setattr(tiling, "TILES_AT_ONCE", 600)
        patch.setattr("hopeful.automaton.evolution.BATCH_CELLS", 700)
        yield


def assert_true_shares(shares, expected, tolerance=1 / 32):
    assert np.abs(shares - expected).max() <= tolerance
    assert np.array_equal(shares > 0, expected > 0)


@given(
    tiled_rules | rules(3),
    starts,
    st.integers(0, 4),
    intervals(-3, 9, 12),
    intervals(0, 2, 6),
    st.tuples(st.integers(1, 20), st.integers(1, 20)),
    st.sampled_from([2, 16, 64, 200]),
)
def test_shares_are_true_and_blank_only_without_ones(rule, start, level, x, y, size, fineness):
    shares = Tower(rule, start).coverage(level, x, y, size, fineness=fineness)
    assert_true_shares(shares, oracles.coverage(rule, start, level, x, y, size), 2 / fineness)


@pytest.mark.parametrize("rule", FOUR_CASES)
@pytest.mark.parametrize(
    ("level", "side", "pixels", "fineness"),
    [(4, 26, (29, 31), 8), (4, 26, (53, 47), 8), (3, 26, (19, 23), 8), (1, 26, (13, 11), 64)],
)
def test_pixels_that_graze_a_triangle(rule, level, side, pixels, fineness):
    for shift in (F(1, 7), F(8, 11), F(1, 16)):
        x, y = (shift, side), (shift / 3, side - shift)
        expected = oracles.coverage(rule, START, level, x, y, pixels)
        shares = Tower(rule, START).coverage(level, x, y, pixels, fineness=fineness)
        assert_true_shares(shares, expected, 2 / fineness)


@pytest.mark.parametrize("rule", FOUR_CASES)
@pytest.mark.parametrize("level", [1, 3])
def test_pixels_of_many_tiles(rule, level):
    start = "ones:" + ",".join(map(str, [*range(70), 72, 75, 76]))
    cells = oracles.diagram(rule, start, range(110 << level), range(80 << level), level)
    for k in range(12):
        x, y, size = (F(k, 7), 109), (F(k, 13), 79), (15 + k, 19 - k)
        (xs, across), (ys, up) = map(oracles.overlaps, (x, y), (level, level), size)
        expected = up.astype(float) @ cells[np.ix_(ys, xs)] @ across.T.astype(float)
        assert_true_shares(Tower(rule, start).coverage(level, x, y, size), expected)


@pytest.mark.parametrize("rule", FOUR_CASES[:3])
@pytest.mark.parametrize("level", [40, 3000, "limit"])
@pytest.mark.parametrize("size", [(97, 89), (33, 30), (7, 6)])
def test_a_deep_pixel_is_blank_iff_it_lies_in_a_triangle(rule, level, size):
    tower, x, y = Tower(rule, START), (F(-1, 3), 30), (F(1, 5), 27)
    xs, ys = (
        a + (b - a) * np.arange(n + 1, dtype=object) / n
        for (a, b), n in zip((x, y), size, strict=True)
    )
    inside = np.zeros(size[::-1], bool)
    for t in tower.triangles(level, x, y, min_size=F(1, 4)):
        # At a finite level, a row of a triangle reaches to the left of the hypotenuse's middle.
        step = 0 if level == "limit" else F(1, 2**level)
        columns, rows = xs[1:] <= (99 if t.x is None else t.x), ys[:-1] >= t.y
        lefts, tops = (xs[:-1], ys[1:]) if not step else (xs[:-1] // step, -(-ys[1:] // step) - 1)
        for j in np.flatnonzero(rows):
            lead = -99 if t.left is None else t.left - t.y
            inside[j] |= columns & (lefts >= tops[j] + lead / (step or 1))
    assert inside.any()
    assert np.array_equal(tower.coverage(level, x, y, size) == 0, inside)


@settings(max_examples=40)
@given(
    tiled_rules | st.sampled_from([(3, 1, 1, 0), (9, 0, 1, 0)]),
    starts,
    st.sampled_from([3, 6, 1100, None]),
    st.sampled_from([F(1, 16), F(1, 23), F(2, 7), F(5, 3), 4, F(33, 7)]),
    st.sampled_from([0, F(1, 3), F(5, 8)]),
    st.tuples(st.integers(1, 14), st.integers(1, 10)),
)
def test_a_picture_equals_its_parts(rule, start, level, pixel, corner, cut):
    def drawn(method, columns, rows):
        x, y = ((corner + pixel * low, corner + pixel * high) for low, high in (columns, rows))
        return method(level, x, y, (columns[1] - columns[0], rows[1] - rows[0]))

    tower, (i, j) = Tower(rule, start), cut
    for method in (tower.coverage, tower.births):
        whole = drawn(method, (0, 15), (0, 11))
        parts = [[drawn(method, x, y) for x in ((0, i), (i, 15))] for y in ((0, j), (j, 11))]
        assert_true_shares(np.block(parts), whole, 1e-12)


@pytest.mark.parametrize("rule", [*FOUR_CASES, (5, 1, 1, 0)])
@pytest.mark.parametrize("levels", [(0, 3), (1, 2), (2, 4)])
@pytest.mark.parametrize("size", [(37, 13), (6, 2)])
def test_two_levels_laid_over_each_other(rule, levels, size):
    tower, x, y, (n, m) = Tower(rule, START), (F(1, 3), 30), (F(1, 7), 10), levels
    (xs, across), (ys, up) = map(oracles.overlaps, (x, y), (m, m), size)
    fine = tower.cells(m, xs, ys).cells
    coarse = tower.cells(n, range(30 << n), range(10 << n)).cells
    coarse = coarse[np.ix_(np.array(ys) >> (m - n), np.array(xs) >> (m - n))]
    found = tower.joint_coverage(n, m, x, y, size)
    parts = found.both, found.coarse - found.both, found.fine - found.both
    for shares, cells in zip(parts, (coarse & fine, coarse > fine, fine > coarse), strict=True):
        expected = up.astype(float) @ cells @ across.T.astype(float)
        assert np.abs(shares - expected).max() <= 1 / 32
        assert np.all(shares[expected > 0] > 0)


def test_levels_that_agree_show_no_difference():
    # Neither the zeros on the left of a short run, nor the run, change below row 1.
    tower = Tower("9,9", "ones:4..9")
    coarse, fine, both = tower.joint_coverage(1, "limit", (F(1, 3), 8), (0, F(9, 10)), (17, 5))
    assert {0, 1} < set(both.round(9).ravel())
    assert np.array_equal(coarse, both)
    assert np.array_equal(fine, both)


@pytest.mark.parametrize("size", [(64, 64), (51, 47), (5, 5)])
def test_rule_60_fades_but_never_vanishes(size):
    tower = Tower("0,0", "periodic:100")
    pictures = [tower.coverage(n, (0, 32), (0, 32), size) for n in (0, 1, 2, 3, 9, 200, 5000)]
    totals = [shares.sum() for shares in pictures]
    assert totals == sorted(totals, reverse=True)
    assert np.array_equal(pictures[-1].astype(np.float32) > 0, pictures[-2] > 0)
    assert pictures[-1].any()


@pytest.mark.parametrize(("gamma", "halvings"), [(3, 1), (9, 3)])
def test_births_of_a_reduced_tower_come_later(gamma, halvings):
    births = Tower((gamma, 1, 1, 0)).births(halvings + 3, (0, 16), (0, 1), (128, 8 << halvings))
    plain = Tower().births(3, (0, 16), (0, 1 << halvings), (128, 8 << halvings))
    assert np.array_equal(births, np.where(plain == 32767, plain, plain + halvings))
    with pytest.raises(InputError, match=f"from level {halvings} on"):
        Tower((gamma, 1, 1, 0)).births(0, (0, 4), (0, 4), (4, 4))


@pytest.mark.parametrize("size", [(6, 5), (40, 33), (1, 1)])
def test_a_large_pixel_has_its_oldest_birth(size):
    tower = Tower("1,1", "periodic:1100101")
    cells = tower.births("limit", (0, 120), (0, 165), (120, 165))
    blocks = cells.reshape(size[1], -1, size[0], 120 // size[0])
    assert np.array_equal(tower.births("limit", (0, 120), (0, 165), size), blocks.min(axis=(1, 3)))


@pytest.mark.parametrize("method", [Tower.coverage, Tower.births])
@pytest.mark.parametrize("side", [100, 1001])
def test_memory_follows_the_pixels(method, side, monkeypatch):
    monkeypatch.setattr(tiling, "TILES_AT_ONCE", 1 << 17)
    monkeypatch.setattr("hopeful.automaton.evolution.BATCH_CELLS", 1 << 16)
    tracemalloc.start()
    picture = method(Tower(), "limit", (0, 3000), (0, 3000), (side, side))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak - picture.nbytes < 3000**2 * (1 if side == 100 else 3)
