"""Lemma 1 and Theorem 1: the automaton against the game, solved from its own rules."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from hopeful.automaton.evolution import options
from hopeful.automaton.rule import Rule
from hopeful.checks.counterexample import Counterexample, counterexample, outline, ring
from hopeful.checks.evidence import Case, Level
from hopeful.checks.report import Statement
from hopeful.core.runs import run_lengths
from hopeful.core.shell import command_line
from hopeful.core.triangle import Triangle
from hopeful.game.solver import Game
from hopeful.scaling.tower import Tower

IDS = "lemma1", "theorem1", "theorem1-corrected"


def blocking_bound(rule: Rule) -> int:
    """The largest B for which Theorem 1 is true of every start."""
    return rule.gamma - 2 + min(1, rule.left, rule.right)


def simulate(case: Case) -> Level:
    """Level 0, with room on the left for the base of any triangle up to `steps` high."""
    rule = case.tower.rule
    return case.simulate(0, margin=case.steps * (rule.gamma - 1) + rule.delta)


def statements(level: Level) -> Iterator[Statement]:
    yield lemma(level)
    yield (found := theorem(level))
    if level.rule.blocking <= blocking_bound(level.rule):
        yield replace(found, id="theorem1-corrected")


def lemma(level: Level) -> Statement:
    reach = level.safe_heights.copy()
    for y in range(1, len(reach)):
        np.maximum(reach[y], reach[y - 1] - 1, out=reach[y])
    wrong = ((reach > 0) == level.ones)[level.inner]
    if not (cell := level.first_true(wrong)):
        return Statement("lemma1", wrong.size)
    detail = f"CA({cell.x},{cell.y}) = 0 tops no CA-safe triangle"
    return Statement("lemma1", wrong.size, level.example(cell, detail))


def theorem(level: Level) -> Statement:
    """Both kinds of triangle come in all heights up to a largest, so those are compared."""
    case, spread = level.case, level.rule.gamma - 1
    guarded = Game(level.rule, case.tower.start).board(level.x, range(len(level.ones))).guarded
    winning = np.minimum((run_lengths(guarded)[level.inner] + spread - 1) // spread, case.steps)
    safe = np.minimum(level.safe_heights[level.inner], case.steps)
    positions = safe[1:].size * case.steps + int(winning[0].sum())
    if not (cell := level.first_true(winning != safe)):
        return Statement("theorem1", positions)
    heights = [int(each[cell.y, cell.x - case.x.start]) for each in (winning, safe)]
    example = disagreement(case.tower, replace(cell, h=min(heights) + 1), heights[1] > heights[0])
    return Statement("theorem1", positions, example)


def disagreement(tower: Tower, at: Triangle, is_safe: bool) -> Counterexample:
    """A position whose outcome is not as Theorem 1 says. Its command shows the line of play."""
    detail = f"{at} is {'N and' if is_safe else 'P and not'} CA-safe"
    mark = outline(0, at) if at.h > 1 and tower.rule.gamma == 2 else ring(0, at.x, at.y)
    words = "game", "solve", *options(tower.rule, tower.start), "--at", f"{at.x},{at.y},{at.h}"
    command = command_line([*words, "-o", "counterexample.png"])
    return replace(counterexample(tower, 0, at, detail, [mark]), command=command)
