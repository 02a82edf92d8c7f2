import shlex
from fractions import Fraction
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image

import oracles
from hopeful import InputError, LimitError, Start, Tower, animate, evolve, save
from hopeful.cli.main import main
from hopeful.draw.animation import stage
from hopeful.draw.palettes import LIGHT, rgb
from pictures import film, pixels, played, showing

RULE, START = (2, 1, 1, 0), "ones:0,5,6,7,8,9,11"
SMALL = {"size": (160, 90)}
WINDOW = {"x": (0, 24), "y": (0, 12)}
TINT = np.rint(255 + (rgb(LIGHT.ink)[0] - 255) * 20 / 255)


def places(frames, wanted):
    return [k for k, frame in enumerate(frames) if np.array_equal(frame, wanted)]


@pytest.fixture
def captions(monkeypatch):
    """The words that are lettered, in order."""
    said, letter = [], stage.caption_ink

    def noted(caption, *more):
        said.extend([caption] * (caption not in said))
        return letter(caption, *more)

    monkeypatch.setattr(stage, "caption_ink", noted)
    return said


@pytest.mark.parametrize(
    ("rule", "style", "levels", "palette"),
    [
        ("1,1", "scale", [0, 1, 2, 3, "limit"], "light"),
        ("1,2", "fade", [0, 1, 2, 3, "limit"], "dark"),
        ("0,0", "scale", [0, 1, 2, 3, "limit"], "#102030,#ffeedd"),
        ("3,1,1,0", "scale", [0, 1, 2, 3, "limit"], "gold"),
        ("2,1,1,1", "scale", [0, 1, 2, 3], "mono"),
    ],
)
def test_held_frames_are_the_stills_in_order(folder, rule, style, levels, palette):
    look = {"x": (3, 40), "y": (2, 21), "size": (131, 97), "palette": palette}
    path = animate.rescale(
        Tower(rule), "a.gif", level=3, style=style, frames=60, caption=False, **look
    )
    frames = film(path)[0]
    stills = [pixels(save(Tower(rule), "a.png", level=level, **look)) for level in levels]
    found = [places(frames, still)[-1] for still in stills]
    assert found == sorted(set(found))
    assert found[-1] == len(frames) - 1


def test_the_fewest_frames_are_the_levels_asked_for(folder):
    frames = film(animate.rescale(Tower(), "a.gif", level="1..2", frames=3, **WINDOW))[0]
    for level, frame in zip((1, 2), frames, strict=False):
        cells = oracles.diagram(RULE, START, range(24 << level), range(12 << level), level)
        assert np.array_equal(
            showing(frame[:384], LIGHT.ink)[:: 32 >> level, :: 32 >> level], cells
        )


def test_a_doubling_stretches_the_start_grows_twice_as_large_and_shrinks(folder):
    path = animate.rescale(Tower(), "a.gif", level=1, size=(384, 192), caption=False, **WINDOW)
    frames, durations, _ = film(path)
    pauses = [k for k, time in enumerate(durations) if time > 400]
    _, _, split, widened, grown, shrunk, ringed, held, _ = pauses
    old = oracles.diagram(RULE, START, range(24), range(12), 0)
    new = oracles.diagram(RULE, START, range(48), range(24), 1)
    ones = [showing(frame, LIGHT.ink) for frame in frames]
    assert np.array_equal(ones[split][8, 8::16], new[0, :24])
    assert np.array_equal(ones[grown][8::16, 8::16], new[:12, :24])
    assert np.array_equal(ones[shrunk][4::8, 4::8], new)

    # The window's new cells lie on either side of its middle, and move outward.
    spreads = [
        np.ptp(np.nonzero(showing(f[:85], LIGHT.accent))[1]) for f in frames[widened - 12 :][:13]
    ]
    assert spreads == sorted(spreads)
    assert spreads[0] < spreads[-1]

    # Growth goes upward. The shrinking begins and ends gently, with smooth edges.
    halfway = ones[(widened + grown) // 2]
    assert halfway[:48].any()
    assert not halfway[-48:].any()
    widths = [np.flatnonzero(one[2])[-1] for one in ones[grown : shrunk + 1]]
    speeds = -np.diff(widths)
    assert 0 <= speeds.min() <= max(speeds[0], speeds[-1]) < speeds.max() / 3
    assert len(np.unique(frames[grown + 7].reshape(-1, 3), axis=0)) > 4

    ghost = ~ones[shrunk] & ~showing(frames[shrunk], LIGHT.paper)
    assert np.array_equal(ghost[4::8, 4::8], old.repeat(2, 0).repeat(2, 1) > new)

    stars, accent = oracles.lone_zeros(RULE, START, 1, range(48), range(24)), np.zeros_like(ghost)
    for x, y in stars:
        assert showing(frames[ringed][8 * y :, 8 * x :][:8, :8], LIGHT.paper).all()
        near = np.s_[max(0, 8 * y - 8) : 8 * y + 16, max(0, 8 * x - 8) : 8 * x + 16]
        assert showing(frames[ringed][near], LIGHT.accent).any()
        accent[near] = True
    assert len(stars) > 5
    assert np.array_equal(frames[ringed][~accent], frames[held][~accent])


def test_a_deep_simulated_level_is_enlarged_truly(folder):
    look = {"x": (0, 16), "y": (0, 8), "size": (64, 32), "palette": "mono", "caption": False}
    frames = played(animate.rescale(Tower("2,1,1,1"), "a.gif", level="3..4", frames=60, **look))
    twice = oracles.coverage((2, 1, 1, 1), START, 4, (0, 8), (0, 4), (64, 32))
    assert np.abs(1 - frames[..., 0] / 255 - twice).max(axis=(1, 2)).min() < 0.06


def test_the_rescaling_names_each_automaton(folder, captions):
    tower = Tower("2,1,2,1", scale_blocking=True)
    animate.rescale(tower, "a.gif", level=2, frames=3, **SMALL)
    assert [caption.title.split(" = ")[1] for caption in captions] == [
        "CA_{2,1,2,1}",
        "CA_{2,2,4,2}",
        "CA_{2,4,8,4}",
    ]
    animate.rescale(Tower(), "a.gif", level=1, frames=3, **SMALL)
    assert "30 new stars" in captions[-2].line
    assert "limit" in captions[-1].title


def test_the_usual_rescaling_suits_a_readme(folder):
    assert animate.rescale(Tower(), "a.gif").stat().st_size < 1_500_000


def test_the_star_is_ringed_where_the_formula_says(folder, captions):
    frames = played(animate.star(Tower(), "a.gif", depth=2, frames=4, size=(440, 506)))
    values = [caption.line.split("  ")[-1] for caption in captions]
    assert values == ["(3, 5)", "(2, 7/2)", "(3/2, 11/4)", "(1, 2)"]
    assert captions[0].note == "α = −1,  L = 1,  y = 5"
    height = 506 - 70
    for n, frame in enumerate(frames[:3]):
        # The limit (1, 1) stays in its place, and the camera closes in at half the rate.
        level, cell = n + 1, height / 11 / 2 ** (n / 2)
        limit, unit = np.array([0.4 * 440, 0.15 * height]), 1 << level
        cells = oracles.diagram(RULE, START, range(unit - 2, unit + 4), range(unit + 6), level)
        for x, y in np.ndindex(6, 6):
            column, row = (limit + cell * (np.array([x - 2, y]) + 0.5)).astype(int)
            assert not showing(frame[row, column], LIGHT.paper if cells[unit + y, x] else LIGHT.ink)
        assert cells[unit + 3, 3] == 0
        marks = [(0, 0), (2, 3), (2.6, 3.5), (0.4, 3.5), *[(4, 8), (2, 7)] * (n > 0)]
        for column, row in (limit + cell * np.array(marks)).astype(int):
            assert showing(frame[row, column], LIGHT.accent)


def test_a_star_is_chosen_by_its_limit_and_is_never_sterile(folder, captions):
    animate.star(Tower(), "a.gif", at="6,1", depth=0, frames=2, **SMALL)
    assert captions[0].line.endswith("(13, 5)")
    with pytest.raises(InputError, match="no star with a limit"):
        animate.star(Tower("1,2", "ones:0,2"), "a.gif", steps=2)


def test_evolve_grows_upward_under_a_tint(folder):
    frames = played(animate.evolve(Tower(), "a.gif", x=(0, 40), steps=8, frames=10))[:, :256]
    heights = [np.count_nonzero(~(frame == TINT).all(axis=(1, 2))) for frame in frames]
    assert heights == [32, 64, 96, 128, 160, 192, 224, 256, 256, 256]
    cells = oracles.diagram(RULE, START, range(40), range(8))
    assert np.array_equal(showing(frames[3], LIGHT.accent)[96, ::32], cells[3])
    assert np.array_equal(showing(frames[-1], LIGHT.ink)[::32, ::32], cells)


@pytest.mark.parametrize(
    ("rule", "at"), [("0,1", (1, 2)), ("1,1", None), ("0,0", "1,2"), ("5,1,1,0", None)]
)
def test_the_loop_has_no_seam(folder, rule, at):
    path = animate.zoom(Tower(rule, "step"), "a.gif", at=at, loop=True, frames=12, **SMALL)
    frames = list(played(path))
    changes = [np.abs(a - b).mean() for a, b in pairwise([*frames, frames[0]])]
    assert 0 < changes[-1] < 1.2 * max(changes[:-1])


@pytest.mark.parametrize(("rule", "y"), [("0,1", 2), ("0,1", 9), ("3,0,1,0", 1)])
def test_a_dive_ends_on_the_point_with_the_real_diagram_round_it(folder, rule, y):
    options = {"at": (1, y), "x": (0, 16), "y": (0, 9), "palette": "mono", "doublings": 5}
    frames = played(animate.zoom(Tower(rule, "step"), "a.gif", frames=3, **options, **SMALL))
    closing = ("3/4", "5/4"), (y - Fraction(9, 64), y + Fraction(9, 64))
    for frame, window in (frames[0], [(0, 16), (0, 9)]), (frames[-1], closing):
        expected = Tower(rule, "step").coverage(None, *window, (160, 90))
        assert np.abs(1 - frame[..., 0] / 255 - expected).max() < 0.15


def test_what_a_dive_leaves_undrawn_is_tinted(folder):
    tower = Tower("1,1", "periodic:1100000")
    frame = played(animate.zoom(tower, "a.gif", x=(0, 1600), steps=100, frames=1, **SMALL))[0]
    assert (frame[-30:] == TINT).all()
    assert not (frame[:30] == TINT).all()


def test_towers_play_side_by_side_and_levels_too(folder):
    look = {"frames": 4, "caption": False, **WINDOW}
    towers = [Tower("0,1"), Tower("2,1,1,1")]
    both = played(animate.rescale(towers, "a.gif", level=2, size=(196, 48), **look))
    grid = played(animate.evolve(towers, "b.gif", level="1..2", size=(196, 100), **look))[-1]
    for k, tower in enumerate(towers):
        for level in 1, 2:
            still = pixels(save(tower, "a.png", level=level, size=(96, 48), **WINDOW))
            assert np.array_equal(both[level, :, 100 * k :][:, :96], still)
            assert np.array_equal(grid[52 * (1 - k) :, 100 * (level - 1) :][:48, :96], still)


def test_panels_with_colours_of_their_own_keep_them(folder):
    look = {"colour": "birth", "frames": 2, "doublings": 1}
    panels = played(animate.zoom(Tower(), "a.gif", level="2..4", size=(488, 90), **look))
    alone = played(animate.zoom(Tower(), "b.gif", level=4, **look, **SMALL))
    assert np.abs(panels[:, :, -160:] - alone).mean() < 2


@pytest.mark.parametrize("scene", [animate.rescale, animate.zoom, animate.evolve, animate.star])
def test_a_caption_is_lettered_above_the_picture(folder, scene):
    options = {"level": 1, "frames": 8, **WINDOW}
    bare = played(scene(Tower(), "a.gif", caption=False, size=(400, 300), **options))[-1]
    lettered = played(scene(Tower(), "a.gif", caption=True, size=(400, 300), **options))[-1]
    assert not np.array_equal(bare, lettered)
    assert (lettered[-1] == TINT).all()
    assert (lettered[-22:, :130] < 128).any()


@pytest.mark.parametrize(
    "line",
    [
        "rescale --rule 0,1 --rule 1,2 --level 1..2 --style fade --palette #000,#f80 --once",
        "zoom --start random:20 --seed 3 --at 5/2,4 --doublings 2 --caption --colour birth",
        "zoom --rule 2,1,1,1 --scale-blocking --fps 12.5",
        "star --rule 1,2 --start step --depth 1 --level 2 --no-caption --transparent",
        "evolve --level 0,limit --steps 5",
    ],
)
def test_the_recorded_command_makes_the_same_file(folder, line):
    words = ["animate", *line.split(), "--frames", "6", "--size", "160x90", "-o", "a.gif"]
    assert CliRunner().invoke(main, words).exit_code == 0
    first = Path("a.gif").rename("first.gif")
    with Image.open(first) as image:
        command = image.info["comment"].decode()
    assert CliRunner().invoke(main, shlex.split(command)[1:]).exit_code == 0
    assert Path("a.gif").read_bytes() == first.read_bytes()


def test_an_edited_diagram_records_no_command(folder):
    diagram = evolve("1,1", "single", steps=8)
    diagram.cells[2] ^= 1
    with Image.open(animate.evolve(diagram, "a.gif", frames=2, **SMALL)) as image:
        assert "comment" not in image.info


def test_the_start_file_is_never_replaced(folder):
    Path("start.gif").write_text("101")
    with pytest.raises(InputError, match="also the input"):
        animate.evolve(Tower("1,1", Start.from_file("start.gif")), "./start.gif")


@pytest.mark.parametrize(
    ("scene", "options", "message"),
    [
        (animate.zoom, {"fps": 100}, "frames a second"),
        (animate.zoom, {"fps": float("nan")}, "frames a second"),
        (animate.zoom, {"at": (500, 2)}, "outside the opening window"),
        (animate.zoom, {"at": 5}, "at must be a pair"),
        (animate.zoom, {"at": ("1/3", 2), "loop": True}, "powers of two"),
        (animate.zoom, {"at": ("1/2", "1/2"), "loop": True}, "flat colour"),
        (animate.zoom, {"doublings": 3, "loop": True}, "leave out doublings"),
        (animate.zoom, {"frames": 0}, "at least 1"),
        (animate.zoom, {"color": "birth"}, "use colour"),
        (animate.zoom, {"tower": "1,1"}, "must be a Tower"),
        (animate.zoom, {"path": None}, "path must be"),
        (animate.zoom, {"progress": True}, "progress must be"),
        (animate.zoom, {"path": "a.mp4", "transparent": True}, "MP4 cannot be transparent"),
        (animate.zoom, {"path": "new/%03d.gif"}, "numbered frames are PNG"),
        (animate.rescale, {"frames": 3}, "6 levels need a frame each"),
        (animate.rescale, {"level": "0,2"}, "skips no level"),
        (animate.rescale, {"style": "wipe"}, "scale, fade"),
        (animate.rescale, {"once": "yes"}, "True or False"),
        (animate.star, {"level": "limit"}, "have stars"),
        (animate.star, {"tower": Tower("2,1,1,1")}, "Γ=2"),
    ],
)
def test_bad_animations_leave_no_file(folder, scene, options, message):
    with pytest.raises(InputError, match=message):
        scene(**{"tower": Tower(), "path": "a.gif", **options})
    assert not list(folder.iterdir())


def test_absurd_animations_are_refused(folder):
    for options in ({"frames": 10**9}, {"size": (10**5, 10)}, {"doublings": 10**9}):
        with pytest.raises(LimitError):
            animate.zoom(Tower(), "a.gif", **options)
