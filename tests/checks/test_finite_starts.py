"""Certificates are checked again from docs/proofs.md alone, with none of the package's code."""

import json
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import numpy as np
import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from hopeful import Rule, StartFate, survey, survey_table
from hopeful.checks.survey import edges
from hopeful.checks.survey.finite import decide
from hopeful.cli.main import main
from strategies import rules


def next_rows(rule, rows):
    """One step of each row of an array, with zeros beyond its ends."""
    gamma, left, right, blocking = rule
    padded, width = np.pad(rows, ((0, 0), (gamma - 1 + left, right))), rows.shape[1]
    inner = sum(padded[:, left + k : left + k + width] for k in range(gamma))
    zeros = sum(1 - padded[:, k : k + width] for k in range(gamma + left + right))
    return ((inner > 0) & (zeros > blocking)).astype(np.uint8)


def every_row(width):
    """Those that begin with a one, in the order of binary numbers with the first cell highest."""
    numbers = np.arange(2 ** (width - 1), 2**width)
    return np.column_stack([(numbers >> k).astype(np.uint8) & 1 for k in reversed(range(width))])


def naive_bounds(rule, window, steps):
    """f(1) to f(steps). The states with one prefix are consecutive in `every_row`."""
    after = next_rows(rule, every_row(window + rule[2]))[:, :window]
    zeros = np.where(after.any(axis=1), after.argmax(axis=1), window)
    numbers = sum(after[:, k].astype(int) << (window - 1 - k) for k in range(window))
    least, bounds = np.zeros(2 ** (window - 1), int), []
    for _ in range(steps):
        by_prefix = [least.reshape(2**known, -1).min(axis=1) for known in range(window)]
        totals = zeros + np.concatenate([[least.min()], *by_prefix])[numbers]
        least = totals.reshape(len(least), -1).min(axis=1)
        bounds.append(int(least.min()))
    return bounds


def verify(certificate):
    gamma, left, right, blocking = rule = tuple(map(int, certificate["rule"].split(",")))
    window, steps = certificate["window"], certificate["steps"]
    lefts = naive_bounds(rule, window, steps)
    rights = lefts if left == right else naive_bounds((gamma, right, left, blocking), window, steps)
    assert [*certificate["left_bounds"]] == lefts
    assert [*certificate["mirrored_bounds"]] == rights
    assert lefts[-1] == certificate["left_advance"] > certificate["right_advance"]
    assert certificate["right_advance"] == steps * (gamma - 1) - rights[-1]


@pytest.fixture(scope="module")
def small_rules():
    with ThreadPoolExecutor(1) as pool:
        return survey_table(3, 3, 3, executor=pool)


@settings(max_examples=80)
@given(rules(widest=5), st.integers(1, 9), st.sampled_from([64, 1 << 21]))
def test_the_bounds_are_those_of_the_naive_program(rule, window, at_once):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(edges, "CASES_AT_ONCE", at_once)
        found = list(islice(edges.least_advances(Rule(*rule), window), 10))
    assert found == naive_bounds(rule, window, 10)


def test_the_question_of_figure_1():
    found = json.loads(CliRunner().invoke(main, ["survey", "--json"]).stdout)
    assert (found["finite_starts"], found["certificate"]["window"]) == ("die", 17)
    assert {"answer", "rule", "period", "width", "steps", "periodic", "finite", "skipped"} < {
        *found
    }
    verify(found["certificate"])


def test_small_rules_die_iff_neither_edge_is_sure_to_last(small_rules):
    for fate in small_rules.rules:
        gamma, left, right, blocking = map(int, fate.rule.split(","))
        dies = blocking >= gamma - 1 + max(left, right)
        assert fate.finite_starts == ("die" if dies else "survive")
        if dies:
            verify(vars(fate.certificate))


def test_brute_force_agrees_on_edges_lifetimes_and_survivors(small_rules):
    for fate in small_rules.rules:
        rule, proof = tuple(map(int, fate.rule.split(","))), fate.certificate
        last = proof.lifetime(9) if proof else 12
        starts = np.pad(every_row(9), ((0, 0), (0, last * (rule[0] - 1))))
        rows, widths = starts, starts.shape[1] - starts[:, ::-1].argmax(axis=1)
        for time in range(1, last + 1):
            rows = next_rows(rule, rows)
            alive = rows.any(axis=1)
            if not proof:
                assert alive.all()
            elif not alive.any():
                break
            else:
                assert time < proof.lifetime(widths[alive].min())
            if proof and time == proof.steps:
                assert not rows[:, : proof.left_advance].any()
                ends = rows.shape[1] - rows[:, ::-1].argmax(axis=1)
                assert (ends <= widths + proof.right_advance)[alive].all()


def test_a_search_alone_never_says_die():
    found = survey("2,4,4,5", period=0, width=12, window=16)
    assert {fate.fate for fate in found.finite} == {"dies"}
    assert (found.finite_starts, found.certificate) == ("undecided", None)


def test_a_start_that_recurs_is_a_witness():
    found = decide(Rule(2, 4, 4, 5), 0, [StartFate("recurs", 1, "bits:11", period=2, shift=1)])
    assert (found.finite_starts, found.witness) == ("survive", "bits:11")


@pytest.mark.parametrize("rule", ["2,33,33,67", "90,50,50,189"])
def test_full_blocking_dies_however_large_the_rule(rule):
    found = survey(rule, period=0, width=0)
    assert (found.finite_starts, found.answer[:3]) == ("die", "Yes")


def test_the_map_as_a_table(small_rules):
    row = {name: cells[11] for name, cells in small_rules.columns().items()}
    assert [*row.values()][:6] == [2, 2, 3, "4..6", "0..3", None]
    narrow = CliRunner().invoke(main, ["survey", "--table", "2,2,2", "--window", "2"]).stdout
    assert "Undecided within --window 2" in narrow
    refused = CliRunner().invoke(main, ["survey", "--table", "2,2,2", "--rule", "1,1"])
    assert (refused.exit_code, "--rule" in refused.stderr) == (2, True)


@pytest.mark.parametrize(("largest", "window"), [("2,5,0", 25), ("2,6,0", 20), ("6,0,0", 20)])
def test_a_small_map_allows_the_widest_window(largest, window):
    assert survey_table(largest).window == window
