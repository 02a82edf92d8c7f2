from functools import partial

import numpy as np

from benchmarks.timing import alone, faster, seconds
from hopeful import survey, survey_table

WIDTH = 26


def rows():
    def ours():
        return max(
            fate.dies_at for fate in survey("2,4,4,5", period=0, width=WIDTH, window=0).finite
        )

    assert ours() == _one_word_a_start()
    work, peer = f"survey of 2,4,4,5 to width {WIDTH}, two cores", "a word a start, one core"
    yield faster(work, seconds(ours, 3), peer, seconds(_one_word_a_start, 1))
    for rule, repeats in (("2,4,4,5", 5), ("2,5,5,6", 1)):
        proof = partial(survey, rule, period=0, width=0)
        yield alone(f"proof that every finite start of {rule} dies", seconds(proof, repeats))
    for largest in ((3, 4, 4), (5, 5, 5)):
        work = "map of the rules to {},{},{}".format(*largest)
        yield alone(work, seconds(partial(survey_table, *largest), 1))


def _one_word_a_start():
    """The step by which all have died, counting each window's ones with bitwise adders."""
    latest = 0
    for first in range(1, 2**WIDTH, 2**16):
        rows, time = np.arange(first, first + 2**16, 2, dtype=np.uint64) << 4, 0
        while len(rows):
            ones, twos, fours, eights = (np.zeros_like(rows) for _ in range(4))
            for shift in range(-4, 6):
                carry = rows << shift if shift >= 0 else rows >> -shift
                for plane in (ones, twos, fours, eights):
                    plane ^= carry
                    carry = carry & ~plane
            rows = (rows | rows << 1) & ~(eights | fours & (ones | twos))
            rows, time = rows[rows != 0], time + 1
        latest = max(latest, time)
    return latest
