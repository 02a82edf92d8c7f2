import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import oracles
import published
from hopeful import InputError, LimitError, Rule, Start, evolve, rows
from strategies import rules, spans, starts


@given(rules(), starts, spans(-30, 40, 40), spans(0, 20, 12))
def test_any_window_matches_the_definition(rule, start, x, y):
    expected = oracles.diagram(rule, start, x, y)
    assert np.array_equal(evolve(Rule(*rule), start, x, y), expected)
    assert np.array_equal(list(rows(Rule(*rule), start, x, y)), expected)


@pytest.mark.parametrize("rule", [(2, 0, 1, 0), (2, 1, 1, 1), (3, 2, 0, 1)])
@pytest.mark.parametrize("start", ["ones:0,3,4", "step:2", "periodic:1101000"])
def test_long_runs_cross_many_legs(rule, start):
    x, y = range(400, 1300), range(1000, 1600)
    assert np.array_equal(evolve(Rule(*rule), start, x, y), oracles.diagram(rule, start, x, y))


@pytest.mark.parametrize("rule", [(7, 130, 118, 200), (7, 130, 119, 3), (300, 2, 1, 40)])
@pytest.mark.parametrize("start", ["step:0", "ones:0,9,200", "periodic:1000000000000"])
def test_sums_past_a_byte(rule, start):
    x, y = range(-20, 700), range(40)
    assert np.array_equal(evolve(Rule(*rule), start, x, y), oracles.diagram(rule, start, x, y))


@settings(max_examples=30)
@given(st.integers(2, 80), st.integers(0, 150), st.integers(0, 150), st.integers(1, 30))
def test_long_windows_are_counted(gamma, left, right, blocking):
    rule = gamma, left, right, min(blocking, gamma + left + right - 1)
    start = "ones:" + ",".join(str(x) for x in range(700) if x % 41 and x % 67)
    x, y = range(-5, 900), range(5)
    assert np.array_equal(evolve(rule, start, x, y), oracles.diagram(rule, start, x, y))


def test_two_bare_numbers_are_not_a_rule():
    with pytest.raises(InputError, match=r"Rule\(left=2, right=1\)"):
        Rule(2, 1)
    assert Rule(left=2, right=1) == Rule.parse("2,1") != Rule(2, left=1)


@pytest.mark.parametrize("rule", [(2, 1), [2, 2, 1, 0], np.array([2, 1]), " 2, 1"])
def test_the_command_lines_forms_and_tuples(rule):
    expected = evolve(Rule(2, 2, 1, 0), "single", range(9), range(2, 7))
    assert evolve(rule, "single", "0:9", (2, 7)) == expected


@pytest.mark.parametrize("function", [evolve, rows])
@pytest.mark.parametrize(
    ("wrong", "name"),
    [
        ({"rule": 110}, "rule"),
        ({"rule": (2, 1, 1)}, "rule"),
        ({"rule": (1.5, 1)}, "left"),
        ({"start": None}, "start"),
        ({"x": 512}, "x must"),
        ({"y": (1, 2, 3)}, "y must"),
        ({"steps": 2.5}, "steps"),
    ],
)
def test_a_wrong_argument_is_named(function, wrong, name):
    with pytest.raises(InputError, match=name):
        function(**{"rule": "1,1", "start": "single"} | wrong)


def test_sums_past_two_bytes():
    diagram = evolve(Rule(2, 70_000, 0, 1), "step", range(69_990, 70_010), range(1, 2))
    # Cell x sees 70,001 - x zeros, and needs two.
    assert diagram.cells[0].tolist() == [1] * 10 + [0] * 10


@given(rules(), st.sampled_from(["ones:{0},{1}", "step:{0}"]), st.sampled_from([-1, 1]))
def test_a_start_far_from_the_origin_gives_the_same_picture(rule, start, sign):
    far = sign * 10**40
    here = evolve(Rule(*rule), start.format(0, 2), range(-5, 20), range(9))
    there = evolve(Rule(*rule), start.format(far, far + 2), range(far - 5, far + 20), range(9))
    assert np.array_equal(here, there)


@given(rules(), starts)
def test_a_window_far_from_the_origin(rule, start):
    x, y = range(10**30, 10**30 + 12), range(6)
    assert np.array_equal(evolve(Rule(*rule), start, x, y), oracles.diagram(rule, start, x, y))


def as_integers(rule, count, first_cell_is_highest=False):
    diagram = evolve(rule, "single", range(count), range(count))
    digits = ["".join(map(str, row[: t + 1])) for t, row in enumerate(diagram.cells)]
    return tuple(int(row if first_cell_is_highest else row[::-1], 2) for row in digits)


def test_published_sequences():
    assert as_integers("0,0", 34) == published.A001317
    assert tuple(evolve("0,0", "single", steps=64).cells.sum(axis=1)) == published.A001316
    # The paper's "rule 110" is rule 124, its mirror image.
    assert as_integers("0,1", 34) == published.A006978
    assert as_integers("0,1", 34, first_cell_is_highest=True) == published.A267357


def test_a_late_window_does_not_keep_the_history():
    tracemalloc.start()
    row = evolve("0,0", "single", range(100_001), range(100_000, 100_001)).cells[0]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    # Lucas's theorem gives the parity of a binomial coefficient.
    assert np.flatnonzero(row).tolist() == [x for x in range(100_001) if x & 100_000 == x]
    assert peak < 3_000_000


@given(rules(), starts.filter(lambda start: "periodic" not in start))
def test_the_fitted_window_holds_every_one(rule, start):
    fitted = evolve(Rule(*rule), start, steps=9)
    wide = oracles.diagram(rule, start, range(-40, 90), range(9))
    assert fitted.cells[1:].sum() == wide[1:].sum()


@pytest.mark.parametrize(
    ("x", "y", "message"),
    [
        (range(3, 3), range(4), "empty"),
        (range(5, 3), range(4), "empty"),
        (range(3), range(-1, 4), "time starts at 0"),
        (range(0, 9, 2), range(4), "steps of 1"),
        ((0, 2.5), range(4), "whole numbers"),
    ],
)
def test_bad_windows(x, y, message):
    with pytest.raises(InputError, match=message):
        evolve("1,1", "single", x, y)


@pytest.mark.parametrize(
    ("rule", "x", "y"),
    [
        ("1,1", range(10**30), range(4)),
        ("1,1", range(4), range(10**9, 10**9 + 1)),
        ("1,1", range(4), range(9 * 10**6, 9 * 10**6 + 1)),
        ("1e12,1", range(4), range(4)),
    ],
)
def test_absurd_requests_are_refused(rule, x, y):
    with pytest.raises(LimitError):
        evolve(rule, Start.parse("single"), x, y)
