"""Reading RLE, plaintext, Life 1.05 and Life 1.06. The format is told from the content."""

import re

import numpy as np

from hopeful.core import limits
from hopeful.core.errors import InputError, quoted
from hopeful.core.text import parse_bit, read_text
from hopeful.core.types import FilePath
from hopeful.life.pattern import Box, Cells, Pattern
from hopeful.life.rle import parse_rle
from hopeful.life.rules import Board, parse_rule_and_board

_OTHER_FORMATS = {"[m2]": "Golly's macrocell", "#mcell": "MCell"}
_PICTURE_ROW = re.compile(r"[.Oo*Xx]*")
_COMMENT = re.compile(r"\s*(!|#(?![#.]*\.[#.]*\s*$))")
"""A row drawn in `#` and `.` is no comment, and must not vanish."""
_PAIR = re.compile(r"([-+]?\d{1,12})[\s,;]+([-+]?\d{1,12})[\s,;]*", re.ASCII)


def read(path: FilePath) -> Pattern:
    text = read_text(path)
    try:
        return parse(text)
    except InputError as error:
        raise type(error)(f"{path}: {error}") from None


def parse(text: str) -> Pattern:
    lines = [line.strip() for line in text.splitlines()]
    first = next((line.lower() for line in lines if line), "")
    for mark, name in _OTHER_FORMATS.items():
        if first.startswith(mark):
            raise InputError(f"the {name} format is not supported: save it as RLE")
    content = [line for line in lines if line and line[0] not in "#!"]
    has_header = any(re.match(r"x\s*=", line, re.IGNORECASE) for line in content)
    if has_header or (
        content and re.fullmatch(r"[\dbo$\s]*[$!][^.]*|[\do]*b[\dbo$\s]*", content[0])
    ):
        return parse_rle(lines)
    if re.match(r"#\s*life\s*1\.06", first):
        return _life_106(lines)
    if content and _PAIR.fullmatch(content[-1]):
        if not re.search("[-2-9x]|[01][01]", " ".join(content)):
            raise InputError(
                "two columns of 0 and 1 may be a picture or coordinates: "
                "use . and O for a picture, or begin coordinates with the line #Life 1.06"
            )
        return _life_106(lines)
    if re.match(r"#\s*life\s*1\.05", first) or any(re.match(r"#P\s*[-\d]", line) for line in lines):
        return _life_105(lines)
    return _plaintext(text.splitlines())


def _plaintext(lines: list[str]) -> Pattern:
    """Rows of `.` and `O`, `X` or `*`. A blank line among them is an empty row."""
    rows = [line.rstrip(" \t\xa0,;") for line in lines if not _COMMENT.match(line)]
    rows = [_as_dots(row) for row in rows]
    while rows and (not rows[0] or _is_title(rows[0])):
        rows.pop(0)
    while rows and not rows[-1]:
        rows.pop()
    if not rows:
        raise InputError("there is no pattern in it: expected RLE, plaintext, Life 1.05 or 1.06")
    indent = min(len(row) - len(row.lstrip()) for row in rows if row)
    rows = [row[indent:] for row in rows]
    return Pattern.of(_picture(rows), frame=Box(0, 0, max(map(len, rows)), len(rows)))


def _as_dots(row: str) -> str:
    """A row from a spreadsheet or NumPy: one cell to a column, as a letter or a bit, or empty."""
    if re.search("[,;\t]", row):
        cells = [cell.strip(' "') or "." for cell in re.split("[,;\t]", row)]
    else:
        cells = (
            list(row.strip()) if not row.strip(" 01") and " " not in row.strip() else row.split()
        )
        if None in map(parse_bit, set(cells)):
            return row
    letters = {cell: cell if (bit := parse_bit(cell)) is None else ".O"[bit] for cell in set(cells)}
    return (
        "".join(map(letters.__getitem__, cells))
        if all(len(v) == 1 for v in letters.values())
        else row
    )


def _is_title(row: str) -> bool:
    """Mostly other characters. A row with a typo in it is no title."""
    return 2 * len(re.findall(r"[.Oo*Xx]", row)) < len(row.replace(" ", "")) and bool(
        re.search(r"[^\W\d]", row) and not re.search(r"[$]", row)
    )


def _picture(rows: list[str]) -> Cells:
    for row in rows:
        if not _PICTURE_ROW.fullmatch(row):
            stray = quoted(_PICTURE_ROW.sub("", row)[0])
            raise InputError(
                f"the row {quoted(row)} has {stray}: use . for dead and O or X for live"
            )
    limits.POPULATION.check(sum(len(row) - row.count(".") for row in rows))
    starts = np.cumsum([0, *map(len, rows)])
    live = np.flatnonzero(np.frombuffer("".join(rows).encode(), np.uint8) != ord("."))
    y = np.searchsorted(starts, live, side="right") - 1
    return np.column_stack([live - starts[y], y])


def _life_105(lines: list[str]) -> Pattern:
    """Blocks of rows, each after `#P x y`. `#N` names Conway's rule, and `#R` another."""
    blocks: list[tuple[tuple[int, int], list[str]]] = [((0, 0), [])]
    rule, board = parse_rule_and_board("B3/S23")
    for line in lines:
        tag, rest = line[:2].upper(), line[2:].strip()
        if tag == "#P":
            blocks.append((_pair(rest) if rest else (0, 0), []))
        elif tag == "#R":
            rule, board = parse_rule_and_board(rest)
        elif line and not line.startswith("#"):
            blocks[-1][1].append(line)
    cells = np.concatenate([_picture(rows) + corner for corner, rows in blocks])
    return _in_gollys_grid(Pattern.of(cells, rule), board)


def _life_106(lines: list[str]) -> Pattern:
    """One `x y` to a line."""
    rules = [line[2:] for line in lines if line[:3].upper() == "#R "]
    rule, board = parse_rule_and_board(rules[-1] if rules else "B3/S23")
    rows = [line for line in lines if line.strip(",;") and not line.startswith("#")]
    while rows and rows[0][0].isalpha():
        rows.pop(0)
    limits.POPULATION.check(len(rows))
    return _in_gollys_grid(Pattern.of([_pair(row) for row in rows], rule), board)


def _pair(text: str) -> tuple[int, int]:
    if not (found := _PAIR.fullmatch(text)):
        raise InputError(f"{quoted(text)} should be two whole numbers, x and y")
    return int(found[1]), int(found[2])


def _in_gollys_grid(pattern: Pattern, board: Board | None) -> Pattern:
    return pattern.placed(board, board.width // 2, board.height // 2) if board else pattern
