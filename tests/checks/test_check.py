import shlex
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

import oracles
from hopeful import InputError, LimitError, Rule, check, theorem1_table
from hopeful.checks import evidence, theorem1, theorem2, theorem3
from hopeful.checks.local_windows import de_bruijn
from hopeful.checks.report import CORRECTED
from hopeful.cli.main import main
from hopeful.scaling import tiles
from strategies import finite_starts, rules, starts, tiled_rules


@pytest.fixture(scope="module")
def report():
    return check(level=3)


def test_verdicts_on_the_papers_cases(report):
    failing = {"lemma1", "theorem1", "claim1", "theorem3-triangles", "theorem3-stars"}
    assert {s.id for s in report.statements if s.verdict == "fails"} == failing
    assert {s.id for s in report.statements if s.verdict == "holds"} == {"theorem2", *CORRECTED}
    assert report.ok


@pytest.mark.parametrize(
    ("statement", "place"),
    [
        ("lemma1", (0, 0, 3, 1)),
        ("theorem1", (0, 1, 4, 1)),
        ("theorem3-stars", (1, 3, 3, 1)),
        ("theorem3-triangles", (0, 1, 0, 1)),
        ("claim1", (0, 1, 1, 1)),
    ],
)
def test_known_counterexamples_and_their_pictures(report, folder, statement, place):
    example = report[statement].counterexample
    assert (example.level, example.x, example.y, example.h) == place
    assert CliRunner().invoke(main, shlex.split(example.command)[1:]).exit_code == 0
    assert (folder / "counterexample.png").exists()


@given(tiled_rules | rules(), starts)
def test_corrected_statements_always_hold(rule, start):
    assert check(None, Rule(*rule), start, level=3, steps=8).ok


@given(rules(widest=2), finite_starts)
def test_theorem1s_counterexample_is_the_least_by_literal_play(rule, start):
    (gamma, left, right, blocking), play = rule, oracles.minimax(rule, start)
    cells = oracles.diagram(rule, start, range(-20, 20), range(5))

    def safe(x, y, h):
        base = range(x + 20 - (h - 1) * (gamma - 1), x + 21)
        windows = (cells[y - 1, i - gamma + 1 - left : i + right + 1] for i in base)
        return all((window == 0).sum() <= blocking for window in windows)

    triangles = [(y, x, h) for y in range(1, 5) for x in range(-8, 14) for h in range(1, 6)]
    wrong = next(
        ((y, x, h) for y, x, h in triangles if safe(x, y, h) != (play(x, y, h) == "P")), None
    )
    found = check("theorem1", Rule(*rule), start, steps=5, x=(-8, 14))["theorem1"].counterexample
    assert (found and (found.y, found.x, found.h)) == wrong


def test_outside_its_hypotheses_a_statement_has_no_cases():
    found = check(None, "2,0,1,1", "single", level=2)
    assert {found[name].verdict for name in ("theorem2", *CORRECTED)} == {"no cases"}
    assert found.experiment.verdict == "fails"
    assert found.ok
    assert check("theorem3", "1,1", "ones:", level=2)["theorem3-stars"].verdict == "no cases"


def corrupt(monkeypatch, left, x, y):
    """Flip one cell in every simulation of the rule that has this L."""
    honest = evidence.evolve

    def evolve(rule, start, xs, ys):
        diagram = honest(rule, start, xs, ys)
        if rule.left == left:
            diagram.cells[y, x - xs.start] ^= 1
        return diagram

    monkeypatch.setattr(evidence, "evolve", evolve)


@pytest.mark.parametrize(
    ("statement", "left", "x", "y"),
    [
        ("lemma1", 1, 1, 3),
        ("theorem1", 1, 2, 4),
        ("theorem1-corrected", 1, 2, 4),
        ("theorem2", 2, 4, 7),
        ("theorem2-sharp", 2, 5, 7),
        ("claim1-corrected", 2, 3, 5),
        ("tiles", 4, 2, 9),
        ("theorem3-stars", 4, 5, 7),
        ("theorem3-stars-corrected", 4, 5, 7),
        ("theorem3-triangles", 4, 11, 14),
    ],
)
def test_a_corrupted_cell_is_noticed(monkeypatch, statement, left, x, y):
    arguments = {"rule": "1,1", "start": "single", "level": 2, "steps": 8}
    assert check(**arguments)[statement].verdict == "holds"
    corrupt(monkeypatch, left, x, y)
    assert check(**arguments)[statement].verdict == "fails"


def test_a_failed_corrected_statement_sets_the_exit_status(monkeypatch):
    corrupt(monkeypatch, 2, 3, 5)
    assert CliRunner().invoke(main, ["check", "--rule", "1,1", "--level", "2"]).exit_code == 1


def test_corrupted_formulas_are_noticed(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(theorem1, "blocking_bound", lambda rule: 1)
        assert check("theorem1", "2,0,1,1", "single")["theorem1-corrected"].verdict == "fails"
    with monkeypatch.context() as patch:
        patch.setattr(theorem3, "sterile_places", lambda base: np.False_)
        assert not check("theorem3", "1,2", "ones:0,2", level=2).ok
    with monkeypatch.context() as patch:
        patch.setattr(theorem3, "limit_of", lambda t: (t.x + 1, t.y, t.h))
        assert check("theorem3", "1,1", "single", level=2)["theorem3-triangles"].verdict == "fails"
    with monkeypatch.context() as patch:
        honest = theorem2._predicted_children
        patch.setattr(theorem2, "_predicted_children", lambda c: honest(c) | {(1, 1): c.ones})
        assert not check("theorem2", "1,1", exhaustive=True).ok
    with monkeypatch.context() as patch:
        wrong = tiles.Substitution(True, True)
        wrong.children[tiles.CHAIN, 2] = tiles.SOLID
        patch.setattr(tiles, "_substitution", lambda left, right: wrong)
        assert check("theorem2", "1,1", level=2)["tiles"].verdict == "fails"


@pytest.mark.parametrize(("left", "right"), [(0, 0), (0, 2), (3, 0), (2, 3)])
def test_every_local_window(left, right):
    found = check("theorem2", Rule(2, left, right), exhaustive=True)["theorem2-sharp"]
    assert (found.verdict, found.cases) == ("holds", 4 ** (left + right + 1))


def test_the_exhaustive_experiment_gives_a_short_start_that_breaks_it():
    example = check(rule="3,1,1,0", exhaustive=True).experiment.counterexample
    assert len(example.start) < 50
    assert check(None, example.rule, example.start, level=1).experiment.verdict == "fails"


@given(st.integers(1, 9))
def test_de_bruijn_rows_hold_every_window(width):
    row = de_bruijn(width)
    assert len({row[i : i + width] for i in range(len(row) - width + 1)}) == 2**width


def test_a_sweep_is_seeded_and_reports_progress():
    calls = []
    with ThreadPoolExecutor(2) as pool:
        first = check(sweep=25, seed=1, executor=pool, progress=lambda *call: calls.append(call))
        assert first != check(sweep=25, seed=2, executor=pool)
    assert first == check(sweep=25, seed=1)
    assert first.ok
    assert calls[-1] == (3, 3)


def test_the_bound_is_sharp_for_small_rules():
    with ThreadPoolExecutor(1) as pool:
        for row in theorem1_table(3, 2, 2, executor=pool):
            assert row.holds[: row.bound + 2] == (True,) * (row.bound + 1) + (False,)


def test_statements_keep_the_smaller_counterexample(report):
    early = report["theorem1"]
    late = replace(early, counterexample=replace(early.counterexample, y=9, x=-5))
    assert (late + early).counterexample == early.counterexample


def test_bad_requests():
    with pytest.raises(InputError, match="theorem1, theorem2, theorem3"):
        check("theorem4")
    with pytest.raises(LimitError):
        check(level=12)
    with pytest.raises(LimitError):
        check(rule="20,20", exhaustive=True)
