import shlex
from fractions import Fraction as F  # noqa: N817

import numpy as np
import pytest
from click.testing import CliRunner
from matplotlib.backend_bases import KeyEvent, MouseEvent
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from hopeful import InputError, Tower, explore
from hopeful.cli.main import main
from hopeful.draw.mpl.explorer import Explorer
from hopeful.draw.view import View
from pictures import pixels


def opened(tower, **look):
    figure = Figure((6, 4))
    FigureCanvasAgg(figure)
    explorer = Explorer(View.of(tower, **look), figure)
    figure.canvas.draw()
    return explorer


def press(explorer, key):
    explorer.figure.canvas.callbacks.process(
        "key_press_event", KeyEvent("", explorer.figure.canvas, key)
    )


def mouse(explorer, name, point, **more):
    canvas = explorer.figure.canvas
    place = explorer.ax.transData.transform(point)
    canvas.callbacks.process(name, MouseEvent(name, canvas, *place, **more))


def click(explorer, point):
    for name in ("button_press_event", "button_release_event"):
        mouse(explorer, name, point, button=1)
    return explorer.status.get_text()


def on_screen(explorer):
    explorer.figure.canvas.draw()
    left, bottom, right, top = np.rint(explorer.ax.bbox.extents).astype(int)
    return np.asarray(explorer.figure.canvas.buffer_rgba(), int)[::-1][bottom:top, left:right, :3]


def test_past_the_reach_of_floats_the_command_draws_what_is_shown(folder, capsys):
    explorer = opened(Tower("0,1", "step"), level=None, x=(0, 2), y=(1, 3))
    shallow = None
    for _ in range(25):
        explorer.zoom(F(2**10), about=(F(1), F(2)))
        shallow = on_screen(explorer) if shallow is None else shallow
    assert explorer.window.y.length < F(1, 2**240)
    assert np.abs(on_screen(explorer) - shallow).mean() < 1
    press(explorer, "r")
    assert CliRunner().invoke(main, shlex.split(capsys.readouterr().out)[1:]).exit_code == 0
    assert np.abs(pixels("view.png") - on_screen(explorer))[3:-3, 3:-3].mean() < 1


def test_keys_step_the_level_and_clicks_name_things():
    explorer = opened(Tower(), level=0, x=(0, 12), y=(0, 8))
    press(explorer, "+")
    assert click(explorer, (1.75, 2.75)) == "star (3,5) of level 1, tending to (1, 1)"
    assert click(explorer, (0.5, 4)).startswith("ones")
    press(explorer, "e")
    assert click(explorer, (1.9, 2.1)) == "triangle born at level 1: legs 1, right angle at (2, 2)"


def test_dragging_and_scrolling_move_the_window():
    explorer = opened(Tower(), level=None)
    before = explorer.window
    mouse(explorer, "button_press_event", (20, 20), button=1)
    mouse(explorer, "motion_notify_event", (15, 10))
    assert explorer.window.x.low - before.x.low == pytest.approx(5, abs=0.2)
    mouse(explorer, "scroll_event", (20, 20), step=2)
    assert explorer.window.x.length == pytest.approx(before.x.length / 2)


def test_the_zoom_key_stays_on_the_detail():
    explorer = opened(Tower(), level=None)
    explorer.figure.canvas.draw_idle = lambda: None
    for _ in range(210):
        press(explorer, "i")
    assert explorer.window.y.length < F(1, 2**200)
    assert on_screen(explorer)[5:-5, 5:-5].std(axis=(0, 1)).max() > 20


def test_a_rule_without_a_limit_says_so():
    explorer = opened(Tower("2,1,1,1"))
    press(explorer, "e")
    assert "no limit diagram" in explorer.status.get_text()
    assert click(explorer, (0.5, 0.5)) == "cell (0,0) of level 0 is 1"


def test_no_display():
    with pytest.raises(InputError, match="no display"):
        explore(Tower())
