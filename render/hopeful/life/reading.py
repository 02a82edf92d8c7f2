"""Reading a pattern. The format is told from the content."""

import re
from dataclasses import replace

from hopeful.core.errors import InputError, instance_of
from hopeful.core.reading import naming_errors, read_text
from hopeful.core.text import as_path
from hopeful.core.types import FilePath
from hopeful.life.life105 import PAIR, parse_life_105, parse_life_106
from hopeful.life.pattern import Pattern
from hopeful.life.plaintext import parse_plaintext
from hopeful.life.rle import HEADER_START, parse_rle
from hopeful.life.rules import Board, LifeRule, as_board, parse_grid, parse_rule_and_board
from hopeful.life.stored import Stored

_OTHER_FORMATS = {"[m2]": "Golly's macrocell", "#mcell": "MCell"}
_RLE_START = re.compile(r"[\dbo$\s]*[$!][^.]*|[\do]*b[\dbo$\s]*|[\dbo-y$]*\$[\dbo-y$]*!?")
_LIFE_105_LINE = re.compile(r"#\s*life\s*1\.05|#P\s*[-\d]|#R\s*\w*/", re.IGNORECASE)


def read(
    path: FilePath,
    *,
    board: Board | str | tuple[int, int] | None = None,
    rule: LifeRule | str | None = None,
) -> Pattern:
    """Read an RLE, plaintext, Life 1.05 or Life 1.06 file.

    Parameters
    ----------
    path : str or Path
        The file. It may be packed with gzip.
    board : Board, str or (int, int), optional
        Replaces the file's own, even one that is not supported.
    rule : LifeRule or str, optional
        Likewise.

    Returns
    -------
    Pattern

    Examples
    --------
    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "glider.rle")
    ...     _ = path.write_text("bo$2bo$3o!")
    ...     read(path).population
    5
    """
    path, (board, rule) = as_path("path", path), replacements(board, rule)
    with naming_errors(path):
        return replace(parse(read_text(path), board=board, rule=rule), path=path)


def parse(
    text: str,
    *,
    board: Board | str | tuple[int, int] | None = None,
    rule: LifeRule | str | None = None,
) -> Pattern:
    r"""Read a pattern from the text of a file.

    Parameters
    ----------
    text : str
        RLE, plaintext, Life 1.05 or Life 1.06.
    board : Board, str or (int, int), optional
        Replaces the text's own, even one that is not supported.
    rule : LifeRule or str, optional
        Likewise.

    Returns
    -------
    Pattern

    Examples
    --------
    >>> pattern = parse("x = 3, y = 1, rule = B36/S23:T8,8\n3o!")
    >>> print(pattern.rule, pattern.board, pattern.cells.tolist())
    B36/S23 torus:8x8 [[3, 4], [4, 4], [5, 4]]
    """
    board, rule = replacements(board, rule)
    stored = _stored(instance_of("text", text, str).removeprefix("\ufeff"))
    own_rule, _, own_grid = stored.rule.partition(":")
    try:
        pattern = stored.on(parse_grid(own_grid))
    except InputError:
        if board is None:
            raise
        pattern = stored.pattern
    return with_replacements(pattern, board, rule or LifeRule.parse(own_rule))


def replacements(
    board: Board | str | tuple[int, int] | None, rule: LifeRule | str | None
) -> tuple[Board | str | None, LifeRule | None]:
    """The arguments, checked. None replaces nothing, so the plane stays "plane"."""
    named_board = None
    if isinstance(rule, str):
        rule, named_board = parse_rule_and_board(rule)
    elif rule is not None:
        instance_of("rule", rule, LifeRule, 'a LifeRule, or text like "B3/S23"')
    return named_board if board is None else as_board(board) or "plane", rule


def with_replacements(
    pattern: Pattern, board: Board | str | None, rule: LifeRule | None
) -> Pattern:
    pattern = replace(pattern, rule=rule or pattern.rule)
    return pattern if board is None else pattern.on(board)


def _stored(text: str) -> Stored:
    # Not splitlines: a form feed or the like in a comment ends no line.
    raw_lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    lines = [line.strip() for line in raw_lines]
    first = next((line.lower() for line in lines if line), "")
    for mark, name in _OTHER_FORMATS.items():
        if first.startswith(mark):
            raise InputError(f"the {name} format is not supported: save it as RLE")
    content = [line for line in lines if line and line[0] not in "#!"]
    if any(map(HEADER_START.match, content)) or (content and _RLE_START.fullmatch(content[0])):
        return parse_rle(raw_lines)
    if re.match(r"#\s*life\s*1\.06", first):
        return parse_life_106(lines)
    if content and PAIR.fullmatch(content[-1]):
        if not re.search("[-2-9x]|[01][01]", " ".join(content)):
            raise InputError(
                "two columns of 0 and 1 may be a picture or coordinates: "
                "use . and O for a picture, or begin coordinates with the line #Life 1.06"
            )
        return parse_life_106(lines)
    if any(map(_LIFE_105_LINE.match, lines)):
        return parse_life_105(lines)
    return Stored(parse_plaintext(raw_lines))
