import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from hopeful.automaton.evolution import evolve
from hopeful.automaton.rule import Rule, as_rule
from hopeful.core.arrays import Bytes
from hopeful.core.errors import InputError
from hopeful.draw.mpl.cells import INK, PALE_GREEN, border, fill, row_cells
from hopeful.draw.mpl.style import page

TITLE = "Update windows"
NOTES = """Γ=3, L=2, R=1 and B=2, with the inner window in green and the new cell above it. The six
windows are drawn at random, with seed 0, from those of each kind; the automaton gives the new
cell."""


def draw(rule: Rule | str = "3,2,1,2", seed: int = 0) -> Figure:
    rule, random = as_rule(rule), np.random.default_rng(seed)
    windows = random.integers(2, size=(4000, rule.delta), dtype=np.uint8)
    zeros = rule.delta - windows.sum(axis=1)
    blocked = zeros <= rule.blocking
    empty = ~windows[:, rule.left : rule.behind + 1].any(axis=1) & ~blocked
    alive = ~blocked & ~empty
    kinds = [
        (blocked & (zeros == rule.blocking), r"$|w_1|_0 = {} \leq B$"),
        (blocked & (zeros == max(0, rule.blocking - 1)), r"$|w_1|_0 = {} \leq B$"),
        (empty & (zeros == rule.gamma + (rule.delta - rule.gamma) // 2), "$|w_0|_1 = 0$"),
        *(
            (alive & (zeros == min(count, rule.delta - 1)), r"$|w_0|_1 > 0,\ |w_1|_0 = {} > B$")
            for count in range(rule.blocking + 1, rule.blocking + 4)
        ),
    ]
    figure = page(2.1)
    for ax, (fits, reason) in zip(figure.subplots(2, 3).flat, kinds, strict=True):
        if not fits.any():
            raise InputError(f"rule {rule} lacks one of the six kinds of window: choose another")
        _window(ax, rule, windows[fits.argmax()])
        ax.text(
            (rule.delta - 1) / 2, -0.7, reason.format(zeros[fits.argmax()]), ha="center", va="top"
        )
    return figure


def _window(ax: Axes, rule: Rule, bits: Bytes) -> None:
    x = rule.behind
    values = dict(zip(row_cells(range(rule.delta), 0), bits.tolist(), strict=True))
    values[x, 1] = evolve(rule, bits, (x, x + 1), (1, 2)).at(x, 1)
    fill(ax, row_cells(range(rule.left, x + 1), 0), PALE_GREEN)
    fill(ax, [(x, 1)], INK if values[x, 1] else "white")
    for cell, value in values.items():
        border(ax, [cell], INK, 0.7)
        colour = "white" if cell[1] and value else "black"
        ax.text(*cell, str(value), ha="center", va="center_baseline", size=11, color=colour)
    ax.set(xlim=(-1, rule.delta), ylim=(-1.5, 1.7), aspect="equal")
    ax.set_axis_off()
