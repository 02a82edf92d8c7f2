"""Several levels at once, as they are typed or given from Python."""

from collections.abc import Iterable
from typing import TypeAlias

from hopeful.core.errors import InputError, quoted
from hopeful.core.limits import Limit
from hopeful.core.text import as_level
from hopeful.core.types import Level

Levels: TypeAlias = Level | Iterable[Level]
"""One level or several: "0..3", "0,2,limit", a range or a list."""


def as_levels(levels: Levels, most: Limit) -> tuple[int | None, ...]:
    """The levels in the order given, if there are no more than `most`. None is the limit."""
    if not isinstance(levels, Iterable):
        return (as_level(levels),)
    found: list[int | None] = []
    for part in levels.split(",") if isinstance(levels, str) else levels:
        if isinstance(part, str) and ".." in part:
            first, last = map(as_level, part.split("..", 1))
            if first is None or last is None or last < first:
                raise InputError(f"the levels {quoted(part)} must be whole numbers A..B with A ≤ B")
            most.check(last - first + 1)
            found += range(first, last + 1)
        else:
            found.append(as_level(part))
        most.check(len(found))
    if not found:
        raise InputError('level is empty: give a whole number, "limit", or several like "0..3"')
    return tuple(found)
