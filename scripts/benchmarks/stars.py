import numpy as np
from skimage.measure import label

from benchmarks.timing import alone, faster, seconds
from hopeful import Tower, evolve


def rows():
    def ours():
        stars = Tower("0,1", "step").stars(8, steps=32)
        return stars.y, stars.x

    def theirs():
        cells = evolve("0,256", "step", range(34 * 256), range(32 * 256 + 1)).cells
        patches = label(cells == 0, connectivity=1)
        return np.nonzero((np.bincount(patches.ravel()) == 1)[patches[:-1]])

    assert np.array_equal(ours(), theirs())
    work = "stars of level 8 of (0,1), 32 rows"
    yield faster(work, seconds(ours, 15), "`evolve`, then labelling", seconds(theirs, 3), 100)
    yield alone("stars of level 1,000 of (1,1)", seconds(lambda: Tower().stars(1000)))
    yield alone(
        "star count at level 4,096 of (0,1)", seconds(lambda: Tower("0,1").star_count(4096))
    )
