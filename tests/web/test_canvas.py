"""The canvas agrees with the library, pixel by pixel."""

import shlex
from fractions import Fraction
from math import floor, log2

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image

from hopeful import Tower
from hopeful.cli.main import main

FLOOR, TINT = 1 / 12, 0.08


def around(x, y, doublings):
    """An address off the dyadic grid, with the point a little to the left of its middle."""
    unit = Fraction(1, 2**doublings)
    return f"#x={x - unit / 3}:{x + unit}&y={y - unit / 7}:{y + unit * 2 / 3}"


def ink(tab):
    return 1 - tab.pixels()[::-1, :, 0] / 255


def assert_shows(tab, tower, level):
    shares = tower.coverage(level, *tab.window, tab.size)
    error = np.abs(ink(tab) - np.where(shares > 0, np.maximum(shares, FLOOR), 0))
    assert shares.std() > 0.05
    # A pixel that a triangle barely touches may or may not get the floor.
    assert error.max() < FLOOR + 0.01
    assert (error > 0.025).mean() < 0.002
    assert error.mean() < 0.002


@pytest.mark.parametrize(
    ("rule", "start"),
    [("1,1", "ones:0,5..9,11"), ("0,1", "step"), ("2,0", "random:30"), ("5,1,2,0", "bits:1011")],
)
def test_every_pixel_has_its_share_of_ones_at_any_level_and_depth(visit, rule, start):
    tower = Tower(rule, start)
    tab = visit(tower, palette="mono", x=(-10, 50))
    for level in (0, 3, 7, "limit"):
        assert_shows(tab.go(f"#x=1/3:19&y=5:20&level={level}"), tower, level)
    reduced = tower.reduced()
    x, y = reduced.tower.stars(3, y=(8, 16))[0].limit
    for level in (1003, "limit"):
        assert_shows(tab.go(f"{around(x, y / reduced.stretch, 1000)}&level={level}"), tower, level)


def test_many_cells_share_a_pixel(visit):
    tower = Tower("1,2", "random:900")
    tab = visit(tower, "#x=10:1010&y=100:900&level=2", palette="mono", x=(-9, 1100), steps=1000)
    assert_shows(tab, tower, 2)


def test_a_window_far_from_the_origin(visit):
    tower, far = Tower("1,2", "periodic:11011000000"), 10**30
    tab = visit(tower, f"#x=1e30:{far + 20}&y=4:20", palette="mono", x=(far - 9, far + 30))
    assert_shows(tab, tower, "limit")


@pytest.mark.parametrize(
    "tower", [Tower("2,1,1,1", scale_blocking=True), Tower("7,1,1,0")], ids=str
)
def test_a_rule_without_a_limit_has_its_first_levels(visit, tower):
    tab = visit(tower, palette="mono", steps=16)
    for level in (0, 2, 5):
        assert_shows(tab.go(f"#x=1/3:15&y=3:14&level={level}"), tower, level)
    assert tab.page.is_disabled("#birth")
    assert tab.page.is_disabled("#follow")
    assert tab.press("e", "b").address["level"] == "5"
    assert "no limit" in tab.text("#notice")


def test_rule_60_stops_fading_and_says_so(visit):
    tower = Tower("0,0", "single")
    tab = visit(tower, "#x=1/3:19&y=5:20&level=limit", palette="mono", x=(-10, 40))
    last = floor(log2(tab.size[0] / tab.window[0].length)) + 3
    assert_shows(tab, tower, last)
    assert f"Level {last} is drawn" in tab.text("#remark")


def test_what_is_not_exported_is_tinted(visit):
    tab = visit(Tower(), "#x=-16:24&y=-8:16", palette="mono", x=(0, 8), steps=8)
    (x, y), shown = tab.window, ink(tab)
    across, up = (
        np.linspace(*map(float, side), 2 * count + 1)[1::2]
        for side, count in zip((x, y), tab.size, strict=True)
    )
    inside = np.outer(abs(up - 4) < 4, abs(across - 4) < 4)
    assert np.abs(shown[~inside] - TINT).max() < 0.01
    assert shown[inside].mean() == pytest.approx(Tower().density(None, (0, 8), (0, 8)), abs=0.02)


@pytest.mark.parametrize(
    ("rule", "address"),
    [
        ("1,1", ""),
        ("1,1", "#x=0:12&y=1:10&level=2&stars=1&palette=gold"),
        ("1,1", "#x=0:12&y=1:10&level=limit&stars=1"),
        ("1,1", "#x=0:12&y=1:10&level=3&overlay=1"),
        ("1,1", "#x=0:12&y=1:10&level=7&overlay=6"),
        ("1,0", "#x=0:12&y=1:10&level=limit&colour=birth&palette=dark"),
        ("1,2", "#x=0:12&y=1:10&level=3&colour=birth"),
        ("0,0", "#x=0:12&y=1:10&level=limit&colour=birth"),
        ("0,1", f"{around(0, 2, 700)}&level=706&colour=birth&stars=1"),
        ("2,1,1,1", "#x=0:30&y=4:28&level=5&overlay=4"),
        ("3,0,1,0", "#x=0:12&y=1:10&level=limit&colour=birth"),
        ("3,1,1,0", "#x=0:12&y=1:10&level=2&overlay=0"),
    ],
    ids=lambda value: value[-40:],
)
def test_the_copied_command_draws_the_same_picture(visit, folder, rule, address):
    tab = visit(Tower(rule), address)
    tab.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    tab.press("r").page.wait_for_selector("#notice:has-text('copied')")
    command = tab.page.evaluate("navigator.clipboard.readText()")
    assert "'" not in command
    assert "^" not in "".join(command.split('"')[::2])
    result = CliRunner().invoke(main, shlex.split(command)[1:])
    assert result.exit_code == 0, result.output
    rendered, shown = np.asarray(Image.open("view.png").convert("RGB"), int), tab.pixels()
    assert shown.std(axis=(0, 1)).max() > 10
    assert rendered.shape == shown.shape
    if address:
        assert (np.abs(rendered - shown).max(axis=2) > 30).mean() < 0.002
        assert np.abs(rendered - shown).mean() < 0.5
    else:
        # A margin is whole pixels in the file, and need not be tinted where it is all zeros.
        assert np.abs(rendered - shown).mean() < 6


def test_a_saved_picture_is_the_canvas(visit):
    tab = visit(Tower(), colour="birth")
    with tab.page.expect_download() as saved:
        tab.page.get_by_role("button", name="Save PNG").click()
    assert saved.value.suggested_filename == "hopeful-limit.png"
    assert np.array_equal(Image.open(saved.value.path()).convert("RGB"), tab.pixels())
