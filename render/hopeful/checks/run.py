"""Choosing the cases to check, and gathering the verdicts."""

from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from functools import partial
from itertools import product

import numpy as np

from hopeful.automaton.evolution import DEFAULT_RULE, DEFAULT_START, fitted_window
from hopeful.automaton.rule import Rule, as_rule
from hopeful.automaton.start import Start, StartLike, as_start
from hopeful.checks import theorem1, theorem2, theorem3
from hopeful.checks.evidence import Case
from hopeful.checks.local_windows import every_window
from hopeful.checks.report import CORRECTED, PRINTED, Report, Statement, TableRow
from hopeful.core import limits
from hopeful.core.errors import InputError, one_of, whole_number
from hopeful.core.parallel import results
from hopeful.core.types import Progress, silent
from hopeful.core.window import Bounds, length

THEOREMS = {"theorem1": theorem1.IDS, "theorem2": theorem2.IDS, "theorem3": theorem3.IDS}
EXPERIMENT = "doubling"
PAPERS_CASES = (
    ("0,1", "step"),  # Figure 7
    ("1,2", "step"),
    (DEFAULT_RULE, DEFAULT_START),  # Figure 8
    ("1,2", "ones:0,2"),  # a sterile star
    ("2,0,1,1", "single"),  # Figure 1, where Theorem 1 fails
)
SWEEP_STEPS, SWEEP_LEVEL, CASES_A_JOB = 16, 3, 10


def check(
    theorem: str | None = None,
    rule: Rule | str | None = None,
    start: StartLike | None = None,
    *,
    level: int | None = None,
    steps: int | None = None,
    x: Bounds | None = None,
    sweep: int | None = None,
    seed: int = 0,
    exhaustive: bool = False,
    executor: Executor | None = None,
    progress: Progress = silent,
) -> Report:
    """Test "theorem1", "theorem2", "theorem3" or all three, as printed and as corrected.

    Levels 0 to `level` (6, or 3 in a sweep) are simulated directly, for one of:

    - `rule` and `start`; given neither, the paper's figures and the known counterexamples;
    - a `sweep` of that many random cases, which keep `rule` or `start` if given;
    - with `exhaustive`, every local window of `rule`, for the doubling identity alone.

    >>> check("theorem3", "1,2", "ones:0,2", level=2)["theorem3-stars"].counterexample.detail
    'the star (3,3) has no successor at (5,3) of the next level'
    """
    names = tuple(THEOREMS) if theorem is None else (one_of("theorem", theorem, THEOREMS),)
    given_rule = None if rule is None else as_rule(rule)
    given_start = None if start is None else as_start(start)
    if exhaustive:
        if "theorem2" not in names or (given_start, sweep, level, steps, x) != (None,) * 5:
            raise InputError(
                "the exhaustive check is of theorem2 for every start: give only a rule"
            )
        return _exhaustive(given_rule or DEFAULT_RULE)

    pairs: Iterable[tuple[Rule | str, StartLike]] = PAPERS_CASES
    if sweep is not None:
        limits.SWEEP.check(whole_number("the sweep's size", sweep, 1))
        random = np.random.default_rng(whole_number("seed", seed, 0))
        pairs = (
            (given_rule or _random_rule(random), given_start or _random_start(random))
            for _ in range(sweep)
        )
        level = SWEEP_LEVEL if level is None else level
        steps = SWEEP_STEPS if steps is None else steps
    elif given_rule or given_start:
        pairs = [(given_rule or DEFAULT_RULE, given_start or DEFAULT_START)]
    level = 0 if names == ("theorem1",) else whole_number("level", 6 if level is None else level, 0)
    cases = [_case(as_rule(rule), as_start(start), x, steps, level) for rule, start in pairs]
    jobs = [cases[first : first + CASES_A_JOB] for first in range(0, len(cases), CASES_A_JOB)]
    experiment = given_rule is not None and not given_rule.has_tiles and "theorem2" in names
    found = results(partial(_check_cases, names, experiment), jobs, executor, progress)
    totals = _totals(statement for statements in found for statement in statements)
    wanted = [name for name in PRINTED | CORRECTED if any(name in THEOREMS[n] for n in names)]
    return Report(
        tuple(totals.get(name, Statement(name)) for name in wanted), totals.get(EXPERIMENT)
    )


def theorem1_table(
    gamma: int = 3,
    left: int = 3,
    right: int = 3,
    *,
    seed: int = 0,
    executor: Executor | None = None,
    progress: Progress = silent,
) -> list[TableRow]:
    """Try Theorem 1 for every rule up to the given Γ, L and R, on one long random start."""
    largest = Rule(gamma, left, right)
    limits.TABULATED.check((gamma - 1) * (left + 1) * (right + 1) * largest.delta)
    # The density drifts from 0 to 1, since each B does something of interest at its own density.
    bits = np.random.default_rng(whole_number("seed", seed, 0)).random(4000) < np.linspace(
        0, 1, 4000
    )
    shapes = product(range(2, gamma + 1), range(left + 1), range(right + 1))
    work = partial(_table_row, Start.from_bits(bits))
    return results(work, [Rule(*shape) for shape in shapes], executor, progress)


def _table_row(start: Start, shape: Rule) -> TableRow:
    rules = (Rule(shape.gamma, shape.left, shape.right, b) for b in range(shape.delta))
    levels = (theorem1.simulate(Case(rule, start, start.span, 24, 0)) for rule in rules)
    holds = tuple(theorem1.theorem(level).verdict == "holds" for level in levels)
    return TableRow(shape.gamma, shape.left, shape.right, theorem1.blocking_bound(shape), holds)


def _exhaustive(rule: Rule) -> Report:
    if rule.has_tiles:
        return Report((every_window("theorem2-sharp", rule),))
    return Report((Statement("theorem2-sharp"),), every_window(EXPERIMENT, rule))


def _case(rule: Rule, start: Start, x: Bounds | None, steps: int | None, level: int) -> Case:
    columns, rows = fitted_window(rule, start, x, None, steps).cells(0)
    limits.SIMULATED_LEVEL.check(level)
    limits.CHECKED_CELLS.check(
        (length(columns) + 2 * rule.delta + 4) * (rows.stop + 1) << 2 * level
    )
    return Case(rule, start, columns, rows.stop, level)


def _check_cases(names: tuple[str, ...], experiment: bool, cases: list[Case]) -> list[Statement]:
    found = (statement for case in cases for statement in _statements(names, experiment, case))
    return list(_totals(found).values())


def _statements(names: tuple[str, ...], experiment: bool, case: Case) -> Iterator[Statement]:
    if "theorem1" in names:
        yield from theorem1.statements(theorem1.simulate(case))
    if case.level == 0 or not (case.rule.has_tiles or experiment):
        return
    base = coarse = case.simulate(0)
    for number in range(1, case.level + 1):
        fine = case.simulate(number)
        if not case.rule.has_tiles:
            yield theorem2.doubling_identity(EXPERIMENT, coarse, fine)
        if case.rule.has_tiles and "theorem2" in names:
            yield from theorem2.statements(coarse, fine)
            yield theorem2.tiles(fine)
        if case.rule.has_tiles and "theorem3" in names:
            yield from theorem3.statements(base, coarse, fine)
        coarse = fine


def _totals(statements: Iterable[Statement]) -> dict[str, Statement]:
    totals: dict[str, Statement] = {}
    for statement in statements:
        totals[statement.id] = totals.get(statement.id, Statement(statement.id)) + statement
    return totals


def _random_rule(random: np.random.Generator) -> Rule:
    """Two in three have Γ=2 and B=0, since only those test Theorems 2 and 3."""
    gamma, left, right = random.integers((2, 0, 0), 5).tolist()
    if random.random() < 2 / 3:
        return Rule(2, left, right, 0)
    return Rule(gamma, left, right, int(random.integers(gamma + left + right)))


def _random_start(random: np.random.Generator) -> Start:
    bits = random.random(random.integers(1, 25)) < random.random()
    kinds = Start.step(int(random.integers(-2, 3))), Start.periodic(bits), Start.from_bits(bits)
    return kinds[random.choice(3, p=(0.1, 0.25, 0.65))]
