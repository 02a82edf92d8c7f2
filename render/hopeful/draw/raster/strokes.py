"""Smooth rings and lines, as ink from 0 to 255. Places are (column, row) in pixels."""

from collections.abc import Callable
from math import ceil
from typing import Any

import numpy as np

from hopeful.core.arrays import Bytes, Shares
from hopeful.core.types import Size

LONGEST_PIECE = 64


def stroke_width(radius: float) -> float:
    return 2 * max(0.6, radius / 7)


def rings(centres: Shares, radius: float, size: Size) -> Bytes:
    ink, width = np.zeros(size[::-1], np.uint8), stroke_width(radius)
    reach = radius + width
    for centre in centres[((centres > -reach) & (centres < np.add(size, reach))).all(axis=1)]:
        _stroke(ink, centre, radius, width, lambda x, y: np.abs(np.hypot(x, y) - radius))
    return ink


def lines(ends: Shares, width: float, size: Size) -> Bytes:
    """`ends[k]` are the two ends of line k."""
    ink = np.zeros(size[::-1], np.uint8)
    for start, stop in ends:
        # Short pieces keep the work near the line, and not over the whole of its bounding box.
        pieces = max(1, ceil(np.hypot(*(stop - start)) / LONGEST_PIECE))
        dx, dy = half = (stop - start) / (2 * pieces)

        def distance(x: Any, y: Any, dx: float = dx, dy: float = dy) -> Any:
            along = np.clip((x * dx + y * dy) / (dx * dx + dy * dy + 1e-30), -1, 1)
            return np.hypot(x - along * dx, y - along * dy)

        for piece in range(pieces):
            _stroke(ink, start + (2 * piece + 1) * half, np.abs(half).max(), width, distance)
    return ink


def _stroke(
    ink: Bytes, centre: Shares, extent: float, width: float, distance: Callable[[Any, Any], Any]
) -> None:
    """Ink the pixels near a curve, given the `distance` to it of a point relative to `centre`."""
    reach = extent + width / 2 + 1
    columns, rows = (
        slice(*np.clip([int(middle - reach), int(middle + reach) + 1], 0, side))
        for middle, side in zip(centre, ink.shape[::-1], strict=True)
    )
    down, across = np.ogrid[rows, columns]
    gap = distance(across + 0.5 - centre[0], down + 0.5 - centre[1])
    added = (255 * np.clip(width / 2 + 0.5 - gap, 0, 1)).astype(np.uint8)
    np.maximum(ink[rows, columns], added, out=ink[rows, columns])
