"""Reduction to a smaller Γ, scaled blocking, and two levels laid over each other."""

import copy
import pickle
from fractions import Fraction as F  # noqa: N817

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import oracles
from hopeful import InputError, Rule, Tower
from hopeful.scaling.focus import central_limit_point
from strategies import intervals, rules, sizes, spans, starts, tiled_rules

odd_rules = st.tuples(
    st.sampled_from([3, 5, 7, 9]), st.integers(0, 2), st.integers(0, 2), st.just(0)
)
any_rules = tiled_rules | odd_rules | rules(3)
level_pairs = st.lists(st.integers(0, 4), min_size=2, max_size=2, unique=True).map(sorted)


def simulated(rule, start, level, xs, ys, scaled=False):
    return oracles.diagram((*rule[:3], rule[3] << (level * scaled)), start, xs, ys, level)


def laid_over(rule, start, n, m, xs, ys, scaled=False):
    """Levels n and m, both on the cells of level m."""
    above = [range(c[0] >> (m - n), (c[-1] >> (m - n)) + 1) for c in (xs, ys)]
    coarse = simulated(rule, start, n, *above, scaled)
    columns, rows = (
        [(c >> (m - n)) - a[0] for c in cs] for cs, a in zip((xs, ys), above, strict=True)
    )
    return coarse[np.ix_(rows, columns)], simulated(rule, start, m, xs, ys, scaled)


@given(any_rules, starts, st.integers(0, 5), spans(-40, 200, 90), spans(0, 30, 30), st.booleans())
def test_cells_match_direct_simulation(rule, start, level, x, y, scaled):
    cells = Tower(rule, start, scaled).cells(level, x, y)
    assert np.array_equal(cells, simulated(rule, start, level, x, y, scaled))


@given(any_rules, starts, level_pairs, intervals(-2, 9), intervals(0, 1, 2), st.booleans())
def test_distance_and_density_are_exact(rule, start, levels, x, y, scaled):
    (xs, across), (ys, up) = oracles.overlaps(x, levels[1], 1), oracles.overlaps(y, levels[1], 1)
    coarse, fine = laid_over(rule, start, *levels, xs, ys, scaled)
    tower = Tower(rule, start, scaled)
    assert tower.distance(*levels, x, y) == (up @ (coarse ^ fine) @ across.T).item()
    assert tower.density(levels[0], x, y) == (up @ coarse @ across.T).item()


@given(tiled_rules | odd_rules, starts, level_pairs, st.integers(0, 3), spans(-3, 30, 9))
def test_distance_on_the_grid_of_any_level(rule, start, levels, grid, x):
    window = (F(x.start, 2**grid), F(x.stop, 2**grid)), (F(1, 2**grid), 2)
    (xs, across), (ys, up) = (oracles.overlaps(side, levels[1], 1) for side in window)
    coarse, fine = laid_over(rule, start, *levels, xs, ys)
    distance = Tower(rule, start).distance(*reversed(levels), *window)
    assert distance == (up @ (coarse ^ fine) @ across.T).item()


@given(any_rules, starts, level_pairs, intervals(-2, 9), intervals(0, 1, 2), sizes, st.booleans())
def test_joint_coverage_matches_simulation(rule, start, levels, x, y, size, scaled):
    (xs, across), (ys, up) = (
        oracles.overlaps(x, levels[1], size[0]),
        oracles.overlaps(y, levels[1], size[1]),
    )
    coarse, fine = laid_over(rule, start, *levels, xs, ys, scaled)
    found = Tower(rule, start, scaled).joint_coverage(*levels, x, y, size)
    for shares, cells in zip(found, (coarse, fine, coarse & fine), strict=True):
        assert np.allclose(shares, up.astype(float) @ cells @ across.T.astype(float), 0, 1e-12)


@pytest.mark.parametrize("rule", ["1,2", "0,1", "2,0", "3,1,1,0", "9,0,1,0"])
@pytest.mark.parametrize("coarse", [0, 2, 5, 30])
def test_the_limit_is_approached(rule, coarse):
    tower, window = Tower(rule), ((F(1, 2), 12), (F(1, 8), 3))
    distance = tower.distance(coarse, "limit", *window)
    assert abs(distance - tower.distance(coarse, 300, *window)) < 2**-100 < distance
    assert abs(tower.density("limit", *window) - tower.density(300, *window)) < 2**-100
    first, second, both = tower.joint_coverage(coarse, "limit", *window, (37, 23))
    assert (first + second - 2 * both).mean() == pytest.approx(distance, rel=0.02)
    assert np.abs(first - tower.coverage(coarse, *window, (37, 23))).max() < 1 / 32


def test_deep_neighbours_hardly_differ():
    coarse, fine, both = Tower().joint_coverage(20, 21, (0, 500), (0, 500), (301, 301))
    assert 0 < (coarse + fine - 2 * both).max() < 1e-5
    assert both.mean() > 0.1


@pytest.mark.parametrize(
    ("rule", "scaled", "distances"),
    [
        ("3,1,1,0", False, [0.3438, 0.0724, 0.0226]),
        ("4,1,1,0", False, [0.3350, 0.3356, 0.3342]),
        ("2,1,1,1", False, [0.2720, 0.1953, 0.1364]),
        ("2,3,3,3", True, [0.2207, 0.0887, 0.0330]),
    ],
)
def test_distances_from_an_independent_program(rule, scaled, distances):
    tower = Tower(rule, scale_blocking=scaled)
    found = [tower.distance(n, n + 1, "0:32", "0:16") for n in (0, 2, 4)]
    assert found == pytest.approx(distances, abs=6e-5)


def test_which_rules_have_a_limit():
    assert [g for g in range(2, 40) if Tower((g, 1, 1, 0)).has_limit] == [2, 3, 5, 9, 17, 33]
    assert not Tower("2,1,1,1", scale_blocking=True).has_limit


@pytest.mark.parametrize("ask", [Tower.stars, Tower.star_count, Tower.triangles])
def test_stretched_stars_are_refused_by_name(ask):
    with pytest.raises(InputError, match="rule 2,1,2,0 at 1/4 of the height"):
        ask(Tower("5,1,2,0"), 3)


@pytest.mark.parametrize("rule", ["1,1", "3,1,1,0", "9,1,2,0"])
def test_a_zoom_finds_detail_at_every_depth(rule):
    tower, reach = Tower(rule), F(1, 2**40)
    x, y = central_limit_point(tower, tower.window(steps=9))
    assert 0 < tower.density("limit", (x, x + reach), (y, y + reach)) < 1


def test_scaled_blocking_is_recorded():
    tower = Tower("2,3,3,3", "single", scale_blocking=True)
    assert tower.rule_at(2) == Rule(2, 12, 12, 12)
    assert tower.cells(1, "0:2", "0:2").made_by[-1] == "--scale-blocking"
    assert "--scale-blocking" not in Tower("2,3,3,3").options


@pytest.mark.parametrize("tower", [Tower(), Tower("5,0,1,0"), Tower("2,1,1,1", "step", True)])
def test_a_used_tower_pickles(tower):
    distance = tower.distance(2, 4, steps=4)
    tower.coverage(3, (0, 9), (0, 5), (7, 7))
    for twin in (pickle.loads(pickle.dumps(tower)), copy.deepcopy(tower)):
        assert twin == tower
        assert twin.distance(2, 4, steps=4) == distance
