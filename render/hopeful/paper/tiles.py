from matplotlib.axes import Axes

from hopeful.automaton.rule import Rule
from hopeful.draw.mpl.cells import fill_mask, squared_paper
from hopeful.draw.mpl.grid import arrange, in_rows, panels
from hopeful.draw.mpl.page import Page, inks_of
from hopeful.paper.names import ca_text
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
from hopeful.scaling.tower import Tower

TILES = SOLID, EMPTY, SLOPE, FLOOR, CORNER, CHAIN
DEPTHS = {0: "tile", 1: "children", 3: "3 levels", 8: "8 levels"}


def draw(page: Page, rule: Rule) -> str:
    Tower(rule).require_tiles()
    rules, columns = substitution(rule), page.columns(len(TILES), 4.6)
    stacks = [panels(page, len(TILES)) for _ in DEPTHS]
    letters = None if page.ems / columns > 8.3 else 2
    for column, tile in zip(zip(*stacks, strict=True), TILES, strict=True):
        for ax, depth in zip(column, DEPTHS, strict=True):
            block, side = rules.blocks(depth)[tile], range(2**depth)
            squared_paper(ax, side, side)
            fill_mask(ax, rules.values[block], (0, 0), page.inks.ink)
            if depth <= 1:
                for x, y in ((x, y) for x in side for y in side):
                    child = Tile(block[y, x])
                    _name(ax, x, y, child, rules.values[child], letters)
        column[0].set_title(tile.name if letters else "", size="small")
        column[-1].set_xlabel(str(rules.limit_shares[tile]))
    rows = [
        row for some in zip(*(in_rows(s, columns) for s in stacks), strict=True) for row in some
    ]
    for row, text in zip(rows, [*DEPTHS.values()] * len(TILES), strict=False):
        row[0].set_ylabel(text, size="small")
    arrange(page, rows)
    return f"""For {ca_text(rule)}: each tile, its four children, and what it has become 3 and 8
        levels down. The fractions are the shares of ones in the limit."""


def _name(ax: Axes, x: int, y: int, tile: Tile, value: int, letters: int | None) -> None:
    name, inks = (CORNER if tile == SEED else tile).name[:letters], inks_of(ax)
    colour = inks.on(inks.ink) if value else inks.text
    ax.text(x, y, name, ha="center", va="center_baseline", size="small", color=colour)
