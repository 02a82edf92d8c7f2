"""Reading the bits of a start: from one of our diagrams, a printed list, or a saved table."""

import re
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hopeful.automaton.start_labels import MISSING, Line, without_titles
from hopeful.automaton.start_table import REMEDY, bits_of, split_cells, table_bits
from hopeful.core.errors import InputError
from hopeful.core.reading import parse_bit, read_text

HEAD_LINES = 100

_COMMENT = re.compile(rf"(?!{MISSING.pattern})#", re.IGNORECASE)
_IGNORED = re.compile(
    rf'[\s"]*{_COMMENT.pattern}|```|(?=.*(?:[-=_*]{{3}}|--:?\|))[-=_*+:| ]+$', re.IGNORECASE
)
_LEFT_OUT = re.compile(
    r"(^|[\d.e],?\s)\s*+\.\.\.?,?(\s+[\dTF]|\s+\.\.)|^\s*\.\.\.?[,\s]*$|<<\d+>>|max\.print"
)
_FOOTER = re.compile(r"((Name|Length): .*)?dtype: \w+|\[\d+ rows x \d+ columns]|Levels: .*")
_R_VECTOR_LINE = re.compile(r"\[(\d+)]\s+(\S.*)")
_LIST = re.compile(
    r"""^[ \t"]*+(?:[\w.\[\]]++\s*(?:=|<-|:)\s*)?  # a name, or Mathematica's Out[1]=
    [\w.]*(?P<brackets>[\[{(][\[{(\s]*)  # array([, c( or a bare bracket
    (?=["']?(?:[-+.\d]|true|false|nan|n/?a\b|null|none|inf|np\.))""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_TYPE_MARKS = re.compile(
    r",\s*(?:dtype|shape)=.*(?=\))|np\.\w+\(([^()]*)\)|np\.(\w+)_|(?<=\d)L|\\\n"
)


def read_rows(path: Path) -> NDArray[Any]:
    """The file's bits, as rows with the latest last. Only a diagram has more than one."""
    if path.suffix.lower() == ".npy":
        return _array_rows(path)
    return np.atleast_2d(_text_rows(read_text(path)))


def _text_rows(text: str) -> NDArray[Any]:
    plain = text.strip("\n")
    if re.fullmatch(r"[01](?:([,;\t \n])[01](?:\1[01])*+)?", plain):
        return bits_of([plain[::2]], str)
    # Far down a column of bare bits, there is nothing left to work out line by line.
    *head, rest = text.rstrip().split("\n", HEAD_LINES)
    if (
        len(head) == HEAD_LINES
        and (tail := _bare_column([*head[-3:], *rest.split("\n")])) is not None
    ):
        return np.concatenate([_bits_by_line("\n".join(head)), tail[3:]])
    return _bits_by_line(text)


def _bare_column(texts: list[str]) -> NDArray[Any] | None:
    if any("," in text or parse_bit(text) is None for text in set(texts)):
        return None
    return bits_of(texts, str)


def _bits_by_line(text: str) -> NDArray[Any]:
    lines = _lines(text)
    bits = _r_vector(lines)
    if bits is None:
        bits = _bracketed_list("\n".join(line for _, line in lines))
    if bits is None:
        bits = _diagram(without_titles(lines))
    return table_bits(lines) if bits is None else bits


def _array_rows(path: Path) -> NDArray[Any]:
    try:
        array: NDArray[Any] = np.lib.format.open_memmap(path, mode="r")
    except ValueError as error:
        raise InputError(f"it is not a NumPy array of numbers: {error}") from None
    array = np.atleast_2d(array.squeeze())
    if array.ndim > 2 or not array.size:
        raise InputError(f"its array has the shape {array.shape}: save one row, or a diagram")
    if len(array) > 1 and array.dtype.kind == "f":
        raise InputError(
            "it holds rows of floats, as pixels' shares of ones are saved: "
            "save a diagram's cells, at a level and with no size"
        )
    return array


def _lines(text: str) -> list[Line]:
    """Without comments, ruled lines and the footers of printed tables. Blank lines stay."""
    if "]" in text:
        # R prints a matrix's columns as [,1] and its rows as [1,].
        text = re.sub(r"(?m)^ *\[(\d+),](?= )", r"\1", re.sub(r"\[,(\d+)]", r"V\1", text))
    if "#" in text:
        text = re.sub(r'(?m)^"?#"?(?=[,;]"?\w)', "index", text)  # A column's name, not a comment.
    lines = list(enumerate(text.replace("\xa0", " ").split("\n"), 1))
    if any(mark in text for mark in ("#", "```", "--", "===", "___", "***")):
        lines = [(n, _COMMENT.split(line)[0]) for n, line in lines if not _IGNORED.match(line)]
    while lines and (not (last := lines[-1][1].strip(" \t,;")) or _FOOTER.fullmatch(last)):
        lines.pop()
    if any(mark in text for mark in ("..", "<<", "max.print")):
        for number, line in lines:
            if _LEFT_OUT.search(line):
                raise InputError(f"line {number} leaves bits out: save them, do not print them")
    return lines


def _r_vector(lines: list[Line]) -> NDArray[Any] | None:
    """R's console begins each line with the place of its first entry: `[1] 1 0 1`."""
    if not lines or not _R_VECTOR_LINE.fullmatch(lines[-1][1].strip()):
        return None
    entries: list[str] = []
    for number, line in lines:
        found = _R_VECTOR_LINE.fullmatch(line.strip())
        if found and found[1] == str(len(entries) + 1):
            entries += split_cells([found[2]], " ")[0]
        elif found or (entries and line.strip()):
            raise InputError(f"line {number} should begin with [{len(entries) + 1}], as R prints")
    return bits_of(entries, lambda k: f"entry {k + 1}")


def _bracketed_list(text: str) -> NDArray[Any] | None:
    """A list as Python, NumPy, R, Mathematica, MATLAB or JSON writes it, over any lines."""
    if not text.rstrip(' \t;"').endswith(tuple("]})")) or not (found := _LIST.search(text)):
        return None
    if re.search(r"^[ \t,;]*[01][ \t01,;]*$", text[: found.start()], re.MULTILINE):
        return None
    text = _TYPE_MARKS.sub(r"\1\2", text[found.start("brackets") :])
    if sum(map(text.count, "[{(")) != sum(map(text.count, "]})")):
        raise InputError("its brackets do not pair up: it may be cut short")
    innermost = re.compile(r"[\[{(]([^\[\]{}()]*)[\]})]")
    if re.search(r"\w", innermost.sub("", text)):
        raise InputError(f"it has more than a list of bits in its brackets: {REMEDY}")
    groups = [" ".join(group.split()).rstrip(",") for group in innermost.findall(text)]
    rows = split_cells(groups, next((mark for mark in ";," if mark in groups[0]), " "))
    if len(rows) > 1 and max(map(len, rows)) > 1:
        raise InputError(f"it holds {len(rows)} lists: {REMEDY}")
    return bits_of([entry for row in rows for entry in row], lambda k: f"entry {k + 1}")


def _diagram(lines: list[Line]) -> NDArray[Any] | None:
    """Lines of two or more digits, the latest first, as `hopeful render` writes them."""
    rows = (line.strip(' \t",;') for _, line in lines)
    if len(first := next(rows, "")) < 2 or not re.fullmatch("[01]+", first):
        return None
    found = [first, *filter(None, rows)]
    digits = np.frombuffer("".join(found).encode(), np.uint8) - ord("0")
    if digits.max() > 1:
        return None
    if set(map(len, found)) != {len(first)}:
        raise InputError(
            "its lines of digits differ in length: write a start on one line, "
            "or a diagram with all its rows alike"
        )
    return digits.reshape(len(found), -1)[::-1]
