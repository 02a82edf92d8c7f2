"""Reading RLE, plaintext, Life 1.05 and Life 1.06. The format is told from the content."""

import re
from dataclasses import replace

import numpy as np

from hopeful.core import limits
from hopeful.core.errors import InputError, quoted
from hopeful.core.text import as_path, read_text
from hopeful.core.types import FilePath
from hopeful.life.pattern import Pattern
from hopeful.life.plaintext import live_cells, parse_plaintext
from hopeful.life.rle import HEADER_START, parse_rle
from hopeful.life.rules import Board, parse_rule_and_board

_OTHER_FORMATS = {"[m2]": "Golly's macrocell", "#mcell": "MCell"}
_RLE_START = re.compile(r"[\dbo$\s]*[$!][^.]*|[\do]*b[\dbo$\s]*")
_LIFE_105_LINE = re.compile(r"#\s*life\s*1\.05|#P\s*[-\d]|#R\s*\w*/", re.IGNORECASE)
_PAIR = re.compile(r"([-+]?\d{1,12})[\s,;]+([-+]?\d{1,12})[\s,;]*", re.ASCII)


def read(path: FilePath) -> Pattern:
    text = read_text(path)
    try:
        return replace(parse(text), path=as_path("path", path))
    except InputError as error:
        raise type(error)(f"{path}: {error}") from None


def parse(text: str) -> Pattern:
    lines = [line.strip() for line in text.splitlines()]
    first = next((line.lower() for line in lines if line), "")
    for mark, name in _OTHER_FORMATS.items():
        if first.startswith(mark):
            raise InputError(f"the {name} format is not supported: save it as RLE")
    content = [line for line in lines if line and line[0] not in "#!"]
    if any(map(HEADER_START.match, content)) or (content and _RLE_START.fullmatch(content[0])):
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
    if any(map(_LIFE_105_LINE.match, lines)):
        return _life_105(lines)
    return parse_plaintext(text.splitlines())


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
    cells = np.concatenate([live_cells(rows) + corner for corner, rows in blocks])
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
