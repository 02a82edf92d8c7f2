"""The functions that no command covers, each at two sizes, with the most memory that they hold."""

import tracemalloc
from collections import deque
from functools import partial

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

import hopeful
from benchmarks.timing import alone, seconds
from hopeful import Tower

FAR = 10**30, 10**30 + 999
CALLS = {
    "`rows`, 3,1,2,1 from `step`, {} steps": (
        lambda n: deque(hopeful.rows("3,1,2,1", "step", steps=n), 0),
        (10_000, 31_623),
    ),
    "`cells`, level 4,096, {}² cells": (
        lambda n: Tower("2,0").cells(4096, *[(2**4096, 2**4096 + n)] * 2),
        (3001, 9491),
    ),
    "`triangles`, limit of 0,1, down to 2^-{}": (
        lambda n: Tower("0,1", "step").triangles(None, min_size=2**-n),
        (9, 12),
    ),
    "`triangles`, level 90, periodic, far out, {} steps": (
        lambda n: Tower("1,2", "periodic:1101000").triangles(90, FAR, steps=n),
        (10, 100),
    ),
    "`density`, level 999, {} steps": (lambda n: Tower("3,0").density(999, steps=n), (999, 3159)),
    "`box_dimension`, rule 60, level {}": (lambda n: Tower("0,0").box_dimension(n), (6, 8)),
    "`locate`, {} steps": (
        lambda n: hopeful.locate(hopeful.evolve("0,1", "single", steps=n)),
        (500, 1581),
    ),
    "`plot`, limit, {} steps, drawn": (
        lambda n: _drawn(hopeful.plot(Tower(), Figure().subplots(), level=None, steps=n)),
        (999, 3159),
    ),
}


def _drawn(artist):
    FigureCanvasAgg(artist.figure).draw()


def rows():
    for name, (call, sizes) in CALLS.items():
        for size in sizes:
            time = seconds(partial(call, size), 3)
            tracemalloc.start()
            call(size)
            peak = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
            yield alone(name.format(f"{size:,}"), time, f"{peak / 2**20:.0f} MB")
