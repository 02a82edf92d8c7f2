from matplotlib.axes import Axes
from matplotlib.figure import Figure

from hopeful.automaton.rule import Rule, as_rule
from hopeful.draw.mpl.cells import INK, fill_mask, squared_paper
from hopeful.draw.mpl.style import page
from hopeful.scaling.tiles import (
    CHAIN,
    CORNER,
    EMPTY,
    FLOOR,
    SEED,
    SLOPE,
    SOLID,
    Tile,
    substitution,
)

TITLE = "The six tiles"
NOTES = """For L, R > 0: each tile, its four children, and what it has become 3 and 8 levels down.
Dark is one. The fractions are the shares of ones in the limit."""


def draw(rule: Rule | str = "1,1") -> Figure:
    rules, figure, depths = substitution(as_rule(rule)), page(4.45), (0, 1, 3, 8)
    axes = figure.subplots(len(depths), 6)
    for column, tile in zip(axes.T, (SOLID, EMPTY, SLOPE, FLOOR, CORNER, CHAIN), strict=True):
        for ax, depth in zip(column, depths, strict=True):
            block, side = rules.blocks(depth)[tile], range(2**depth)
            squared_paper(ax, side, side, lines=depth <= 3)
            fill_mask(ax, rules.values[block], (0, 0), INK)
            if depth <= 1:
                for x, y in ((x, y) for x in side for y in side):
                    _name(ax, x, y, Tile(block[y, x]), rules.values[block[y, x]], 10 - 3.5 * depth)
        column[-1].set_xlabel(str(rules.limit_shares[tile]), labelpad=4)
    for ax, text in zip(axes[:, 0], ("tile", "children", "3 levels", "8 levels"), strict=True):
        ax.set_ylabel(text, labelpad=4)
    return figure


def _name(ax: Axes, x: int, y: int, tile: Tile, value: int, size: float) -> None:
    name, colour = (CORNER if tile == SEED else tile).name, "white" if value else INK
    ax.text(x, y, name, ha="center", va="center_baseline", size=size, color=colour)
