"""Lengths on paper."""

import re
from dataclasses import dataclass
from numbers import Real

from hopeful.core.errors import InputError, quoted

POINTS_AN_INCH = 72
UNITS_AN_INCH = {"mm": 25.4, "cm": 2.54, "in": 1.0, "pt": POINTS_AN_INCH}


@dataclass(frozen=True)
class Length:
    amount: float
    unit: str

    def __str__(self) -> str:
        return f"{self.amount:.10g}{self.unit}"

    @property
    def inches(self) -> float:
        return self.amount / UNITS_AN_INCH[self.unit]


def as_length(name: str, length: Length | str) -> Length:
    """Read a number with its unit.

    >>> as_length("width", "252 pt").inches
    3.5
    """
    found = re.fullmatch(r"\s*(\d{1,9}\.?\d*|\.\d+)\s*(mm|cm|in|pt)\s*", str(length).lower())
    if not found or not float(found[1]):
        raise InputError(
            f"{name} must be a length with its unit, like 85mm, 8.5cm, 3.5in or 252pt, "
            f"not {quoted(length)}"
        )
    return Length(float(found[1]), found[2])


def number_between(name: str, value: float | str, least: float, most: float) -> float:
    try:
        number = float(value) if isinstance(value, Real | str) else float("nan")
    except (ValueError, OverflowError):
        number = float("nan")
    if not least <= number <= most:
        raise InputError(f"{name} must be a number from {least:g} to {most:g}, not {quoted(value)}")
    return number
