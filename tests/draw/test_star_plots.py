import shlex
from dataclasses import replace
from math import log2, sqrt

import numpy as np
import pytest
from click.testing import CliRunner
from matplotlib.figure import Figure
from PIL import Image

from hopeful import (
    InputError,
    Tower,
    convergence,
    levels,
    plot_chains,
    plot_convergence,
    plot_levels,
    plot_stars,
)
from hopeful.cli.main import main
from pictures import colour_at, pixels

FIRST_STAR = {"x": (0, 4), "y": (1, 4)}
PLOTS = [
    "converge --rule 1,2 --start ones:0,2 --steps 7 --depth 3",
    "converge --rule 0,1 --start step --level 1500 --x 1:1+2^-1497 --y 2:2+2^-1497 --depth 4",
    "stars --level 3 --steps 6",
    "stars --tree --rule 0,0 --start step --level 3 --steps 4",
    "levels --level 0..4,limit --steps 8",
    "levels --rule 2,3,3,3 --scale-blocking --level 0..3 --steps 8",
]


def hopeful(line):
    return CliRunner().invoke(main, shlex.split(line))


def new_axes():
    return Figure().subplots()


@pytest.mark.parametrize(
    ("line", "millimetres"), [(line, 85) for line in PLOTS] + [(line, 180) for line in PLOTS[::2]]
)
def test_each_plot_fits_a_journal_in_grey(folder, line, millimetres):
    # Given a width, a page whose text overlaps or is clipped is refused.
    page = f"--width {millimetres}mm --font-size 8 --dpi 127 --palette mono"
    assert hopeful(f"{line} {page} -o a.png").output == "a.png\n"
    picture = pixels("a.png")
    assert picture.shape[1] == 5 * millimetres
    assert np.ptp(picture, axis=2).max() == 0 < np.ptp(picture)


def test_the_recorded_command_draws_the_same_picture(folder):
    hopeful(f"{PLOTS[3]} --dpi 60 --palette dark -o a.png")
    first = pixels("a.png")
    with Image.open("a.png") as image:
        command = image.info["Comment"]
    (folder / "a.png").unlink()
    hopeful(command.removeprefix("hopeful "))
    assert np.array_equal(pixels("a.png"), first)


def test_a_misplaced_link_is_drawn_off_the_formulas_line():
    (chain,) = convergence(Tower(), depth=2, **FIRST_STAR)
    moved = replace(chain, links=(*chain.links[:2], replace(chain.links[2], y=9)))
    ax = new_axes()
    formula, found, departures = plot_chains([moved], ax)
    assert ax.get_yscale() == "log"
    assert formula.get_ydata() == pytest.approx([sqrt(13) / 2**n for n in (1, 2, 3)])
    assert found.get_ydata()[2] == pytest.approx(sqrt(5) / 8)
    assert departures.get_xydata().tolist() == [[3, found.get_ydata()[2]]]


def test_the_labels_are_true_past_the_range_of_floats():
    tower, ax = Tower(), new_axes()
    _, found = plot_chains(convergence(tower, 3000, 40, x=(1, 1.25), y=(1, 1.25)), ax)
    exponents = [int(label.get_text().strip("$2^")[1:-1]) for label in ax.get_yticklabels()]
    slope, rest = np.polyfit(np.log2(ax.get_yticks()), exponents, 1)
    read_off = slope * np.log2(found.get_ydata()) + rest
    assert read_off == pytest.approx(log2(sqrt(13)) - np.arange(3000, 3041), abs=1e-3)


def test_a_tree_has_its_dots_at_the_stars_right_angles():
    ax = new_axes()
    _, links, branches, *_ = plot_stars(
        Tower("0,1", "ones:0,1"), 3, ax, x=(0, 2), y=(0, 1), tree=True
    )
    assert [line.tolist() for line in links.get_segments()] == [[[1.5, 0.75], [1.25, 0.375]]]
    assert len(branches.get_segments()) == 2
    assert colour_at(ax, 1.25, 0.375) == colour_at(ax, 1.75, 0.875) == "#f5821f"


def test_levels_are_plotted_as_tabulated():
    table = levels(Tower(), "0..3,limit", steps=8)
    exact = {name: table.columns()[name] for name in ("distance", "density")}
    distances, halving = plot_levels(table, new_axes())
    assert distances.get_ydata() == pytest.approx(list(map(float, exact["distance"][:4])))
    assert halving.get_ydata()[0] == pytest.approx(8 * halving.get_ydata()[1])
    _, limit = plot_levels(table, new_axes(), "density")
    assert limit.get_ydata()[0] == float(exact["density"][-1])


@pytest.mark.parametrize(
    "line",
    [
        "converge --rule 1,2 --start ones:0,2 --steps 3",
        "levels --x -9:-1 --level 0..2",
        "stars --x -9:-1 --tree",
    ],
)
def test_a_window_with_little_to_show_is_still_drawn(folder, line):
    assert hopeful(f"{line} --dpi 50 -o a.png").exit_code == 0
    assert np.ptp(pixels("a.png")) > 0


def test_a_refusal_names_its_cause(folder):
    tower = Tower("1,2", "ones:0,2")
    with pytest.raises(InputError, match="sterile"):
        plot_convergence(tower, tower.stars(1)[0], ax=new_axes())
    with pytest.raises(InputError, match="no star of this tower"):
        plot_convergence(tower, Tower().stars(1)[0], ax=new_axes())
    with pytest.raises(InputError, match="has stars to plot"):
        plot_levels(levels(Tower("2,1,1,1"), 0), new_axes(), "stars")
    assert "--width is for a plot" in hopeful("converge --width 85mm").output
    (folder / "a.png").write_text("1,0,1")
    assert "also the input" in hopeful("converge --start file:a.png -o a.png").output


def test_stars_are_counted_in_whole_numbers():
    ax = Figure().subplots()
    plot_levels(levels(Tower(), "3..5", steps=8), ax, "stars")
    assert not (ax.get_yticks() % 1).any()
