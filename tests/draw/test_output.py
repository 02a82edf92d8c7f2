import re
import shutil
import subprocess
from fractions import Fraction as F  # noqa: N817
from xml.etree import ElementTree

import numpy as np
import pytest
import tifffile
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from matplotlib.figure import Figure
from PIL import Image

import oracles
from hopeful import InputError, LimitError, Rule, Tower, evolve, plot, save
from hopeful.core.files import atomic
from hopeful.draw.palettes import LIGHT, PALETTES, rgb
from hopeful.draw.raster import canvas as raster
from hopeful.draw.vector.layers import layers
from hopeful.draw.vector.outline import outline
from hopeful.draw.view import View
from pictures import colour_at, darkness, pixels

RULE, START = (2, 1, 1, 0), "ones:0,5,6,7,8,9,11"
WINDOW = {"x": (0, 24), "y": (0, 16)}
TITLE = r"$5 < \x_{1}$ & 100% #Γ"
DEEP = {"x": (1 - F(1, 2**200), 1 + F(2, 2**200)), "y": (2 - F(1, 2**200), 2 + F(1, 2**200))}


def truth(level):
    return oracles.diagram(RULE, START, range(24 << level), range(16 << level), level)


def test_large_cells_are_crisp_and_time_runs_upward(folder):
    save(Tower(), "a.png", level=1, size=(144, 96), palette="mono", **WINDOW)
    assert np.array_equal(darkness("a.png"), np.kron(truth(1), np.ones((3, 3))))
    save(Tower(), "a.png", size=(250, 167), palette="mono", **WINDOW)
    assert set(np.unique(darkness("a.png"))) == {0, 1}


@pytest.mark.parametrize("size", [(48, 32), (63, 42)])
def test_small_cells_are_averaged(folder, size):
    save(Tower(), "a.png", level=3, size=size, palette="mono", **WINDOW)
    expected = oracles.coverage(RULE, START, 3, *WINDOW.values(), size)
    assert np.abs(darkness("a.png") - expected).max() < 1 / 255


def test_another_shape_gets_a_margin(folder):
    save(Tower(), "a.png", size=(30, 50), palette="mono", x=(0, 30), steps=16)
    cells = oracles.diagram(RULE, START, range(30), range(16))
    assert np.array_equal(darkness("a.png"), np.pad(cells, ((17, 17), (0, 0))))


def test_a_margin_does_not_pass_for_zeros(folder):
    save(Tower("1,1", "periodic:110"), "a.png", size=(90, 8), palette="mono", x=(0, 30), steps=8)
    assert 0 < darkness("a.png")[:, :30].min() == darkness("a.png")[:, 60:].max() < 0.1


@pytest.mark.parametrize(
    ("rule", "start"), [((2, 4, 4, 5), "ones:0,1,5,9,10"), ((2, 9, 0, 7), "step:3")]
)
def test_the_default_window_fits_ones_that_stall(rule, start):
    window = View.of(Tower(Rule(*rule), start), steps=40).window
    cells = oracles.diagram(rule, start, range(60), range(1, 40))
    assert 0 < window.x.high - np.flatnonzero(cells.any(axis=0)).max() < 10


def test_a_sliver_is_drawn_with_a_warning(folder):
    with pytest.warns(UserWarning, match="sliver"):
        save(Tower("1,1", "random:5000"), "a.png", steps=2, axes=True)


def test_callers_can_draw_on_a_close_up():
    ax, radius = Figure().subplots(), F(1, 2**20)
    plot(Tower(), ax, level=None, x=(1 - radius, 1 + radius), y=(1 - radius, 1 + radius))
    assert ax.get_xlim() == (1 - radius, 1 + radius)


@pytest.mark.parametrize("level", [None, 40, 4096])
@pytest.mark.parametrize("size", [(256, 256), (301, 301)])
def test_rule_60_shows_its_gasket(folder, level, size):
    save(Tower("0,0", "step"), "a.png", level=level, x=(0, 8), steps=8, size=size, palette="mono")
    ink = darkness("a.png")
    assert ink.max() > 0.75
    assert 0.04 < ink.mean() < 0.25
    x, y = size[0] * 3 // 8, size[1] * 5 // 8
    assert not ink[y - 9 : y + 9, x - 9 : x + 9].any(), "the largest triangle stays empty"


def test_a_thin_line_does_not_vanish(folder):
    save(Tower("2,0,1,1", "single"), "a.png", steps=5000, size=(100, 100), palette="mono")
    assert darkness("a.png").max() == 1


def test_numbers(folder):
    save(Tower(), "a.npy", level=1, **WINDOW)
    save(evolve("1,1", START, range(24), range(16)), "a.TXT")
    save(Tower(), "b.npy", level=1, size=(24, 16), **WINDOW)
    assert np.array_equal(np.load("a.npy"), truth(1))
    assert np.array_equal(np.genfromtxt("a.TXT", delimiter=1)[::-1], truth(0))
    assert np.array_equal(np.load("b.npy"), truth(1).reshape(16, 2, 24, 2).mean(axis=(1, 3)))


def test_an_overlay_has_a_colour_for_each_pair_of_cells(folder):
    save(Tower(), "a.png", level=1, overlay=0, size=(48, 32), **WINDOW)
    pair = np.kron(truth(0), np.ones((2, 2), int)) + 2 * truth(1)
    assert np.array_equal(pixels("a.png"), rgb(LIGHT.paper, *LIGHT.overlay)[pair])


def test_births_have_their_own_colours(folder):
    save(Tower(), "a.png", level=None, colour="birth", size=(1536, 1024), **WINDOW)
    picture, seen = pixels("a.png"), {}
    for triangle in Tower().triangles(None, (1, 15), (1, 7), min_size=F(1, 8)):
        if triangle.legs and triangle.x < 24:
            x, y = triangle.x - triangle.legs / 4, triangle.y + triangle.legs / 4
            seen.setdefault(triangle.born, set()).add(tuple(picture[int(64 * y), int(64 * x)]))
    assert [len(colours) for colours in seen.values()] == [1] * 5
    assert len(set.union(*seen.values())) == 5


def test_stars_are_ringed(folder):
    save(Tower(), "a.png", level=1, stars=True, size=(960, 640), **WINDOW)
    rows, columns = np.nonzero((pixels("a.png") == rgb(LIGHT.accent)).all(axis=2))
    stars = np.array(oracles.lone_zeros(RULE, START, 1, range(48), range(32))) * 20 + 10
    distances = np.hypot(columns - stars[:, :1], rows - stars[:, 1:])
    assert distances.min(axis=0).max() < 25
    assert distances.min(axis=1).max() < 25


@pytest.mark.parametrize("look", [{}, {"colour": "birth", "stars": True, "title": "Poster"}])
def test_a_poster_equals_the_png(folder, monkeypatch, look):
    monkeypatch.setattr(raster, "PIXELS_AT_ONCE", 256 * 256)
    for name in ("a.png", "a.tif"):
        save(Tower(), name, level=7, size=(768, 600), **WINDOW, **look)
    assert np.array_equal(pixels("a.tif"), pixels("a.png"))
    with tifffile.TiffFile("a.tif") as file:
        assert file.pages[0].is_tiled


def signed_areas(polygons):
    pieces = np.split(polygons.points, np.cumsum(polygons.sizes)[:-1])
    return [(x @ np.roll(y, -1) - y @ np.roll(x, -1)) / 2 for x, y in (p.T for p in pieces)]


@given(arrays(bool, st.tuples(st.integers(1, 8), st.integers(1, 8))))
def test_outlines_wind_once_round_each_cell(cells):
    points, sizes = outline(cells)
    winding = np.zeros(cells.shape, int)
    for polygon in np.split(points, np.cumsum(sizes)[:-1]):
        for (x0, y0), (x1, y1) in zip(polygon, np.roll(polygon, -1, axis=0), strict=True):
            assert (x0 == x1) != (y0 == y1)
            winding[min(y0, y1) : max(y0, y1), :x0] += np.sign(y1 - y0)
    assert np.array_equal(winding, cells)


@pytest.mark.parametrize(
    ("tower", "window"),
    [
        (Tower(), {"x": (F(1, 3), 20), "y": (F(5, 7), 9)}),
        (Tower("2,0", "periodic:11010"), {"x": (-7, -2), "y": (3, 9)}),
        (Tower("0,1", "step"), DEEP),
    ],
)
def test_limit_polygons_cover_the_zeros(tower, window):
    view = View.of(tower, None, **window)
    zeros = sum(signed_areas(layers(view, view.natural_size(4096))[1].polygons))
    assert zeros == pytest.approx(
        1 - tower.coverage(None, **window, size=(300, 300)).mean(), abs=2e-3
    )


@pytest.mark.parametrize("vector", [False, True])
def test_plot_puts_each_cell_in_its_place(vector):
    ax = Figure().subplots()
    assert plot(Tower(), ax, vector=vector, **WINDOW).axes is ax
    drawn = [[colour_at(ax, x + 0.5, y + 0.5) == LIGHT.ink for x in range(24)] for y in range(16)]
    assert np.array_equal(drawn, truth(0))


def test_deep_axes_say_what_they_show():
    ax = Figure().subplots()
    plot(Tower("0,1", "step"), ax, level=None, **DEEP)
    assert (ax.get_xlabel(), ax.get_xlim()) == (r"$(x - 1) \cdot 2^{202}$", (-4, 8))


@pytest.mark.parametrize("size", [(640, 480), (333, 777)])
def test_axes_keep_the_size(folder, size):
    save(Tower(), "a.png", size=size, axes=True, title=TITLE, level=None, colour="birth")
    assert pixels("a.png").shape[1::-1] == size


def test_vector_files_hold_polygons_and_plain_titles(folder):
    for name in ("a.svg", "a.pdf", "a.tex"):
        save(Tower(), name, level=None, title=TITLE, axes=True, stars=True)
    svg = ElementTree.parse("a.svg")
    assert TITLE in [text.text for text in svg.findall(".//{*}text")]
    assert not svg.findall(".//{*}image")
    assert not re.search(rb"/Subtype /(Image|Type3)", (folder / "a.pdf").read_bytes())
    assert (
        r"\$5 \textless{} \textbackslash{}x\_\{1\}\$ \& 100\% \#" in (folder / "a.tex").read_text()
    )


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs LaTeX")
def test_tikz_compiles(folder):
    save(Tower("0,1", "step"), "a.tex", level=None, title=TITLE + "\n}", axes=True, **DEEP)
    paper = r"\documentclass{article}\usepackage{tikz}\begin{document}\input{a}\end{document}"
    (folder / "paper.tex").write_text(paper)
    assert subprocess.run(["pdflatex", "-halt-on-error", "paper"], input=b"").returncode == 0


@pytest.mark.parametrize("palette", PALETTES.values())
def test_palettes_differ_in_lightness(palette):
    def lightness(*colours):
        return rgb(*colours) @ (0.299, 0.587, 0.114)

    assert np.ptp(lightness(palette.paper, palette.ink)) > 95
    assert np.ptp(lightness(palette.accent, palette.ink)) > 70
    assert len(set(np.sign(np.diff(lightness(palette.paper, *palette.births))))) == 1
    assert np.diff(np.sort(lightness(palette.paper, *palette.overlay))).min() > 8


def test_letters_that_the_font_lacks_are_reported(folder):
    with pytest.warns(UserWarning, match="lacks 漢:"):
        save(Tower(), "a.png", title="Γ é 漢")


def test_notebooks_show_pictures(folder):
    for thing in (Tower(), Tower("2,1,1,1"), evolve("1,1", "single")):
        (folder / "a.png").write_bytes(thing._repr_png_())
        with Image.open("a.png") as image:
            assert len(image.getcolors()) >= 2


def test_absurd_sizes_are_refused(folder):
    for name, options in [
        ("a.png", {"size": (10**5, 10**5)}),
        ("a.tif", {"size": (10**7, 10)}),
        ("a.txt", {"level": 30}),
        ("a.svg", {"level": None, "size": (200_000, 200_000)}),
    ]:
        with pytest.raises(LimitError):
            save(Tower("0,0", "single"), name, **options)
    assert not list(folder.iterdir())


@pytest.mark.parametrize(
    ("failure", "raised"),
    [(KeyboardInterrupt(), KeyboardInterrupt), (OSError(28, "full"), InputError)],
)
def test_a_failed_write_leaves_the_old_file(folder, failure, raised):
    def write():
        with atomic("é a.txt") as scratch:
            scratch.write_text("half")
            raise failure

    (folder / "é a.txt").write_text("old")
    with pytest.raises(raised):
        write()
    assert [path.read_text() for path in folder.iterdir()] == ["old"]
