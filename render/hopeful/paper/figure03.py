from math import ceil

from matplotlib.axes import Axes

from hopeful.automaton.rule import Rule
from hopeful.core.triangle import Triangle
from hopeful.draw.mpl.cells import label
from hopeful.draw.mpl.grid import arrange, in_rows, panels
from hopeful.draw.mpl.page import Page, inks_of
from hopeful.game.moves import Referee
from hopeful.paper.board import NARROWEST_BOARD, columns_round, draw_board, require_drawable


def draw(page: Page, rule: Rule, height: int) -> str:
    game, inks = Referee(rule, "ones:"), page.inks
    require_drawable(game, Triangle(0, 1, height))
    cells = len(game.support(Triangle(0, 1, height)))
    columns = page.columns(2, NARROWEST_BOARD)
    # The support's labels are about 3.4 ems wide and 1.3 high, and need cells beside and under it.
    cells_an_em = (cells + 2) / (page.ems / columns - 4)
    overhang = max(1.7 * cells_an_em - side / 2 if side else 0 for side in (rule.left, rule.right))
    spare = ceil(0.3 + 1.3 * cells_an_em)
    triangle, (alone, supported) = Triangle(0, 2 + spare, height), panels(page, 2)
    x = columns_round(game, triangle, margin=ceil(max(1, overhang, 1.4 * cells_an_em - rule.right)))
    for ax in (alone, supported):
        draw_board(ax, game, triangle, x, support=ax is supported, lowest=1)
    label(supported, triangle, "$T$", rule.gamma, color=inks.on(inks.green))
    alone.plot(triangle.x, triangle.y, "o", color=inks.on(inks.green), ms=2.5)
    _write_under(alone, triangle.x, triangle.y - 0.5, "$(x, y)$")
    support = game.support(triangle)
    for name, some in ((r"\ell", support[: rule.left]), ("r", support[::-1][: rule.right])):
        if some:
            left, right, y = min(some) - 0.5, max(some) + 0.5, triangle.y - 1.7
            ys = [y + 0.12, y - 0.12, y - 0.12, y + 0.12]
            supported.plot([left, left, right, right], ys, color=inks.text, lw=0.7)
            _write_under(supported, (left + right) / 2, y - 0.12, f"${name} = {len(some)}$")
    alone.set_title(f"the triangle $T(x, y, {height})$")
    supported.set_title("with its support")
    arrange(page, in_rows([alone, supported], columns))
    return f"""A triangle of height {height} with γ={rule.gamma}, and its support with
        ℓ={rule.left} and r={rule.right}. The dot is the cell (x, y)."""


def _write_under(ax: Axes, x: float, y: float, text: str) -> None:
    clear = {"facecolor": inks_of(ax).paper, "linewidth": 0, "pad": 0.6}
    place = {"xytext": (0, -2), "textcoords": "offset points", "ha": "center", "va": "top"}
    ax.annotate(text, (x, y), bbox=clear, **place)  # type: ignore[arg-type]
