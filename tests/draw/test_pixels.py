"""What a pixel shows."""

from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest
import tifffile
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PIL import Image

import oracles
import strategies
from hopeful import LimitError, Palette, Rule, Tower, animate, evolve, figure, save
from hopeful.draw.palettes import LIGHT, PALETTES, rgb
from hopeful.draw.raster import writers
from hopeful.draw.view import View
from pictures import darkness, film, pixels

RULE, START = (2, 1, 1, 0), "ones:0,5,6,7,8,9,11"
WINDOW = {"x": (0, 24), "y": (0, 16)}
in_a_folder = settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=40)


def truth(level):
    return oracles.diagram(RULE, START, range(24 << level), range(16 << level), level)


def test_large_cells_are_crisp_and_time_runs_upward(folder):
    save(Tower(), "a.png", level=1, size=(144, 96), palette="mono", **WINDOW)
    assert np.array_equal(darkness("a.png"), np.kron(truth(1), np.ones((3, 3))))


@in_a_folder
@given(strategies.rules(3), strategies.starts, st.integers(0, 2), strategies.sizes, st.data())
def test_grey_is_the_share_of_ones_above_a_floor(folder, rule, start, level, size, data):
    pixel = data.draw(st.fractions(Fraction(1, 8), 1, max_denominator=9))
    x, y = (data.draw(st.fractions(0, 4, max_denominator=7)) for _ in "xy")
    x, y = (x, x + pixel * size[0]), (y, y + pixel * size[1])
    save(Tower(rule, start), "a.png", level=level, x=x, y=y, size=size, palette="mono")
    shares = oracles.coverage(rule, start, level, x, y, size)
    expected = np.where(shares > 0, np.maximum(shares, 1 / 12), 0)
    assert np.abs(darkness("a.png") - expected).max() < 1 / 255


@in_a_folder
@given(
    strategies.tiled_rules | st.just((3, 1, 0, 0)),
    strategies.starts,
    st.sampled_from([1, 4, 9, 300, None]),
    st.fractions(Fraction(1, 40), 3, max_denominator=40),
    st.integers(1, 23),
    st.sampled_from([{}, {"colour": "birth"}, {"overlay": 0}]),
)
def test_a_picture_equals_its_parts(folder, rule, start, level, pixel, cut, look):
    def drawn(first, stop):
        x, y = (first * pixel - 2, stop * pixel - 2), (pixel / 3, pixel / 3 + 16 * pixel)
        save(Tower(rule, start), "a.png", level=level, x=x, y=y, size=(stop - first, 16), **look)
        return pixels("a.png")

    assert np.abs(drawn(0, 24) - np.hstack([drawn(0, cut), drawn(cut, 24)])).max() <= 2


def test_a_faint_picture_stays_faint(folder):
    tower, look = Tower("2,1,4,5", "periodic:10000"), {"steps": 1000, "size": "300x200"}
    for name in ("a.png", "a.tif"):
        save(tower, name, palette="mono", **look)
        assert np.abs(darkness(name) - 0.2).max() < 0.01


def test_a_thin_line_does_not_vanish(folder):
    tower = Tower("2,0,1,1", "single")
    save(tower, "a.png", x=(0, 5000), steps=5000, size=(100, 100), palette="mono")
    assert darkness("a.png").max(axis=1).min() > 0.08


@pytest.mark.parametrize(("rule", "first"), [("0,0", 0), ("3,0,0,0", 1)])
@pytest.mark.parametrize(("steps", "size"), [(1024, (192, 128)), (16, (301, 200))])
def test_the_ink_of_rule_60_never_rises(folder, rule, first, steps, size):
    inks = []
    for level in [*range(first, 9), 40, 4096, None]:
        window = {"x": (0, steps * 3 // 2), "steps": steps, "size": size}
        save(Tower(rule, "periodic:100"), "a.png", level=level, palette="mono", **window)
        inks.append(darkness("a.png").mean())
    assert all(later <= earlier + 1e-3 for earlier, later in pairwise(inks))
    assert inks[-1] > 0.03


def test_rule_60_does_not_flicker_in_a_zoom(folder):
    animate.zoom(
        Tower("0,0", "step"),
        "a.gif",
        at=(1, 2),
        loop=True,
        colour="plain",
        palette="mono",
        size=(96, 96),
        frames=8,
    )
    inks = [255 - frame.mean() for frame in film("a.gif")[0]]
    assert max(abs(np.log(a / b)) for a, b in pairwise([*inks, inks[0]])) < 0.12


@pytest.mark.parametrize(
    ("start", "x", "y", "size", "tinted"),
    [
        (START, (0, 30), (0, 16), (30, 50), {"above"}),
        (START, (0, 30), (2, 18), (30, 50), {"above", "below"}),
        (START, (0, 30), (0, 16), (90, 16), set()),
        (START, (3, 33), (0, 16), (90, 16), {"left"}),
        ("step:0", (0, 30), (0, 16), (90, 16), {"right"}),
        ("periodic:110", (0, 30), (0, 16), (90, 16), {"left", "right"}),
    ],
)
def test_a_margin_is_tinted_where_the_diagram_may_go_on(folder, start, x, y, size, tinted):
    save(Tower("1,1", start), "a.png", x=x, y=y, size=size, palette="mono")
    across, up = (size[0] - 30) // 2, (size[1] - 16) // 2
    tints = [[side in tinted for side in pair] for pair in (("below", "above"), ("left", "right"))]
    cells = oracles.diagram(RULE, start, range(*x), range(*y)).astype(float)
    expected = np.pad(cells, ((up, up), (across, across)), constant_values=0.08 * np.array(tints))
    assert np.abs(darkness("a.png") - expected).max() < 1 / 255


@pytest.mark.parametrize(
    ("rule", "start"), [((2, 4, 4, 5), "ones:0,1,5,9,10"), ((2, 9, 0, 7), "step:3")]
)
def test_the_default_window_fits_ones_that_stall(rule, start):
    window = View.of(Tower(Rule(*rule), start), steps=40).window
    cells = oracles.diagram(rule, start, range(60), range(1, 40))
    assert 0 < window.x.high - np.flatnonzero(cells.any(axis=0)).max() < 10


def test_a_sliver_is_drawn_with_a_warning(folder):
    with pytest.warns(UserWarning, match="sliver"):
        save(Tower("1,1", "random:5000"), "a.png", steps=2)


def test_numbers(folder):
    save(Tower(), "a.npy", level=1, **WINDOW)
    save(evolve("1,1", START, range(24), range(16)), "a.TXT")
    save(Tower(), "b.npy", level=1, size=(24, 16), **WINDOW)
    assert np.array_equal(np.load("a.npy"), truth(1))
    assert np.array_equal(np.genfromtxt("a.TXT", delimiter=1)[::-1], truth(0))
    assert np.array_equal(np.load("b.npy"), truth(1).reshape(16, 2, 24, 2).mean(axis=(1, 3)))


def test_an_overlay_has_a_colour_for_each_pair_of_cells(folder):
    pair = np.kron(truth(0), np.ones((2, 2), int)) + 2 * truth(1)
    expected = rgb(LIGHT.paper, *LIGHT.overlay)[pair]
    save(Tower(), "a.png", level=1, overlay=0, size=(48, 32), **WINDOW)
    assert np.array_equal(pixels("a.png"), expected)
    save(Tower(), "a.png", level=1, overlay=0, size=(12, 8), **WINDOW)
    assert np.abs(pixels("a.png") - expected.reshape(8, 4, 12, 4, 3).mean(axis=(1, 3))).max() < 12


def test_levels_that_hardly_differ_show_no_difference(folder):
    window = {"level": 21, "steps": 2000, "size": (200, 200)}
    save(Tower(), "a.png", overlay=20, **window)
    save(Tower(), "b.png", palette=f"{LIGHT.paper},{LIGHT.overlay[2]}", **window)
    assert np.abs(pixels("a.png") - pixels("b.png")).max() <= 1


def test_births_have_their_own_colours(folder):
    save(Tower(), "a.png", level=None, colour="birth", size=(1536, 1024), **WINDOW)
    picture, seen = pixels("a.png"), {}
    for triangle in Tower().triangles(None, (1, 15), (1, 7), min_size=Fraction(1, 8)):
        if triangle.legs and triangle.x < 24:
            x, y = triangle.x - triangle.legs / 4, triangle.y + triangle.legs / 4
            seen.setdefault(triangle.born, set()).add(tuple(picture[int(64 * y), int(64 * x)]))
    assert [len(colours) for colours in seen.values()] == [1] * 5
    lightness = [sum(*seen[born]) for born in range(5)]
    assert all(older > newer for older, newer in pairwise(lightness))


def test_the_oldest_triangles_of_a_stretched_tower_are_blank(folder):
    save(Tower("5,1,0,0"), "a.png", level=None, colour="birth", steps=8)
    assert pixels("a.png")[0, -1].tolist() == [255, 255, 255]


@pytest.mark.parametrize(
    "look",
    [
        {},
        {"colour": "birth", "stars": True, "title": "Poster", "mark": [(20, 3, 9)]},
        {"overlay": 1, "transparent": True},
    ],
)
def test_a_poster_equals_the_png(folder, monkeypatch, look):
    monkeypatch.setattr(writers, "PIXELS_AT_ONCE", 256 * 256)
    for name in ("a.png", "a.tif"):
        save(Tower(), name, level=7, size=(768, 1100), **WINDOW, **look)
    with Image.open("a.tif") as tiff, Image.open("a.png") as png:
        assert np.array_equal(tiff.convert("RGBA"), png.convert("RGBA"))
    with tifffile.TiffFile("a.tif") as file:
        assert file.pages[0].is_tiled


@pytest.mark.parametrize("name", ["a.png", "a.tif"])
@pytest.mark.parametrize(
    ("asked", "across", "dpi"),
    [
        ({"width": "85mm", "dpi": 300}, 1004, 300),
        ({"width": "72pt"}, 600, 600),
        ({"width": "2in", "size": "300x200"}, 300, 150),
        ({"dpi": 450, "size": "300x200"}, 300, 450),
    ],
)
def test_any_two_of_size_width_and_dpi_give_the_third(folder, name, asked, across, dpi):
    with Image.open(save(Tower(), name, **asked, **WINDOW)) as image:
        assert image.size == (across, round(across * 2 / 3))
        assert image.info["dpi"] == pytest.approx((dpi, dpi), abs=0.02)


def test_two_colours_make_a_palette(folder):
    save(Tower(), "a.png", palette="#FE0, #123456", size=(24, 16), **WINDOW)
    assert np.array_equal(pixels("a.png"), np.array([[255, 238, 0], [18, 52, 86]])[truth(0)])


@pytest.mark.parametrize("palette", [*PALETTES.values(), Palette.parse("#fff,#f5821f")])
def test_palettes_differ_in_lightness(palette):
    def lightness(*colours):
        return rgb(*colours) @ (0.299, 0.587, 0.114)

    assert np.ptp(lightness(palette.paper, palette.ink)) > 95
    assert np.ptp(lightness(palette.accent, palette.ink)) > 60
    assert len(set(np.sign(np.diff(lightness(palette.paper, *palette.births))))) == 1
    assert np.diff(np.sort(lightness(palette.paper, *palette.overlay))).min() > 4


def test_a_title_leaves_the_cells_as_they_were(folder):
    plain, titled = (pixels(save(Tower(), "a.png", title=text)) for text in ("", "Γ é"))
    assert np.array_equal(titled[: len(plain)], plain)
    assert titled[len(plain) :].min() < 40


def test_letters_that_the_font_lacks_are_reported(folder):
    with pytest.warns(UserWarning, match="lacks 漢:"):
        save(Tower(), "a.png", title="Γ é 漢")


def test_notebooks_show_pictures(folder):
    for thing in (Tower(), Tower("2,1,1,1"), evolve("1,1", "single"), figure(3)):
        (folder / "a.png").write_bytes(thing._repr_png_())
        with Image.open("a.png") as image:
            assert len(image.getcolors(10**6)) >= 2


def test_absurd_sizes_are_refused(folder):
    for name, options in [
        ("a.png", {"size": (10**5, 10**5)}),
        ("a.tif", {"size": (10**7, 10)}),
        ("a.txt", {"level": 30}),
        ("a.svg", {"level": None, "size": (200_000, 200_000)}),
        ("a.pdf", {"level": range(10**9)}),
        ("a.pdf", {"width": "9999in"}),
    ]:
        with pytest.raises(LimitError):
            save(Tower("0,0", "single"), name, **options)
    assert not list(folder.iterdir())
