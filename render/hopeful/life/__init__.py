"""Conway's Life and its B/S relatives, on the plane, a board or a torus.

>>> run("glider", generations=4).fate
Fate(kind='spaceship', period=4, shift=(1, 1), generation=None)
"""

from hopeful.life.fate import Fate
from hopeful.life.pattern import Box, Pattern
from hopeful.life.presets import PRESETS
from hopeful.life.reading import parse, read
from hopeful.life.rules import Board, LifeRule
from hopeful.life.simulation import Run, run

__all__ = ["PRESETS", "Board", "Box", "Fate", "LifeRule", "Pattern", "Run", "parse", "read", "run"]
