from hypothesis import given, settings
from hypothesis import strategies as st

import oracles
from hopeful import Tower

sides = st.integers(0, 2)
starts = st.sets(st.integers(0, 9), min_size=1).map(lambda x: "ones:" + ",".join(map(str, x)))


def simulated_stars(left, right, start, level):
    cells = range(-2 << level, 18 << level), range(6 << level)
    return oracles.lone_zeros((2, left, right, 0), start, level, *cells)


@settings(max_examples=25)
@given(sides, sides, starts, st.integers(1, 2))
def test_children_are_the_next_levels_stars(left, right, start, level):
    tower = Tower(f"{left},{right}", start)
    children = [child for star in tower.stars(level, steps=8) for child in star.children]
    children = [child for child in children if child.y < (6 << child.level)]
    cells = {(child.x, child.y) for child in children}
    simulated = set(simulated_stars(left, right, start, level + 1))
    assert len(cells) == len(children)
    assert cells == simulated if level >= 2 else cells <= simulated
    assert set(children) <= set(tower.stars(level + 1, steps=8))


def test_a_star_stands_two_and_three_cells_from_its_limit():
    for star in Tower().stars(60):
        assert [(a - b) * 2**60 for a, b in zip(star.position, star.limit, strict=True)] == [2, 3]
