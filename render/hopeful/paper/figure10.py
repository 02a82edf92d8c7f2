from matplotlib.axes import Axes

from hopeful.automaton.rule import Rule
from hopeful.automaton.start import Start
from hopeful.core import limits
from hopeful.core.triangle import Triangle
from hopeful.draw.mpl.cells import border, fill, ones_of, squared_paper
from hopeful.draw.mpl.grid import arrange, in_rows, panels
from hopeful.draw.mpl.keys import PageKey, swatch
from hopeful.draw.mpl.page import Page, inks_of
from hopeful.paper.names import ca_name, ca_text
from hopeful.scaling.tower import Tower

NARROWEST_CELL = 1.45
"""In ems, at level 0."""


def draw(page: Page, rule: Rule) -> str:
    Tower(rule).require_tiles()
    limits.FIGURE_CELLS.check(2 * rule.delta)
    runs, inks = range(max(1, rule.delta - 2), rule.delta + 1), page.inks
    pairs, widths = [panels(page, 2) for _ in runs], dict[Axes, float]()
    for (coarse, fine), run in zip(pairs, runs, strict=True):
        # The run begins at 0, so α is -1 and β is its length.
        tower = Tower(rule, Start.ones([-2, range(run), run + 1]))
        for level, ax in enumerate((coarse, fine)):
            _panel(ax, tower, level, run)
            widths[ax] = run + 4
        shortfall = f" - {rule.delta - run}" * (run < rule.delta)
        coarse.set_title(rf"$\Delta{shortfall} = {run}$ one{'s' * (run > 1)}")
    names = ca_name(rule), ca_name(rule.at_level(1))
    is_wide = page.ems - 7 > NARROWEST_CELL * sum(run + 4 for run in runs)
    for coarse, fine in pairs[: 1 if is_wide else None]:
        coarse.set_yticks([0, 1], [r"$\mu - 2$", r"$\mu - 1$"])
        fine.set_yticks([1], [r"$2\mu - 3$"])
        for ax, name in zip((coarse, fine), names, strict=True):
            if is_wide:
                ax.set_ylabel(name)
            else:
                ax.set_title(f"{name}: {ax.get_title() or 'their double'}")
    is_paired = page.ems - 8 > 0.9 * NARROWEST_CELL * 2 * (rule.delta + 4)
    rows = in_rows([ax for pair in pairs for ax in pair], 1 + is_paired)
    rows = list(zip(*pairs, strict=True)) if is_wide else rows
    star = swatch(r"a newborn star, at $2\alpha + 2L + 3$", inks.accent, linewidth=0.6)
    arrange(page, rows, key=PageKey([swatch("ones", inks.pale_ink), star]), widths=widths)
    page.align_ylabels([ax for row in rows for ax in row[:1]])
    return f"""Runs of ones in row μ-2 of {ca_text(rule)}, between the zeros α and β, which are the
        tops of triangles A and D; and their doubles in {ca_text(rule.at_level(1))}. Only the run of
        Δ-1 bears a star. The zero over the run of Δ breaks the support in row μ-1 at both levels.
        Claim 1 prints β-α = Δ+1 and a star at 2α+2L+4; simulation gives Δ and 2α+2L+3."""


def _panel(ax: Axes, tower: Tower, level: int, run: int) -> None:
    x, y, inks = range(-2 << level, (run + 2) << level), range(2 + level), inks_of(ax)
    squared_paper(ax, x, y)
    fill(ax, ones_of(tower.cells(level, x, y)), inks.pale_ink)
    for name, zero, aside in (("A", -1, -0.45), ("D", run, 2.55)):
        border(ax, Triangle(((zero + 1) << level) - 1, 0, 1 + level).cells(), inks.ink, 0.7)
        middle = (zero << level) + aside * level, 1.3 * level
        text = f"${name}$" + "′" * level
        ax.text(*middle, text, ha="center", va="center_baseline", size="small", zorder=6)
    ax.set_xticks(
        [-1 << level, run << level], [f"${'2' * level}{n}$" for n in (r"\alpha", r"\beta")]
    )
    if level:
        born = [(star.x, star.y) for star in tower.stars(1, x=(0, run), steps=1)]
        fill(ax, born, inks.accent, edgecolor=inks.text, linewidth=0.6, zorder=5)
