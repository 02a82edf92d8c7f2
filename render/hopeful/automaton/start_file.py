"""Reading a row or column of bits, as editors, spreadsheets and NumPy save it."""

import re
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from hopeful.core.errors import InputError, quoted
from hopeful.core.reading import parse_bit, read_text
from hopeful.core.types import FilePath

_PADDING = " \t\xa0\"'[](),;|"
_MISSING = re.compile(
    r'\s*(""|"?(#[a-z/0]+[!?]|#?n/?a|-?(nan|inf|infinity)|null|none)"?)\s*', re.IGNORECASE
)
"""What programs write for a cell with no value. To skip one would move every later bit."""


def read_bits(path: FilePath) -> ArrayLike:
    if Path(path).suffix.lower() == ".npy":
        return _read_array(path)
    lines = _data_lines(read_text(path))
    if not lines:
        raise InputError(f"{path} holds no bits: write one row or column of 0 and 1, unlabelled")
    if len(lines) == 1:
        return _read_row(path, lines[0])
    bits = {line: parse_bit(line.strip(_PADDING)) for line in set(lines)}
    if None in bits.values():
        line = next(line for line in lines if bits[line] is None)
        raise InputError(
            f"{path} has {len(lines)} lines of data, and {quoted(line)} is not one bit: "
            "write one row or one column of 0 and 1"
        )
    return np.array([bits[line] for line in lines], np.uint8)


def _read_array(path: FilePath) -> ArrayLike:
    try:
        return np.lib.format.open_memmap(Path(path).expanduser(), mode="r")
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read {path} as a NumPy array: {error}") from None


def _data_lines(text: str) -> list[str]:
    """Drop comments, blank lines, and any title or header above the data."""
    lines = [
        line if _MISSING.fullmatch(line) else line.partition("#")[0]
        for line in text.splitlines()
        if line.partition("#")[0].strip(_PADDING) or _MISSING.fullmatch(line)
    ]
    first = next((i for i, line in enumerate(lines) if not _is_title(line)), len(lines))
    return lines[first:]


def _is_title(line: str) -> bool:
    """Text that does not begin with a bit. A missing, mistyped or labelled bit is no title."""
    if _MISSING.fullmatch(line) or re.fullmatch(r"\s*[^\W\d]+\.?\s+[01]\s*", line):
        return False
    first = re.split(r"[\s,;|]", line.strip(_PADDING), maxsplit=1)[0].strip(_PADDING)
    return parse_bit(first) is None and first[:1] not in "01" and bool(re.search(r"[^\W\d]", line))


def _read_row(path: FilePath, line: str) -> ArrayLike:
    # An empty first cell may be a zero that is not shown, so only trailing separators go.
    row = line.rstrip(_PADDING).lstrip(" \xa0\"'[(|")
    if not row.strip("01"):
        return row
    # Between tabs or semicolons, a comma is a decimal mark.
    separator = next((mark for mark in ";\t|," if mark in row), None)
    entries = row.split(separator)
    bits = {entry: parse_bit(entry.strip(_PADDING).replace(",", ".")) for entry in set(entries)}
    if None in bits.values():
        place = next(i for i, entry in enumerate(entries) if bits[entry] is None)
        raise InputError(f"{path}: entry {place + 1} is {quoted(entries[place])}, not 0 or 1")
    return np.array([bits[entry] for entry in entries], np.uint8)
