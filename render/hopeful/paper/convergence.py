from hopeful.automaton.rule import Rule
from hopeful.automaton.start import Start
from hopeful.core.errors import InputError
from hopeful.draw.mpl.convergence import chain_heights, draw_close_up, plot_chains
from hopeful.draw.mpl.page import Page
from hopeful.paper.names import ca_text, start_text
from hopeful.scaling.chains import find_chains
from hopeful.scaling.tower import Tower


def draw(page: Page, rule: Rule, start: Start, depth: int) -> str:
    tower = Tower(rule, start)
    stars = tower.stars(1, x=tower.window().x)
    if not stars.fertile.any():
        raise InputError("this tower has no fertile star at level 1 in its first 32 rows")
    (chain,) = find_chains(tower, stars[stars.fertile][:1], depth)
    heights = chain_heights(page, chain)
    close, distances = page.subplots(len(heights), 2 // len(heights), height_ratios=heights)
    draw_close_up(close, tower, chain)
    plot_chains([chain], distances)
    page.set_figheight(sum(heights))
    return f"""The first chain of {ca_text(rule)} from {start_text(start)} that begins at level 1,
        as `hopeful converge` finds it. On the limit diagram, each star is marked at its right
        angle, where it was born, and the line is the sequence in the proof of Theorem 3. The plot
        shows that its distance to the limit point halves at each level, as that sequence says."""
