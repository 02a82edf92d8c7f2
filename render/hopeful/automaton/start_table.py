"""One row or column of bits in a table, as spreadsheets, pandas, R and NumPy save or print it."""

import csv
import re
from collections.abc import Callable
from itertools import pairwise, zip_longest

import numpy as np

from hopeful.automaton.start_labels import (
    MISSING,
    Line,
    is_numbered_header,
    row_labels,
    unlabelled,
    without_titles,
)
from hopeful.core.arrays import Bytes
from hopeful.core.errors import InputError, quoted
from hopeful.core.reading import parse_bit

REMEDY = "write one row or one column of 0 and 1"
R_WRITE_WIDTH = 5
"""R's `write` breaks a vector into lines of so many entries."""

_PADDING, _SEPARATORS = " \t\"'“”‘’", " \t,;|"


def table_bits(lines: list[Line]) -> Bytes:
    body = without_titles(lines)
    above = [text for _, text in lines[: len(lines) - len(body)] if text.strip(_SEPARATORS)]
    filled = [k for k, (_, text) in enumerate(body) if text.strip(_SEPARATORS)]
    if not filled:
        raise InputError(f"it holds no bits: {REMEDY}")
    texts = [body[k][1] for k in filled]
    if len(texts) == 1:
        # All in one quoted cell, or after a name.
        found = re.fullmatch(r'\s*(?:"([^"]+)"\s*|[^\W\d]\w*\s*[:=](.*))', texts[0])
        texts = [found[1] or found[2]] if found else texts
    separator = _separator(texts)
    rows = split_cells(texts, separator)
    has_header = bool(above) and _header(above[-1], separator)[0] == ""
    if len(rows) > 1 and not has_header and is_numbered_header(rows[0], rows[1]):
        above.append(texts[0])
        del rows[0], texts[0], filled[0]
    heading = above[-1] if above else ""

    def line_of(k: int) -> str:
        return f"line {body[filled[k]][0]}"

    if len(rows) == 1:
        entries = _row_entries(rows[0], texts[0], heading, separator)
        return bits_of(entries, lambda k: f"{line_of(0)}, entry {k + 1}")
    if separator == " " and {*map(len, rows[:-1])} == {R_WRITE_WIDTH} != {len(rows[-1])}:
        return bits_of([entry for row in rows for entry in row], lambda k: f"entry {k + 1}")
    header = _header(heading, separator)
    columns = [
        list(column[1:])
        for column in zip_longest(header, *rows, fillvalue="")
        if any(map(str.strip, column[1:])) or (column[0] and header[0] == "")
    ]
    if len(columns) == 1:
        _check_no_gap(body, filled)
    elif not columns or len(columns := unlabelled(columns, header)) > 1:
        k = next((k for k, text in enumerate(texts) if text.strip(_SEPARATORS + "01.")), 0)
        raise InputError(
            f"it has {len(rows):,} lines of data, and {line_of(k)} is {quoted(texts[k])}: {REMEDY}"
        )
    return bits_of(columns[0], line_of)


def split_cells(texts: list[str], separator: str) -> list[list[str]]:
    if separator == " ":
        texts = [text.replace("\t", " ").strip() for text in texts]
    elif separator == "|":
        texts = [re.sub(r"^\s*\|(.*)\|\s*$", r"\1", text) for text in texts]  # Markdown's frame
    try:
        rows = list(csv.reader(texts, delimiter=separator, skipinitialspace=True))
    except csv.Error:
        raise InputError(f"an entry is far too long to be a bit: {REMEDY}") from None
    if len(rows) != len(texts):
        raise InputError("a quotation mark is not closed on its line")
    if separator != " " and any(" " in text for text in texts):
        rows = [[cell.strip(" ") for cell in row] for row in rows]
    return [row or [""] for row in rows] if [] in rows else rows


def bits_of(entries: list[str], place: Callable[[int], str]) -> Bytes:
    """`place` names entry k in a message. A lone entry may hold all the bits, like `1011`."""
    if len(entries) == 1 and re.fullmatch("[01]+", digits := entries[0].strip(_PADDING)):
        return np.frombuffer(digits.encode(), np.uint8) - ord("0")
    values = {entry: parse_bit(entry.strip(_PADDING)) for entry in set(entries)}
    if None in values.values():
        k = next(k for k, entry in enumerate(entries) if values[entry] is None)
        entry = entries[k].strip(_PADDING)
        cause = "a missing value" if MISSING.fullmatch(entry) else "not a bit"
        found = f"{quoted(entry)}, which is {cause}" if entry else "empty"
        raise InputError(f"{place(k)} is {found}: write 0 or 1")
    return np.fromiter(map(values.get, entries), np.uint8, len(entries))


def _separator(texts: list[str]) -> str:
    """Told from the data, since a title may hold anything. A comma may be a decimal mark."""
    # Two lines 0,0 and 1,0 could as well be numbered zeros.
    has_one_column = (len(texts) > 1 or ",00" in texts[0]) and texts != ["0,0", "1,0"]
    if has_one_column and all(
        parse_bit(text.strip(_PADDING + ";")) is not None for text in set(texts)
    ):
        return ";"
    ends = texts[0], texts[-1]
    inside = "\n".join(text.strip(_SEPARATORS)[:200] for text in ends)
    for mark in ";\t|":
        if mark in inside:
            return mark
    if re.search(r"\d,\d\S* +\d", inside):
        return " "
    for mark in ", ":
        if mark in inside:
            return mark
    return next((mark for mark in ";\t|," if mark in "".join(ends)), " ")


def _header(heading: str, separator: str) -> list[str]:
    return [cell.strip(_PADDING) for cell in split_cells([heading], separator)[0]]


def _row_entries(row: list[str], text: str, heading: str, separator: str) -> list[str]:
    row, header = [cell.strip() for cell in row], _header(heading, separator)
    # Under a name, an empty cell is a missing value. At the left it may be a zero that is hidden.
    while len(row) > 1 and not row[-1] and not (len(header) == len(row) and header[-1]):
        row.pop()
        del header[len(row) :]
    while len(row) > 1 and len(header) == len(row) and not row[0] and not header[0]:
        del row[0], header[0]
    is_quoted_by_r = text.startswith('"') and text.count('"') == 2 and "," not in row[0]
    # Between spaces, an empty corner shows as an indent: of one space, or up to the last column.
    is_indented = heading.startswith(" ") and (
        len(heading.rstrip()) == len(text.rstrip()) or " " not in (heading[1], text[0])
    )
    has_empty_corner = separator == " " and is_indented and len(header) + 1 == len(row)
    if len(row) > 1 and (
        labels := is_quoted_by_r or has_empty_corner or row_labels(row, header, separator == " ")
    ):
        return row[labels:]
    if len(header) == len(row) > 2 and header.count("") == 1:
        raise InputError(
            f"column {header.index('') + 1} alone has no name, and may number the rows: "
            "name it, or remove it"
        )
    return row


def _check_no_gap(lines: list[Line], places: list[int]) -> None:
    """A blank line after every entry is spacing; anywhere else it may be an empty cell."""
    steps = [b - a for a, b in pairwise(places)]
    spacing = min(steps) if len(steps) > 1 else 1
    if max(steps) > spacing:
        k = next(k for k, step in enumerate(steps) if step > spacing)
        raise InputError(
            f"line {lines[places[k] + spacing][0]} is blank, and may be an empty cell: "
            "write 0 there, or remove the line"
        )
