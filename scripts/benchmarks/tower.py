"""What a tower's methods cost, beside the simplest case of the same work."""

from fractions import Fraction
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.timing import HOPEFUL, alone, seconds, seconds_and_megabytes, within
from hopeful import Tower

SIZE_4K = 3840, 2160


def rows():
    yield from _off_the_grid()
    yield from _reduction()
    yield from _two_levels()
    yield from _many_steps()


def _off_the_grid():
    def picture(width):
        return Tower("0,1", "step").coverage(10, (0, width), (0, width * Fraction(9, 16)), SIZE_4K)

    on_it = seconds(partial(picture, 60), 15)
    for width in (64, Fraction(6421, 100)):
        work = f"`coverage`, 3840×2160, {float(width):g} cells wide: off the dyadic grid"
        yield within(work, seconds(partial(picture, width), 15), "on it", on_it, 3)


def _reduction():
    def picture(gamma):
        height = Fraction(1080, gamma - 1)
        window = (0, 64), (0, height / 30)
        return Tower((gamma, 1, 1, 0)).coverage("limit", *window, (1920, int(height)))

    plain = seconds(partial(picture, 2), 15)
    for gamma in (3, 9):
        work = f"`coverage`, limit of Γ={gamma}, 1,920 wide"
        yield within(work, seconds(partial(picture, gamma), 15), "Γ=2", plain, 1.5)


def _two_levels():
    def distance(level, **window):
        return Tower().distance(level, level + 1, **window)

    deep, shallow = (seconds(partial(distance, level), 15) for level in (1000, 3))
    yield within("`distance(1000, 1001)`", deep, "`distance(3, 4)`", shallow, 3)
    for steps in (1000, 3163):
        yield alone(
            f"`distance(3, 4)`, {steps:,} steps", seconds(partial(distance, 3, steps=steps))
        )
    scaled = Tower("2,3,3,3", scale_blocking=True)
    for level in (7, 9):
        work = f"`distance({level - 1}, {level})`, 2,3,3,3 with scaled blocking, 16 steps"
        yield alone(work, seconds(partial(scaled.distance, level - 1, level, steps=16), 3))
    for side in (701, 2217):
        picture = partial(Tower().joint_coverage, 20, "limit", (0, 99), (0, 99), (side, side))
        yield alone(f"`joint_coverage`, level 20 and the limit, {side:,}² pixels", seconds(picture))


def _many_steps():
    with TemporaryDirectory() as folder:

        def render(options):
            words = *HOPEFUL, "render", *options.split(), "-o", str(Path(folder, "a.png"))
            return min(seconds_and_megabytes(*words) for _ in range(3))

        (limit, megabytes), (level_0, _) = (
            render(f"--level {level} --steps 30000") for level in ("limit", 0)
        )
        work = f"`render --level limit --steps 30000`, in {megabytes:.0f} MB"
        yield within(work, limit, "level 0", level_0, 2)
        for options in (
            "--level limit --steps 20000 --colour birth",
            "--rule 2,3,3,3 --scale-blocking --level 9 --steps 16",
        ):
            time, megabytes = render(options)
            yield alone(f"`render {options}`", time, f"{megabytes:.0f} MB")
