"""Figures are probed at points of their own axes, so fonts and layout are free to change."""

import re

import numpy as np
import pytest

import oracles
from hopeful import InputError, figure, figures
from hopeful.draw.mpl import cells as colours
from hopeful.draw.palettes import LIGHT
from hopeful.paper.gallery import FIGURES
from pictures import colour_at, film

FIGURE_8 = (2, 1, 1, 0), "ones:0,5,6,7,8,9,11"


def shown(ax, xs, ys, level=0):
    """The colours at the centres of cells, on axes in normalized coordinates."""
    return np.array(
        [[colour_at(ax, (x + 0.5) / 2**level, (y + 0.5) / 2**level) for x in xs] for y in ys]
    )


def painted(ax, colour):
    """The cells in a colour, on squared paper. The probe is off centre, to miss marks."""
    xs, ys = (
        range(int(low + 0.5), int(high + 0.5)) for low, high in (ax.get_xlim(), ax.get_ylim())
    )
    return {(x, y) for x in xs for y in ys if colour_at(ax, x + 0.33, y) == colour}


def triangle(x, y, h):
    return {(x - i, y + j) for j in range(h) for i in range(h - j)}


def test_figure_1():
    for ax, rule in zip(figure(1).axes, [(2, 0, 1, 1), (2, 1, 1, 1)], strict=False):
        expected = oracles.diagram(rule, "ones:0", range(49), range(48))
        assert np.array_equal(shown(ax, range(49), range(48)) == LIGHT.ink, expected)


def test_figure_2():
    reasons = []
    for ax in figure(2).axes:
        *window, result = (int(text.get_text()) for text in ax.texts[:7])
        blocked, empty = window.count(0) <= 2, not any(window[2:5])
        assert result == (not blocked and not empty)
        assert [colour_at(ax, x + 0.3, 0) == colours.PALE_GREEN for x in range(6)] == [
            0,
            0,
            1,
            1,
            1,
            0,
        ]
        reasons.append("blocked" if blocked else "empty" if empty else "one")
    assert reasons == ["blocked", "blocked", "empty", "one", "one", "one"]


def test_figure_3():
    alone, supported = figure(3).axes
    assert len(triangle(0, 3, 5) - painted(alone, colours.GREEN)) <= 1
    assert painted(alone, colours.GREEN) <= triangle(0, 3, 5)
    assert not painted(alone, colours.BLUE)
    assert painted(supported, colours.BLUE) == {(x, 2) for x in range(-7, 3)}


def test_figure_4_places_a_winning_triangle():
    placed = painted(figure(4).axes[2], colours.PALE_GREEN)
    x, ys = max(x for x, _ in placed), {y for _, y in placed}
    assert placed == triangle(x, min(ys), len(ys))
    assert oracles.minimax((2, 1, 1, 2), "ones:2,6,9")(x, min(ys), len(ys)) == "P"


def test_figures_5_and_6():
    for ax in figure(5).axes:
        assert painted(ax, colours.INK) == {(2, 0), (6, 0), (9, 0)}
    for ax, blocking in zip(figure(6).axes, (2, 3), strict=True):
        next_wins = oracles.minimax((2, 1, 1, blocking), "ones:2,6,9")(8, 1, 5) == "N"
        assert ("next" in ax.get_title()) == bool(painted(ax, colours.PALE_GREEN)) == next_wins


def test_figure_7():
    axes = np.reshape(figure(7, steps=6).axes, (2, 4))
    for row, rule in zip(axes, [(2, 0, 1, 0), (2, 1, 2, 0)], strict=True):
        for level, ax in enumerate(row):
            xs, ys = range(7 << level), range(1, (6 << level) - 1)
            expected = oracles.diagram(rule, "step:0", xs, ys, level)
            assert np.array_equal(shown(ax, xs, ys, level) == LIGHT.ink, expected)


def test_figure_8():
    coarse = oracles.diagram(*FIGURE_8, range(30), range(32)).repeat(2, axis=0).repeat(2, axis=1)
    fine = oracles.diagram(*FIGURE_8, range(60), range(64), 1)
    expected = np.array([LIGHT.paper, *LIGHT.overlay])[coarse + 2 * fine]
    seen = shown(figure(8).axes[0], range(60), range(64), 1)
    stars = oracles.lone_zeros(*FIGURE_8, 1, range(60), range(64))
    for y, x in np.argwhere(seen != expected):
        assert any(abs(x - u) + abs(y - v) == 1 for u, v in stars), "only rings may cover a cell"


def test_figure_9():
    coarse, fine = figure(9).axes
    ((x, y),) = painted(fine, colours.ORANGE)
    assert oracles.lone_zeros(*FIGURE_8, 1, [x], [y]) == [(x, y)]
    first, second = painted(coarse, colours.GREEN), painted(fine, colours.GREEN)
    (u, top), v = max(first), min(y for _, y in first)
    doubled = triangle(2 * u, 2 * v - 1, 2 * (top - v + 1))
    assert second <= doubled
    assert len(doubled - second) <= 3


def test_figure_10():
    axes = np.reshape(figure(10).axes, (2, 3))
    assert [sum(y == 0 for _, y in painted(ax, colours.INK)) for ax in axes.flat] == [
        2,
        3,
        4,
        4,
        6,
        8,
    ]
    assert [painted(ax, colours.ORANGE) for ax in axes[1]] == [set(), {(3, 1)}, set()]


def test_the_added_figures():
    assert [ax.get_xlabel() for ax in figure("tiles").axes[-6:]] == [
        "1",
        "0",
        "1/2",
        "0",
        "1/2",
        "5/6",
    ]
    formula, stars = figure("convergence").axes[1].lines
    assert np.allclose(formula.get_ydata(), stars.get_ydata(), atol=0)
    ax = figure("limit").axes[0]
    assert [colour_at(ax, 0.5, 4), colour_at(ax, 4, 6), colour_at(ax, 1.8, 2.2)] == [
        LIGHT.ink,
        LIGHT.paper,
        LIGHT.births[0],
    ]


def test_the_gallery(folder):
    written = figures("out")
    assert len(written) == 3 * len(FIGURES) + 3
    assert sum(path.stat().st_size for path in written) < 5_000_000
    readme = (folder / "out/README.md").read_text()
    assert {f"out/{name}" for name in re.findall(r"]\((.+?)\)", readme)} == set(
        map(str, written[:-1])
    )
    assert "reconstructions" in readme
    assert "theorem2-sharp" in readme
    assert sum(film("out/rescale.gif")[1]) == 7000
    assert not any(b"/Type3" in path.read_bytes() for path in written if path.suffix == ".pdf")
    for path in figures("again", [2, 8]):
        assert path.read_bytes() == (folder / "out" / path.name).read_bytes()


def test_someone_elses_readme_is_safe(folder):
    (folder / "README.md").write_text("mine")
    with pytest.raises(InputError, match="would be lost"):
        figures(".")
    assert [path.read_text() for path in folder.iterdir()] == ["mine"]


def test_unknown_figures_and_keywords():
    with pytest.raises(InputError, match="unknown figure"):
        figure(11)
    with pytest.raises(InputError, match="rules, start, levels, steps"):
        figure(7, rule="1,1")
