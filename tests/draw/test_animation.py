import tracemalloc

import imageio_ffmpeg
import numpy as np
import pytest

import oracles
from hopeful import InputError, LimitError, Tower, animate, life, save_life
from hopeful.draw.palettes import LIGHT, rgb
from pictures import film, pixels

RULE, START = (2, 1, 1, 0), "ones:0,5,6,7,8,9,11"
SMALL = {"size": (160, 90)}


def showing(frame, colour):
    return (frame == rgb(colour)).all(axis=2)


@pytest.mark.parametrize("suffix", ["gif", "apng", "webp"])
def test_timing_is_kept_and_it_loops(folder, suffix):
    frames, durations, loop = film(
        animate.rescale(Tower(), f"a.{suffix}", frames=45, fps=30, **SMALL)
    )
    assert (sum(durations), loop, frames[0].shape) == (1500, 0, (90, 160, 3))
    assert min(durations) >= 20


def test_formats_show_the_same_frames(folder):
    gif, apng, webp = (
        film(animate.zoom(Tower(), f"a.{suffix}", frames=5, colour="birth", **SMALL))[0]
        for suffix in ("gif", "apng", "webp")
    )
    assert np.array_equal(gif, apng)
    assert np.array_equal(gif, webp)


def test_mp4_takes_odd_sizes(folder):
    animate.evolve(Tower(), "a.mp4", frames=7, size=(161, 91))
    assert imageio_ffmpeg.count_frames_and_secs("a.mp4")[0] == 7


def test_the_rescaling_shows_each_level_and_flashes_its_stars(folder):
    frames = film(animate.rescale(Tower(), "a.gif", level=2, x=(0, 40), y=(0, 16), frames=30))[0]
    for level in range(3):
        flash, rest = frames[10 * level + 5][:512], frames[10 * level + 9][:512]
        cells = oracles.diagram(RULE, START, range(40 << level), range(16 << level), level)
        assert np.array_equal(showing(rest, LIGHT.ink)[:: 32 >> level, :: 32 >> level], cells)
        assert showing(flash, LIGHT.accent).any() == (level > 0)
    assert not np.array_equal(frames[9][512:], frames[19][512:])


def test_evolve_grows_upward(folder):
    frames = film(animate.evolve(Tower(), "a.gif", x=(0, 40), steps=8, frames=10))[0]
    heights = [np.flatnonzero((frame[:256] < 255).any(axis=(1, 2))).max() + 1 for frame in frames]
    assert heights == [32, 64, 96, 128, 160, 192, 224, 256, 256, 256]


@pytest.mark.parametrize(("rule", "at"), [("0,1", (1, 2)), ("1,1", None), ("0,0", (1, 2))])
def test_the_loop_has_no_seam(folder, rule, at):
    frames = film(animate.zoom(Tower(rule, "step"), "a.gif", at=at, loop=True, frames=12, **SMALL))[
        0
    ]
    changes = [np.abs(a - b).mean() for a, b in zip(frames, [*frames[1:], frames[0]], strict=True)]
    assert 0 < changes[-1] < 1.2 * max(changes[:-1])


def test_a_dive_opens_on_the_window_and_ends_at_the_point(folder):
    options = {"at": (1, 2), "x": (0, 16), "y": (0, 9), "palette": "mono", "doublings": 5}
    frames = film(animate.zoom(Tower("0,1", "step"), "a.gif", frames=3, **options, **SMALL))[0]
    for frame, window in (
        (frames[0], [(0, 16), (0, 9)]),
        (frames[-1], [("3/4", "5/4"), ("119/64", "137/64")]),
    ):
        expected = Tower("0,1", "step").coverage(None, *window, (160, 90))
        assert np.abs(1 - frame[..., 0] / 255 - expected).max() < 0.1


def test_frames_are_not_kept(folder):
    def peak(frames):
        tracemalloc.start()
        animate.zoom(Tower(), "a.gif", frames=frames, size=(320, 180))
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    peak(10)
    assert peak(300) < peak(30) + 3_000_000


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"fps": 100}, "frames a second"),
        ({"fps": float("nan")}, "frames a second"),
        ({"at": (500, 2)}, "outside the opening window"),
        ({"at": ("1/3", 2), "loop": True}, "powers of two"),
        ({"at": ("1/2", "1/2"), "loop": True}, "flat colour"),
        ({"frames": 0}, "at least 1"),
    ],
)
def test_bad_animations_leave_no_file(folder, options, message):
    with pytest.raises(InputError, match=message):
        animate.zoom(Tower(), "a.gif", **options)
    assert not list(folder.iterdir())


def test_absurd_animations_are_refused(folder):
    for options in ({"frames": 10**9}, {"size": (10**5, 10)}, {"doublings": 10**9}):
        with pytest.raises(LimitError):
            animate.zoom(Tower(), "a.gif", **options)


def test_life_is_red_on_white(folder):
    frames = film(save_life(life.run("A", 2), "a.gif"))[0]
    rows, columns = zip(*(np.nonzero(showing(frame, "#d7191c")) for frame in frames), strict=True)
    assert [np.ptp(c) > 2 * np.ptp(r) for r, c in zip(rows, columns, strict=True)] == [
        True,
        False,
        True,
    ]
    assert showing(frames[0], "#ffffff").mean() > 0.5
    assert showing(pixels(save_life(life.run("acorn", 2000), "a.png")), "#d7191c").any()


def test_life_plaintext_reads_back(folder):
    run = life.run("acorn", 30)
    assert life.run(save_life(run, "a.cells"), 20).population == life.run("acorn", 50).population
    with pytest.raises(InputError, match=r"write \.rle"):
        save_life(life.run("A"), "a.cells")
