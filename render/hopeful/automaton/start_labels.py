"""Telling bits from the titles, column names and row labels that programs write round them.

A label that looks like a bit, such as pandas' row 0, is dropped only on the evidence of a header
or of quotes. Whatever is taken for data and is no bit is refused later, so doubt is safe.
"""

import re
from itertools import pairwise
from typing import TypeAlias

from hopeful.core.reading import parse_bit

Line: TypeAlias = tuple[int, str]
"""Its number in the file, and its text."""

MISSING = re.compile(
    r"#[a-z/0]+[!?]|#n/?[avd]\b|<?n/?a>?|-?(?:nan|inf|infinity)|null|none|missing", re.IGNORECASE
)
"""What programs write for a cell with no value. To skip one would move every later bit."""

_TOKEN = re.compile(r"""[^\s,;|"'“”‘’]+""")
_LETTER_OR_DATE = re.compile(r"[^\W\d]|\d[-/.:]\d+[-/.:]\d")
_NUMBER_OR_MISTYPED_BIT = re.compile(r"[lIOo]|[01]+[^\W\d][01]*|[-+.,\d]+[eE][-+]?\d+")
_NUMBERED = re.compile(r"(.*?)(\d{1,18})")
_NAMES_OF_LABELS = "", "index", "idx", "id", "row", "unnamed: 0", "name", "label"


def without_titles(lines: list[Line]) -> list[Line]:
    """Drop the blank lines, titles and worded headers above the data."""
    last = _tokens(lines[-1]) if lines else []
    has_labels = len(last) > 1 and _is_word(last[0]) and not _is_word(last[1])

    def is_title(line: Line) -> bool:
        if not (tokens := _tokens(line)):
            return line[1].strip() != '""'
        is_like_the_last = len(tokens) == len(last) and _marks(line) == _marks(lines[-1])
        if has_labels and is_like_the_last and not _is_word(tokens[1]):
            return False
        words = sum(map(_is_word, tokens))
        if parse_bit(tokens[0]) is not None:
            return line is not lines[-1] and 2 * words > len(tokens)
        return _is_word(tokens[0]) or 2 * words >= len(tokens)

    for k, line in enumerate(lines):
        if not is_title(line):
            return lines[k:]
        if has_labels and re.match(r'("")?[,;\t]"?\w', line[1]):
            # Under a header with an empty corner, even a label with no bit is data.
            return lines[k + 1 :]
    return []


def is_numbered_header(first: list[str], second: list[str]) -> bool:
    """Whether `first` numbers the columns of `second`, as pandas does by default."""
    has_corner = not first[0] or _is_word(first[0])
    names = [name for name in first[has_corner:] if name]
    if not names or not _count_up(names):
        return False
    if (not first[0] and second[0]) or (len(second) == len(first) + 1 and second[-1]):
        return True
    return len(names) > 2 or (len(names) == 2 and parse_bit(names[1]) is None)


def is_label_column(column: list[str], header: list[str]) -> bool:
    """Whether the first of two columns names or numbers the rows."""
    if len(header) == 2 and header[1] and header[0].lower() in _NAMES_OF_LABELS:
        return True
    if _count_up(column):
        return any(parse_bit(label) is None for label in column)
    return all(map(_is_word, column))


def has_row_label(row: list[str], header: list[str], has_spaces: bool) -> bool:
    """Whether the only row of a table begins with a label. `has_spaces`: they part its cells."""
    if _is_word(row[0]):
        return len(row) == len(header) or (len(row) > 2 and len(row[0]) > 1)
    if len(header) == len(row) and _are_names(header[1:], has_spaces):
        return header[0].lower() in _NAMES_OF_LABELS or _stands_apart(header[0], header[1:])
    # R and pandas may leave out the corner. A short title must not pass for such a header.
    is_plain = not any(" " in name for name in header)
    return len(header) == len(row) - 1 > 1 and is_plain and _are_names(header, has_spaces)


def _are_names(cells: list[str], has_spaces: bool) -> bool:
    """Between spaces any sentence has cells, so there only names like `a` and `V1` count."""
    return all(len(c) == 1 or _NUMBERED.fullmatch(c) if has_spaces else c for c in cells)


def _stands_apart(first: str, names: list[str]) -> bool:
    """Like `t` before `x0, x1, x2`; but pandas makes equal names into `x, x.1, x.2`."""
    stems = {found[1] if (found := _NUMBERED.fullmatch(name)) else None for name in names}
    if len(names) < 2 or len(stems) > 1 or (stem := stems.pop()) is None:
        return False
    return _is_word(first) and not _NUMBERED.fullmatch(first) and not stem.startswith(first)


def _count_up(cells: list[str]) -> bool:
    try:
        return all(b - a == 1 for a, b in pairwise(list(map(float, cells))))
    except ValueError:
        return False


def _tokens(line: Line) -> list[str]:
    return _TOKEN.findall(line[1][:200])


def _marks(line: Line) -> set[str]:
    return set(line[1][:200].strip()) & set(",;:|\t")


def _is_word(cell: str) -> bool:
    if parse_bit(cell) is not None or MISSING.fullmatch(cell):
        return False
    return bool(_LETTER_OR_DATE.search(cell)) and not _NUMBER_OR_MISTYPED_BIT.fullmatch(cell)
