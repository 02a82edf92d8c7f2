"""Choosing the cases to check, and gathering the verdicts."""

from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from functools import partial

import numpy as np

from hopeful.automaton.evolution import DEFAULT_RULE, DEFAULT_START, DEFAULT_STEPS, fitted_window
from hopeful.automaton.rule import Rule, RuleLike, as_rule
from hopeful.automaton.start import Start, StartLike, as_start
from hopeful.checks import theorem1, theorem2, theorem3
from hopeful.checks.evidence import Case
from hopeful.checks.local_windows import every_window
from hopeful.checks.report import CLAIMS, EXPERIMENT, Report, Statement
from hopeful.core import limits
from hopeful.core.errors import InputError, instance_of, one_of, whole_number
from hopeful.core.keywords import Keywords, takes
from hopeful.core.parallel import results
from hopeful.core.text import as_level
from hopeful.core.types import Level, Progress, silent
from hopeful.core.window import Bounds, length
from hopeful.scaling.tower import Tower

THEOREMS = {"theorem1": theorem1.IDS, "theorem2": theorem2.IDS, "theorem3": theorem3.IDS}
DEFAULT_CASES = (
    ("0,1", "step"),  # Figure 7
    ("1,2", "step"),
    (DEFAULT_RULE, DEFAULT_START),  # Figure 8
    ("1,2", "ones:0,2"),  # a sterile star
    ("2,0,1,1", "single"),  # Figure 1, where Theorem 1 fails
    ("3,1,1,0", DEFAULT_START),  # the reduction
)
DEFAULT_LEVEL, SWEEP_LEVEL, SWEEP_STEPS, CASES_A_JOB = 6, 3, 16, 25


@takes(Keywords)
def check(
    theorem: str | None = None,
    rule: RuleLike | None = None,
    start: StartLike | None = None,
    *,
    level: Level = None,
    steps: int | None = None,
    x: Bounds | None = None,
    scale_blocking: bool = False,
    sweep: int | None = None,
    seed: int = 0,
    exhaustive: bool = False,
    executor: Executor | None = None,
    progress: Progress = silent,
) -> Report:
    """Test the paper's statements, their corrections and the new ones against direct simulation.

    Parameters
    ----------
    theorem : str, optional
        "theorem1", "theorem2" or "theorem3", with the statements that belong to it. By default all.
    rule : Rule, str or tuple, optional
        The rule to test.
    start : Start, str or array, optional
        Its start. Given neither: the paper's figures and the known counterexamples.
    level : int, optional
        Simulate the levels from 0 to this. By default 6, or 3 in a sweep.
    steps : int, optional
        Rows of level 0. By default 32, or 16 in a sweep.
    x : pair, range or str, optional
        Cells of level 0. By default all that the ones can reach.
    scale_blocking : bool
        Level n blocks 2^n B. Only the experiment on a rule with B > 0 feels it.
    sweep : int, optional
        Test so many random towers instead. They keep `rule` or `start` if it is given.
    seed : int
        For the sweep.
    exhaustive : bool
        Test the doubling identity alone, on every local window of `rule`. That proves it for
        every start.
    executor : concurrent.futures.Executor, optional
        Where to run a sweep. By default, in one process a core.
    progress : callable, optional
        Called with the work done and the work in all.

    Returns
    -------
    Report
        A verdict for each statement, and the least counterexample of each that fails.

    Examples
    --------
    >>> check("theorem3", "1,2", "ones:0,2", level=2)["theorem3-stars"].counterexample.detail
    'the star (3,3) has no successor at (5,3) of the next level'
    """
    names = tuple(THEOREMS) if theorem is None else (one_of("theorem", theorem, THEOREMS),)
    given_rule = None if rule is None else as_rule(rule)
    given_start = None if start is None else as_start(start)
    tower = partial(Tower, scale_blocking=scale_blocking)
    if instance_of("exhaustive", exhaustive, bool, "True or False"):
        if "theorem2" not in names or (given_start, sweep, level, steps, x) != (None,) * 5:
            raise InputError(
                "the exhaustive check is of theorem2 for every start: give only a rule"
            )
        return _exhaustive(given_rule or DEFAULT_RULE, scale_blocking)

    deepest = as_level((SWEEP_LEVEL if sweep else DEFAULT_LEVEL) if level is None else level)
    if deepest is None:
        raise InputError("the limit cannot be simulated: give the deepest level as a whole number")
    case = partial(_case, x=x, level=0 if names == ("theorem1",) else deepest)
    if sweep is not None:
        limits.SWEEP.check(whole_number("the sweep's size", sweep, 1))
        random = np.random.default_rng(whole_number("seed", seed, 0))
        towers = (
            tower(given_rule or _random_rule(random), given_start or _random_start(random))
            for _ in range(sweep)
        )
        cases = [case(each, SWEEP_STEPS if steps is None else steps) for each in towers]
    elif given_rule or given_start:
        cases = [case(tower(given_rule or DEFAULT_RULE, given_start or DEFAULT_START), steps)]
    else:
        rows = whole_number("steps", DEFAULT_STEPS if steps is None else steps, 1)
        towers = (tower(*pair) for pair in DEFAULT_CASES)
        # A larger Γ spreads faster, and gets fewer rows for the same width.
        cases = [case(each, -(-rows // (each.rule.gamma - 1))) for each in towers]

    jobs = [cases[first : first + CASES_A_JOB] for first in range(0, len(cases), CASES_A_JOB)]
    experiment = given_rule is not None and not given_rule.has_tiles and "theorem2" in names
    work = partial(_check_cases, names, experiment)
    found = results(work, jobs, executor, progress, may_be_quick=deepest <= SWEEP_LEVEL)
    totals = _totals(statement for statements in found for statement in statements)
    wanted = [name for name in CLAIMS if any(name in THEOREMS[each] for each in names)]
    statements = tuple(totals.get(name, Statement(name)) for name in wanted)
    return Report(statements, totals.get(EXPERIMENT), given_start.path if given_start else None)


def _exhaustive(rule: Rule, scale_blocking: bool) -> Report:
    if rule.has_tiles:
        return Report((every_window("theorem2-sharp", rule, scale_blocking),))
    return Report((Statement("theorem2-sharp"),), every_window(EXPERIMENT, rule, scale_blocking))


def _case(tower: Tower, steps: int | None, x: Bounds | None, level: int) -> Case:
    columns, rows = fitted_window(tower.rule, tower.start, x, None, steps).cells(0)
    limits.SIMULATED_LEVEL.check(level)
    width = length(columns) + 2 * tower.rule.delta + 4
    limits.CHECKED_CELLS.check((width * (rows.stop + 1)) << (2 * level))
    return Case(tower, columns, rows.stop, level)


def _check_cases(names: tuple[str, ...], experiment: bool, cases: list[Case]) -> list[Statement]:
    found = (statement for case in cases for statement in _statements(names, experiment, case))
    return list(_totals(found).values())


def _statements(names: tuple[str, ...], experiment: bool, case: Case) -> Iterator[Statement]:
    rule = case.tower.rule
    if "theorem1" in names:
        yield from theorem1.statements(theorem1.simulate(case))
    reduces = "theorem2" in names and rule.blocking == 0 and rule.gamma % 2 == 1
    if case.level == 0 or not (rule.has_tiles or reduces or experiment):
        return
    base = coarse = case.simulate(0)
    for number in range(1, case.level + 1):
        fine = case.simulate(number)
        if experiment:
            yield theorem2.doubling_identity(EXPERIMENT, coarse, fine)
        if reduces:
            yield theorem2.reduction(fine)
        if rule.has_tiles and "theorem2" in names:
            yield from theorem2.statements(coarse, fine)
        if rule.has_limit and "theorem2" in names:
            yield theorem2.tiles(fine)
        if rule.has_tiles and "theorem3" in names:
            yield from theorem3.statements(base, coarse, fine)
        coarse = fine


def _totals(statements: Iterable[Statement]) -> dict[str, Statement]:
    totals: dict[str, Statement] = {}
    for statement in statements:
        totals[statement.id] = totals.get(statement.id, Statement(statement.id)) + statement
    return totals


def _random_rule(random: np.random.Generator) -> Rule:
    """Two in three have Γ=2 and B=0, for Theorems 2 and 3, and one in nine has a reduction."""
    gamma, left, right = random.integers((2, 0, 0), 5).tolist()
    kind = random.integers(9)
    if kind < 7:
        return Rule(2 if kind < 6 else 2 * gamma - 1, left, right, 0)
    return Rule(gamma, left, right, int(random.integers(gamma + left + right)))


def _random_start(random: np.random.Generator) -> Start:
    bits = random.random(random.integers(1, 25)) < random.random()
    kinds = Start.step(int(random.integers(-2, 3))), Start.periodic(bits), Start.from_bits(bits)
    return kinds[random.choice(3, p=(0.1, 0.25, 0.65))]
