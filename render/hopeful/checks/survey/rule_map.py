"""The map of rules: for which of them does every finite start die?"""

from collections import Counter
from concurrent.futures import Executor
from dataclasses import asdict, dataclass
from functools import partial
from itertools import groupby
from typing import Any, get_args

from hopeful.automaton.rule import Rule
from hopeful.checks.shapes import shapes_up_to, where_true, with_every_blocking
from hopeful.checks.survey.finite import WINDOW, decide
from hopeful.checks.survey.report import RuleFate, Verdict
from hopeful.checks.survey.search import survey
from hopeful.core import limits
from hopeful.core.errors import whole_number
from hopeful.core.keywords import Keywords, takes
from hopeful.core.parallel import results
from hopeful.core.table import Table, Tabular
from hopeful.core.types import Progress, silent

SMALL_MAP, LARGE_MAPS_WINDOW = 5, 20
SEARCHED_WIDTH = 12
"""Where no proof is found, a survivor is sought among the starts up to this width."""


@dataclass(frozen=True)
class RuleMap(Tabular):
    """The result of `survey_table`. It prints as a table with one row for each Γ, L and R.

    Parameters
    ----------
    rules : tuple of RuleFate
        One for each rule, in order of Γ, L, R and B.
    window : int
        The widest window that was allowed for a proof.

    Examples
    --------
    >>> from hopeful import survey_table
    >>> survey_table(2, 1, 1).columns()["die"]
    ['1', '2', '2', '2..3']
    """

    rules: tuple[RuleFate, ...]
    window: int

    def by_shape(self) -> dict[tuple[int, ...], list[RuleFate]]:
        """The rules in groups that differ only in B.

        Returns
        -------
        dict
            For each (Γ, L, R), the fates for B = 0 to Δ-1.
        """
        groups = groupby(self.rules, key=lambda fate: tuple(map(int, fate.rule.split(",")[:3])))
        return {shape: list(fates) for shape, fates in groups}

    def as_dict(self) -> dict[str, Any]:
        """The map as `--json` prints it.

        Returns
        -------
        dict
            `rules`, each with its reason and certificate, and `window`.
        """
        return asdict(self)

    def table(self) -> Table:
        """The values of B for which finite starts die, survive or are undecided.

        Returns
        -------
        Table
            One row for each Γ, L and R. `window` is the widest that its proofs need.
        """
        verdicts = get_args(Verdict)
        rows = [
            (
                *shape,
                *(where_true(f.finite_starts == verdict for f in fates) for verdict in verdicts),
                max((f.certificate.window for f in fates if f.certificate), default=None),
            )
            for shape, fates in self.by_shape().items()
        ]
        counts = Counter(fate.finite_starts for fate in self.rules)
        notes = [
            f"Values of B. Every finite start dies for {counts['die']:,} of the "
            f"{len(self.rules):,} rules, and some survive for {counts['survive']:,}."
        ]
        if left := [fate.rule for fate in self.rules if fate.finite_starts == "undecided"]:
            notes.append(
                f"Undecided within --window {self.window}: {len(left):,}. A wider one may tell, "
                f"for one rule at a time: hopeful survey --rule {left[0]}"
            )
        names = "gamma", "left", "right", *verdicts, "window"
        return Table(names, rows, notes=notes, document=self.as_dict)


@takes(Keywords)
def survey_table(
    gamma: int | str | tuple[int, int, int] = 3,
    left: int = 4,
    right: int = 4,
    *,
    window: int | None = None,
    executor: Executor | None = None,
    progress: Progress = silent,
) -> RuleMap:
    """Decide whether every finite start dies, for every rule up to some Γ, L and R, and every B.

    Parameters
    ----------
    gamma : int, str or tuple
        The largest Γ; or the largest Γ, L and R together, like "3,2,2".
    left, right : int
        The largest L and R.
    window : int, optional
        The widest window to try for a proof, as in `survey`. By default 25 up to 5,5,5, where that
        decides every rule, and 20 in a larger map, where each undecided rule would take long.
    executor : concurrent.futures.Executor, optional
        Where to do the work. By default, in one process a core.
    progress : callable, optional
        Called with the work done and the work in all.

    Returns
    -------
    RuleMap
        Each rule's verdict, with its reason or proof.

    Examples
    --------
    >>> [fate.rule for fate in survey_table(2, 1, 0).rules if fate.finite_starts == "die"]
    ['2,0,0,1', '2,1,0,2']
    """
    shapes = shapes_up_to(gamma, left, right)
    if window is None:
        is_small = max(shapes[-1].gamma, shapes[-1].left, shapes[-1].right) <= SMALL_MAP
        window = WINDOW if is_small else LARGE_MAPS_WINDOW
    limits.PROOF_WINDOW.check(window := whole_number("window", window, 0))
    found = results(partial(_fates, window), shapes, executor, progress, may_be_quick=True)
    return RuleMap(tuple(fate for fates in found for fate in fates), window)


def _fates(window: int, shape: Rule) -> list[RuleFate]:
    return [_fate(rule, window) for rule in with_every_blocking(shape)]


def _fate(rule: Rule, window: int) -> RuleFate:
    fate = decide(rule, window)
    if fate.finite_starts != "undecided":
        return fate
    searched = decide(rule, 0, survey(rule, period=0, width=SEARCHED_WIDTH, window=0).finite)
    return searched if searched.witness else fate
