"""Patterns drawn as rows of characters: `.cells` files, the lab's notation, and grids of bits."""

import re

import numpy as np

from hopeful.core import limits
from hopeful.core.errors import InputError, quoted
from hopeful.core.reading import parse_bit
from hopeful.life.pattern import Box, Cells, Pattern

_CELLS = re.compile(r"[.Oo*Xx]*")
_COMMENT = re.compile(r"\s*(!|#(?![#.]*\.[#.]*\s*$))")
"""A row drawn in `#` and `.` is no comment, and must not vanish."""


def parse_plaintext(lines: list[str]) -> Pattern:
    """Rows of `.` and `O`, `X` or `*`. A blank line among them is an empty row."""
    rows = [line.rstrip(" \t\xa0,;") for line in lines if not _COMMENT.match(line)]
    if len(rows) > 1 and rows[0].isdigit() and rows[1] and _CELLS.fullmatch(rows[1]):
        del rows[0]  # The generation's number, above a printed panel.
    rows = [_in_dots(row) for row in rows]
    drawn = [number for number, row in enumerate(rows) if row]
    first = next((number for number in drawn if not _is_title(rows[number])), None)
    if first is None:
        raise InputError("there is no pattern in it: expected RLE, plaintext, Life 1.05 or 1.06")
    rows = rows[first : drawn[-1] + 1]
    indent = min(len(row) - len(row.lstrip()) for row in rows if row)
    rows = [row[indent:] for row in rows]
    return Pattern.of(live_cells(rows), frame=Box(0, 0, max(map(len, rows)), len(rows)))


def live_cells(rows: list[str]) -> Cells:
    for row in rows:
        if strays := _CELLS.sub("", row):
            raise InputError(
                f"the row {quoted(row)} has {strays[0]!r}: use . for dead and O or X for live"
            )
    limits.POPULATION.check(sum(len(row) - row.count(".") for row in rows))
    starts = np.cumsum([0, *map(len, rows)])
    live = np.flatnonzero(np.frombuffer("".join(rows).encode(), np.uint8) != ord("."))
    y = np.searchsorted(starts, live, side="right") - 1
    return np.column_stack([live - starts[y], y])


def text_rows(pattern: Pattern, box: Box, letters: bytes = b".X") -> list[str]:
    table = bytes.maketrans(b"\0\1", letters)
    return [row.tobytes().translate(table).decode() for row in pattern.to_array(box)]


def _in_dots(row: str) -> str:
    """Rewrite a row from a spreadsheet or NumPy. Any other row stays as it is."""
    if re.search("[,;\t]", row):
        cells = [cell.strip(' "') or "." for cell in re.split("[,;\t]", row)]
    elif re.fullmatch(r"\s*[01]+", row):
        cells = list(row.strip())
    elif all(parse_bit(cell) is not None for cell in set(row.split())):
        cells = row.split()
    else:
        return row
    letters = {cell: cell if (bit := parse_bit(cell)) is None else ".O"[bit] for cell in set(cells)}
    dots = "".join(letters[cell] for cell in cells)
    return dots if len(dots) == len(cells) else row


def _is_title(row: str) -> bool:
    """Words, and mostly not cells. A row with a typo in it is no title."""
    strays = _CELLS.sub("", row)
    return any(map(str.isalpha, strays)) and 2 * len(strays) > len(row)
