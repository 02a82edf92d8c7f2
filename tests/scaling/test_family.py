from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

import oracles
from hopeful import Tower
from hopeful.cli.main import main
from hopeful.scaling.family import family_tree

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


@settings(max_examples=25)
@given(sides, sides, starts, st.integers(1, 4), st.integers(0, 12), st.integers(0, 8))
def test_a_tree_joins_each_star_of_the_window_to_the_star_whose_child_it_is(
    left, right, start, level, x, y
):
    tower = Tower(f"{left},{right}", start)
    window = tower.window((x / 2, x / 2 + 3), (y / 2, y / 2 + 2))
    stars = [star for n in range(1, level + 1) for star in tower.stars(n, steps=10)]
    parents = {
        (child.level, child.y, child.x): (star.level, star.y, star.x)
        for star in stars
        for child in star.children
    }
    tree = family_tree(tower, level, window)
    assert tree.parents == {member: parents.get(member) for member in tree.parents}
    assert set(tree.parents.values()) - {None} <= set(tree.parents)
    youngest = [(level, star.y, star.x) for star in tower.stars(level, x=window.x, y=window.y)]
    assert sorted(member for member in tree.parents if member.level == level) == youngest


def test_a_tree_as_text():
    line = ["stars", "--tree", "--rule", "0,1", "--start", "ones:0,1", "--steps", "1", "--level"]
    assert CliRunner().invoke(main, [*line, "3"]).stdout.splitlines() == [
        "star          level  limit",
        "(1,1)             1  sterile",
        "└─ (5,3)          2  (1, 0)",
        "   ├─ (9,3)       3  (1, 0)",
        "   └─ (13,7)      3  (3/2, 1/2)",
        "2 stars of level 3, in 1 tree",
    ]
    assert CliRunner().invoke(main, [*line, "2", "--csv"]).stdout.endswith("2,5,3,true,1,1,1,0\n")
