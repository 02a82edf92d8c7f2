import shutil
import subprocess
import tracemalloc
from base64 import b64decode
from io import BytesIO
from pathlib import Path
from pickle import dumps, loads

import imageio.v3 as iio
import imageio_ffmpeg
import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PIL import GifImagePlugin, Image, ImageSequence

from hopeful import Film, InputError, Tower, animate
from hopeful.core.types import silent
from hopeful.draw.animation.options import FilmOptions
from hopeful.draw.animation.writers import Record, write_film
from hopeful.draw.raster.paint import Painting
from pictures import film, pixels, played

SMALL = {"size": (160, 90)}


def write(path, frames, command="", **options):
    size, record = frames[0].indices.shape[::-1], Record(command, [])
    return write_film(path, frames, len(frames), size, FilmOptions.of(options), record, silent)


def random_frames(seed, channels=3):
    """Patches, repeats and new tables, of few colours or of 256."""
    random = np.random.default_rng(seed)
    indices, frames = np.zeros(random.integers(1, 40, 2), np.uint8), []
    for number in range(8):
        if number == 0 or random.random() < 0.4:
            count = random.choice([1, 3, 17, 255, 256, 256])
            colours = random.integers(random.choice([2, 256]), size=(count, channels), dtype="u1")
            indices = (indices.astype(int) % count).astype(np.uint8)
        indices = indices.copy()
        patch = indices[random.integers(9) :, random.integers(9) :][: random.integers(40)]
        noise = random.integers(count, size=patch.shape, dtype="u1")
        np.copyto(patch, noise, where=random.random(patch.shape) < random.choice([0.1, 1]))
        frames += [Painting(indices, colours)] * random.integers(1, 3)
    return frames


@pytest.mark.parametrize("suffix", ["gif", "apng", "webp"])
@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers(0, 10**6))
def test_any_frames_read_back_exactly(folder, suffix, seed):
    frames = random_frames(seed)
    assert np.array_equal(played(write(f"a.{suffix}", frames)), [c[i] for i, c in frames])


def test_imageio_reads_the_same_gif(folder, monkeypatch):
    # imageio changes how Pillow reads every GIF from then on.
    monkeypatch.setattr(GifImagePlugin, "LOADING_STRATEGY", GifImagePlugin.LOADING_STRATEGY)
    path = animate.zoom(Tower(), "a.gif", frames=4, transparent=True, **SMALL)
    expected, read = film(path, "RGBA")[0], iio.imread(path, mode="RGBA")[:, ::-1]
    assert np.array_equal(read, expected)
    for seed in range(40):
        path = write("a.gif", frames := random_frames(seed))
        assert np.array_equal(played(path), [colours[indices] for indices, colours in frames])
        assert np.array_equal(iio.imread(path, mode="RGB")[:, ::-1], film(path)[0])


@pytest.mark.parametrize("suffix", ["gif", "apng", "webp"])
def test_the_same_indices_in_256_other_colours(folder, suffix):
    indices, greys = np.arange(256, dtype="u1").reshape(16, 16), np.arange(256, dtype="u1")
    frames = [Painting(indices, np.column_stack([greys * 0 + red, greys, greys])) for red in (0, 1)]
    assert np.array_equal(played(write(f"a.{suffix}", frames)), [c[i] for i, c in frames])


@pytest.mark.parametrize("suffix", ["apng", "webp"])
def test_opacity_reads_back_exactly(folder, suffix):
    frames = random_frames(5, channels=4)
    shown = played(write(f"a.{suffix}", frames, transparent=True), mode="RGBA")
    assert np.array_equal(shown, [colours[indices] for indices, colours in frames])


@pytest.mark.parametrize("suffix", ["gif", "apng", "webp"])
def test_only_the_zeros_are_transparent_and_nothing_lingers(folder, suffix):
    options = {"frames": 4, "doublings": 2, **SMALL}
    solid = played(animate.zoom(Tower(), "b.gif", **options))
    clear = played(animate.zoom(Tower(), f"a.{suffix}", transparent=True, **options), mode="RGBA")
    opacity = clear[..., 3:] / 255
    assert np.abs(clear[..., :3] * opacity + 255 * (1 - opacity) - solid).max() <= 2
    assert np.array_equal(opacity[..., 0] == 0, (solid == 255).all(axis=-1))


@pytest.mark.parametrize(("suffix", "once"), [("gif", None), ("apng", 1), ("webp", 1)])
def test_timing_is_kept_and_it_loops_unless_once(folder, suffix, once):
    frames, durations, loop = film(animate.evolve(Tower(), f"a.{suffix}", frames=45, fps=30))
    assert (sum(durations), loop, len(frames)) == (1500, 0, 33)
    assert min(durations) >= 20
    assert film(animate.evolve(Tower(), f"a.{suffix}", frames=4, once=True, **SMALL))[2] == once


@pytest.mark.parametrize("suffix", ["gif", "apng"])
def test_a_pause_longer_than_a_frame_can_last(folder, suffix):
    assert sum(film(write(f"a.{suffix}", random_frames(1)[:1] * 70, fps=0.1))[1]) == 700_000


@pytest.mark.skipif(not shutil.which("gifsicle"), reason="needs gifsicle")
@pytest.mark.parametrize("scene", [animate.rescale, animate.zoom, animate.evolve, animate.star])
def test_gifsicle_finds_little_to_save(folder, scene):
    path = scene(Tower(), "a.gif", level=1, frames=40, size=(400, 300))
    subprocess.run(["gifsicle", "-O3", path, "-o", "b.gif"], check=True)
    assert path.stat().st_size <= 1.1 * Path("b.gif").stat().st_size
    assert np.array_equal(played(path), played("b.gif"))


def test_mp4_has_the_frames_in_bt709_and_starts_fast(folder):
    options = {"frames": 7, "size": (161, 91), "steps": 6, "palette": "#20c040,#e02020"}
    expected = played(animate.evolve(Tower(), "a.gif", **options))
    video = imageio_ffmpeg.read_frames(animate.evolve(Tower(), "a.mp4", **options))
    about = next(video)
    assert (about["size"], about["fps"]) == ((162, 92), 25)
    assert "bt709" in about["pix_fmt"]
    frames = np.array([np.frombuffer(frame, np.uint8).reshape(92, 162, 3) for frame in video])
    errors = np.abs(frames[:, 90::-1, :161] - expected)
    assert errors.mean() < 6
    assert np.median(errors, axis=(0, 1, 2)).max() <= 3
    content = Path("a.mp4").read_bytes()
    assert content.index(b"moov") < content.index(b"mdat")


def test_an_interrupted_mp4_waits_for_ffmpeg(folder, monkeypatch):
    started, start = [], subprocess.Popen

    def noted(*words, **options):
        started.append(start(*words, **options))
        return started[-1]

    def interrupt(done, total):
        raise KeyboardInterrupt

    monkeypatch.setattr(subprocess, "Popen", noted)
    # The traceback keeps the writer alive, as it does on the way out of a command.
    with pytest.raises(KeyboardInterrupt) as _kept:
        animate.evolve(Tower(), "a.mp4", progress=interrupt, **SMALL)
    assert started[-1].returncode == 0
    assert not list(folder.iterdir())


@pytest.mark.parametrize("name", ["a.gif", "a.apng", "a.webp", "a.mp4", "0.png"])
def test_every_format_carries_a_long_command(folder, name):
    command = "hopeful animate zoom --start file:ł" + "a" * 300 + ".txt"
    write(name.replace("0", "%d"), random_frames(0), command)
    if name == "a.mp4":
        assert command.encode() in Path(name).read_bytes()
        return
    with Image.open(name) as image:
        stored = image.info[{"a.gif": "comment", "a.webp": "xmp"}.get(name, "Comment")]
    assert command in (stored if isinstance(stored, str) else stored.decode())


def test_numbered_frames_replace_an_earlier_longer_run(folder):
    animate.evolve(Tower(), "talk/frames/%03d.png", frames=9, **SMALL)
    Path("talk/frames/notes.png").write_text("mine")
    files = animate.evolve(Tower(), "talk/frames/%03d.png", frames=6, steps=8, **SMALL).files
    expected = played(animate.evolve(Tower(), "a.gif", frames=6, steps=8, **SMALL))
    assert np.array_equal([pixels(file) for file in files], expected)
    names = sorted(file.name for file in Path("talk/frames").iterdir())
    assert names == [*(f"00{k}.png" for k in range(6)), "notes.png"]


@pytest.mark.parametrize("name", ["001.png", "999.png"])
def test_numbered_frames_lose_no_file_of_the_users(folder, name):
    Image.new("RGB", (2, 2)).save(name)
    with pytest.raises(InputError, match=f"{name} is not a frame of ours"):
        animate.evolve(Tower(), "%03d.png", frames=3, **SMALL)
    assert [(file.name, pixels(file).shape) for file in folder.iterdir()] == [(name, (2, 2, 3))]


def test_interrupted_numbered_frames_change_nothing(folder):
    def interrupt(done, total):
        if done == 3:
            raise KeyboardInterrupt

    animate.evolve(Tower(), "old/%d.png", frames=2, **SMALL)
    before = {file: file.read_bytes() for file in folder.rglob("*.png")}
    for name in "old/%d.png", "new/deep/%d.png":
        with pytest.raises(KeyboardInterrupt):
            animate.zoom(Tower(), name, progress=interrupt, **SMALL)
    assert set(folder.rglob("*")) == {folder / "old", *before}
    assert all(file.read_bytes() == content for file, content in before.items())


@pytest.mark.parametrize("suffix", ["gif", "apng", "webp"])
def test_frames_are_not_kept(folder, suffix):
    def peak(frames):
        tracemalloc.start()
        animate.evolve(Tower(), f"a.{suffix}", level=3, frames=frames, size=(320, 180))
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    peak(5)
    assert peak(100) < peak(10) + 2_000_000


def test_a_film_is_a_path(folder):
    made = animate.evolve(Tower(), "50%done.gif", frames=2, **SMALL)
    plain = Path("50%done.gif")
    assert isinstance(made, Film)
    assert isinstance(made, Path)
    assert made == plain == loads(dumps(made))
    assert {plain: 1}[made]
    assert (str(made), made.files, made.parent / "b") == ("50%done.gif", [plain], Path("b"))
    assert made.parent._repr_html_() is made.with_stem("other")._repr_html_() is None


@pytest.mark.parametrize("name", ["a.gif", "a.apng", "a.webp", "%d.png", "a.mp4"])
def test_a_film_plays_in_a_notebook(folder, name):
    html = animate.zoom(Tower(), name, frames=3, **SMALL)._repr_html_()
    content = b64decode(html.split("base64,")[1].split('"')[0])
    if name == "a.mp4":
        assert (html[:6], content) == ("<video", Path(name).read_bytes())
    else:
        assert len(list(ImageSequence.Iterator(Image.open(BytesIO(content))))) == 3
