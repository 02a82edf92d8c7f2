import sys
from fractions import Fraction
from functools import partial

import numpy as np

from benchmarks.baselines import numba_loop
from benchmarks.timing import HOPEFUL, command, faster, seconds, within
from hopeful import Tower


def rows():
    yield _level_8()
    yield from _depth()
    helping, importing = command(*HOPEFUL, "--help"), command(sys.executable, "-c", "import numpy")
    yield within(
        "`hopeful --help`", seconds(helping, 15), "`import numpy`", seconds(importing, 15), 2
    )


def _level_8():
    def ours():
        return Tower().coverage(8, (0, 80), (0, 64), (1280, 1024))

    def theirs():
        cells = numba_loop(Tower().start.cells(range(80)).repeat(256), 2, 256, 256, 0, 64 * 256)
        rows = cells.reshape(1024, 16, -1).sum(axis=1, dtype=np.uint16)
        return rows.reshape(1024, 1280, 16).sum(axis=2) / 256

    assert np.array_equal(ours(), theirs())
    work = "Figure 8's tower, level 8, to 1280×1024"
    return faster(work, seconds(ours, 15), "Numba loop and block mean", seconds(theirs, 3), 100)


def _depth():
    def picture(level, x, y):
        return Tower("0,1", "step").coverage(level, x, y, (3840, 2160))

    def around(centre, radius):
        return centre - Fraction(radius, 2**990), centre + Fraction(radius, 2**990)

    for name, width, height in (("on", 60, Fraction(135, 4)), ("off", 64, 36)):
        deep = partial(picture, 1000, around(1, Fraction(width, 2)), around(2, Fraction(height, 2)))
        shallow = partial(picture, 10, (0, width), (0, height))
        work = f"3840×2160 at level 1,000, zoomed 2^990, {name} the dyadic grid"
        yield within(work, seconds(deep), "level 10, unzoomed", seconds(shallow), 3)
