import numpy as np
from matplotlib.axes import Axes

from hopeful.automaton.evolution import evolve
from hopeful.automaton.rule import Rule
from hopeful.core import limits
from hopeful.core.arrays import Bytes
from hopeful.core.errors import InputError
from hopeful.draw.mpl.cells import border, fill, row_cells
from hopeful.draw.mpl.grid import arrange, in_rows, panels
from hopeful.draw.mpl.keys import PageKey, swatch
from hopeful.draw.mpl.page import Page, inks_of


def draw(page: Page, rule: Rule, seed: int) -> str:
    limits.FIGURE_CELLS.check(rule.delta)
    most, delta, random = rule.blocking, rule.delta, np.random.default_rng(seed)
    if most + 1 >= delta:
        raise InputError(f"under rule {rule} every window gives a zero: choose a smaller B")
    # Some zeros are put in the inner window first, and one of its cells may be kept for a one.
    inner = range(rule.left, rule.behind + 1)
    blocked = [(zeros, r"$|w_1|_0 = {} \leq B$") for zeros in (most, max(0, most - 1))]
    empty = max(most + 1, (delta + rule.gamma) // 2), "$|w_0|_1 = 0$"
    alive = [(min(most + k, delta - 1), "$|w_0|_1 > 0$, $|w_1|_0 = {} > B$") for k in (1, 2, 3)]
    axes = panels(page, 6)
    for ax, kind in zip(axes, [*blocked, empty, *alive], strict=True):
        (zeros, reason), order = kind, random.permutation(delta).tolist()
        if kind is empty:
            order.sort(key=lambda cell: cell not in inner)
        else:
            order.sort(key=int(random.choice(inner)).__eq__)
        _window(ax, rule, np.isin(range(delta), order[zeros:]).astype(np.uint8))
        ax.set_xlabel(reason.format(zeros))
    inks = page.inks
    key = [swatch("inner window $w_0$", inks.pale_green), swatch("rest of $w_1$", inks.paper)]
    heading = rf"$\Gamma = {rule.gamma}$,  $L = {rule.left}$,  $R = {rule.right}$,  $B = {most}$"
    arrange(
        page,
        in_rows(axes, page.columns(6, max(page.ems / 3.5, 1.1 * delta + 1))),
        heading,
        PageKey(key),
    )
    return f"""Γ={rule.gamma}, L={rule.left}, R={rule.right} and B={most}, with the inner window
        shaded and the new cell above it. The first two windows have at most B zeros, the third has
        no one in its inner window, and the others give a one. The zeros are placed at random, with
        seed {seed}; the automaton gives the new cell."""


def _window(ax: Axes, rule: Rule, bits: Bytes) -> None:
    x, inks = rule.behind, inks_of(ax)
    values = dict(zip(row_cells(range(rule.delta), 0), bits.tolist(), strict=True))
    values[x, 1] = evolve(rule, bits, (x, x + 1), (1, 2)).at(x, 1)
    fill(ax, row_cells(range(rule.left, x + 1), 0), inks.pale_green)
    fill(ax, [(x, 1)], inks.ink if values[x, 1] else "none")
    for cell, value in values.items():
        border(ax, [cell], inks.ink, 0.6)
        colour = inks.on(inks.ink) if cell[1] and value else inks.text
        ax.text(*cell, str(value), ha="center", va="center_baseline", color=colour)
    spare = max(0.7, (6 - rule.delta) / 2 + 0.7)
    ax.set(xlim=(-spare, rule.delta - 1 + spare), ylim=(-0.7, 1.6), xticks=[], yticks=[])
    ax.set_aspect("equal")
    ax.set_frame_on(False)
