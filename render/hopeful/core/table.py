"""One table for every list of results: printed, saved, shown in a notebook or handed to pandas."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from html import escape
from itertools import islice
from pathlib import Path
from typing import Any, get_args

import numpy as np

from hopeful.core import limits, table_formats
from hopeful.core.errors import InputError, instance_of, one_of, quoted
from hopeful.core.files import atomic, suffix_of
from hopeful.core.keywords import Keywords, takes
from hopeful.core.table_formats import Cell, Row
from hopeful.core.text import as_path
from hopeful.core.types import FilePath, Progress, silent

FORMATS = ".txt", ".csv", ".json", ".tex", ".md"
PRINTED_ROWS = 1000
NOTEBOOK_ROWS = 60
_CELL_TYPES = frozenset(get_args(Cell))


class Tabular(ABC):
    """A result that has a table: it prints as it, saves it, and shows it in a notebook."""

    @abstractmethod
    def table(self) -> "Table":
        """The result as rows and columns.

        Returns
        -------
        Table
            Its table.
        """

    def columns(self) -> dict[str, Any]:
        """The table by column, in the form that `pandas.DataFrame` takes.

        Returns
        -------
        dict
            A list of cells for each column's name. Whole numbers that a float cannot hold come as
            an array of Python ints, so that pandas does not round them.
        """
        table = self.table()
        limits.LISTED.check(len(table))
        columns = zip(*table, strict=True) if len(table) else [()] * len(table.names)
        return dict(zip(table.names, map(_unrounded, columns), strict=True))

    @takes(Keywords)
    def save(self, path: FilePath, *, progress: Progress = silent) -> Path:
        """Write the table in the format that the file's suffix names.

        Parameters
        ----------
        path : str or Path
            Ends in .txt, .csv, .json, .tex (for LaTeX's booktabs) or .md.
        progress : callable, optional
            Called with the work done and the work in all, where the list is a long one.

        Returns
        -------
        Path
            The file, which appears whole or not at all.
        """
        table, path = self.table(), as_path("path", path)
        pieces = table.pieces(suffix_of(path, FORMATS), progress=progress)
        with (
            atomic(path, inputs=table.inputs) as scratch,
            scratch.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file,
        ):
            file.writelines(pieces)
        return path

    def __str__(self) -> str:
        table = self.table()
        rows, notes = _beginning(table, PRINTED_ROWS)
        return "\n".join([table_formats.aligned_text(table.names, rows), *_lines(notes)])

    def _repr_html_(self) -> str:
        table = self.table()
        rows, notes = _beginning(table, NOTEBOOK_ROWS)
        below = [f"<pre>{escape(chr(10).join(_lines(notes)))}</pre>"] if notes else []
        return "\n".join([table_formats.html(table.names, rows), *below])


class Table(Tabular):
    """Rows of cells under the names of their columns.

    A cell is a bool, an int, a Fraction, a float, text or None. Fractions stay exact: 3/2^60 in
    the formats that people read, and in full in CSV and JSON. Text stays text in every format.

    Parameters
    ----------
    names : sequence of str
        The columns' names, all different.
    rows : iterable of sequences
        One cell for each column in each row.
    notes : sequence of str, optional
        Lines that follow the table in text and in a notebook, and as comments in LaTeX.
    rounded : sequence of str, optional
        The columns whose Fractions people see as decimals. CSV, JSON and `columns` keep them exact.
    key : str, optional
        In JSON, the name of the list that holds one object for each row.
    document : callable, optional
        Returns what to write as JSON instead, where that is nested.
    inputs : sequence of paths, optional
        The files that the table was made from, which `save` refuses to replace.

    Examples
    --------
    >>> from fractions import Fraction
    >>> table = Table(["level", "offset"], [(2, Fraction(3, 4)), (60, Fraction(3, 2**60))])
    >>> print(table)
    level  offset
        2     3/4
       60  3/2^60
    >>> table.columns()["level"]
    [2, 60]
    """

    def __init__(
        self,
        names: Sequence[str],
        rows: Iterable[Row],
        *,
        notes: Sequence[str] = (),
        rounded: Sequence[str] = (),
        key: str = "rows",
        document: Callable[[], dict[str, Any]] | None = None,
        inputs: Sequence[FilePath | None] = (),
    ) -> None:
        self.names = tuple(instance_of("a column's name", n, str) for n in _listed("names", names))
        if not self.names or len(set(self.names)) < len(self.names):
            raise InputError(f"names must be one or more, all different, not {quoted(names)}")
        self._rows = [_checked_row(row, len(self.names)) for row in _listed("rows", rows)]
        self.notes = tuple(instance_of("a note", note, str) for note in _listed("notes", notes))
        self.key, self.document = instance_of("key", key, str), document
        self.inputs = tuple(_listed("inputs", inputs))
        self.rounded = tuple(_listed("rounded", rounded))

    def __len__(self) -> int:
        return len(self._rows)

    def __iter__(self) -> Iterator[Row]:
        return iter(self._rows)

    def __repr__(self) -> str:
        return str(self)

    def table(self) -> "Table":
        """This table.

        Returns
        -------
        Table
            Itself, so that a table will do wherever a result that has one is wanted.
        """
        return self

    def text(self, form: str = "txt") -> str:
        """The whole table as `save` would write it.

        Parameters
        ----------
        form : str, optional
            "txt", "csv", "json", "tex" or "md".

        Returns
        -------
        str
            The file's contents.
        """
        return "".join(self.pieces(form))

    @takes(Keywords)
    def pieces(self, form: str, *, progress: Progress = silent) -> Iterator[str]:
        """`text` a part at a time. CSV and JSON are written without holding every row.

        Parameters
        ----------
        form : str
            "txt", "csv", "json", "tex" or "md".
        progress : callable, optional
            Called with the work done and the work in all, where the list is a long one.

        Returns
        -------
        iterator of str
            Parts that join to the whole.
        """
        name = instance_of("form", form, str).removeprefix(".")
        name = one_of("form", name, [suffix[1:] for suffix in FORMATS])
        if name in ("csv", "json"):
            return self._csv(progress) if name == "csv" else self._json(progress)
        limits.TABLED.check(len(self))
        rows, _ = _beginning(self, len(self))
        if name == "txt":
            lines = [table_formats.aligned_text(self.names, rows), *_lines(self.notes)]
        elif name == "tex":
            lines = [table_formats.booktabs(self.names, rows, self.notes)]
        else:
            lines = [table_formats.markdown(self.names, rows)]
        return (f"{line}\n" for line in lines)

    def _csv(self, progress: Progress) -> Iterator[str]:
        return table_formats.csv_pieces(self.names, self)

    def _json(self, progress: Progress) -> Iterator[str]:
        if self.document:
            return iter([json.dumps(self.document(), indent=2, default=str), "\n"])
        return table_formats.json_pieces(self.names, self, self.key)


def _listed(name: str, values: Iterable[Any]) -> Iterable[Any]:
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise InputError(f"{name} must be a list, not {quoted(values)}")
    return values


def _checked_row(row: Row, width: int) -> Row:
    cells = tuple(_listed("a row", row))
    if len(cells) == width and _CELL_TYPES.issuperset(map(type, cells)):
        return cells
    cells = tuple(cell.item() if isinstance(cell, np.generic) else cell for cell in cells)
    if len(cells) != width or not all(isinstance(cell, Cell) for cell in cells):
        raise InputError(f"a row must be {width} numbers, texts or Nones, not {quoted(row)}")
    return cells


def _unrounded(cells: Sequence[Cell]) -> Any:
    if any(isinstance(cell, int) and abs(cell) > 2**53 for cell in cells):
        return np.array(cells, object)
    return list(cells)


def _beginning(table: Table, most: int) -> tuple[list[Row], Sequence[str]]:
    """The first rows as people see them, and the notes to show under them."""
    left_out = [f"… and {len(table) - most:,} more rows"] if len(table) > most else []
    rows = list(islice(table, most))
    for k in (k for k, name in enumerate(table.names) if name in table.rounded):
        rows = [(*row[:k], table_formats.rounded(row[k]), *row[k + 1 :]) for row in rows]
    return rows, [*left_out, *table.notes]


def _lines(notes: Sequence[str]) -> list[str]:
    return list(map(table_formats.plain, notes))
