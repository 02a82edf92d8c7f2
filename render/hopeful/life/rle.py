"""Run-length encoded patterns, with Golly's extensions for position and bounded grids."""

import re
from dataclasses import replace

import numpy as np

from hopeful.core import limits
from hopeful.core.errors import InputError, quoted
from hopeful.life.pattern import Box, Cells, Pattern
from hopeful.life.rules import parse_rule_and_board

LINE_LENGTH = 70
HEADER_START = re.compile(r"x\s*=", re.IGNORECASE)
_HEADER = re.compile(
    r"x\s*=\s*(\d{1,12})\s*,?\s*y\s*=\s*(\d{1,12})\s*,?\s*(?:rule\s*=\s*(.+))?",
    re.ASCII | re.IGNORECASE,
)
_POSITION = re.compile(
    r"#CXRLE.*\bPos\s*=\s*([-+]?\d{1,12})\s*,\s*([-+]?\d{1,12})\b", re.IGNORECASE
)
_GENERATION = re.compile(r"#CXRLE.*\bGen=(\d{1,2000})")


def parse_rle(lines: list[str]) -> Pattern:
    rule_text, size, corner, body = "B3/S23", None, None, list[str]()
    for line in lines:
        if found := _POSITION.match(line):
            corner = int(found[1]), int(found[2])
        elif line.startswith("#r ") or (line.startswith("#R ") and "/" in line):
            rule_text = line[3:]
        elif HEADER_START.match(line):
            if size or not (found := _HEADER.fullmatch(line)):
                raise InputError(f"{quoted(line)} should be the one header, like x = 3, y = 3")
            if any("$" in above for above in body):
                raise InputError("there are runs above the header: put the header first")
            # Whatever else stood above the header was a title.
            size, rule_text, body = (int(found[1]), int(found[2])), found[3] or rule_text, []
        elif not line.startswith("#"):
            body.append(line)
            if "!" in line[1:] or line == "!":
                break
    rule, board = parse_rule_and_board(rule_text)
    runs, end, _ = "".join("".join(body).split()).partition("!")
    cells = _decode(runs)
    if size and not end and cells[:, 1].max(initial=-1) + 1 < size[1]:
        raise InputError(f"it has no closing ! and fewer than {size[1]} rows: it may be cut short")
    width, height = size or (cells.max(axis=0, initial=-1) + 1).tolist()
    left, top = corner or (0, 0)
    pattern = Pattern.of(cells + np.array([left, top]), rule, Box(left, top, width, height))
    if found := next(filter(None, map(_GENERATION.match, lines)), None):
        pattern = replace(pattern, generation=int(found[1]))
    if board and corner:
        return pattern.placed(board, board.width // 2, board.height // 2)
    return pattern.on(board)


def _decode(body: str) -> Cells:
    if stray := re.search(r"[^0-9bo$.A]", body := _in_lower_case(body)):
        many_states = re.match(r"[B-X]|[p-y][A-X]", body[stray.start() :])
        kind = "a state of a many-state rule, which is not supported" if many_states else "not RLE"
        raise InputError(
            f"{quoted(stray[0])} is {kind}: use b for dead, o for live and $ for a new row"
        )
    if body[-1:].isdigit():
        raise InputError("it ends in a count with no cell after it: the file may be cut short")
    if huge := re.search(r"[1-9]\d{9,}", body):
        limits.LIFE_EXTENT.check(int(huge[0][:4000]))
    text = np.frombuffer(body.encode(), np.uint8)
    is_digit = (text >= ord("0")) & (text <= ord("9"))
    ends, digits = np.flatnonzero(~is_digit), np.flatnonzero(is_digit)
    tags, owner = text[ends], np.searchsorted(ends, digits)
    counts = np.zeros(len(ends), np.int64)
    np.add.at(counts, owner, (text[digits] - ord("0")) * 10 ** (ends[owner] - digits - 1))
    counts = np.maximum(counts, 1)

    breaks, live = tags == ord("$"), (tags == ord("o")) | (tags == ord("A"))
    limits.POPULATION.check(int(counts[live].sum()))
    passed = np.cumsum(counts * ~breaks)
    stops, rows = passed - np.maximum.accumulate(passed * breaks), np.cumsum(counts * breaks)
    lengths = counts[live]
    x = np.repeat(stops[live] - np.cumsum(lengths), lengths) + np.arange(lengths.sum())
    return np.column_stack([x, np.repeat(rows[live], lengths)])


def _in_lower_case(body: str) -> str:
    """`3O$BO` was typed in capitals. Beside `.` or `A`, the same letters name states."""
    return body.lower() if re.fullmatch(r"[0-9bBoO$]*", body) and "O" in body else body


def to_rle(pattern: Pattern, comment: str = "") -> str:
    board, box = pattern.board, pattern.bounds
    rule, corner = str(pattern.rule), (box.left, box.top)
    if board:
        rule += f":{'T' if board.torus else 'P'}{board.width},{board.height}"
        corner = box.left - board.width // 2, box.top - board.height // 2
    lines = ["#CXRLE Pos={},{} Gen={}".format(*corner, pattern.generation)]
    lines += [f"#C {line}" for line in comment.splitlines()]
    lines += f"x = {box.width}, y = {box.height}, rule = {rule}", ""
    for token in (*_tokens(pattern.cells - (box.left, box.top)), "!"):
        if len(lines[-1]) + len(token) > LINE_LENGTH:
            lines.append("")
        lines[-1] += token
    return "\n".join(lines) + "\n"


def _tokens(cells: Cells) -> list[str]:
    steps = np.diff(cells, axis=0, prepend=[[-2, -2]])
    firsts = np.flatnonzero((steps != (1, 0)).any(axis=1))
    tokens, column, row = [], 0, 0
    for (x, y), count in zip(
        cells[firsts].tolist(), np.diff(firsts, append=len(cells)).tolist(), strict=True
    ):
        runs = (y - row, "$"), (x - column if y == row else x, "b"), (count, "o")
        tokens += [f"{n}{tag}" if n > 1 else tag for n, tag in runs if n]
        column, row = x + count, y
    return tokens
