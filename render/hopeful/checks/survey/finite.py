"""Deciding whether every finite start of a rule dies, whatever its width."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from itertools import tee

from hopeful.automaton.rule import Rule
from hopeful.checks.survey.edges import choices, least_advances
from hopeful.checks.survey.report import Certificate, RuleFate, StartFate
from hopeful.core.types import Progress, silent

WINDOW = 25
"""The widest, by default: seconds, and under 400 MB."""

MOST_STEPS = 100
"""For one window."""

CHOICE_BITS = 5
"""A rule whose adversary has more than 2^5 choices gets a narrower window, at about that cost."""


def decide(
    rule: Rule, widest: int, tried: Iterable[StartFate] = (), progress: Progress = silent
) -> RuleFate:
    """A search among the finite starts `tried` can show that one survives, never that all die."""
    if reason := why_none_dies(rule):
        return RuleFate(str(rule), "survive", reason, witness="single")
    for fate in tried:
        if fate.fate == "recurs":
            reason = f"--start {fate.start} is back after {fate.period} steps."
            return RuleFate(str(rule), "survive", reason, witness=fate.start)
    windows = _windows_to_try(rule, widest)
    for window in windows:
        if proof := certificate(rule, window):
            return RuleFate(str(rule), "die", str(proof), proof)
        progress(1 << window, 1 << windows[-1])
    if rule.blocking == rule.delta - 1:
        return RuleFate(str(rule), "die", "B = Δ-1, so row 1 is empty.")
    reason = f"No proof was found within --window {widest}, and no survivor among those tried."
    return RuleFate(str(rule), "undecided", reason)


def _windows_to_try(rule: Rule, widest: int) -> list[int]:
    """A window shows an advance of at most its own width a step, so one under Γ/2 is no use."""

    def cases(window: int) -> int:
        # A choice costs more to work out, for each of a state's last Δ-1 cells, than to look up.
        most = max(choices(rule, window), choices(_mirrored(rule), window))
        return most << max(window, min(window, rule.delta - 1) + 2)

    useful = range((rule.gamma + 1) // 2, widest + 1)
    return [w for w in useful if cases(w) <= (1 << (widest + CHOICE_BITS))]


def _mirrored(rule: Rule) -> Rule:
    """Under x → (Γ-1)t - x, the right edge is the left edge of this rule."""
    return replace(rule, left=rule.right, right=rule.left)


def why_none_dies(rule: Rule) -> str | None:
    if rule.always_advances:
        return (
            "None dies: B < Γ-1+R, so the cell Γ-1 beyond the last one always sees more than B "
            "zeros, and the right edge advances at every step."
        )
    if rule.blocking < rule.behind:
        return "None dies: B < Γ-1+L, so the first one always sees more than B zeros, and stays."
    return None


def certificate(rule: Rule, window: int) -> Certificate | None:
    """A proof from this window, if it gives one: the best within twice the steps of the first."""
    lefts = least_advances(rule, window)
    if rule.left == rule.right:
        lefts, rights = tee(lefts)
    else:
        rights = least_advances(_mirrored(rule), window)
    left: tuple[int, ...] = ()
    mirrored: tuple[int, ...] = ()
    proofs: list[Certificate] = []
    for steps in range(1, MOST_STEPS + 1):
        left, mirrored = (*left, next(lefts)), (*mirrored, next(rights))
        right_advance = steps * (rule.gamma - 1) - mirrored[-1]
        if left[-1] > right_advance:
            proofs.append(
                Certificate(str(rule), window, steps, left[-1], right_advance, left, mirrored)
            )
        if proofs and steps == 2 * proofs[0].steps:
            break
    return min(proofs, key=lambda proof: Fraction(proof.steps, proof.narrowing), default=None)
