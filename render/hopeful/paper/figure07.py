from collections.abc import Sequence

from hopeful.automaton.rule import Rule
from hopeful.automaton.start import Start
from hopeful.core import limits
from hopeful.core.text import level_text
from hopeful.draw.mpl.grid import arrange, in_rows, label_outer, panels
from hopeful.draw.mpl.page import Page
from hopeful.paper.diagrams import common_x, draw_level
from hopeful.paper.names import ca_name, ca_text, listed, start_text
from hopeful.scaling.tower import Tower


def draw(
    page: Page, rules: Sequence[Rule], start: Start, levels: Sequence[int | None], steps: int
) -> str:
    limits.PICTURE_PANELS.check(len(rules) * len(levels))
    towers, rows = [Tower(rule, start) for rule in rules], []
    x = common_x(towers, steps)
    for tower in towers:
        axes = panels(page, len(levels))
        for ax, level in zip(axes, levels, strict=True):
            draw_level(ax, tower, level, x=x, steps=steps)
            ax.set_title(_title(tower, level))
        # The caption speaks of a top row and a lower one, so a row is kept whole while it can be.
        rows += in_rows(axes, page.columns(len(axes), 7))
    label_outer(rows)
    arrange(page, rows)
    shown = listed(map(level_text, levels))
    return f"""Levels {shown} of {listed(map(ca_text, rules))}, from {start_text(start)}. Every
        panel has the same {steps} rows of level 0, whose cells the axes count. `step` has ones at
        x ≥ 0, as the paper's text says: its caption's x ≥ 1 is not fixed by doubling, and moves
        each picture by one cell."""


def _title(tower: Tower, level: int | None) -> str:
    if level is not None and level <= 10:
        return ca_name(tower.rule_at(level))
    return f"{ca_name(tower.rule)}, {'the limit' if level is None else f'level {level}'}"
