"""Pages, panels and plots of the game, read back from the finished file."""

import pickle
import re
from collections import Counter
from pathlib import Path

import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.text import Text
from PIL import Image
from skimage.measure import label, regionprops

import oracles
import printed
from hopeful import (
    Game,
    InputError,
    Rule,
    Tower,
    figure,
    plot,
    plot_disagreement,
    plot_game,
    save,
    save_plot,
)
from pictures import colour_at, pixels
from rasterize import millimetres, seen

COLUMN = {"width": "85mm", "font_size": 8, "steps": 6}
START = "ones:0,5,6,7,8,9,11"


def frames(path):
    """The inside of each panel of a PNG with red ink, in reading order, with row 0 lowest."""
    colours = pixels(path)
    is_frame = (colours.max(axis=2) < 110) & (np.ptp(colours, axis=2) < 30)
    boxes = [part.bbox for part in regionprops(label(is_frame)) if part.area_bbox > 8000]
    return [
        colours[a:c, b:d] for a, b, c, d in sorted(boxes, key=lambda box: (-box[0] // 9, box[1]))
    ]


def at_cells(panel, columns, rows):
    ys, xs = (
        ((np.arange(n) + 0.5) * size / n).astype(int)
        for n, size in zip((rows, columns), panel.shape, strict=False)
    )
    return panel[np.ix_(ys, xs)]


@pytest.mark.parametrize("name", ["a.pdf", "a.svg", "a.eps"])
@pytest.mark.parametrize("look", [{}, {"title": "$x^2$", "math": True}, {"axes": True}])
def test_a_vector_file_has_the_width_and_the_same_bytes_each_time(folder, name, look):
    # 252.1 points, which a bounding box must not round up.
    first = save(Tower(), name, steps=4, width="88.94mm", **look).read_bytes()
    assert millimetres(name) == pytest.approx(88.94, abs=0.18)
    assert not re.search(rb"/Type3|/FontType 3|CreationDate", first)
    assert name != "a.eps" or b"%%BoundingBox: 0 0 252 " in first
    assert (
        name == "a.eps"
        or save(Tower(), name, steps=4, width="88.94mm", **look).read_bytes() == first
    )


@pytest.mark.parametrize("name", ["a.png", "a.tif"])
@pytest.mark.parametrize("transparent", [False, True])
def test_a_bitmap_has_width_times_dpi_pixels(folder, name, transparent):
    save(Tower(), name, axes=True, dpi=300, transparent=transparent, **COLUMN)
    with Image.open(name) as image:
        assert (image.width, round(image.info["dpi"][0])) == (1004, 300)
        assert image.getpixel((0, 0))[3:] == (0,) * transparent


@pytest.mark.parametrize(
    "look", [{"axes": True}, {"level": "0..2"}, {"title": "a", "font": "sans"}]
)
def test_a_size_is_kept_to_the_pixel(folder, look):
    assert pixels(save(Tower(), "a.png", steps=4, size=(701, 333), **look)).shape == (333, 701, 3)


@pytest.mark.parametrize("name", ["a.png", "a.pdf"])
def test_the_margin_above_a_titled_picture_is_tinted(folder, name):
    save(Tower(), name, steps=8, size=(200, 400), title="a", font="serif")
    colours = seen(name, (200, 400))
    assert (colours[5] == 255).all()
    assert (colours[-5] < 250).all()


@pytest.mark.parametrize(("width", "across"), [("85mm", 2), ("180mm", 4)])
def test_panels_hold_each_rule_at_each_level(folder, width, across):
    rules = (2, 1, 1, 0), (2, 0, 2, 1)
    asked = {"level": "0..3", "x": (0, 6), "palette": "#fff,#f00", **COLUMN, "width": width}
    towers = [Tower(rule, START) for rule in rules]
    panels = frames(save(towers, "a.png", dpi=300, **asked))
    order = [(rule, level) for rule in rules for level in range(4)]
    order = order if across == 4 else sorted(order, key=lambda panel: panel[1])
    for panel, (rule, level) in zip(panels, order, strict=True):
        side = range(6 << level)
        ones = at_cells(panel[2:-2, -len(panel) + 8 :], len(side), len(side))[..., 1] < 128
        assert (ones != oracles.diagram(rule, START, side, side, level)).mean() < 0.1
    save(towers, "a.pdf", **asked)
    names = re.findall(r"rule2,\d,\d,\d,level\d", printed.words("a.pdf"))
    assert names == [f"rule{Rule(*rule)},level{level}" for rule in rules for level in range(4)]
    assert printed.words("a.pdf").count("x") == across
    assert printed.clipped_or_overlapping("a.pdf") == []


def test_one_key_is_true_of_every_panel(folder):
    asked = {"level": "1,4", "colour": "birth", "x": (0, 8), **COLUMN, "dpi": 300}
    # Under rule 0,1, the largest triangles of one colour are those born at level 1.
    coarse, fine = (
        Counter(map(tuple, panel[panel[..., 0] > panel[..., 2] + 30])).most_common(1)[0][0]
        for panel in frames(save(Tower("0,1", "step"), "a.png", **asked))
    )
    assert coarse == fine
    save(Tower(), "a.pdf", level="1,2", overlay=0, **COLUMN)
    assert "level2only" not in printed.words("a.pdf")


@pytest.mark.parametrize(
    "look",
    [
        {"title": "a long title, " * 9 + "w" * 150},
        {"title": "the sum $a + b$ " * 9, "math": True, "axes": True},
        {"x": (0, 3), "steps": 300, "level": "0..2"},
        {"x": (10**7, 10**7 + 12), "axes": True},
        {"x": "1/3:1/3+2^-200", "y": "2:2+2^-200", "steps": None, "level": "200,201"},
    ],
)
def test_long_text_is_laid_out_for_the_width(folder, look):
    save(Tower("0,1", "step"), "a.pdf", **COLUMN | look)
    assert printed.clipped_or_overlapping("a.pdf") == []
    assert ("x0=" in printed.words("a.pdf")) == ("y" in look)


def test_a_poster_is_not_refused_for_pixels_that_it_does_not_have(folder):
    assert millimetres(save(Tower(), "a.pdf", width="1189mm", axes=True)) == pytest.approx(
        1189, 1e-5
    )


def test_svg_text_has_its_letters_and_a_fallback(folder):
    svg = save(Tower(), "a.svg", steps=4, axes=True, title="<b> & $5").read_text("utf-8")
    assert "&lt;b&gt; &amp; $5" in svg
    assert {
        text.rpartition(" ")[2] for text in re.findall('<t[es][^>]*font-family: ([^;"]*)', svg)
    } == {"serif"}
    assert "font-family: 'STIXGeneral'; font-style: italic; src: url(data:" in svg


@pytest.mark.parametrize(
    ("font", "named"), [("sans", b"DejaVuSans"), ("dejavu serif", b"DejaVuSerif")]
)
def test_the_font_is_used_for_text_and_mathematics(folder, font, named):
    pdf = save(Tower(), "a.pdf", steps=4, axes=True, font=font).read_bytes()
    assert all(named in name for name in re.findall(rb"/BaseFont (\S+)", pdf) or [b""])


@pytest.mark.parametrize(
    ("name", "look", "message"),
    [
        ("a.eps", {"transparent": True}, "EPS has no transparency"),
        ("a.pdf", {"axes": True, "width": "2cm"}, "larger width"),
        ("a.png", {"level": "0..19", "size": (400, 100)}, "no room"),
        ("a.svg", {"title": "$" + "x" * 99 + "$", "math": True, "width": "6cm"}, "off the page"),
        ("a.pdf", {"title": "$" + "x" * 300 + "$", "math": True}, "off the page"),
    ],
)
def test_what_cannot_be_printed_is_refused(folder, name, look, message):
    with pytest.raises(InputError, match=message):
        save(Tower(), name, steps=4, **look)
    assert not list(folder.iterdir())


def test_no_way_of_saving_gives_type_3_or_another_width(folder):
    ours, users = figure(3, width="3in"), Figure((3, 2))
    plot(Tower(), users.subplots(), steps=2)
    with mpl.rc_context({"savefig.bbox": "tight"}):
        ours.savefig("a.pdf")
        save_plot(users, "b.pdf")
    with PdfPages("c.pdf") as pages:
        pages.savefig(ours)
    plot(Tower(), steps=2)
    plt.gcf().set_figwidth(3)
    plt.savefig("d.pdf")
    plt.close()
    for name in ("a.pdf", "b.pdf", "c.pdf", "d.pdf"):
        assert b"/Type3" not in Path(name).read_bytes(), name
        assert millimetres(name) == pytest.approx(76.2, abs=0.01)
    assert mpl.rcParams["pdf.fonttype"] == 3


@pytest.mark.parametrize("suffix", ["pdf", "eps"])
def test_a_users_own_figure_gets_no_type_3_once_we_have_drawn_on_it(folder, suffix):
    users, other = Figure((3, 2)), Figure((3, 2))
    plot(Tower(), users.subfigures(1, 2)[0].subplots(), steps=2)
    for each, name in ((users, "a"), (pickle.loads(pickle.dumps(users)), "b"), (other, "c")):
        each.suptitle("mine")
        each.savefig(path := Path(f"{name}.{suffix}"))
        assert bool(re.search(rb"/Type3|/FontType 3", path.read_bytes())) == (each is other)
    assert suffix != "pdf" or "mine" in printed.words("a.pdf")


@pytest.mark.parametrize("font_type", [3, 42])
def test_pdf_pages_keep_text_as_text_if_that_gives_no_type_3(folder, font_type):
    plot(Tower(), ax := Figure((3, 2)).subplots(), steps=2, title="mine")
    with mpl.rc_context({"pdf.fonttype": font_type}), PdfPages("a.pdf") as pages:
        pages.savefig(ax.figure)
    assert b"/Type3" not in Path("a.pdf").read_bytes()
    assert ("mine" in printed.words("a.pdf")) == (font_type == 42)
    assert not any(text.get_path_effects() for text in ax.figure.findobj(Text))


def test_axes_that_are_not_plain_are_refused():
    with pytest.raises(InputError, match="not polar"):
        plot(Tower(), Figure().add_subplot(projection="polar"))


def test_each_position_has_the_colour_that_the_key_gives_its_outcome():
    rule, game = (2, 1, 1, 1), Game("2,1,1,1", START)
    plot_game(game, "12,8,2", ax := Figure((8, 4), 200, layout="constrained").subplots())
    key, outcome = ax.get_legend(), oracles.minimax(rule, START)
    entries = dict(zip((text.get_text() for text in key.texts), key.legend_handles, strict=True))
    line = [move.triangle for move in game.best_line("12,8,2") if move.triangle]
    assert {outcome(each.x, each.y, each.h) for each in line} == {"P", "N"}
    for each in line:
        colour = entries[f"{outcome(each.x, each.y, each.h)}-position"].get_facecolor()
        assert colour_at(ax, each.x + 0.33, each.y) == to_hex(colour)
    # The docs and Figures 3 to 6 have P-positions in green.
    assert np.argmax(entries["P-position"].get_facecolor()[:3]) == 1


def test_the_map_marks_each_kind_of_disagreement():
    rule, side = (2, 0, 1, 1), range(6)
    ax = Figure((8, 4), 200, layout="constrained").subplots()
    plot_disagreement(Game(rule, "ones:0"), ax, x=(0, 6), steps=6)
    ones, outcome = oracles.diagram(rule, "ones:0", side, side), oracles.minimax(rule, "ones:0")
    expected = {
        (x, y)
        for x in side
        for y in side[1:]
        if not ones[y, x]
        and "P" not in (outcome(x, y - h + 1, h) for h in range(1, y + 1 + (not 0 <= x <= y)))
    }
    colour = to_hex(ax.get_legend().legend_handles[0].get_facecolor())
    assert expected
    assert {(x, y) for x in side for y in side if colour_at(ax, x, y) == colour} == expected
