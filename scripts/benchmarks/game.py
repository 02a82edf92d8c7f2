import runpy
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.baselines import numpy_cumsum
from benchmarks.timing import faster, seconds, within
from hopeful import Game, Start

minimax = runpy.run_path(str(Path(__file__).parents[2] / "tests" / "oracles.py"))["minimax"]


def rows():
    start, side = Start.random(4096, seed=1), range(4096)
    for rule in ((2, 1, 1, 1), (3, 40, 40, 9)):
        text = ",".join(map(str, rule))
        ours = seconds(lambda text=text: Game(text, start).outcomes(side, side), 3)
        theirs = seconds(partial(numpy_cumsum, start.bits, *rule, 4096), 3)
        yield within(f"game {text}, 4,096 × 4,096", ours, "NumPy cumsum evolution", theirs, 10)

    def solver():
        return Game("2,1,1,1", "ones:2,6,9").outcomes(range(40), range(1, 40))

    def literal():
        play = minimax((2, 1, 1, 1), "ones:2,6,9")
        return [[play(x, y, 1) == "N" for x in range(40)] for y in range(1, 40)]

    assert np.array_equal(solver(), literal())
    yield faster("game 2,1,1,1, 40 × 40", seconds(solver), "memoized minimax", seconds(literal, 3))
