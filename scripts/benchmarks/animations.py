"""Size, speed and memory of the animations. It needs gifsicle and the mp4 extra."""

import subprocess
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import imageio.v3 as iio

from benchmarks.timing import HOPEFUL, faster, seconds, seconds_and_megabytes, within
from hopeful import Tower, animate, life, save_life

SIZES = (960, 540), (1920, 1080)
FRAMES, MOST_MEGABYTES = 120, 300
SCENES = {
    "rescale": partial(animate.rescale, Tower(), level=1),
    "zoom": partial(animate.zoom, Tower(), frames=FRAMES),
    "zoom --loop": partial(animate.zoom, Tower("0,1", "step"), at=(1, 2), loop=True, frames=FRAMES),
    "evolve": partial(animate.evolve, Tower(), level=3, frames=FRAMES),
    "life": lambda path, size: save_life(life.run("gosper-gun", FRAMES - 1), path, size=size),
}
COMMANDS = (
    "animate rescale --frames {}",
    "animate zoom --frames {}",
    "animate evolve --level 3 --frames {}",
    "life gosper-gun --every 1 --view 80x45 --generations {}",
)


def rows():
    with TemporaryDirectory() as folder:
        for size in SIZES:
            for name, scene in SCENES.items():
                work = "{}, {}×{}".format(name, *size)
                yield from _size_and_speed(work, partial(scene, size=size), Path(folder))
        for line in COMMANDS:
            for suffix in ("gif", "apng", "webp", "mp4"):
                yield _memory(line, Path(folder, f"a.{suffix}"))


def _size_and_speed(work, scene, folder):
    gif, smallest = folder / "a.gif", folder / "smallest.gif"
    ours = seconds(partial(scene, gif), 3)
    subprocess.run(["gifsicle", "-O3", gif, "-o", smallest], check=True, capture_output=True)
    subprocess.run(["gifdiff", "--brief", gif, smallest], check=True)
    size, least = gif.stat().st_size, smallest.stat().st_size
    goal = "≤ 1.1×" + " **missed**" * (size > 1.1 * least)
    yield (
        f"| {work}, as GIF | {size / 1000:,.0f} kB | `gifsicle -O3` | {least / 1000:,.0f} kB "
        f"| {size / least:.2f}× the size | {goal} |"
    )
    # imageio is given only the distinct frames, and none of the pauses.
    frames = iio.imread(gif, mode="RGB")
    theirs = seconds(partial(iio.imwrite, smallest, frames, duration=40, loop=0), 1)
    yield faster(f"{work}, drawn and encoded", ours, "imageio, encoding alone", theirs, 2)
    yield within(f"{work}, as APNG", seconds(partial(scene, folder / "a.apng"), 3), "GIF", ours, 2)


def _memory(line, path):
    """The peak of the larger process, which for MP4 may be ffmpeg."""
    few, many = (
        seconds_and_megabytes(*HOPEFUL, *line.format(n).split(), "--size", "1920x1080", "-o", path)[
            1
        ]
        for n in (30, 300)
    )
    goal = f"< {MOST_MEGABYTES} MB" + " **missed**" * (many >= MOST_MEGABYTES)
    return (
        f"| `{line.format(300)}`, 1920×1080, {path.suffix} | {many:.0f} MB | 30 frames "
        f"| {few:.0f} MB | {many / few:.2f}× the memory | {goal} |"
    )
