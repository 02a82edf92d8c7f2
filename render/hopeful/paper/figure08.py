from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from hopeful.automaton.rule import Rule
from hopeful.automaton.start import Start
from hopeful.core.errors import InputError
from hopeful.draw.mpl.grid import arrange, panels
from hopeful.draw.mpl.keys import PageKey, swatch, symbol
from hopeful.draw.mpl.page import Page
from hopeful.draw.view import View
from hopeful.paper.diagrams import draw_level
from hopeful.paper.names import ca_name, ca_text, start_text
from hopeful.scaling.tower import Tower


def draw(page: Page, rule: Rule, start: Start, level: int | None, steps: int) -> str:
    if level is None:
        raise InputError("it lays the next level over this one: give a level that is a number")
    tower, (ax,), inks = Tower(rule, start), panels(page, 1), page.inks
    view = draw_level(ax, tower, level + 1, steps=steps, overlay=level, stars=rule.has_tiles)
    rules = tower.rule_at(level), tower.rule_at(level + 1)
    coarse, fine = map(ca_name, rules) if level < 10 else (f"level {level}", f"level {level + 1}")
    labels = f"ones of {coarse} only", f"ones of {fine} only", "ones of both"
    key: list[Artist] = list(map(swatch, labels, view.palette.overlay))
    if rule.has_tiles:
        _open_stars(ax, view)
        key.append(symbol(f"a star: a hole in {fine}", "o", inks.accent, mfc=inks.paper))
    arrange(page, [[ax]], key=PageKey(key))
    stars = "Each newborn star is a hole in the finer layer, and is ringed. " * rule.has_tiles
    return f"""{ca_text(rules[0])}, scaled, and {ca_text(rules[1])}, for {steps} rows from
        {start_text(start)}. {stars}The finer start is the coarser one doubled. For the paper's
        start that gives 0, 1, 10..19, 22, 23, where its caption prints 5..19."""


def _open_stars(ax: Axes, view: View) -> None:
    """A star lies in a one of the coarser level, which would otherwise show through it."""
    (left, right), (bottom, top) = ax.get_xlim(), ax.get_ylim()
    centres = view.star_places() * (right - left, top - bottom) + (left, bottom)
    half = (right - left) / float(view.window.x.length) * 0.5 ** ((view.level or 0) + 1)
    squares = centres[:, None] + [(-half, -half), (half, -half), (half, half), (-half, half)]
    holes = PolyCollection(list(squares), facecolors=view.palette.paper, lw=0, zorder=2, snap=False)
    ax.add_collection(holes, autolim=False)
