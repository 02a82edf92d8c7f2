"""Every format shows the same picture. Each file is rasterized by another program."""

import re
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from matplotlib.figure import Figure

import oracles
import strategies
from hopeful import LimitError, Tower, plot, save
from hopeful.draw.palettes import LIGHT, rgb
from hopeful.draw.vector.outline import corner_count, outline
from pictures import colour_at
from rasterize import seen

RULE, START = (2, 1, 1, 0), "ones:0,5,6,7,8,9,11"
WINDOW = {"x": (0, 24), "y": (0, 16)}
TINY = Fraction(1, 2**200)
DEEP = {"x": (1 - TINY, 1 + 2 * TINY), "y": (2 - TINY, 2 + TINY)}
VECTOR = ["a.pdf", "a.svg", "a.eps", "a.tex"]
MEAN_ERROR = 0.02
"""Of full ink, averaged over the pixels: the tolerance that docs/pictures.md states."""


def truth(level):
    return oracles.diagram(RULE, START, range(24 << level), range(16 << level), level)


def error(first, second):
    return np.abs(first - second).mean() / 255


@pytest.mark.parametrize("name", VECTOR)
def test_each_cell_is_in_its_place(folder, name):
    save(Tower(), name, level=1, overlay=0, **WINDOW)
    pair = np.kron(truth(0), np.ones((2, 2), int)) + 2 * truth(1)
    centres = seen(name, (144, 96))[1::3, 1::3]
    assert np.abs(centres - rgb(LIGHT.paper, *LIGHT.overlay)[pair]).max() <= 2


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=12)
@given(
    strategies.tiled_rules | strategies.rules(3),
    strategies.starts,
    st.sampled_from([0, 2, 5]),
    st.fractions(0, 3, max_denominator=7),
)
def test_png_tiff_pdf_and_npy_agree(folder, rule, start, level, low):
    asked = {"level": level, "x": (low, low + 6), "y": (low, low + 4), "size": (96, 64)}
    shares = np.load(save(Tower(rule, start), "a.npy", **asked))
    for name in ("a.png", "a.tif", "a.pdf"):
        save(Tower(rule, start), name, palette="mono", **asked)
        assert error(seen(name, (96, 64))[..., 0], 255 * (1 - shares)) < MEAN_ERROR, name


@pytest.mark.parametrize(
    ("tower", "asked", "names"),
    [
        (Tower(), {"level": None, "colour": "birth", "x": "1/3:61/3", "y": "5/7:82/7"}, VECTOR),
        (Tower(), {"level": 2, "colour": "birth", "palette": "dark", **WINDOW}, ["a.pdf"]),
        (Tower(), {"level": 6, "overlay": 2, **WINDOW}, ["a.pdf", "a.tex"]),
        (Tower(), {"level": 9, "overlay": 8, **WINDOW}, ["a.svg", "a.tex"]),
        (Tower("0,1", "step"), {"level": None, **DEEP}, ["a.pdf", "a.tex"]),
        (Tower("5,1,2,0", "step"), {"level": None, "x": (0, 12), "steps": 8}, ["a.pdf"]),
        (Tower("3,0,1,0", "single"), {"level": 30, "colour": "birth", "steps": 8}, ["a.pdf"]),
        (Tower("0,0", "periodic:100"), {"level": None, "steps": 1024}, ["a.pdf", "a.eps"]),
        (Tower("0,0", "step"), {"level": None, "x": (0, 12), "steps": 8}, ["a.pdf"]),
        (Tower("2,1,4,5", "periodic:10000"), {"steps": 2000}, ["a.pdf", "a.svg"]),
        (Tower(), {"level": None, "x": (0, 24), "y": (1, 5)}, ["a.pdf", "a.svg", "a.eps"]),
    ],
)
def test_vector_files_agree_with_the_png(folder, tower, asked, names):
    for name in names:
        # TikZ has no margins.
        size = (240, 132) if asked.get("x") == "1/3:61/3" else (240, 160)
        expected = seen(save(tower, "a.png", size=size, **asked), size)
        assert error(seen(save(tower, name, size=size, **asked), size), expected) < MEAN_ERROR, name


@pytest.mark.parametrize("name", ["a.png", "a.tif", "a.pdf", "a.svg", "a.tex"])
@pytest.mark.parametrize("look", [{"level": 1}, {"level": None, "colour": "birth"}])
def test_what_is_behind_shows_through_the_zeros(folder, name, look):
    save(Tower(), name, transparent=True, size=(240, 160), **look, **WINDOW)
    on_red = seen(name, (240, 160), behind=(255, 0, 0))
    assert on_red[150, 235].tolist() == on_red[2, 25].tolist() == [255, 0, 0]
    save(Tower(), "b.png", size=(240, 160), **look, **WINDOW)
    if "colour" not in look or name in ("a.png", "a.tif"):
        assert error(seen(name, (240, 160)), seen("b.png", (240, 160))) < MEAN_ERROR / 2


@pytest.mark.parametrize(
    ("tower", "look"),
    [(Tower(), {"overlay": 0}), (Tower("3,0,1,0", "single"), {"colour": "birth"})],
)
def test_triangles_have_the_colours_of_the_png(folder, tower, look):
    for name in ("a.png", "a.pdf"):
        save(tower, name, level=None, x=(0, 6), steps=4, size=(192, 128), **look)
    differences = np.abs(seen("a.png", (192, 128)) - seen("a.pdf", (192, 128))).max(axis=2)
    assert (differences > 20).mean() < 0.03


def test_a_transparent_picture_has_no_margin(folder):
    save(Tower(), "a.png", transparent=True, size=(24, 40), **WINDOW)
    assert (seen("a.png", (24, 40), behind=(255, 0, 0))[28:] == (255, 0, 0)).all()


def accent_places(name):
    """In cells of level 0."""
    picture = seen(name, (960, 640))
    rows, columns = np.nonzero(picture[..., 0] - picture[..., 2] > 60)
    return (columns + 0.5) / 40, (rows + 0.5) / 40


@pytest.mark.parametrize("name", ["a.png", "a.pdf", "a.tex"])
@pytest.mark.parametrize("level", [1, None])
def test_rings_go_round_the_stars_or_their_limits(folder, name, level):
    save(Tower(), name, level=level, stars=True, size=(960, 640), **WINDOW)
    if level:
        centres = (np.array(oracles.lone_zeros(RULE, START, 1, range(48), range(32))) + 0.5) / 2
    else:
        # A star of level 4 lies within a quarter of a cell of the corner that it tends to.
        stars = oracles.lone_zeros(RULE, START, 4, range(24 * 16), range(16 * 16))
        centres = np.rint(np.array(stars) / 16)
    x, y = accent_places(name)
    distances = np.hypot(x - centres[:, :1], y - centres[:, 1:])
    radius = 0.475 if level else 24 / 110
    assert np.abs(distances - radius).min(axis=0).max() < 0.12
    assert distances.min(axis=1).max() < radius + 0.05


@pytest.mark.parametrize("name", ["a.png", "a.pdf", "a.tex"])
def test_marks_ring_a_point_and_outline_a_triangle(folder, name):
    save(Tower(), name, level=3, mark=["3,12", (20, 2, 6), (99, 1)], size=(960, 640), **WINDOW)
    x, y = accent_places(name)
    ring = np.hypot(x - 3, y - 12) < 0.35
    sides = np.abs([y - 2, x - 20, x - y - 12])[:, ~ring]
    assert ring.any()
    assert sides.min(axis=0).max() < 0.12
    assert (sides < 0.12).mean(axis=1).min() > 0.2
    assert [x[~ring].min(), y[~ring].max()] == pytest.approx([14, 8], abs=0.15)


def test_a_marked_triangle_may_reach_past_the_window(folder):
    save(Tower(), "a.png", mark=[(30, 0, 28)], x=(0, 24), y=(4, 20), size=(960, 640))
    x, y = accent_places("a.png")
    assert np.abs(x - y - 6).max() < 0.12
    assert np.ptp(y) > 15.8


@given(arrays(bool, st.tuples(st.integers(1, 8), st.integers(1, 8))))
def test_outlines_wind_once_round_each_cell(cells):
    points, sizes = outline(cells)
    winding = np.zeros(cells.shape, int)
    for polygon in np.split(points, np.cumsum(sizes)[:-1]):
        for (x0, y0), (x1, y1) in zip(polygon, np.roll(polygon, -1, axis=0), strict=True):
            assert (x0 == x1) != (y0 == y1)
            winding[min(y0, y1) : max(y0, y1), :x0] += np.sign(y1 - y0)
    assert np.array_equal(winding, cells)
    assert corner_count(cells) == len(points)


def test_tikz_compiles_or_is_refused_first(folder):
    with pytest.raises(LimitError, match="rings"):
        save(Tower("0,1", "step"), "a.tex", level=7, stars=True)
    with pytest.raises(LimitError, match="corners"):
        save(Tower("0,0", "random:400"), "a.tex", steps=400)
    with pytest.raises(LimitError, match="millimetres"):
        save(Tower(), "a.tex", x=(0, 1), steps=100, width="85mm")
    assert not list(folder.iterdir())


@pytest.mark.parametrize("vector", [False, True])
def test_plot_puts_each_cell_in_its_place(vector):
    ax = Figure().subplots()
    assert plot(Tower(), ax, vector=vector, **WINDOW).axes is ax
    drawn = [[colour_at(ax, x + 0.5, y + 0.5) == LIGHT.ink for x in range(24)] for y in range(16)]
    assert np.array_equal(drawn, truth(0))


@pytest.mark.parametrize("name", ["a.png", "a.pdf"])
@pytest.mark.parametrize("opacity", [None, 0.5])
def test_a_plot_that_the_user_saves_is_sharp_and_keeps_its_opacity(folder, name, opacity):
    figure = Figure((2.4, 1.6))
    ax = figure.add_axes((0, 0, 1, 1))
    plot(Tower(), ax, palette="mono", **WINDOW).set_alpha(opacity)
    ax.set_axis_off()
    figure.savefig(name)
    expected = 255 - 255 * (opacity or 1) * np.kron(truth(0), np.ones((10, 10)))
    assert error(seen(name, (240, 160))[..., 0], expected) < 0.005
    if name == "a.pdf":
        widths = re.findall(rb"/Width (\d+)", (folder / name).read_bytes())
        assert set(widths) == ({b"1440"} if opacity else set())


def test_plot_follows_axes_that_are_turned_round():
    ax = Figure().subplots()
    plot(Tower(), ax, **WINDOW)
    ax.set(xlim=(20, 2), ylim=(12, 0))
    drawn = [
        [colour_at(ax, x + 0.5, y + 0.5) == LIGHT.ink for x in range(2, 20)] for y in range(12)
    ]
    assert np.array_equal(drawn, truth(0)[:12, 2:20])


def test_callers_can_draw_on_a_close_up():
    ax, radius = Figure().subplots(), Fraction(1, 2**20)
    plot(Tower(), ax, level=None, x=(1 - radius, 1 + radius), y=(1 - radius, 1 + radius))
    assert ax.get_xlim() == (1 - radius, 1 + radius)


def test_deep_axes_say_what_they_show():
    ax = Figure().subplots()
    plot(Tower("0,1", "step"), ax, level=None, **DEEP)
    assert (ax.get_xlabel(), ax.get_xlim()) == (r"$(x - 1) \cdot 2^{202}$", (-4, 8))
