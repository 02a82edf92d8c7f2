"""Does a rule die out from every start? The question in the caption of the paper's Figure 1."""

from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from dataclasses import asdict, dataclass, replace
from functools import partial
from math import gcd
from typing import Any, NamedTuple

from hopeful.automaton.rule import Rule, as_rule
from hopeful.checks.survey import first_step
from hopeful.checks.survey.first_step import Beginnings
from hopeful.checks.survey.orbits import Crowd, Ending, follow, follow_on_ring, step_on_line
from hopeful.core import limits
from hopeful.core.errors import whole_number
from hopeful.core.parallel import results
from hopeful.core.types import Progress, silent

CROWD = 1 << 16
"""Rows that one process holds at a time."""


@dataclass(frozen=True)
class Fate:
    """`count` starts share one fate: "dies", "recurs" or "undecided". `start` is the simplest.

    One that dies is empty from row `dies_at`. Those that recur fall into a cycle, on which
    `start` lies: it is back, `shift` cells to the right, every `period` steps, and if it is
    periodic it is exactly back every `exact_period` steps.
    """

    fate: str
    count: int
    start: str
    dies_at: int | None = None
    period: int | None = None
    shift: int | None = None
    exact_period: int | None = None

    def __str__(self) -> str:
        if self.fate == "recurs":
            exactly = f" (exactly after {self.exact_period} steps)" if self.exact_period else ""
            text = f"recur with period {self.period} and shift {self.shift}{exactly}"
        else:
            text = f"die at step {self.dies_at}" if self.fate == "dies" else "undecided"
        return f"{self.count:>19,}  {text}, like --start {self.start}"


@dataclass(frozen=True)
class Survey:
    """Starts that differ only by a shift count once. `skipped` says why no finite one dies."""

    rule: str
    period: int
    width: int
    steps: int
    periodic: tuple[Fate, ...]
    finite: tuple[Fate, ...]
    skipped: str | None

    @property
    def survivors(self) -> list[Fate]:
        return [fate for fate in self.periodic + self.finite if fate.fate == "recurs"]

    @property
    def answer(self) -> str:
        if self.survivors:
            return f"No: --start {self.survivors[0].start} lives for ever."
        if self.skipped:
            return "No: --start single lives for ever."
        if any(fate.fate == "undecided" for fate in self.periodic + self.finite):
            return f"Not known: some starts are undecided after {self.steps} steps."
        return "Every start that was tried dies out. Longer ones remain open."

    def as_dict(self) -> dict[str, Any]:
        return {"answer": self.answer} | asdict(self)

    def __str__(self) -> str:
        lines = [f"Does rule {self.rule} die out from every start? {self.answer}"]
        if self.period:
            lines += f"Periodic starts up to period {self.period}:", *_summary(self.periodic)
        if self.skipped:
            lines.append(f"Finite starts: not searched. {self.skipped}")
        elif self.width:
            lines += f"Finite starts up to width {self.width}:", *_summary(self.finite)
        return "\n".join(lines)


class _Group(NamedTuple):
    """`ring` is the starts' period, or 0 for finite ones."""

    ring: int
    ending: Ending
    starts: int
    witness: int


def survey(
    rule: Rule | str = "2,4,4,5",
    *,
    period: int = 12,
    width: int = 20,
    steps: int = 500,
    executor: Executor | None = None,
    progress: Progress = silent,
) -> Survey:
    """Follow every periodic start up to `period`, and every finite one up to `width`.

    >>> survey("2,4,4,5", period=6, width=8).answer
    'No: --start periodic:110000 lives for ever.'
    """
    rule = as_rule(rule)
    limits.SURVEY_WINDOW.check(rule.delta)
    limits.SURVEY_PERIOD.check(period := whole_number("period", period, 0))
    limits.SURVEY_WIDTH.check(width := whole_number("width", width, 0))
    limits.SURVEY_STEPS.check(steps := whole_number("steps", steps, 1))
    skipped = _why_no_finite_start_dies(rule)
    jobs: list[list[int | Beginnings]] = [[ring] for ring in range(period, 14, -1)]
    jobs.append([*range(1, min(period, 14) + 1)])
    if width and not skipped:
        grown = first_step.grow(rule, first_step.first_cell(rule, width), width, 4 * CROWD)
        parts = 256 if grown.read < width else 1 + len(grown.crowd.rows) // 4096
        first, *rest = first_step.split(grown, parts)
        jobs[-1].append(first)
        jobs += [[part] for part in rest]
    found = results(partial(_groups, rule, width, steps), jobs, executor, progress)
    groups = _merged(group for groups in found for group in groups)
    periodic = _fates(group for group in groups if group.ring)
    finite = _fates(group for group in groups if not group.ring)
    return Survey(str(rule), period, width, steps, periodic, finite, skipped)


def _why_no_finite_start_dies(rule: Rule) -> str | None:
    if rule.always_advances:
        return (
            "None dies: B < Γ-1+R, so the cell Γ-1 beyond the last one always sees more than B "
            "zeros, and the right edge advances at every step."
        )
    if rule.blocking < rule.behind:
        return "None dies: B < Γ-1+L, so the first one always sees more than B zeros, and stays."
    return None


def _groups(rule: Rule, width: int, steps: int, job: list[int | Beginnings]) -> list[_Group]:
    def endings(task: int | Beginnings) -> Iterator[tuple[Ending, Crowd]]:
        if isinstance(task, int):
            yield from follow_on_ring(rule, task, steps)
            return
        for piece in first_step.pieces(rule, task, width, CROWD):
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


def _fates(groups: Iterable[_Group]) -> tuple[Fate, ...]:
    """Simplest witness first, with one entry for each fate."""
    fates: dict[Fate, Fate] = {}
    for group in sorted(groups, key=lambda group: (group.ring, group.witness)):
        bits, kind = f"{group.witness:0{group.ring}b}"[::-1], _bare_fate(group.ending)
        start = f"{'periodic' if group.ring else 'bits'}:{bits}"
        so_far = fates.get(kind, replace(kind, start=start))
        fates[kind] = replace(so_far, count=so_far.count + group.starts)
    return tuple(fates.values())


def _bare_fate(ending: Ending) -> Fate:
    """The fate of an ending, with no starts counted yet."""
    kind, steps, shift, repeat = ending
    if kind != "recurs":
        return Fate(kind, 0, "", dies_at=steps if kind == "dies" else None)
    exact = steps * repeat // gcd(shift, repeat) if repeat else None
    return Fate(kind, 0, "", period=steps, shift=shift, exact_period=exact)


def _summary(fates: tuple[Fate, ...]) -> list[str]:
    """The dying in one line, then the rest."""
    lines = [str(fate) for fate in fates if fate.fate != "dies"]
    if dying := [fate for fate in fates if fate.fate == "dies"]:
        last, count = max(dying, key=lambda fate: fate.dies_at or 0), sum(f.count for f in dying)
        lines.insert(
            0, f"{count:>19,}  die by step {last.dies_at}; the last is --start {last.start}"
        )
    return (
        lines if len(lines) <= 12 else [*lines[:11], f"{'':>19}  and {len(lines) - 11} more fates"]
    )
