"""Lemma 1 and Theorem 1: the automaton against the game, solved from its own rules."""

import shlex
from collections.abc import Iterator

import numpy as np

from hopeful.automaton.evolution import options
from hopeful.automaton.rule import Rule
from hopeful.checks.evidence import Case, Level, fitting_heights
from hopeful.checks.report import Statement
from hopeful.core.triangle import Triangle
from hopeful.game.solver import Game

IDS = "lemma1", "theorem1", "theorem1-corrected"


def blocking_bound(rule: Rule) -> int:
    """The largest B for which Theorem 1 is true of every start."""
    return rule.gamma - 2 + min(1, rule.left, rule.right)


def simulate(case: Case) -> Level:
    """Level 0, with room on the left for the base of any triangle up to `steps` high."""
    return case.simulate(0, margin=case.steps * (case.rule.gamma - 1) + case.rule.delta)


def statements(level: Level) -> Iterator[Statement]:
    yield lemma(level)
    found = theorem(level)
    yield found
    if level.rule.blocking <= blocking_bound(level.rule):
        yield Statement("theorem1-corrected", found.cases, found.counterexample)


def lemma(level: Level) -> Statement:
    reach = level.safe_heights.copy()
    for y in range(1, len(reach)):
        np.maximum(reach[y], reach[y - 1] - 1, out=reach[y])
    wrong = ((reach > 0) == level.ones)[level.inner]
    return level.statement(
        "lemma1", wrong.size, wrong, lambda t: f"CA({t.x},{t.y}) = 0 tops no CA-safe triangle"
    )


def theorem(level: Level) -> Statement:
    """Both kinds of triangle come in all heights up to a largest, so those are compared."""
    case, game = level.case, Game(level.rule, level.case.start)
    guarded = game.board(level.x, range(len(level.ones))).guarded
    winning = np.minimum(fitting_heights(guarded, level.rule)[level.inner], case.steps)
    safe = np.minimum(level.safe_heights[level.inner], case.steps)

    def describe(triangle: Triangle) -> str:
        is_safe = safe[triangle.y, triangle.x - case.x.start] >= triangle.h
        return f"{triangle} is {'N and' if is_safe else 'P and not'} CA-safe"

    def command(t: Triangle) -> str:
        words = "hopeful", "game", "solve", *options(case.rule, case.start)
        return shlex.join([*words, "--at", f"{t.x},{t.y},{t.h}", "-o", "counterexample.png"])

    positions = safe[1:].size * case.steps + winning[0].sum()
    first_wrong = np.minimum(winning, safe) + 1
    return level.statement("theorem1", positions, winning != safe, describe, first_wrong, command)
