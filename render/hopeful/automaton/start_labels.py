"""Telling bits from the titles, column names and row labels that programs write round them.

A label that looks like a bit, such as pandas' row 0, is dropped only on the evidence of a header
or of quotes. Whatever is taken for data and is no bit is refused later, so doubt is safe.
"""

import re
from itertools import pairwise, takewhile
from typing import TypeAlias

from hopeful.core.errors import InputError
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
_NAME_OF_LABELS = re.compile(
    r"|index|idx|id|row|n[or]\.?|name|label|level_\d|unnamed: [\d.]+", re.IGNORECASE
)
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
    """Drop first columns that number the rows, and columns of words, but leave at least one."""
    labels = _named_labels(header) if len(header) == len(columns) else 0
    labels += len(list(takewhile(_numbers_rows, columns[labels:-1])))
    columns = columns[labels:]
    return [column for column in columns if not _holds_remarks(column)] or columns[:1]


def row_labels(row: list[str], header: list[str], has_spaces: bool) -> int:
    """How many cells of a table's only row are labels. `has_spaces`: they part its cells."""
    has_names = len(header) == len(row) and (not has_spaces or _are_short_names(header[1:]))
    if has_names and (labels := _named_labels(header) or _stands_apart(header[0], header[1:])):
        return labels
    if _is_word(row[0]):
        ends_in_a_bit = parse_bit(row[0].split()[-1]) is not None
        return len(row) > 2 and len(row[0]) > 1 and not ends_in_a_bit
    # R and pandas may leave out the corner. A short title must not pass for such a header.
    if len(header) != len(row) - 1 or len(header) < 2:
        return 0
    if _are_short_names(header):
        return 1
    if not has_spaces and all(name and " " not in name for name in header):
        raise InputError(
            "its header has one name fewer than its row has entries, so the first may be a label: "
            "name every column, or none"
        )
    return 0


def _named_labels(header: list[str]) -> int:
    """How many first columns are named like an index. pandas adds one each time it saves."""
    if not all(header[1:]):
        return 0
    return len(list(takewhile(_NAME_OF_LABELS.fullmatch, header[:-1])))


def _numbers_rows(column: list[str]) -> bool:
    return _count_up(column) and any(parse_bit(label) is None for label in column)


def _holds_remarks(column: list[str]) -> bool:
    return any(column) and all(_is_word(cell) for cell in column if cell)


def _are_short_names(cells: list[str]) -> bool:
    """Like `a, b` or `V1, V2`, which the words of a title are not."""
    return all(len(cell) == 1 and cell.isalpha() for cell in cells) or _stem(cells) is not None


def _stem(names: list[str]) -> str | None:
    """What stands before the number in every one of `names`, if that is the same."""
    stems = {found[1] if (found := _NUMBERED.fullmatch(name)) else None for name in names}
    return stems.pop() if len(stems) == 1 else None


def _stands_apart(first: str, names: list[str]) -> bool:
    """Like `t` before `x0, x1, x2`; but pandas makes equal names into `x, x.1, x.2`."""
    if len(names) < 2 or (stem := _stem(names)) is None:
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
