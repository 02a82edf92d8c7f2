from collections.abc import Sequence
from itertools import cycle, islice

from hopeful.automaton.rule import Rule
from hopeful.automaton.start import Start
from hopeful.draw.mpl.grid import arrange, in_rows, label_outer, panels
from hopeful.draw.mpl.page import Page
from hopeful.paper.diagrams import common_x, draw_level
from hopeful.paper.names import ca_name, listed, start_text
from hopeful.scaling.tower import Tower


def draw(page: Page, rules: Sequence[Rule], starts: Sequence[Start], steps: int) -> str:
    pairs = islice(zip(cycle(rules), cycle(starts)), max(len(rules), len(starts)))
    towers = [Tower(rule, start) for rule, start in pairs]
    axes, x = panels(page, len(towers)), common_x(towers, steps)
    for ax, tower in zip(axes, towers, strict=True):
        draw_level(ax, tower, 0, x=x, steps=steps)
        ax.set_title(ca_name(tower.rule, in_full=True))
    rows = in_rows(axes, page.columns(len(axes), 11))
    label_outer(rows)
    arrange(page, rows)
    shown = listed(f"({tower.rule}) from {start_text(tower.start)}" for tower in towers)
    return f"""Each panel has {steps} rows: {shown}. The paper does not give its random starts, nor
        its number of rows. `hopeful survey` takes up its question of which rules die out."""
