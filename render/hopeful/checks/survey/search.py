"""The survey of one rule: a search among its short starts, and a proof for all finite ones."""

from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from dataclasses import replace
from functools import partial
from math import gcd
from typing import NamedTuple

from hopeful.automaton.rule import Rule, RuleLike, as_rule
from hopeful.checks.survey import first_step
from hopeful.checks.survey.finite import WINDOW, decide, why_none_dies
from hopeful.checks.survey.first_step import Prefixes
from hopeful.checks.survey.orbits import Batch, Ending, follow, follow_on_ring, step_on_line
from hopeful.checks.survey.report import StartFate, Survey
from hopeful.core import limits
from hopeful.core.errors import whole_number
from hopeful.core.keywords import Keywords, takes
from hopeful.core.parallel import results
from hopeful.core.types import Progress, silent

ROWS_AT_ONCE = 1 << 16
"""Rows that one process holds at a time."""


class _Group(NamedTuple):
    """`ring` is the starts' period, or 0 for finite ones."""

    ring: int
    ending: Ending
    starts: int
    witness: int


@takes(Keywords)
def survey(
    rule: RuleLike = "2,4,4,5",
    *,
    period: int = 12,
    width: int = 20,
    steps: int = 500,
    window: int = WINDOW,
    executor: Executor | None = None,
    progress: Progress = silent,
) -> Survey:
    """Does a rule die out from every start? Try the short ones, and prove it of all finite ones.

    Parameters
    ----------
    rule : Rule, str or tuple
        By default the rule that the caption of the paper's Figure 1 asks about.
    period : int
        Try every periodic start up to this period.
    width : int
        Try every finite start up to this width.
    steps : int
        Give up on a start that has neither died nor recurred after so many steps.
    window : int
        The widest window to try for the proof. Each further cell doubles the time and memory.
    executor : concurrent.futures.Executor, optional
        Where to do the search. By default, in one process a core.
    progress : callable, optional
        Called with the work done and the work in all: for the search, and then for the proof.

    Returns
    -------
    Survey
        The fates of the starts that were tried, and the verdict on all finite starts.

    Examples
    --------
    >>> found = survey("2,4,4,5", period=6, width=8)
    >>> found.answer, found.finite_starts
    ('No: --start periodic:110000 lives for ever.', 'die')
    """
    rule = as_rule(rule)
    limits.SURVEY_WINDOW.check(rule.delta)
    limits.SURVEY_PERIOD.check(period := whole_number("period", period, 0))
    limits.SURVEY_WIDTH.check(width := whole_number("width", width, 0))
    limits.SURVEY_STEPS.check(steps := whole_number("steps", steps, 1))
    limits.PROOF_WINDOW.check(window := whole_number("window", window, 0))
    skipped = why_none_dies(rule)
    jobs: list[list[int | Prefixes]] = [[ring] for ring in range(period, 14, -1)]
    jobs.append([*range(1, min(period, 14) + 1)])
    if width and not skipped:
        grown = first_step.grow(rule, first_step.first_cell(rule, width), width, 4 * ROWS_AT_ONCE)
        parts = 256 if grown.read < width else 1 + len(grown.batch.rows) // 4096
        first, *rest = first_step.split(grown, parts)
        jobs[-1].append(first)
        jobs += [[part] for part in rest]
    found = results(partial(_groups, rule, width, steps), jobs, executor, progress)
    groups = _merged(group for groups in found for group in groups)
    periodic = _fates(group for group in groups if group.ring)
    finite = _fates(group for group in groups if not group.ring)
    fate = decide(rule, window, finite, progress)
    searched = period, width, steps, periodic, finite, skipped
    return Survey(
        fate.rule, *searched, fate.finite_starts, fate.reason, fate.certificate, fate.witness
    )


def _groups(rule: Rule, width: int, steps: int, job: list[int | Prefixes]) -> list[_Group]:
    def endings(task: int | Prefixes) -> Iterator[tuple[Ending, Batch]]:
        if isinstance(task, int):
            yield from follow_on_ring(rule, task, steps)
            return
        for piece in first_step.pieces(rule, task, width, ROWS_AT_ONCE):
            yield from follow(first_step.finish(rule, piece), partial(step_on_line, rule), 1, steps)

    return _merged(
        _Group(
            task if isinstance(task, int) else 0, ending, int(counts.sum()), int(witnesses.min())
        )
        for task in job
        for ending, (_, counts, witnesses) in endings(task)
        if len(counts)
    )


def _merged(groups: Iterable[_Group]) -> list[_Group]:
    merged: dict[tuple[int, Ending], _Group] = {}
    for group in groups:
        if same := merged.get(group[:2]):
            witness = min(same.witness, group.witness)
            group = group._replace(starts=same.starts + group.starts, witness=witness)
        merged[group[:2]] = group
    return list(merged.values())


def _fates(groups: Iterable[_Group]) -> tuple[StartFate, ...]:
    """Simplest witness first, with one entry for each fate."""
    fates: dict[StartFate, StartFate] = {}
    for group in sorted(groups, key=lambda group: (group.ring, group.witness)):
        bits, kind = f"{group.witness:0{group.ring}b}"[::-1], _bare_fate(group.ending)
        start = f"{'periodic' if group.ring else 'bits'}:{bits}"
        so_far = fates.get(kind, replace(kind, start=start))
        fates[kind] = replace(so_far, count=so_far.count + group.starts)
    return tuple(fates.values())


def _bare_fate(ending: Ending) -> StartFate:
    """The fate of an ending, with no starts counted yet."""
    kind, steps, shift, repeat = ending
    if kind != "recurs":
        return StartFate(kind, 0, "", dies_at=steps if kind == "dies" else None)
    exact = steps * repeat // gcd(shift, repeat) if repeat else None
    return StartFate(kind, 0, "", period=steps, shift=shift, exact_period=exact)
