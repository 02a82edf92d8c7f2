"""Reading what people type: exact numbers, intervals, sizes and paths."""

import os
import re
from fractions import Fraction
from pathlib import Path
from typing import SupportsIndex

from hopeful.core import limits
from hopeful.core.errors import InputError, quoted, whole_number
from hopeful.core.types import FilePath, Size

_TERM = (
    r"2\^-?\d{1,4}|\d{1,2500}/\d{1,2500}|(?:\d{1,2500}\.?\d{0,2500}|\.\d{1,2500})(?:e[-+]?\d{1,3})?"
)


def parse_number(text: str) -> Fraction:
    """Read an integer, a decimal, a fraction, a power of two, or a sum of these, exactly.

    >>> parse_number("0.375"), parse_number("1-2^-3")
    (Fraction(3, 8), Fraction(7, 8))
    """
    rest, total = text.strip().lower().replace("−", "-").replace("**", "^"), Fraction(0)
    sign = "[-+]?"
    while term := re.match(rf"({sign})\s*({_TERM})\s*", rest, re.ASCII):
        digits = term[2]
        if re.search(r"/0+$", digits):
            break
        value = Fraction(2) ** int(digits[2:]) if "^" in digits else Fraction(digits)
        total += -value if term[1] == "-" else value
        rest, sign = rest[term.end() :], "[-+]"
        if not rest:
            limits.COORDINATE_BITS.check(max(map(int.bit_length, total.as_integer_ratio())))
            return total
    raise InputError(f"{quoted(text)} is not a number: write it like -2, 0.375, 3/8 or 1+2^-40")


def parse_integer(text: str) -> int:
    number = parse_number(text)
    if number.denominator != 1:
        raise InputError(f"{quoted(text)} must be a whole number")
    return number.numerator


def as_whole_number(name: str, least: int, value: SupportsIndex | str) -> int:
    """A whole number, as such or as text."""
    return whole_number(name, parse_integer(value) if isinstance(value, str) else value, least)


def level_text(level: int | None) -> str:
    """A level as it is typed."""
    return "limit" if level is None else str(level)


def level_name(level: int | None) -> str:
    """A level as it is named in a sentence."""
    return "the limit" if level is None else f"level {level}"


def as_level(level: SupportsIndex | str | None) -> int | None:
    """A whole number, as such or as text; or None for the limit, which is also "limit"."""
    if level is None or (isinstance(level, str) and level.strip().lower() == "limit"):
        return None
    try:
        number = parse_integer(level) if isinstance(level, str) else whole_number("level", level)
    except InputError:
        raise InputError(f'level must be a whole number or "limit", not {quoted(level)}') from None
    return whole_number("level", number, 0)


def as_path(name: str, path: FilePath) -> Path:
    """`path` with ~ expanded. An unknown user's ~ stays as it is, as in a shell."""
    if not isinstance(path, str | os.PathLike) or "\0" in os.fsdecode(path):
        raise InputError(f"{name} must be a file's name or a Path, not {quoted(path)}")
    return Path(os.path.expanduser(path))  # noqa: PTH111


def fields(text: str, form: str, separator: str = ",") -> list[str]:
    """Split `text` into as many fields as `form` has."""
    parts = text.lower().strip(" ()").split(separator)
    if len(parts) != len(form.split(separator)):
        raise InputError(f"{quoted(text)} should have the form {form}")
    return parts


def parse_interval(text: str) -> tuple[Fraction, Fraction]:
    low, high = map(parse_number, fields(text, "A:B", ":"))
    return low, high


def parse_size(text: str) -> Size:
    width, height = map(parse_integer, fields(text.replace("×", "x"), "WxH", "x"))
    return width, height
