"""Start files and pictures, each at two sizes."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.timing import alone, faster, seconds
from hopeful import Start, evolve, locate, save


def rows():
    with TemporaryDirectory() as folder:
        path, picture = Path(folder, "start.csv"), Path(folder, "diagram.png")
        for width in (10**5, 10**6):
            bits = Start.random(width).bits
            for name, table in (("row", [bits]), ("column", bits)):
                np.savetxt(path, table, "%d", ",")
                ours = seconds(partial(Start.from_file, path), 3)
                theirs = seconds(partial(np.loadtxt, path, delimiter=","), 3)
                yield faster(f"a start file, a {name} of {width:,}", ours, "`np.loadtxt`", theirs)
        for steps in (500, 1581):
            save(evolve("0,1", "single", steps=steps), picture)
            yield alone(f"`locate` in a PNG, {steps:,} steps", seconds(partial(locate, picture), 3))
