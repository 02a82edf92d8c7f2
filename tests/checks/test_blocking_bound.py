import json
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import pytest
from click.testing import CliRunner

import oracles
from hopeful import LimitError, Rule, Triangle, theorem1_table
from hopeful.checks import blocking_bound, theorem1
from hopeful.cli.main import main


def table(*largest):
    with ThreadPoolExecutor(1) as pool:
        return theorem1_table(*largest, executor=pool)


def test_the_bound_is_exact_for_small_rules():
    found = table("4,4,3")
    assert found.ok
    assert [row[:3] for row in found] == [*product(range(2, 5), range(5), range(4))]
    for gamma, left, right, bound, holds in found:
        assert bound == gamma - 2 + min(1, left, right)
        assert holds == tuple(b <= bound for b in range(gamma + left + right))


@pytest.mark.parametrize(
    "rule",
    [
        *[(2, 0, 0, 1), (2, 0, 1, 1), (2, 1, 0, 1), (2, 1, 1, 2), (3, 0, 2, 3), (3, 2, 0, 2)],
        *[(2, 2, 1, 2), (2, 2, 2, 2), (3, 2, 3, 3), (2, 3, 3, 3), (2, 3, 2, 2), (2, 4, 4, 4)],
    ],
)
def test_literal_play_confirms_each_kind_of_counterexample(rule):
    gamma, left, right, blocking = rule
    start, position = blocking_bound.explicit_position(Rule(*rule))
    text = "ones:" + ",".join(str(x) for x, bit in zip(start.span, start.bits, strict=True) if bit)
    x, y = position.x, position.y
    assert oracles.minimax(rule, text)(x, y, 1) == "P"
    below = oracles.diagram(rule, text, range(x - gamma + 1 - left, x + right + 1), [y - 1])
    assert (below == 0).sum() > blocking


def test_a_counterexample_that_the_game_rejects_is_not_believed(monkeypatch):
    honest = blocking_bound.explicit_position
    for y in (1, 2):  # P and CA-safe; then N
        monkeypatch.setattr(
            blocking_bound, "explicit_position", lambda r, y=y: (honest(r)[0], Triangle(1, y, 1))
        )
        assert table(2, 0, 0)[0].holds == (True, True)
        assert CliRunner().invoke(main, ["check", "--table", "2,0,0"]).exit_code == 1


def test_a_bound_that_is_too_high_is_noticed(monkeypatch):
    monkeypatch.setattr(theorem1, "blocking_bound", lambda rule: 1)
    found = table((2, 0, 1))
    assert (found[1].holds[1], found.ok) == (False, False)


def test_the_command_prints_rules_and_counterexamples():
    found = json.loads(CliRunner().invoke(main, ["check", "--table", "2,0,0", "--json"]).stdout)
    assert found["rules"] == [{"gamma": 2, "left": 0, "right": 0, "bound": 0, "holds": [1, 0]}]
    assert [example["rule"] for example in found["counterexamples"]] == ["2,0,0,1"]


def test_bad_requests():
    refused = CliRunner().invoke(main, ["check", "--table", "2,1,1", "--scale-blocking"])
    assert (refused.exit_code, "--scale-blocking" in refused.stderr) == (2, True)
    with pytest.raises(LimitError):
        theorem1_table(30, 30, 30)
