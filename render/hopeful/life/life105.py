"""Life 1.05, which draws blocks of cells, and Life 1.06, which lists them."""

import re

import numpy as np

from hopeful.core import limits
from hopeful.core.errors import InputError, quoted
from hopeful.life.pattern import Pattern
from hopeful.life.plaintext import live_cells
from hopeful.life.stored import CONWAYS, Stored

PAIR = re.compile(r"([-+]?\d{1,12})[\s,;]+([-+]?\d{1,12})[\s,;]*", re.ASCII)


def parse_life_105(lines: list[str]) -> Stored:
    """Blocks of rows, each after `#P x y`. A bare `#P` goes on where the last block ended."""
    blocks: list[tuple[tuple[int, int], list[str]]] = [((0, 0), [])]
    for line in lines:
        if line.startswith("#P") and line[2:]:
            blocks.append((_pair(line[2:].strip()), []))
        elif line and not line.startswith("#"):
            if stray := line.strip(".*"):
                raise InputError(
                    f"the row {quoted(line)} has {stray[0]!r}: in Life 1.05, . is dead and * live"
                )
            blocks[-1][1].append(line)
    cells = np.concatenate([live_cells(rows) + corner for corner, rows in blocks])
    return Stored(Pattern.of(cells), _rule(lines))


def parse_life_106(lines: list[str]) -> Stored:
    """One `x y` to a line."""
    rows = [line for line in lines if line.strip(",;") and not line.startswith("#")]
    while rows and rows[0][0].isalpha():
        rows.pop(0)
    limits.POPULATION.check(len(rows))
    return Stored(Pattern.of([_pair(row) for row in rows]), _rule(lines))


def _rule(lines: list[str]) -> str:
    """`#N` names Conway's rule, and `#R` another. The last one counts."""
    rule = CONWAYS
    for line in lines:
        if re.match(r"#p\s*[-\d]|#r\s*\w*/|#R\s*\S+\s+[/:,\dBS]", line):
            raise InputError(
                f"Golly would misread {quoted(line)}: write it like #P 0 -1 or #R B3/S23"
            )
        if line.startswith("#N"):
            rule = CONWAYS
        elif line.startswith("#R") and line[2:]:
            rule = line[2:].split()[0]
    return rule


def _pair(text: str) -> tuple[int, int]:
    if not (found := PAIR.fullmatch(text)):
        raise InputError(f"{quoted(text)} should be two whole numbers, x and y")
    return int(found[1]), int(found[2])
