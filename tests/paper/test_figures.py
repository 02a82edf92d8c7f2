"""Figures are probed at points of their own axes, so fonts and layout are free to change."""

from fractions import Fraction

import numpy as np
import pytest
from matplotlib.colors import to_hex

import oracles
from hopeful import InputError, Start, figure
from hopeful.draw.mpl.look import Inks
from hopeful.draw.palettes import LIGHT
from pictures import colour_at

INKS = Inks.of(LIGHT)
COLUMN = {"width": "85mm", "font_size": 8, "dpi": 300}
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


def words(drawn):
    keys = [text for legend in drawn.legends for text in legend.texts]
    return " ".join(text.get_text() for text in [*drawn.texts, *keys])


def test_figure_1():
    rules = (2, 0, 1, 1), (2, 1, 1, 1), (2, 3, 3, 3), (2, 4, 4, 5)
    random = "ones:" + ",".join(map(str, np.flatnonzero(Start.parse("random:48", 4).bits)))
    for ax, rule, start in zip(figure(1).axes, rules, ["ones:0"] * 2 + [random] * 2, strict=True):
        expected = oracles.diagram(rule, start, range(49), range(48))
        assert np.array_equal(shown(ax, range(49), range(48)) == LIGHT.ink, expected)
        assert ",".join(map(str, rule)) in ax.get_title()


@pytest.mark.parametrize(("asked", "rule"), [(None, (3, 2, 1, 2)), ("2,9,7,5", (2, 9, 7, 5))])
def test_figure_2(asked, rule):
    (gamma, left, right, blocking), reasons = rule, []
    for ax in figure(2, rule=asked).axes:
        *window, result = (int(text.get_text()) for text in ax.texts)
        blocked, empty = window.count(0) <= blocking, not any(window[left : left + gamma])
        assert result == (not blocked and not empty)
        shaded = [colour_at(ax, x + 0.35, 0) == INKS.pale_green for x in range(len(window))]
        assert shaded == [0] * left + [1] * gamma + [0] * right
        assert empty or f"|w_1|_0 = {window.count(0)} " in ax.get_xlabel()
        reasons.append("blocked" if blocked else "empty" if empty else "one")
    assert reasons == ["blocked", "blocked", "empty", "one", "one", "one"]


def test_figure_3():
    alone, supported = figure(3, rule="2,3,1,0").axes
    assert painted(alone, INKS.green) == triangle(0, 4, 5)
    assert not painted(alone, INKS.blue)
    assert painted(supported, INKS.blue) == {(x, 3) for x in range(-8, 2)}
    assert {text.get_text(): text.xy[0] for text in supported.texts[1:]} == {
        r"$\ell = 3$": -7,
        "$r = 1$": 1,
    }


def test_figure_4_places_a_winning_triangle():
    placed = painted(figure(4).axes[2], INKS.pale_green)
    x, ys = max(x for x, _ in placed), {y for _, y in placed}
    assert placed == triangle(x, min(ys), len(ys))
    assert oracles.minimax((2, 1, 1, 2), "ones:2,6,9")(x, min(ys), len(ys)) == "P"


def test_figures_5_and_6():
    for ax in figure(5).axes:
        assert painted(ax, INKS.ink) == {(2, 0), (6, 0), (9, 0)}
    for ax, blocking in zip(figure(6).axes, (2, 3), strict=True):
        next_wins = oracles.minimax((2, 1, 1, blocking), "ones:2,6,9")(8, 1, 5) == "N"
        assert ("next" in ax.get_title()) == bool(painted(ax, INKS.pale_green)) == next_wins


def test_the_window_is_white_and_at_most_b_of_its_cells_are_crossed():
    proposed, blocked, _ = figure(4).axes
    support = {(x, 4) for x in range(4, 10)}
    window = support - painted(proposed, INKS.blue)
    assert len(window) == 4
    assert window <= painted(proposed, INKS.paper)
    crossed = {cell for cell in support if colour_at(blocked, *cell) == INKS.cross}
    assert len(crossed) == 2
    assert crossed <= window


@pytest.mark.parametrize("number", [4, 5, 6])
def test_the_boards_state_their_parameters(number):
    drawn = figure(number, rule="2,3,0,1")
    assert r"$\ell = 3$,  $r = 0$" in words(drawn)
    assert "$b = 1$" in words(drawn) + drawn.axes[0].get_title()
    assert "ℓ=3, r=0 and b=1" in drawn.notes


def test_figure_7():
    axes = np.reshape(figure(7, steps=6).axes, (2, 4))
    for row, rule in zip(axes, [(2, 0, 1, 0), (2, 1, 2, 0)], strict=True):
        for level, ax in enumerate(row):
            xs, ys = range(7 << level), range(1, (6 << level) - 1)
            expected = oracles.diagram(rule, "step:0", xs, ys, level)
            assert np.array_equal(shown(ax, xs, ys, level) == LIGHT.ink, expected)


@pytest.mark.parametrize(("rule", "steps"), [((2, 1, 1, 0), 32), ((2, 1, 2, 0), 20)])
def test_figure_8(rule, steps):
    tower, drawn = (rule, FIGURE_8[1]), figure(8, rule=rule, steps=steps, width="85mm")
    xs, ys = range(2 * steps), range(2 * steps)
    coarse = oracles.diagram(*tower, range(steps), range(steps)).repeat(2, 0).repeat(2, 1)
    expected = np.array([LIGHT.paper, *LIGHT.overlay])[
        coarse + 2 * oracles.diagram(*tower, xs, ys, 1)
    ]
    stars = oracles.lone_zeros(*tower, 1, xs, ys)
    for x, y in stars:
        expected[y, x] = LIGHT.paper
    for y, x in np.argwhere(shown(drawn.axes[0], xs, ys, 1) != expected):
        assert any(abs(x - u) + abs(y - v) == 1 for u, v in stars), "only rings may cover a cell"
    (key,) = drawn.legends
    colours = {t.get_text(): h for t, h in zip(key.texts, key.legend_handles, strict=True)}
    finer = colours[rf"ones of $\mathrm{{CA}}_{{2,{2 * rule[2]}}}$ only"]
    assert to_hex(finer.get_facecolor()) == LIGHT.overlay[1]
    assert f"{steps} rows" in drawn.notes


@pytest.mark.parametrize("rule", [(2, 1, 1, 0), (2, 1, 2, 0)])
def test_figure_9(rule):
    drawn, tower = figure(9, rule=rule), (rule, FIGURE_8[1])
    coarse, fine = drawn.axes
    assert coarse.get_ylim()[1] < 32, "it is a detail of Figure 8"
    ((x, y),) = painted(fine, INKS.accent)
    assert oracles.lone_zeros(*tower, 1, [x], [y]) == [(x, y)]
    first, second = painted(coarse, INKS.green), painted(fine, INKS.green)
    (u, top), v = max(first), min(y for _, y in first)
    doubled = triangle(2 * u, 2 * v - 1, 2 * (top - v + 1))
    assert second <= doubled
    assert len(doubled - second) <= 10, "only labels may cover it"
    dots, rows = fine.lines[0].get_data()
    count = 2 * (rule[1] + rule[2]) + 1
    run = oracles.diagram(*tower, range(dots[0] - 1, dots[-1] + 2), range(y - 2, y - 1), 1)
    assert (run.tolist(), set(rows)) == ([[0, *[1] * count, 0]], {y - 2})
    (dashed,) = (each for each in coarse.patches if each.get_linestyle() != "solid")
    (left, row), (right, _) = np.ceil(dashed.get_path().get_extents().get_points()).astype(int)
    run = oracles.diagram(*tower, range(left - 1, right + 1), range(row, row + 1))
    assert (run.tolist(), row) == ([[0, *[1] * (rule[1] + rule[2] + 1), 0]], y // 2)
    assert f"the {count} cells below" in words(drawn)
    letters = {text.get_text(): text.get_position() for text in coarse.texts}
    assert letters["$A$"][0] < letters["$C$"][0] < x / 2 < letters["$D$"][0]


def test_figure_9_looks_further_if_its_rows_hold_no_such_star():
    drawn = figure(9, rule="3,4", **COLUMN)
    ((x, y),) = painted(drawn.axes[1], INKS.accent)
    assert oracles.lone_zeros((2, 3, 4, 0), FIGURE_8[1], 1, [x], [y]) == [(x, y)]
    assert "Figure 8" not in drawn.notes


def test_figure_1_has_a_panel_for_each_start_that_is_given():
    assert len(figure(1, rule="1,1", steps=4).axes) == 1
    single, step = figure(1, rule="1,1", start=["single", "step"], steps=4).axes
    assert [colour_at(ax, 3.5, 0.5) for ax in (single, step)] == [INKS.paper, INKS.ink]


def test_figure_10():
    for (coarse, fine), run in zip(np.reshape(figure(10).axes, (3, 2)), (2, 3, 4), strict=True):
        ticks = dict(zip(coarse.get_xticks(), coarse.get_xticklabels(), strict=True))
        (alpha, beta), names = ticks, [text.get_text() for text in ticks.values()]
        assert (names, beta - alpha) == ([r"$\alpha$", r"$\beta$"], run + 1)
        ones = {x for x, y in painted(coarse, INKS.pale_ink) if y == 0}
        assert ones == set(range(alpha - 1, beta + 2)) - {alpha, beta}
        letters = {text.get_text(): text.get_position() for text in coarse.texts}
        assert letters == {"$A$": (alpha, 0), "$D$": (beta, 0)}
        assert painted(fine, INKS.accent) == ({(2 * alpha + 5, 1)} if run == 3 else set())


def test_the_tiles_have_their_shares_of_ones():
    for ax in figure("tiles").axes[-6:]:
        seen = [colour_at(ax, x, y) for x in range(4, 256, 8) for y in range(7, 250, 8)]
        assert seen.count(LIGHT.ink) / len(seen) == pytest.approx(
            Fraction(ax.get_xlabel()), abs=0.05
        )


def test_the_limit_and_its_insets():
    drawn = figure("limit")
    ax, (key,) = drawn.axes[0], drawn.legends
    born_at_1 = to_hex(key.legend_handles[1].get_facecolor())
    seen = [colour_at(ax, 0.5, 4), colour_at(ax, 4, 6), colour_at(ax, 1.8, 2.2)]
    assert seen == [LIGHT.ink, LIGHT.paper, born_at_1]
    laws = [ax.get_title().split()[-1] for ax in drawn.axes]
    assert laws == ["settle", "double", "double", "triple"]
    for ax in drawn.axes:
        (inset,), (connector,) = ax.child_axes, ax.lines
        (x, right), (y, _) = inset.get_xlim(), inset.get_ylim()
        assert colour_at(inset, x + 0.4, y + 0.6) == colour_at(ax, x + 0.4, y + 0.6)
        start, end = connector.get_xydata()
        assert tuple(start) == (right, y)
        assert np.allclose(ax.transData.transform(end), (inset.bbox.x0, inset.bbox.y1))


def test_fixed_and_scaled_blocking():
    *pictures, plot = figure("blocking", rule="2,1,1,1", levels=[1], steps=6).axes
    xs, ys = (
        range(int(2 * pictures[0].get_xlim()[0]), int(2 * pictures[0].get_xlim()[1])),
        range(12),
    )
    level_0 = oracles.diagram((2, 1, 1, 1), FIGURE_8[1], range(xs[0] // 2, xs.stop // 2), range(6))
    for ax, line, blocking in zip(pictures, plot.lines, (1, 2), strict=True):
        level_1 = oracles.diagram((2, 1, 1, blocking), FIGURE_8[1], xs, ys, 1)
        assert np.array_equal(shown(ax, xs, ys, 1) == LIGHT.ink, level_1)
        differing = (level_1 != level_0.repeat(2, 0).repeat(2, 1)).mean()
        assert line.get_ydata()[0] == pytest.approx(100 * differing)


@pytest.mark.parametrize(
    ("number", "asked", "message"),
    [
        (11, {}, "unknown figure"),
        (2, {"steps": 5}, "figure 2 does not take steps: it takes rule, seed"),
        (7, {"colour": "birth"}, "no keyword colour"),
        (8, {"rules": ["1,1", "1,2"]}, "takes one rule"),
        (7, {"rule": "1,1", "rules": ["1,2"]}, "only one"),
        (7, {"rules": []}, "empty"),
        (8, {"level": "limit"}, "a number"),
        (9, {"start": "periodic:1"}, "no star"),
        (10, {"rule": "2,1,1,1"}, "figure 10: .*2,1,1,1"),
        (4, {"at": (8, 0, 1)}, "no move"),
        (3, {"height": 10**9}, "past the limit"),
        (7, {"steps": 10**5}, "past the limit"),
        ("blocking", {"rule": "1,1"}, "B > 0"),
    ],
)
def test_what_a_figure_cannot_draw_is_named(number, asked, message):
    with pytest.raises(InputError, match=message):
        figure(number, **asked)
