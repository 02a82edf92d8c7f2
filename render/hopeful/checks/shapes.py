"""Tables with one row for each Γ, L and R, that say something of every B."""

from collections.abc import Iterable
from itertools import groupby, product

from hopeful.automaton.rule import Rule
from hopeful.core import limits
from hopeful.core.text import fields, parse_integer


def shapes_up_to(gamma: int | str | tuple[int, int, int], left: int, right: int) -> list[Rule]:
    """Every rule with B = 0 up to these. `gamma` may hold all three."""
    if isinstance(gamma, str | tuple):
        text = gamma if isinstance(gamma, str) else ",".join(map(str, gamma))
        gamma, left, right = map(parse_integer, fields(text, "G,L,R"))
    largest = Rule(gamma, left, right, 0)
    count = (largest.gamma - 1) * (largest.left + 1) * (largest.right + 1)
    limits.TABULATED.check(count * (largest.delta + 2) // 2)
    limits.SURVEY_WINDOW.check(largest.delta)
    sizes = product(range(2, gamma + 1), range(left + 1), range(right + 1))
    return [Rule(*size, 0) for size in sizes]


def with_every_blocking(shape: Rule) -> list[Rule]:
    return [Rule(shape.gamma, shape.left, shape.right, b) for b in range(shape.delta)]


def where_true(flags: Iterable[bool]) -> str | None:
    """The values of B that are flagged, in short.

    >>> where_true([True, False, True, True, True])
    '0, 2..4'
    """
    groups = groupby(enumerate(flags), key=lambda item: item[1])
    spans = [[b for b, _ in group] for flag, group in groups if flag]
    return ", ".join(f"{b[0]}..{b[-1]}" if b[1:] else str(b[0]) for b in spans) or None
