import json
import shlex
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

import oracles
from hopeful import InputError, LimitError, Rule, Star, Tower, check
from hopeful.checks import evidence, theorem1, theorem2, theorem3
from hopeful.checks.local_windows import de_bruijn
from hopeful.checks.report import CORRECTED, NEW
from hopeful.cli.main import main
from hopeful.scaling import tiles
from strategies import finite_starts, rules, starts, tiled_rules


@pytest.fixture(scope="module")
def report():
    return check(level=3)


def test_verdicts_on_the_papers_cases(report):
    failing = {"lemma1", "theorem1", "claim1", "theorem3-triangles", "theorem3-stars"}
    assert {s.id for s in report.statements if s.verdict == "fails"} == failing
    assert {s.id for s in report if s.verdict == "holds"} == {"theorem2", *CORRECTED, *NEW}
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
    assert {found[name].verdict for name in ("theorem2", *CORRECTED, *NEW)} == {"no cases"}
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


@pytest.mark.parametrize(("left", "x", "y"), [(1, 4, 3), (2, 8, 6)])
def test_theorem2_is_tested_in_both_directions(monkeypatch, left, x, y):
    """A one in the top of T(4,1,3), or in its double, spoils no smaller triangle."""
    corrupt(monkeypatch, left, x, y)
    found = check("theorem2", "1,1", "ones:0..5", level=1, steps=8)["theorem2"].counterexample
    assert (found.x, found.y, found.h) == (4, 1, 3)


def test_a_star_must_also_stand_over_its_run_of_ones(monkeypatch):
    corrupt(monkeypatch, 4, -1, 5)
    found = check("theorem3", "1,1", "single", level=3, steps=8)["theorem3-stars"].counterexample
    assert (found.level, found.x, found.y) == (2, 5, 7)


def test_a_failed_corrected_statement_sets_the_exit_status(monkeypatch):
    corrupt(monkeypatch, 2, 3, 5)
    assert CliRunner().invoke(main, ["check", "--rule", "1,1", "--level", "2"]).exit_code == 1


def test_corrupted_formulas_are_noticed(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(theorem1, "blocking_bound", lambda rule: 1)
        assert check("theorem1", "2,0,1,1", "single")["theorem1-corrected"].verdict == "fails"
    with monkeypatch.context() as patch:
        patch.setattr(theorem3, "sterile_places", lambda base: np.zeros_like(base.ones))
        assert not check("theorem3", "1,2", "ones:0,2", level=2).ok
        patch.setattr(theorem3, "sterile_places", lambda base: np.ones_like(base.ones))
        assert not check("theorem3", "1,2", "ones:0,2", level=2).ok
    with monkeypatch.context() as patch:
        patch.setattr(theorem3, "limit_of", lambda t: (t.x + 1, t.y, t.h))
        assert check("theorem3", "1,1", "single", level=2)["theorem3-triangles"].verdict == "fails"
    with monkeypatch.context() as patch:
        honest = theorem2._predicted_children
        patch.setattr(
            theorem2, "_predicted_children", lambda *at: honest(*at) | {(1, 1): honest(*at)[0, 0]}
        )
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
        first = check(sweep=51, seed=1, executor=pool, progress=lambda *call: calls.append(call))
        assert first != check(sweep=51, seed=2, executor=pool)
    assert first == check(sweep=51, seed=1)
    assert first.ok
    assert calls[-1] == (3, 3)


def test_statements_keep_the_smaller_counterexample(report):
    early = report["theorem1"]
    late = replace(early, counterexample=replace(early.counterexample, y=9, x=-5))
    assert (late + early).counterexample == early.counterexample


@given(rules(widest=3), starts, st.integers(0, 2**32))
def test_safe_heights_follow_the_definition_even_in_a_corrupted_diagram(rule, start, seed):
    gamma, left, right, blocking = rule
    level = evidence.Case(Tower(rule, start), range(-3, 9), 5, 0).simulate(0)
    ones = level.ones
    ones ^= np.random.default_rng(seed).random(ones.shape) < 0.03

    def is_safe(i, y, h):
        base = range(i - (h - 1) * (gamma - 1), i + 1)
        windows = [ones[y - 1, max(0, u - gamma + 1 - left) : u + right + 1] for u in base if y]
        rows = [ones[y + k, base[0] + k * (gamma - 1) : i + 1] for k in range(h) if y + k < 6]
        seen = base[0] >= 0 and all(len(w) == gamma + left + right for w in windows)
        return seen and not any(map(any, rows)) and all((~w).sum() <= blocking for w in windows)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(evidence, "BAND_CELLS", 1)
        for (y, i), h in np.ndenumerate(level.safe_heights):
            assert not is_safe(i, y, h + 1)
            assert h == 0 or is_safe(i, y, h)


def test_the_height_of_the_bands_changes_nothing(monkeypatch, report):
    monkeypatch.setattr(evidence, "BAND_CELLS", 3000)
    assert check(level=3).as_dict() == report.as_dict()


@pytest.mark.parametrize("measure", range(4))
@pytest.mark.parametrize("sign", [-1, 1])
def test_theorem3_allows_one_cell_of_error_and_no_more(monkeypatch, measure, sign):
    def verdict(error):
        def measured(level, triangle):
            legs = triangle.h + 1
            found = [n << level.number for n in (triangle.x + 1, triangle.y - 1, legs, legs)]
            found[measure] += sign * error
            return found

        monkeypatch.setattr(theorem3, "_measured", measured)
        return check("theorem3", "1,1", "single", level=2, steps=8)["theorem3-triangles"].verdict

    assert (verdict(1), verdict(2)) == ("holds", "fails")


@pytest.mark.parametrize("rule", ["3,1,1,0", "5,1,2,0", "7,2,1,0", "9,1,0,0"])
def test_the_reduction_holds_and_notices_a_wrong_cell(monkeypatch, rule):
    arguments = {"rule": rule, "start": "single", "level": 3, "steps": 4}
    found = check("theorem2", **arguments)
    assert found["reduction"].verdict == "holds"
    assert found["tiles"].verdict == ("no cases" if rule == "7,2,1,0" else "holds")
    corrupt(monkeypatch, Rule.parse(rule).left << 3, 5, 7)
    found = check("theorem2", **arguments)
    example = found["reduction"].counterexample
    assert (example.level, example.x, example.y, found.ok) == (3, 5, 7, False)


@pytest.mark.parametrize("rule", ["1,1", "0,1", "2,0", "0,0"])
def test_the_family_tree_is_compared_with_the_naive_stars(rule):
    found = check("theorem3", rule, "step:0", level=3, steps=6, x=(-1, 9))["family-tree"]
    stars = oracles.lone_zeros(
        (2, *map(int, rule.split(",")), 0), "step:0", 3, range(-8, 72), range(48)
    )
    assert (found.verdict, found.cases) == ("holds", len(stars))


@pytest.mark.parametrize(
    ("cell", "detail"),
    [((9, 11), "no star, and the child of 1"), ((4, 7), "a star, and the child of 0")],
)
def test_a_lost_star_and_an_orphan_are_noticed(monkeypatch, cell, detail):
    corrupt(monkeypatch, 8, *cell)
    found = check("theorem3", "1,1", "single", level=3, steps=8)
    example = found["family-tree"].counterexample
    assert ((example.x, example.y), found.ok) == (cell, False)
    assert detail in example.detail


@pytest.mark.parametrize("change", [lambda c: c[:-1], lambda c: c + c[:1]], ids=["fewer", "twice"])
def test_wrong_children_are_noticed(monkeypatch, change):
    honest = Star.children.fget
    monkeypatch.setattr(Star, "children", property(lambda star: change(honest(star))))
    assert check("theorem3", "0,1", "step", level=3, steps=8)["family-tree"].verdict == "fails"


def test_scaled_blocking_reaches_the_experiment_and_its_command():
    def example(*words):
        line = "check theorem2 --rule 2,1,1,1 --start ones:0..5 --level 1 --json"
        output = CliRunner().invoke(main, [*line.split(), *words]).stdout
        return json.loads(output)["experiment"]["counterexample"]

    for blocking, found in ((1, example()), (2, example("--scale-blocking"))):
        x, y = found["x"], found["y"]
        value = oracles.diagram((2, 1, 1, blocking), "ones:0,1,2,3,4,5", [x], [y], 1)[0, 0]
        assert f"({x},{y}) is {value}," in found["detail"]
        assert ("--scale-blocking" in found["command"]) == (blocking == 2)
    assert example()["detail"] != example("--scale-blocking")["detail"]


def test_a_report_is_a_list_and_a_table(report, folder):
    assert list(report) == [*report.statements] == [report[k] for k in range(len(report))]
    assert report.columns()["verdict"] == [statement.verdict for statement in report]
    assert str(report) + "\n" == report.table().text()
    assert report["lemma1"].counterexample.command in str(report)
    assert CliRunner().invoke(main, ["check", "--level", "3", "-o", "a.csv"]).exit_code == 0
    assert (folder / "a.csv").read_text("utf-8").splitlines()[1].startswith("lemma1,printed,fails,")
    first = json.loads(report.save("a.json").read_text())["statements"][0]
    assert list(first) == ["id", "verdict", "cases", "counterexample"]
    assert " ".join(first["counterexample"]) == "level y x h rule start detail command"


def test_a_report_does_not_replace_its_start(folder):
    (folder / "a.txt").write_text("101")
    with pytest.raises(InputError):
        check(start="file:a.txt", level=1).save("a.txt")
    assert (
        CliRunner().invoke(main, ["check", "--start", "file:a.txt", "-o", "a.txt"]).exit_code == 2
    )
    assert (folder / "a.txt").read_text() == "101"


def test_bad_requests(report):
    with pytest.raises(InputError, match="lemma1"):
        report["lemma2"]
    with pytest.raises(InputError, match="limit cannot be simulated"):
        check(level="limit")
    with pytest.raises(InputError, match="use level"):
        check(levl=2)
    with pytest.raises(InputError, match="theorem1, theorem2, theorem3"):
        check("theorem4")
    with pytest.raises(LimitError):
        check(level=12)
    with pytest.raises(LimitError):
        check(rule="20,20", exhaustive=True)
