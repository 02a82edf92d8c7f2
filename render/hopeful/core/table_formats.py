"""How a table's cells and rows are written in each format."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Context, Decimal
from fractions import Fraction
from itertools import islice
from typing import TypeAlias

from hopeful.core.tex import tex_text

Cell: TypeAlias = bool | int | Fraction | float | Decimal | str | None
Row: TypeAlias = Sequence[Cell]

ROWS_AT_ONCE = 4096
LARGEST_PLAIN_DENOMINATOR = 1024
ROWS_A_PAGE, LINE_POINTS, NARROWEST_POINTS = 40, 345, 32
"""Of LaTeX's article at 10 points."""
TYPE_SIZES = ("", 4.9, 6), ("small", 4.6, 4), ("footnotesize", 4.2, 3), ("scriptsize", 3.9, 1.5)
"""Each with a letter's mean width and the padding on either side of a cell, in points."""
_CONTROL = re.compile(r"[\0-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_MARKDOWN = re.compile(r"[\\`*|\[\]<>&$~]|(?<![^\W_])_|_(?![^\W_])")
_FORMULA = re.compile(r"\s*([=@]|[-+].*[(|!])", re.DOTALL)


def exact_text(number: Fraction) -> str:
    """A fraction as people read it, with a large power of two kept as a power.

    >>> exact_text(Fraction(3, 8)), exact_text(Fraction(3, 2**60))
    ('3/8', '3/2^60')
    """
    top, bottom = number.as_integer_ratio()
    if bottom > LARGEST_PLAIN_DENOMINATOR and bottom.bit_count() == 1:
        return f"{top}/2^{bottom.bit_length() - 1}"
    return str(number)


def rounded(cell: Cell) -> Cell:
    """A fraction to six digits, however small it is.

    >>> plain(rounded(Fraction(1, 3))), plain(rounded(Fraction(1, 2**2000)))
    ('0.333333', '8.70981e-603')
    """
    return Context(6).divide(*cell.as_integer_ratio()) if isinstance(cell, Fraction) else cell


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def plain(cell: Cell) -> str:
    """A cell on one line, with nothing in it that a terminal would obey."""
    if isinstance(cell, str):
        return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], cell)
    if isinstance(cell, int):
        return str(cell).lower() if isinstance(cell, bool) else str(cell)
    if cell is None:
        return "-"
    if isinstance(cell, Fraction):
        return exact_text(cell)
    return f"{cell:.4g}" if isinstance(cell, float) else f"{cell:g}"


def aligned_text(names: Sequence[str], rows: Sequence[Row]) -> str:
    # Not by tabulate, which takes seconds over the 10^5 rows that a terminal may be sent.
    columns = []
    for side, cells in zip(_sides(names, rows), zip(names, *rows, strict=True), strict=True):
        texts = list(map(plain, cells))
        width, pad = max(map(len, texts)), str.ljust if side == "left" else str.rjust
        columns.append([pad(text, width) for text in texts])
    return "\n".join("  ".join(line).rstrip() for line in zip(*columns, strict=True))


def markdown(names: Sequence[str], rows: Sequence[Row]) -> str:
    return _laid_out(names, rows, "pipe", lambda cell: _MARKDOWN.sub(r"\\\g<0>", plain(cell)))


def html(names: Sequence[str], rows: Sequence[Row]) -> str:
    # A notebook reads text between two dollars as mathematics, unless tags part them.
    return _laid_out(names, rows, "html", plain).replace("$", "<span>$</span>")


def booktabs(names: Sequence[str], rows: Sequence[Row], notes: Sequence[str]) -> str:
    """It fits a page: a wide table is set smaller, and a long one in parts, each with the heading.

    The notes follow as comments, from which to write a caption.
    """
    # tabulate's own booktabs would escape the mathematics too.
    _, _, heading, _, *body, _, end = _laid_out(names, rows, "latex_raw", _tex).split("\n")
    smaller, forms = _fitted(names, rows)
    begin = rf"\begin{{tabular}}{{{''.join(forms)}}}"
    parts = (body[first : first + ROWS_A_PAGE] for first in range(0, len(body) or 1, ROWS_A_PAGE))
    text = "\n\\par\\medskip\\noindent\n".join(
        "\n".join([begin, r"\toprule", heading, r"\midrule", *part, r"\bottomrule", end])
        for part in parts
    )
    if smaller:
        text = f"{{{smaller}%\n{text}}}"
    return "\n".join([text, *(f"% {tex_text(plain(note))}".rstrip() for note in notes)])


def _fitted(names: Sequence[str], rows: Sequence[Row]) -> tuple[str, list[str]]:
    """The commands for the largest type that promises to fit a line, and the columns' forms.

    If none does, the smallest is taken, and words in the last column may break into lines.
    """
    letters = [max(len(plain(cell)) for cell in cells) for cells in zip(names, *rows, strict=True)]
    forms = [side[0] for side in _sides(names, rows)]
    for size, letter, padding in TYPE_SIZES:
        commands = size and rf"\{size}\setlength{{\tabcolsep}}{{{padding}pt}}"
        spare = LINE_POINTS - letter * sum(letters) - 2 * padding * len(names)
        if spare >= 0:
            return commands, forms
    if forms[-1] == "l" and letter * letters[-1] > NARROWEST_POINTS:
        forms[-1] = f"p{{{max(NARROWEST_POINTS, letter * letters[-1] + spare):.0f}pt}}"
    return commands, forms


def csv_pieces(names: Sequence[str], rows: Iterable[Row]) -> Iterator[str]:
    def field(cell: Cell) -> object:
        if isinstance(cell, str) and _FORMULA.match(cell):
            return f"'{cell}"  # A spreadsheet would run it otherwise.
        return plain(cell) if isinstance(cell, bool) else cell

    def line(row: Row) -> str:
        text = io.StringIO()
        csv.writer(text).writerow(map(field, row))
        return text.getvalue().removesuffix("\r\n") + "\n"

    yield line(names)
    yield from ("".join(map(line, batch)) for batch in _batches(rows))


def json_pieces(names: Sequence[str], rows: Iterable[Row], key: str) -> Iterator[str]:
    yield f"{{{json.dumps(key)}: ["
    for number, batch in enumerate(_batches(rows)):
        entries = (json.dumps(dict(zip(names, row, strict=True)), default=str) for row in batch)
        yield (",\n" if number else "\n") + ",\n".join(entries)
    yield "\n]}\n"


def _batches(rows: Iterable[Row]) -> Iterator[list[Row]]:
    remaining = iter(rows)
    while batch := list(islice(remaining, ROWS_AT_ONCE)):
        yield batch


def _tex(cell: Cell) -> str:
    if cell is None:
        return "--"
    if isinstance(cell, str | bool):
        return tex_text(plain(cell))
    number = re.sub(r"\^(\d+)", r"^{\1}", plain(cell))
    return "${}$".format(re.sub(r"e\+?(-?)0*(\d+)", r" \\times 10^{\1\2}", number))


def _sides(names: Sequence[str], rows: Sequence[Row]) -> list[str]:
    """Words stand on the left of their column, and numbers on the right."""
    firsts = (next((row[k] for row in rows if row[k] is not None), 0) for k in range(len(names)))
    return ["left" if isinstance(first, str) else "right" for first in firsts]


def _laid_out(
    names: Sequence[str], rows: Sequence[Row], style: str, write: Callable[[Cell], str]
) -> str:
    from tabulate import tabulate

    cells, heading = [list(map(write, row)) for row in rows], list(map(write, names))
    sides = _sides(names, rows) if cells else None
    return str(tabulate(cells, heading, style, disable_numparse=True, colalign=sides))
