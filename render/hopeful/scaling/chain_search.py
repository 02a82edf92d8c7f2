"""Following stars from level to level by looking at cells. The paper's formula is not used here.

To find what follows the star S in cell (X, Y), `locate` reads the next level's cells beneath it:

    . . . . S S . .   2Y      S   the lower half of the star's own cell
    . ? ? ? ? ? ? .           ?   where a follower may be
    . ? ? ? ? ? ? .           .   needed to tell that a zero next to it stands alone
          and four more such rows
    . . . . . . . .   2Y-7
            2X

The cells come from direct simulation while that is affordable, and then from the tiles. Each
chain carries a small patch of tiles along, so that one more level costs one substitution.
"""

from bisect import bisect_right
from collections.abc import Sequence
from math import dist
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from hopeful.automaton.evolution import batches
from hopeful.automaton.line import activity, light_cone
from hopeful.core import limits
from hopeful.core.arrays import Bytes
from hopeful.core.types import Progress
from hopeful.core.window import ancestors, length
from hopeful.scaling.bitmap import locate
from hopeful.scaling.tiles import EMPTY
from hopeful.scaling.tower import Tower

Cell: TypeAlias = tuple[int, int]
Source: TypeAlias = Literal["simulation", "tiles"]

SIDE = 8
"""Of every box of cells and patch of tiles here."""
IN_PATCH = 4, 6
"""Where a star lies in its patch, whose children then hold any follower's patch."""
IN_BOX = 4, 7
"""Where the cell (2X, 2Y) lies in the box that is searched."""

AFFORDABLE_UPDATES = 2**29
"""For one level: a few tenths of a second."""
ROW_COST, START_COST = 4096, 64
"""In cell updates: beginning a row, and laying out one cell of the start or the rule's window."""


class Sighting(NamedTuple):
    cell: Cell
    found: Source


def follow(
    tower: Tower, level: int, cells: Sequence[Cell], depth: int, progress: Progress
) -> list[list[Sighting]]:
    """For each cell: the star in it, and its followers at up to `depth` further levels.

    A list ends at the first level that has none, and is empty if the cell itself is no star.
    """
    chains: list[list[Sighting]] = [[] for _ in cells]
    going = list(range(len(cells)))
    corners = boxes = [_moved(cell, IN_PATCH, -1) for cell in cells]
    tiles, rules = _patches(tower, level, corners), tower.tiling.rules
    for step in range(depth + 1):
        bitmaps = rules.values[_cut(tiles, corners, boxes)]
        simulated = _affordable(tower, level + step, boxes)
        if simulated:
            bitmaps[simulated] = _simulated(tower, level + step, [boxes[k] for k in simulated])
        stars = _nearest_stars(bitmaps, IN_BOX) if step else _stars_at(bitmaps, IN_PATCH)
        kept, cells = list(stars), [_moved(boxes[k], place) for k, place in stars.items()]
        going, direct = [going[k] for k in kept], set(simulated)
        for chain, k, cell in zip(going, kept, cells, strict=True):
            chains[chain].append(Sighting(cell, "simulation" if k in direct else "tiles"))
        progress(step + 1, depth + 1)
        if not going:
            break
        patches = [_moved(cell, IN_PATCH, -1) for cell in cells]
        quarters = rules.blocks(1)[_cut(tiles[kept], [corners[k] for k in kept], patches)]
        tiles = quarters.transpose(0, 1, 3, 2, 4).reshape(-1, 2 * SIDE, 2 * SIDE)
        corners = [(2 * x, 2 * y) for x, y in patches]
        boxes = [_moved((2 * x, 2 * y), IN_BOX, -1) for x, y in cells]
    return chains


def _moved(cell: Cell, by: Cell, times: int = 1) -> Cell:
    return cell[0] + times * by[0], cell[1] + times * by[1]


def _hull(boxes: Sequence[Cell]) -> tuple[range, range]:
    """The cells round the boxes with these lower left corners, from row 0 up."""
    x, y = zip(*boxes, strict=True)
    return range(min(x), max(x) + SIDE), range(max(0, min(y)), max(y) + SIDE)


def _patches(tower: Tower, level: int, corners: Sequence[Cell]) -> Bytes:
    # Asked for together, level 0 is simulated once.
    tower.tiling.roots(level, *_hull(corners))
    patches = np.full((len(corners), SIDE, SIDE), EMPTY, np.uint8)
    for patch, corner in zip(patches, corners, strict=True):
        x, y = _hull([corner])
        patch[-len(y) :] = tower.tiling.tiles(level, x, y)
    return patches


def _cut(squares: Bytes, corners: Sequence[Cell], boxes: Sequence[Cell]) -> Bytes:
    """Each box, out of the square of tiles that has the corresponding corner."""
    shifts = [_moved(box, corner, -1) for box, corner in zip(boxes, corners, strict=True)]
    every_box = np.lib.stride_tricks.sliding_window_view(squares, (SIDE, SIDE), axis=(1, 2))
    columns, rows = np.transpose(shifts)
    return np.asarray(every_box[np.arange(len(squares)), rows, columns])


def _affordable(tower: Tower, level: int, boxes: Sequence[Cell]) -> list[int]:
    """Which boxes to simulate: as many as can be afforded, lowest first."""
    if level > limits.SIMULATED_LEVEL.most:
        return []
    rule, start = tower.rule.at_level(level), tower.start
    lowest_first = sorted(range(len(boxes)), key=lambda k: boxes[k][1])

    def updates(count: int) -> int:
        x, y = _hull([boxes[k] for k in lowest_first[:count]])
        alive = start.period or length(activity(tower.rule, start, ancestors(y, level).stop))
        width = max(length(x), min(alive << level, length(light_cone(rule, x, y.stop))))
        laid_out = (len(start.pattern) << level) + rule.delta
        return y.stop * (width + ROW_COST) + START_COST * laid_out

    return lowest_first[: bisect_right(range(1, len(boxes) + 1), AFFORDABLE_UPDATES, key=updates)]


def _simulated(tower: Tower, level: int, boxes: Sequence[Cell]) -> Bytes:
    """The boxes' cells, from one pass over their light cone. Below row 0 are zeros."""
    x, y = _hull(boxes)
    corners = np.array([(left - x.start, bottom) for left, bottom in boxes])
    lefts, rows = corners[:, 0].repeat(SIDE), (corners[:, 1:] + np.arange(SIDE)).ravel()
    lines, order, first = np.zeros((len(rows), SIDE), np.uint8), np.argsort(rows), y.start
    sorted_rows = rows[order]
    for batch in batches(tower.rule.at_level(level), tower.start.at_level(level), x, y):
        here = order[slice(*np.searchsorted(sorted_rows, (first, first + len(batch))))]
        lines[here] = batch[rows[here, None] - first, lefts[here, None] + np.arange(SIDE)]
        first += len(batch)
    return lines.reshape(-1, SIDE, SIDE)


def _stars(bitmaps: Bytes) -> list[tuple[int, Cell]]:
    """The number of a bitmap and a place in it, for each star that is clear of its edges."""
    places = ((divmod(star.y, SIDE), star.x) for star in locate(bitmaps.reshape(-1, SIDE)).stars)
    return [(number, (x, y)) for (number, y), x in places if 0 < y < SIDE - 1]


def _stars_at(bitmaps: Bytes, place: Cell) -> dict[int, Cell]:
    return {number: star for number, star in _stars(bitmaps) if star == place}


def _nearest_stars(bitmaps: Bytes, place: Cell) -> dict[int, Cell]:
    return dict(sorted(_stars(bitmaps), key=lambda star: (star[0], -dist(star[1], place))))
