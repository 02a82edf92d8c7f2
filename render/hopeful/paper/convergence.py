from matplotlib.figure import Figure

from hopeful.automaton.rule import RuleLike
from hopeful.automaton.start import StartLike
from hopeful.core.errors import InputError
from hopeful.draw.mpl.convergence import chain_heights, draw_close_up, plot_chains
from hopeful.draw.mpl.page import new_page
from hopeful.draw.options import Options
from hopeful.scaling.chains import find_chains
from hopeful.scaling.tower import Tower

TITLE = "A star converges"
NOTES = """The tower's first chain that begins at level 1, as `hopeful converge` finds it. On the
limit diagram, each star is marked at its right angle, where it was born, and the line is the
sequence in the proof of Theorem 3. The plot shows that its distance to the limit point halves at
each level, as that sequence says."""


def draw(rule: RuleLike = "1,1", start: StartLike = "ones:0,5..9,11", depth: int = 11) -> Figure:
    tower = Tower(rule, start)
    stars = tower.stars(1, x=tower.window().x)
    if not stars.fertile.any():
        raise InputError("this tower has no fertile star at level 1 in its first 32 rows")
    (chain,) = find_chains(tower, stars[stars.fertile][:1], depth)
    with new_page(Options()) as page:
        heights = chain_heights(page, chain)
        close, distances = page.subplots(len(heights), 2 // len(heights), height_ratios=heights)
        draw_close_up(close, tower, chain)
        plot_chains([chain], distances)
        page.set_figheight(sum(heights))
    return page
