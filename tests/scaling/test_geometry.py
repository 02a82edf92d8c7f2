from fractions import Fraction as F  # noqa: N817
from math import log2

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import oracles
from hopeful import Diagram, InputError, LimitError, Rule, Tower, Triangle, locate
from hopeful.scaling import search
from strategies import spans, starts, tiled_rules


def normalized(cells, level):
    return F(cells.start, 2**level), F(cells.stop, 2**level)


def places(stars):
    return [(star.x, star.y) for star in stars]


@given(tiled_rules, starts, st.integers(1, 4), spans(-30, 60, 120), spans(0, 30, 70))
def test_stars_are_the_lone_zeros(rule, start, level, x, y):
    tower, window = (
        Tower(Rule(*rule), start),
        {"x": normalized(x, level), "y": normalized(y, level)},
    )
    expected = oracles.lone_zeros(rule, start, level, x, y)
    assert places(tower.stars(level, **window)) == expected
    assert tower.star_count(level, **window) == len(expected)


@given(tiled_rules, starts, st.integers(1, 3))
def test_parents_and_fertility_match_the_neighbouring_levels(rule, start, level):
    def seen(n):
        return n and set(oracles.lone_zeros(rule, start, n, range(-9 << n, 17 << n), range(9 << n)))

    before, after = {n: seen(n) or set() for n in range(level)}, seen(level + 1)
    stars = Tower(Rule(*rule), start).stars(level, x=(-8, 16), y=(0, 7))
    assert stars.has_parent.tolist() == [star.parent is not None for star in stars]
    for star in stars:
        assert star.fertile == ((2 * star.x - 1, 2 * star.y - 3) in after)
        assert (star.limit is None) == (not star.fertile)
        while star:
            place = (F(star.x + 1, 2), F(star.y + 3, 2))
            assert (star.parent is not None) == (place in before[star.level - 1])
            assert star.parent is None or places([star.parent]) == [place]
            star = star.parent


@pytest.mark.parametrize(
    ("rule", "start", "counts"),
    [
        ("1,1", "ones:0,5..9,11", [30, 72, 72, 72, 72]),
        ("0,1", "step", [38, 119, 238, 476, 952]),
        ("1,2", "step", [13, 29, 29, 29, 29]),
    ],
)
def test_counts_and_the_growth_law(rule, start, counts):
    tower = Tower(rule, start)
    assert [len(tower.stars(level, steps=32)) for level in range(6)] == [0, *counts]
    assert tower.star_count(4096, steps=32) == counts[1] * tower.growth**4094


def test_a_chain_reaches_the_stars_of_level_1000():
    tower = Tower("1,1", "ones:0,5..9,11")
    ends = [star.chain(998)[-1] for star in tower.stars(2, steps=32)]
    assert ends == tower.stars(1000, steps=32)
    assert [star.limit for star in ends] == [star.limit for star in tower.stars(2, steps=32)]


def test_a_sterile_star():
    star = Tower("1,2", "ones:0,2").stars(1, steps=4)[0]
    assert (star.x, star.y, star.limit, star.chain(5)) == (3, 3, None, [star])


@pytest.mark.parametrize("level", [60, 70])
def test_a_window_keeps_a_deep_level_within_reach(level):
    tower, radius = Tower("0,1", "step"), F(64, 2**level)
    x, y = (1 - radius, 1 + radius), (2 - radius, 2 + radius)
    cells = tower.cells(
        level, *(range(int(a * 2**level) - 1, int(b * 2**level) + 1) for a, b in (x, y))
    )
    assert places(tower.stars(level, x=x, y=y)) == places(locate(cells).stars) != []
    with pytest.raises(LimitError, match="narrow"):
        tower.stars(level)


def test_batches_keep_the_order(monkeypatch):
    tower = Tower("0,0", "single")
    whole = places(tower.stars(5, steps=8))
    monkeypatch.setattr(search, "MOST_AT_ONCE", 10)
    batches = list(tower.star_batches(5, steps=8))
    assert len(batches) > 10
    assert [place for batch in batches for place in places(batch)] == whole


def test_empty_space_costs_nothing():
    tower, wide = Tower("1,1", "step"), (-(10**15), 10**15)
    assert tower.stars(3, x=wide) == tower.stars(3)
    assert list(tower.triangles(2, x=wide)) == list(tower.triangles(2))


def test_a_periodic_start_needs_x():
    with pytest.raises(InputError, match="give x"):
        Tower("1,1", "periodic:1110").stars(2)


@given(tiled_rules, starts, st.integers(0, 3), spans(-40, 60, 80), spans(0, 40, 50))
def test_triangles_are_disjoint_and_make_up_the_zeros(rule, start, level, x, y):
    found = Tower(Rule(*rule), start).triangles(level, normalized(x, level), normalized(y, level))
    u, v = np.meshgrid(x, y)
    painted = np.zeros(u.shape, int)
    for triangle in found:
        inside = v >= int(triangle.y * 2**level)
        if triangle.x is not None:
            inside &= u < int(triangle.x * 2**level)
        if triangle.left is not None:
            inside &= u - v >= int((triangle.left - triangle.y) * 2**level)
        assert inside.any()
        painted += inside
    assert np.array_equal(1 - painted, oracles.diagram(rule, start, x, y, level))


@given(tiled_rules, starts, st.integers(0, 3), spans(-40, 60, 80), spans(0, 40, 50))
def test_the_two_locators_agree(rule, start, level, x, y):
    located = locate(Diagram(oracles.diagram(rule, start, x, y, level).astype(np.uint8), x, y))
    found = Tower(Rule(*rule), start).triangles(level, normalized(x, level), normalized(y, level))
    inside = [
        t
        for t in (triangle.in_cells for triangle in found)
        if t and x.start <= t.x - t.h and t.x + 1 < x.stop and t.y + t.h < y.stop
        if t.y > y.start or t.y == y.start == 0
    ]
    assert located.whole == sorted(inside, key=lambda t: (t.y, t.x))
    assert len(located.cut) == len(found) - len(inside)
    assert not located.misshapen


@given(tiled_rules, starts, st.integers(0, 3))
def test_each_zero_has_its_triangles_birth_level(rule, start, level):
    tower, side = Tower(Rule(*rule), start), 8 << level
    births = tower.births(level, (0, 8), (0, 8), (side, side))
    assert np.array_equal(births > level, oracles.diagram(rule, start, *[range(side)] * 2, level))
    for triangle in tower.triangles(level, (0, 8), (0, 8)):
        cells = triangle.in_cells.cells() if triangle.in_cells else []
        assert all(births[y, x] == triangle.born for x, y in cells if 0 <= x < side and y < side)
        if triangle.born:
            assert triangle.in_cells.h == 2 ** (level - triangle.born + 1) - 1


@given(tiled_rules, starts)
def test_limit_triangles_are_the_limits_of_the_finite_ones(rule, start):
    tower, window = Tower(Rule(*rule), start), {"x": (F(1, 3), 7), "y": (F(2, 7), 5)}
    limit = tower.triangles(None, min_size=F(1, 8), **window)
    deep = tower.triangles(80, min_size=F(1, 9), **window)
    deep = [t for t in deep if t.left is None or t.left - t.y < 7 - F(2, 7)]
    assert [(t.born, t.x, t.unbounded) for t in limit] == [(t.born, t.x, t.unbounded) for t in deep]
    assert all(0 <= b.y - a.y <= F(1, 2**80) for a, b in zip(limit, deep, strict=True))


def test_unbounded_sides_are_marked():
    triangles = Tower("1,1", "step").triangles(None, (-2, 9), (0, 2), min_size=5)
    assert [(t.left, t.x, t.y, t.unbounded) for t in triangles] == [
        (None, 0, 0, ("left",)),
        (1, None, 0, ("right",)),
    ]


def test_the_locator_is_not_fooled_by_a_mirrored_triangle():
    cells = np.pad([[0, 0], [0, 1]], 1, constant_values=1)
    assert locate(cells).misshapen == [(range(1, 3), range(1, 3))]
    assert locate(cells[:, ::-1]).whole == [Triangle(2, 1, 2)]


def test_the_locator_reports_other_shapes():
    cells = np.array([[1, 1, 1, 1, 1, 1], [1, 0, 0, 1, 0, 1], [1, 1, 1, 1, 1, 1]], np.uint8)
    located = locate(Diagram(cells, range(6), range(3)))
    assert (located.stars, located.misshapen) == ([Triangle(4, 1, 1)], [(range(1, 3), range(1, 2))])


@pytest.mark.parametrize(("rule", "exact"), [("1,1", 0), ("0,1", 1), ("2,0", 1), ("0,0", log2(3))])
def test_box_counting_finds_the_dimension(rule, exact):
    boxes = Tower(rule, "step").box_dimension(steps=12)
    assert boxes.exact == Tower(rule).dimension == exact
    assert boxes.estimate == pytest.approx(exact, abs=0.05)
