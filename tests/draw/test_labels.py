"""Keys, ticks, panels and titles say what is drawn."""

import re
from fractions import Fraction

import numpy as np
import pytest

import oracles
from hopeful import Tower, save
from hopeful.draw.palettes import LIGHT, rgb
from rasterize import millimetres, page_of

TINY = Fraction(1, 2**200)
SCALE = 4


def words_of(name):
    return re.sub(r"\s", "", page_of(name).get_textpage().get_text_range())


class Read:
    """A finished page: its pixels, and where its words are among them."""

    def __init__(self, name):
        self.page = page_of(name)
        self.text = self.page.get_textpage()
        self.pixels = np.asarray(self.page.render(SCALE).to_pil().convert("RGB"))

    def box(self, words):
        """Left, middle and right columns and the middle row, of the words' first occurrence."""
        first, count = self.text.search(words).get_next()
        left, bottom, _, top = self.text.get_charbox(first)
        right = self.text.get_charbox(first + count - 1)[2]
        places = left, (left + right) / 2, right, self.page.get_height() - (bottom + top) / 2
        return [round(SCALE * place) for place in places]


@pytest.mark.parametrize("name", ["a.pdf", "a.tex"])
def test_an_overlays_key_names_each_colour_truly(folder, name):
    read = Read(save(Tower(), name, level=6, overlay=2, axes=True, steps=8))
    for label, colour in zip(("level 2 only", "level 6 only", "both"), LIGHT.overlay, strict=True):
        left, _, _, row = read.box(label)
        swatches = (read.pixels[row, :left, np.newaxis] == rgb(*LIGHT.overlay)).all(axis=2)
        assert LIGHT.overlay[np.nonzero(swatches)[1][-1]] == colour


@pytest.mark.parametrize(
    ("rule", "level", "labels"),
    [("1,1", 0, "0"), ("1,1", 3, "0123"), ("1,1", 9, "01234≥5"), ("5,1,1,0", 4, "≤234")],
)
def test_the_key_of_births_lists_the_levels_that_can_be_seen(folder, rule, level, labels):
    window = {"x": (0, 8), "steps": 8, "size": (256, 256)}
    save(Tower(rule), "a.tex", level=level, colour="birth", axes=True, **window)
    assert words_of("a.tex").endswith(f"bornatlevel{labels}")


def test_tikz_ticks_stand_at_their_cells(folder):
    # One cell, from 12 to 13 in row 0, which the ticks must frame.
    read = Read(save(Tower("1,1", "ones:12"), "a.tex", x=(11, 14), y=(0, 1), axes=True))
    columns = np.nonzero((read.pixels == rgb(LIGHT.ink)).all(axis=2))[1]
    ticks = [read.box(label)[1] for label in ("12", "13")]
    assert ticks == pytest.approx([columns.min(), columns.max()], abs=SCALE * 1.5)


@pytest.mark.parametrize("name", ["a.pdf", "a.tex"])
def test_panels_come_in_order_and_share_the_widest_window(folder, name):
    towers = [Tower("1,1", "single"), Tower("3,1,1,0", "single")]
    read = Read(save(towers, name, level="0..1", steps=6, width="170mm"))
    assert read.box("level 0")[1] < read.box("level 1")[1]
    assert read.box("2,1,1,0")[3] < read.box("3,1,1,0")[3]
    # The second rule's ones reach twice as far, and none of them may be cut off.
    ink = (read.pixels == rgb(LIGHT.ink)).all(axis=2)[:, : read.pixels.shape[1] // 2 + 40]
    middle = read.box("3,1,1,0")[3]
    reaches = [np.flatnonzero(part.any(axis=0)) for part in (ink[:middle], ink[middle:])]
    cells = [oracles.diagram((g, 1, 1, 0), "ones:0", range(20), range(6)) for g in (2, 3)]
    first, second = (np.flatnonzero(each.any(axis=0)).max() + 1 for each in cells)
    widths = [np.split(reach, np.flatnonzero(np.diff(reach) > 20) + 1)[0].size for reach in reaches]
    assert widths[1] / widths[0] == pytest.approx(second / first, rel=0.03)


@pytest.mark.parametrize(
    ("x", "name", "stated"),
    [
        (1 + Fraction(1, 2**100), "a.pdf", "0=1+2−100"),
        (3 - Fraction(1, 2**100), "a.tex", "0=3−2−100"),
        (Fraction(-5, 4), "a.pdf", "(x+5/4)"),
    ],
)
def test_deep_axes_state_their_origin(folder, x, name, stated):
    window = {"x": (x - TINY, x + TINY), "y": (2 - TINY, 2 + TINY)}
    save(Tower("0,1", "step"), name, level=None, axes=True, size=(400, 400), **window)
    assert stated in words_of(name)


def test_tikz_prints_the_title_that_was_typed(folder):
    save(Tower(), "a.tex", title='5 < \\x{1}$ & 100% # "a" -- b\n}', steps=4)
    assert words_of("a.tex") == r'5<\x{1}$&100%#"a"--b}'
    save(Tower(), "a.tex", title="łę $2^n$ and \\$", math=True, steps=4)
    assert words_of("a.tex").endswith("2nand$")


@pytest.mark.parametrize(
    ("width", "look"),
    [("85mm", {}), ("8.5cm", {"axes": True, "title": "A"}), ("241pt", {"level": "0..2"})],
)
def test_tikz_has_the_width_that_was_asked_for(folder, width, look):
    save(Tower(), "a.tex", width=width, font_size=8, steps=8, **look)
    assert millimetres("a.tex") == pytest.approx(85, abs=0.2)
