"""A proof of the doubling identity for one rule and every start, by trying every local window.

Suppose that row 2t of the fine level is row t of the coarse one, doubled. Over one coarse cell,
the next two fine rows depend on Γ+2L+2R cells of row t. If for every filling of those cells row
2t+1 is as the identity says and row 2t+2 is row t+1 doubled, induction does the rest. A de Bruijn
sequence holds every filling, so one start and a few rows are enough.
"""

from dataclasses import replace

from hopeful.automaton.rule import Rule
from hopeful.automaton.start import Start
from hopeful.checks.evidence import Case
from hopeful.checks.report import Statement
from hopeful.checks.theorem2 import doubling_identity
from hopeful.core import limits
from hopeful.scaling.tower import Tower


def every_window(statement_id: str, rule: Rule, scale_blocking: bool) -> Statement:
    width = rule.gamma + 2 * (rule.left + rule.right)
    limits.LOCAL_WINDOW.check(width)

    def on(start: Start) -> Statement:
        case = Case(Tower(rule, start, scale_blocking=scale_blocking), start.span, steps=2, level=1)
        return doubling_identity(statement_id, case.simulate(0), case.simulate(1))

    every = Start(de_bruijn(width))
    found = on(every)
    if found.counterexample:
        # Cut the start down to the cells that the wrong one can feel.
        x = found.counterexample.x // 2
        found = on(Start.from_bits(every.cells(range(x - 3 * rule.delta, x + 3 * rule.delta))))
    return replace(found, cases=2**width)


def de_bruijn(width: int) -> bytes:
    """A row that holds every window of `width` cells: the Lyndon words that fit, in order.

    >>> list(de_bruijn(2))
    [0, 0, 1, 1, 0]
    """
    row, word = bytearray(), b"\0"
    while True:
        if width % len(word) == 0:
            row += word
        if word == b"\1":
            return bytes(row + row[: width - 1])
        word = (word * width)[:width].rstrip(b"\1")[:-1] + b"\1"
