"""Axes for a quantity against the level, which may halve or double 5,000 times."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import ceil, floor, log2
from typing import NamedTuple, Self

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, NullLocator

FLOAT_DOUBLINGS = 900
"""A float holds 2^±1000, and axes want a margin."""


def exact_log2(number: Fraction | int) -> float:
    return log2(number.numerator) - log2(number.denominator)


def level_axis(ax: Axes) -> None:
    ax.set_xlabel("level $n$")
    ax.xaxis.set_major_locator(
        MaxNLocator("auto", steps=[1, 2, 5, 10], integer=True, min_n_ticks=1)
    )
    ax.spines[["top", "right"]].set_visible(False)


class LogScale(NamedTuple):
    """Past the range of floats the axis holds each value's `root`th root. Its labels are true."""

    root: int

    @classmethod
    def on(cls, ax: Axes, exponents: Sequence[float]) -> Self:
        """Make the y axis logarithmic, with room for 2 to the power of each exponent."""
        margin = max(0.5, (max(exponents) - min(exponents)) / 20)
        low, high = min(exponents) - margin, max(exponents) + margin
        scale = cls(ceil(max(-low, high) / FLOAT_DOUBLINGS))
        spaced = MaxNLocator(5, steps=[1, 2, 5, 10], integer=True).tick_values(
            floor(low), ceil(high)
        )
        ticks = [round(tick) for tick in spaced if low <= tick <= high]
        ax.set_yscale("log", base=2)
        ax.set_ylim(*scale.heights([low, high]))
        ax.set_yticks(scale.heights(ticks), [f"$2^{{{tick}}}$" for tick in ticks])
        ax.yaxis.set_minor_locator(NullLocator())
        return scale

    def heights(self, exponents: Iterable[float]) -> list[float]:
        return [2 ** (exponent / self.root) for exponent in exponents]
