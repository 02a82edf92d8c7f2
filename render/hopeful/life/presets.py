"""Patterns by name: the four of the CSCI 150 Life lab, some classics, and a seeded soup."""

import numpy as np

from hopeful.core import limits
from hopeful.core.errors import whole_number
from hopeful.life.pattern import Pattern
from hopeful.life.reading import parse
from hopeful.life.rules import Board

LAB = {
    "a": "..... ..... .XXX. ..... .....",
    "b": "..... .XXX. XXX.. ..... .....",
    "c": "..... .XX.. .XX.. ..... .....",
    "d": ".X... ..X.. XXX.. ..... .....",
}
_PULSAR_TOP = "..XXX...XXX.. ............. X....X.X....X X....X.X....X X....X.X....X ..XXX...XXX.."
CLASSICS = {
    "glider": ".X. ..X XXX",
    "pulsar": f"{_PULSAR_TOP} ............. {_PULSAR_TOP[::-1]}",
    "r-pentomino": ".XX XX. .X.",
    "acorn": ".X..... ...X... XX..XXX",
    "diehard": "......X. XX...... .X...XXX",
    "gosper-gun": """
        ........................X...........
        ......................X.X...........
        ............XX......XX............XX
        ...........X...X....XX............XX
        XX........X.....X...XX..............
        XX........X...X.XX....X.X...........
        ..........X.....X.......X...........
        ...........X...X....................
        ............XX......................
    """,
}
PRESETS = (*map(str.upper, LAB), *CLASSICS, "soup")
SOUP_SIDE = 32
"""Of a soup, where a board does not give it."""


def preset(name: str, board: Board | None = None, seed: int = 0) -> Pattern | None:
    """The preset of that name in any spelling, or None. Only the soup uses `board` and `seed`."""
    key = _plain(name).replace("glidergun", "gun")
    if key == "soup":
        shape = [side or SOUP_SIDE for side in (board.sides if board else (None, None))][::-1]
        limits.POPULATION.check(shape[0] * shape[1] // 2)
        random = np.random.default_rng(whole_number("seed", seed, 0))
        return Pattern.from_array(random.integers(2, size=shape, dtype=np.uint8))
    for known, picture in (LAB | CLASSICS).items():
        if key == _plain(known) or (key in ("gosper", "gun") and known == "gosper-gun"):
            return parse("\n".join(picture.split())).on(Board(5, 5) if known in LAB else None)
    return None


def _plain(name: str) -> str:
    return name.lower().translate(str.maketrans("", "", " -_"))
