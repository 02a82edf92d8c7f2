import json
import re
from fractions import Fraction

import pytest
from click.testing import CliRunner

import oracles
from hopeful import InputError, Tower, convergence, levels
from hopeful.cli.main import main

START = "ones:0,5,6,7,8,9,11"


def naive_cells(rule, level, scaled):
    *shape, blocking = rule
    rule = *shape, blocking << (level * scaled)
    return oracles.diagram(rule, START, range(12 << level), range(5 << level), level)


@pytest.mark.parametrize(
    ("rule", "scaled"),
    [((2, 1, 1, 0), False), ((3, 1, 0, 0), False), ((2, 1, 1, 1), False), ((2, 3, 3, 3), True)],
)
def test_each_row_is_that_of_the_naive_simulation(rule, scaled):
    tower = Tower(rule, START, scale_blocking=scaled)
    for level, density, stars, distance, _ in levels(tower, "0..2", x=(0, 12), y=(0, 5)):
        cells, finer = (naive_cells(rule, n, scaled) for n in (level, level + 1))
        assert density == Fraction(int(cells.sum()), cells.size)
        differing = cells.repeat(2, 0).repeat(2, 1) != finer
        assert distance == Fraction(int(differing.sum()), finer.size)
        if rule != (2, 1, 1, 0):
            assert stars is None
        elif level:
            ranges = range(12 << level), range(5 << level)
            assert stars == len(oracles.lone_zeros(rule, START, level, *ranges))


@pytest.mark.parametrize(
    ("tower", "asked", "verdict"),
    [
        (Tower("5,1,1,0"), "0..1", "that is proved"),
        (Tower("2,3,3,3", scale_blocking=True), "4..6", "evidence.* seem to settle"),
        (Tower("4,1,1,0"), "3..5", "evidence.* do not seem to settle"),
        (Tower("4,1,1,0"), 3, "evidence.* too little"),
    ],
)
def test_the_notes_say_whether_the_levels_settle(tower, asked, verdict):
    note = levels(tower, asked, x=(0, 32), y=(0, 16)).notes[-1]
    assert re.search(verdict, note)
    assert ("do not" in note) == ("do not" in verdict)


def test_deep_distances_are_exact_in_json_and_not_zero_in_text():
    line = ["levels", "--level", "2000,limit", "--steps", "4"]
    deep, limit = json.loads(CliRunner().invoke(main, [*line, "--json"]).stdout)["levels"]
    assert Fraction(deep["distance"]) == Tower().distance(2000, 2001, steps=4) > 0
    assert (limit["level"], limit["distance"]) == ("limit", None)
    assert "e-60" in CliRunner().invoke(main, line).stdout


@pytest.mark.parametrize(
    ("rule", "asked", "message"),
    [
        ("1,1", "3..1", "A ≤ B"),
        ("1,1", [], "empty"),
        ("1,1", "0..10000000", "levels in a table"),
        ("2,1,1,1", "0..40", "simulate"),
        ("2,1,1,1", "0,limit", "limit"),
    ],
)
def test_a_refusal_names_its_cause(rule, asked, message):
    with pytest.raises(InputError, match=message):
        levels(Tower(rule), asked)


@pytest.mark.parametrize("function", [levels, convergence])
def test_progress_may_be_none_and_wrong_keywords_are_named(function):
    assert str(function(Tower(), 1, steps=4, progress=None)) == str(function(Tower(), 1, steps=4))
    with pytest.raises(InputError, match="progress must be"):
        function(Tower(), progress=True)
    with pytest.raises(InputError, match="use steps"):
        function(Tower(), step=4)
