"""Deciding whether every finite start of a rule dies, whatever its width."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from itertools import tee

from hopeful.automaton.rule import Rule
from hopeful.checks.survey.edges import choices, least_advances
from hopeful.checks.survey.report import Certificate, RuleFate, StartFate
from hopeful.core.types import Progress, silent

MOST_STEPS = 100
"""For one window."""

CHOICE_BITS = 5
"""A rule whose adversary has more than 2^5 choices gets a narrower window, at the same cost."""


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
    longer_side = (
        replace(rule, left=rule.right, right=rule.left) if rule.left > rule.right else rule
    )
    windows = [
        window
        for window in range(1, widest + 1)
        if (choices(longer_side, window) << window) <= (1 << (widest + CHOICE_BITS))
    ]
    for window in windows:
        if proof := certificate(rule, window):
            return RuleFate(str(rule), "die", str(proof), proof)
        progress(1 << window, 1 << windows[-1])
    reason = f"No proof was found within --window {widest}, and no survivor among those tried."
    return RuleFate(str(rule), "undecided", reason)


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
    """A proof from this window, if it gives one: the best within twice the steps of the first.

    Under x → (Γ-1)t - x, the right edge is the left edge of the rule with L and R exchanged.
    """
    lefts = least_advances(rule, window)
    if rule.left == rule.right:
        lefts, rights = tee(lefts)
    else:
        rights = least_advances(replace(rule, left=rule.right, right=rule.left), window)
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
