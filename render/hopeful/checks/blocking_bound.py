"""Theorem 1's bound on B is exact: a counterexample for every rule past it, and their table."""

from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, overload

import numpy as np

from hopeful.automaton.line import light_cone
from hopeful.automaton.rule import Rule
from hopeful.automaton.start import Start
from hopeful.checks import theorem1
from hopeful.checks.counterexample import Counterexample
from hopeful.checks.evidence import Case
from hopeful.checks.shapes import shapes_up_to, where_true, with_every_blocking
from hopeful.core.errors import whole_number
from hopeful.core.keywords import Keywords, takes
from hopeful.core.parallel import results
from hopeful.core.table import Table, Tabular
from hopeful.core.triangle import Triangle
from hopeful.core.types import Progress, silent
from hopeful.game.solver import Game
from hopeful.scaling.tower import Tower

TRIED_WIDTH, TRIED_STEPS = 2000, 16


class TableRow(NamedTuple):
    """Theorem 1 for one Γ, L and R.

    Parameters
    ----------
    gamma, left, right : int
        Γ, L and R.
    bound : int
        Γ-2+min(1,L,R), the largest B for which it is proved.
    holds : tuple of bool
        For each B from 0 to Δ-1, whether it passed its test.

    Examples
    --------
    >>> theorem1_table(2, 1, 1)[-1]
    TableRow(gamma=2, left=1, right=1, bound=1, holds=(True, True, False, False))
    """

    gamma: int
    left: int
    right: int
    bound: int
    holds: tuple[bool, ...]


@dataclass(frozen=True)
class Theorem1Table(Tabular, Sequence[TableRow]):
    """The result of `theorem1_table`: a list of TableRow, which prints as a table.

    Parameters
    ----------
    rows : tuple of TableRow
        One for each Γ, L and R.
    counterexamples : dict
        A Counterexample for each rule that fails, under the rule's text.

    Examples
    --------
    >>> example = theorem1_table(2, 0, 1).counterexamples["2,0,1,1"]
    >>> example.start, example.detail
    ('ones:0..5', 'T(1,4,1) is P and not CA-safe')
    """

    rows: tuple[TableRow, ...]
    counterexamples: dict[str, Counterexample]

    @overload
    def __getitem__(self, index: int) -> TableRow: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[TableRow]: ...
    def __getitem__(self, index: int | slice) -> TableRow | Sequence[TableRow]:
        return self.rows[index]

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def ok(self) -> bool:
        """Whether Theorem 1 holds up to the bound and fails past it, in every row."""
        return all(holds == (b <= row.bound) for row in self for b, holds in enumerate(row.holds))

    def as_dict(self) -> dict[str, Any]:
        """The table as `--json` prints it.

        Returns
        -------
        dict
            The rows as `rules`, and a list of the `counterexamples`.
        """
        examples = [example.as_dict() for example in self.counterexamples.values()]
        return {"rules": [row._asdict() for row in self], "counterexamples": examples}

    def table(self) -> Table:
        """The values of B for which Theorem 1 holds and fails.

        Returns
        -------
        Table
            One row for each Γ, L and R, with the counterexample for the least B that fails.
        """
        rows = []
        for gamma, left, right, bound, holds in self:
            verdicts = where_true(holds), where_true(not each for each in holds)
            shown: tuple[str | None, ...] = None, None
            if not all(holds):
                first = self.counterexamples[f"{gamma},{left},{right},{holds.index(False)}"]
                shown = str(Triangle(first.x, first.y, first.h)), first.start
            rows.append((gamma, left, right, bound, *verdicts, *shown))
        names = "gamma", "left", "right", "bound", "holds", "fails", "position", "start"
        notes = [
            "Values of B, and a counterexample for the least that fails.",
            f"The game confirms a counterexample for {len(self.counterexamples):,} of the "
            f"{sum(len(row.holds) for row in self):,} rules: "
            + ("exactly those past the bound." if self.ok else "NOT just those past the bound."),
        ]
        return Table(names, rows, notes=notes, document=self.as_dict)


@takes(Keywords)
def theorem1_table(
    gamma: int | str | tuple[int, int, int] = 3,
    left: int = 3,
    right: int = 3,
    *,
    seed: int = 0,
    executor: Executor | None = None,
    progress: Progress = silent,
) -> Theorem1Table:
    """Test that Theorem 1 holds iff B ≤ Γ-2+min(1,L,R), for every rule up to some Γ, L and R.

    Past the bound, the game is solved for the explicit counterexample of docs/proofs.md. Up to
    it, the game is compared with the automaton at every position over one long random start.

    Parameters
    ----------
    gamma : int, str or tuple
        The largest Γ; or the largest Γ, L and R together, like "3,2,2".
    left, right : int
        The largest L and R.
    seed : int
        For the random start.
    executor : concurrent.futures.Executor, optional
        Where to do the work. By default, in one process a core.
    progress : callable, optional
        Called with the work done and the work in all.

    Returns
    -------
    Theorem1Table
        A row for each Γ, L and R, and the counterexamples.

    Examples
    --------
    >>> theorem1_table(2, 0, 2).columns()["fails"]
    ['1', '1..2', '1..3']
    """
    shapes, random = shapes_up_to(gamma, left, right), whole_number("seed", seed, 0)
    # The density drifts from 0 to 1, since each B does something of interest at its own density.
    bits = np.random.default_rng(random).random(TRIED_WIDTH) < np.linspace(0, 1, TRIED_WIDTH)
    work = partial(_row, Start.from_bits(bits))
    found = results(work, shapes, executor, progress, may_be_quick=True)
    examples = {example.rule: example for _, examples in found for example in examples}
    return Theorem1Table(tuple(row for row, _ in found), examples)


def explicit_position(rule: Rule) -> tuple[Start, Triangle]:
    """For a rule past the bound: obstacles, and a position that is P and not CA-safe."""
    spread, left, right, blocking = rule.gamma - 1, rule.left, rule.right, rule.blocking
    enough = rule.delta - blocking

    def row_above(growth: int) -> int:
        return 2 + -(-growth // spread)

    if blocking >= spread + left:
        x, y = spread + left, row_above(right + 1)
    elif blocking >= spread + right:
        y = row_above(left + 1)
        x = (y - 1) * spread - right
    else:
        y = row_above(left - 1 if blocking == rule.gamma else enough - 1)
        x = (y - 1) * spread + left - enough + 1
    cone = light_cone(rule, range(x, x + 1), y)
    return Start.ones(_obstacles(rule, cone)), Triangle(x, y, 1)


def _obstacles(rule: Rule, cone: range) -> list[range]:
    if rule.blocking >= rule.behind:
        return [range(cone.stop)]
    if rule.blocking >= rule.gamma - 1 + rule.right:
        return [range(cone.start, 1)]
    gaps = max(1, rule.blocking - rule.gamma)
    before = [range(cone.start, -rule.behind), range(gaps - rule.behind, 1 - rule.gamma)]
    if rule.blocking == rule.gamma:
        return [*before, range(1, cone.stop)]
    return [*before, range(1, rule.right), range(rule.right + 1, cone.stop)]


def _row(tried: Start, shape: Rule) -> tuple[TableRow, list[Counterexample]]:
    bound = theorem1.blocking_bound(shape)
    found = [
        _tried_on(rule, tried) if rule.blocking <= bound else _confirmed(rule)
        for rule in with_every_blocking(shape)
    ]
    holds = tuple(example is None for example in found)
    return TableRow(shape.gamma, shape.left, shape.right, bound, holds), [*filter(None, found)]


def _tried_on(rule: Rule, start: Start) -> Counterexample | None:
    case = Case(Tower(rule, start), start.span, TRIED_STEPS, 0)
    return theorem1.theorem(theorem1.simulate(case)).counterexample


def _confirmed(rule: Rule) -> Counterexample | None:
    start, position = explicit_position(rule)
    game = Game(rule, start)
    if game.outcome(position) == "N" or game.ca_safe(position):
        return None
    return theorem1.disagreement(Tower(rule, start), position, is_safe=False)
