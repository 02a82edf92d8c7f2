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
_EMPTY_CORNER = re.compile(r'("")?[,;\t]"?\w')


def without_titles(lines: list[Line]) -> list[Line]:
    """Drop the blank lines, titles and worded headers above the data."""
    for k, line in enumerate(lines):
        if not _is_title(line, lines[-1]):
            # Just above the bits, an empty cell or a bit with a remark is one of them.
            while k and (lines[k - 1][1] == '""' or _is_bit_with_remark(lines, k - 1)):
                k -= 1
            return lines[k:]
        if _EMPTY_CORNER.match(line[1]) and not _EMPTY_CORNER.match(lines[-1][1]):
            return lines[k + 1 :]
    return []


def _is_title(line: Line, last_line: Line) -> bool:
    tokens, last = _tokens(line), _tokens(last_line)
    if not tokens:
        return True
    is_like_the_last = len(tokens) == len(last) and _marks(line) == _marks(last_line)
    if is_like_the_last and _is_labelled(tokens) and _is_labelled(last):
        return False
    words = sum(map(_is_word, tokens))
    if parse_bit(tokens[0]) is not None:
        return not is_like_the_last and 2 * words > len(tokens)
    return _is_word(tokens[0]) or 2 * words >= len(tokens)


def _is_labelled(tokens: list[str]) -> bool:
    return len(tokens) > 1 and _is_word(tokens[0]) and not _is_word(tokens[1])


def _is_bit_with_remark(lines: list[Line], k: int) -> bool:
    """Like `about 1`. Only under a header, since `Run 1` may be the header itself."""
    tokens = _tokens(lines[k])
    is_under_header = k > 0 and bool(_tokens(lines[k - 1])) and len(_tokens(lines[-1])) == 1
    return is_under_header and len(tokens) == 2 and parse_bit(tokens[1]) is not None


def is_numbered_header(first: list[str], second: list[str]) -> bool:
    """Whether `first` numbers the columns of `second`, as pandas does by default."""
    has_corner = not first[0] or _is_word(first[0])
    names = [name for name in first[has_corner:] if name]
    if not names or not _count_up(names):
        return False
    if (not first[0] and second[0]) or (len(second) == len(first) + 1 and second[-1]):
        return True
    return len(names) > 2 or (len(names) == 2 and parse_bit(names[1]) is None)


def unlabelled(columns: list[list[str]], header: list[str]) -> list[list[str]]:
    """Drop a first column that numbers the rows, and columns of words, but leave at least one."""
    first, *rest = columns
    is_named_so = len(header) == len(columns) > 1 and header[1] and _is_label_name(header[0])
    is_numbered = _count_up(first) and any(parse_bit(label) is None for label in first)
    if rest and (is_named_so or is_numbered):
        columns = rest
    return [c for c in columns if not _holds_remarks(c)] or columns[:1]


def _holds_remarks(column: list[str]) -> bool:
    return any(column) and all(_is_word(cell) for cell in column if cell)


def _is_label_name(name: str) -> bool:
    return name.lower() in ("", "index", "idx", "id", "row", "unnamed: 0", "name", "label")


def has_row_label(row: list[str], header: list[str], has_spaces: bool) -> bool:
    """Whether the only row of a table begins with a label. `has_spaces`: they part its cells."""
    if _is_word(row[0]):
        ends_in_a_bit = parse_bit(row[0].split()[-1]) is not None
        is_clear = len(row) > 2 and len(row[0]) > 1 and not ends_in_a_bit
        return is_clear or (len(row) == len(header) and _is_label_name(header[0]))
    if len(header) == len(row) and _are_names(header[1:], has_spaces):
        return _is_label_name(header[0]) or _stands_apart(header[0], header[1:])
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
