"""The gallery beside version 0.1.0's, and stills for print at two sizes."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.timing import HOPEFUL, alone, command, faster, first_release, seconds
from hopeful import Tower, save

TEN = [str(number) for number in range(1, 11)]


def rows():
    with TemporaryDirectory() as folder, first_release() as released:
        for work, numbers, target in (("the ten figures", TEN, 2), ("the whole gallery", [], 1)):
            ours, theirs = (
                seconds(command(*program, "figures", *numbers, "-o", f"{folder}/{k}"), 3)
                for k, program in enumerate((HOPEFUL, released))
            )
            yield faster(f"`hopeful figures`, {work}", ours, "version 0.1.0", theirs, target)
        for levels in ("0..2", "0..29"):
            draw = partial(save, Tower("2,1"), Path(folder, "a.png"), level=levels, width="180mm")
            yield alone(f"panels of levels {levels}, 180 mm at 600 dpi", seconds(draw, 3))
