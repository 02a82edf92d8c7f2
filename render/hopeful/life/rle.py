"""Run-length encoded patterns, with Golly's extensions for position and bounded grids.

Where Golly would silently skip a part of the file, its reading and the author's differ: we refuse.
"""

import re
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile

import numpy as np

from hopeful.core import limits
from hopeful.core.errors import InputError, quoted
from hopeful.life.pattern import Box, Cells, Pattern
from hopeful.life.rules import gollys_rule, parse_rule_and_board
from hopeful.life.stored import CONWAYS, Stored

LINE_LENGTH = 70
HEADER_START = re.compile(r"x\s*=", re.IGNORECASE)
_HEADER = re.compile(
    r"x\s*=\s*(\d{1,12})\s*,?\s*y\s*=\s*(\d{1,12})[\s,]*"
    r"(?:rule\s*=\s*(.+?)[\s,]*(?:,\s*[a-z]+\s*=.*)?)?",
    re.ASCII | re.IGNORECASE,
)
_RULE_COMMENT = re.compile(r"#r(?:\s+|(?=[BbSs]?[\d/]))(\S.*)|#R\s+(\w*/.*)")
_POSITION = re.compile(r"\bPos\s*=\s*([-+]?\d{1,12}),\s*([-+]?\d{1,12})\b", re.ASCII)
_GENERATION = re.compile(r"\bGen[^=\s]*=(\d{1,2000})", re.ASCII)


def parse_rle(lines: list[str]) -> Stored:
    comments, header, body = _parts(lines)
    runs, end, _ = body.partition("!")
    cells = _decode(runs)
    corner, generation = _extensions(comments)
    if header:
        width, height = int(header[1]), int(header[2])
        if not end and cells[:, 1].max(initial=-1) + 1 < height:
            raise InputError(f"it has no closing ! and under {height} rows: it may be cut short")
    else:
        width, height = (cells.max(axis=0, initial=-1) + 1).tolist()
    frame = Box(*(corner or (0, 0)), width, height)
    pattern = replace(Pattern.of(cells + np.array(frame[:2]), frame=frame), generation=generation)
    return Stored(pattern, _rule(comments, header), frame if header and not corner else None)


def _parts(lines: list[str]) -> tuple[list[str], re.Match[str] | None, str]:
    """The comments above the runs, the header, and the runs."""
    comments, header, body = list[str](), None, list[str]()
    has_header = any(HEADER_START.match(line.lstrip()) for line in lines)
    for raw_line in lines:
        line = raw_line.strip()
        if line.startswith("#"):
            if not header:
                comments.append(line)
            elif line.startswith("#r") and _RULE_COMMENT.match(line):
                raise InputError(f"{quoted(line)} follows the header: put the rule in the header")
        elif HEADER_START.match(line) or (header and re.match(r"x(\s|$)", raw_line)):
            if header or not (header := _HEADER.fullmatch(line)):
                raise InputError(f"{quoted(line)} should be the one header, like x = 3, y = 3")
        elif header or not has_header:
            body.append(raw_line)
            if "!" in line:
                break
        elif re.fullmatch(r"[\dbo$!]*[$!][\dbo$!]*", line) and line != "!":
            # Anything else above the header is a title.
            raise InputError("there are runs above the header: put the header first")
    return comments, header, "".join(body)


def _extensions(comments: list[str]) -> tuple[tuple[int, int] | None, int]:
    """The position and the generation. Golly heeds `#CXRLE` only at the top of the file."""
    corner, generation = None, 0
    for line in takewhile(lambda line: line.startswith("#CXRLE"), comments):
        if found := _POSITION.search(line):
            corner = int(found[1]), int(found[2])
        elif "Pos" in line:
            raise InputError(f"{quoted(line)} has no position: write it like Pos=-3,4")
        if found := _GENERATION.search(line):
            generation = int(found[1])
    return corner, generation


def _rule(comments: list[str], header: re.Match[str] | None) -> str:
    """The last rule named. Golly stops at a space, and skips `#R` and `RULE`."""
    meant = seen = CONWAYS
    for found in filter(None, map(_RULE_COMMENT.match, comments)):
        meant, seen = found[1] or found[2], found[1] or seen
    if header and header[3]:
        meant = header[3]
        if "rule" in header[0] or header[0].startswith("X"):
            seen = meant
    seen, is_misread = seen.split()[0].removesuffix(","), False
    with suppress(InputError):
        is_misread = parse_rule_and_board(meant) != parse_rule_and_board(seen)
    if is_misread:
        raise InputError(
            f"the rule is {quoted(meant)}, but Golly would read {quoted(seen)}: "
            f"end the header with rule = {gollys_rule(*parse_rule_and_board(meant))}"
        )
    return meant


def _decode(runs: str) -> Cells:
    body = _in_lower_case("".join(runs.split()))
    if stray := re.search(r"[p-y][A-X]|[^0-9bo-y$.A]", body):
        many_states = "A" <= stray[0][-1] <= "X"
        kind = "a state of a many-state rule, which is not supported" if many_states else "not RLE"
        raise InputError(
            f"{quoted(stray[0])} is {kind}: use b for dead, o for live and $ for a new row"
        )
    if body[-1:].isdigit():
        raise InputError("it ends in a count with no cell after it: the file may be cut short")
    if len(body) < len(runs) and (loose := re.search(r"\d\s+\S", runs)):
        raise InputError(f"Golly would drop the count in {quoted(loose[0])}: remove the space")
    if huge := re.search(r"[1-9]\d{9,}", body):
        limits.LIFE_EXTENT.check(int(huge[0][:4000]))
    text = np.frombuffer(body.encode(), np.uint8)
    is_digit = (text >= ord("0")) & (text <= ord("9"))
    ends, digits = np.flatnonzero(~is_digit), np.flatnonzero(is_digit)
    tags, owner = text[ends], np.searchsorted(ends, digits)
    counts = np.zeros(len(ends), np.int64)
    np.add.at(counts, owner, (text[digits] - ord("0")) * 10 ** (ends[owner] - digits - 1))
    counts = np.maximum(counts, 1)

    breaks, live = tags == ord("$"), (tags >= ord("o")) | (tags == ord("A"))
    limits.POPULATION.check(int(counts[live].sum()))
    passed = np.cumsum(counts * ~breaks)
    stops, rows = passed - np.maximum.accumulate(passed * breaks), np.cumsum(counts * breaks)
    lengths = counts[live]
    x = np.repeat(stops[live] - np.cumsum(lengths), lengths) + np.arange(lengths.sum())
    return np.column_stack([x, np.repeat(rows[live], lengths)])


def _in_lower_case(body: str) -> str:
    """`3O$BO` was typed in capitals. Beside `.` or `A`, the same letters name states."""
    return body.lower() if re.fullmatch(r"[0-9bBoO$]*", body) and "O" in body else body


def to_rle(pattern: Pattern) -> str:
    """All that Golly needs to go on from it: cells, place, generation, rule and board."""
    board, box = pattern.board, pattern.bounds
    x, y = board.middle if board else (0, 0)
    lines = [
        f"#CXRLE Pos={box.left - x},{box.top - y} Gen={pattern.generation}",
        f"x = {box.width}, y = {box.height}, rule = {gollys_rule(pattern.rule, board)}",
        "",
    ]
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
