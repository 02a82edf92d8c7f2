from functools import partial

import cellpylib
import numpy as np

from benchmarks.baselines import numba_loop, numpy_cumsum
from benchmarks.timing import faster, seconds
from hopeful import Rule, Start, evolve

RULES = (2, 0, 1, 0), (2, 64, 64, 0), (2, 1, 1, 1), (2, 64, 64, 7)
STEPS, CELLPYLIB_STEPS = 1024, 64


def rows():
    for width in (4096, 32768):
        # The ones just fill the row by the last step, so zeros beyond it are the truth.
        start = Start.random(width - STEPS, seed=1)
        first = start.cells(range(width))
        for rule in RULES:
            ours = partial(evolve, Rule(*rule), start, range(width), range(STEPS))
            numba, numpy = (partial(f, first, *rule, STEPS) for f in (numba_loop, numpy_cumsum))
            assert np.array_equal(ours(), numba())
            assert np.array_equal(ours(), numpy())
            work, time = f"`evolve` {Rule(*rule)}, {width:,} × {STEPS:,}", seconds(ours, 15)
            yield faster(work, time, "Numba running sum", seconds(numba, 15), 2)
            yield faster("", time, "NumPy cumsum", seconds(numpy), 2)
            if width == 4096:
                theirs = seconds(partial(_cellpylib, first, *rule), 1) * STEPS / CELLPYLIB_STEPS
                yield faster("", time, f"CellPyLib, scaled from {CELLPYLIB_STEPS} rows", theirs)


def _cellpylib(first, gamma, left, right, blocking):
    radius = max(gamma - 1 + left, right)

    def update(cells, place, time):
        full = cells[radius - gamma + 1 - left : radius + right + 1]
        return int(
            cells[radius - gamma + 1 : radius + 1].any() and len(full) - full.sum() > blocking
        )

    rows = np.array([first], np.int32)
    return cellpylib.evolve(rows, CELLPYLIB_STEPS, update, r=radius, memoize=True)
