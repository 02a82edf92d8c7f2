"""Stars as text, a batch at a time: a table, CSV or JSON."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hopeful.core import limits
from hopeful.core.types import Progress, silent
from hopeful.core.window import Bounds
from hopeful.scaling.stars import Stars
from hopeful.scaling.tower import Tower

FORMATS = ".txt", ".csv", ".json"
COLUMNS = "level", "x", "y", "fertile", "parent_x", "parent_y", "limit_x", "limit_y"
_JSON_STAR = (
    '{{"level": {}, "x": {}, "y": {}, "fertile": {}, "parent": [{}, {}], "limit": ["{}", "{}"]}}'
)


def listing(
    tower: Tower,
    form: str,
    level: int,
    steps: int | None = None,
    x: Bounds | None = None,
    y: Bounds | None = None,
    progress: Progress = silent,
) -> Iterator[str]:
    """Pieces of text in one of FORMATS. Limit points are exact fractions, like `7/2`."""
    count = tower.star_count(level, steps, x, y)
    (limits.TABLED if form == ".txt" else limits.STREAMED).check(count)

    def batches() -> Iterator[list[tuple[str, ...]]]:
        done = 0
        for stars in filter(None, tower.star_batches(level, steps, x, y)):
            yield _rows(stars)
            progress(done := done + len(stars), count)

    if form == ".csv":
        yield ",".join(COLUMNS) + "\n"
        yield from ("\n".join(map(",".join, rows)) + "\n" for rows in batches())
    elif form == ".json":
        yield f'{{"level": {level}, "count": {count}, "stars": ['
        for number, rows in enumerate(batches()):
            text = ",\n".join(_JSON_STAR.format(*row) for row in rows)
            yield (",\n" if number else "\n") + text.replace("[, ]", "null").replace(
                '["", ""]', "null"
            )
        yield "\n]}\n"
    else:
        table = [COLUMNS, *(row for rows in batches() for row in rows)]
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        for row in table:
            yield (
                "  ".join((cell or "-").rjust(w) for cell, w in zip(row, widths, strict=True))
                + "\n"
            )
        yield f"{count:,} star{'s' * (count != 1)} of level {level}\n"


def _rows(stars: Stars) -> list[tuple[str, ...]]:
    def where(present: NDArray[np.bool_], texts: list[str]) -> list[str]:
        return [text if keep else "" for text, keep in zip(texts, present.tolist(), strict=True)]

    columns = [
        [str(stars.level)] * len(stars),
        *(_dyadic(cells, 0) for cells in (stars.x, stars.y)),
        ["true" if fertile else "false" for fertile in stars.fertile.tolist()],
        *(where(stars.has_parent, _dyadic(c >> 1, 0)) for c in (stars.x + 1, stars.y + 3)),
        *(where(stars.fertile, _dyadic(c, stars.level)) for c in (stars.x - 1, stars.y - 3)),
    ]
    return list(zip(*columns, strict=True))


def _dyadic(numerators: NDArray[Any], level: int) -> list[str]:
    """Each numerator over 2^level, in lowest terms."""
    if level == 0:
        return list(map(str, numerators.tolist()))
    if level > 60:
        numerators = numerators.astype(object)
    marked = numerators | 1 << level
    common = marked & -marked
    pairs = zip((numerators // common).tolist(), ((1 << level) // common).tolist(), strict=True)
    return [str(top) if bottom == 1 else f"{top}/{bottom}" for top, bottom in pairs]
