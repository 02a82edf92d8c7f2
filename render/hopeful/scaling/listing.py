"""Stars and triangles as tables, whose rows are made only as they are read."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from hopeful.core import limits
from hopeful.core.table import Table
from hopeful.core.table_formats import Row, counted
from hopeful.core.text import level_name
from hopeful.core.types import Progress
from hopeful.core.window import Bounds

if TYPE_CHECKING:
    from hopeful.scaling.stars import Stars
    from hopeful.scaling.tower import Tower
    from hopeful.scaling.triangles import Triangles

STAR_COLUMNS = "level", "x", "y", "fertile", "parent_x", "parent_y", "limit_x", "limit_y"
_JSON_STAR = (
    '{{"level": {}, "x": {}, "y": {}, "fertile": {}, "parent": [{}, {}], "limit": ["{}", "{}"]}}'
)


class StarTable(Table):
    """There may be 10^9 rows, so CSV and JSON are written from whole arrays, not cell by cell."""

    def __init__(
        self, level: int, count: int, batches: Callable[[], Iterable["Stars"]], source: Path | None
    ) -> None:
        note = f"{counted(count, 'star')} of level {level}"
        super().__init__(STAR_COLUMNS, (), notes=[note], inputs=[source])
        self.level, self.count, self.batches = level, count, batches

    def __len__(self) -> int:
        return self.count

    def __iter__(self) -> Iterator[Row]:
        unit = 1 << self.level
        for stars in self.batches():
            columns = stars.x, stars.y, stars.fertile, stars.has_parent, *stars.parents
            lists = (column.tolist() for column in (*columns, *stars.limits))
            for x, y, fertile, has_parent, *ends in zip(*lists, strict=True):
                parent = ends[:2] if has_parent else (None, None)
                limit = (Fraction(end, unit) for end in ends[2:]) if fertile else (None, None)
                yield self.level, x, y, fertile, *parent, *limit

    def _csv(self, progress: Progress) -> Iterator[str]:
        yield ",".join(self.names) + "\n"
        yield from ("\n".join(map(",".join, rows)) + "\n" for rows in self._texts(progress))

    def _json(self, progress: Progress) -> Iterator[str]:
        yield f'{{"level": {self.level}, "count": {self.count}, "stars": ['
        for number, rows in enumerate(self._texts(progress)):
            text = ",\n".join(_JSON_STAR.format(*row) for row in rows)
            text = text.replace("[, ]", "null").replace('["", ""]', "null")
            yield (",\n" if number else "\n") + text
        yield "\n]}\n"

    def _texts(self, progress: Progress) -> Iterator[Iterator[tuple[str, ...]]]:
        done = 0
        for stars in filter(None, self.batches()):
            yield _star_texts(stars)
            progress(done := done + len(stars), self.count)


class TriangleTable(Table):
    def __init__(self, triangles: "Triangles") -> None:
        level = level_name(triangles.level)
        note = f"{counted(len(triangles), 'triangle')} of {level}"
        super().__init__(("born", "left", "x", "y", "legs"), (), notes=[note], key="triangles")
        self.triangles = triangles

    def __len__(self) -> int:
        return len(self.triangles)

    def __iter__(self) -> Iterator[Row]:
        return ((t.born, t.left, t.x, t.y, t.legs) for t in self.triangles)


def star_table(
    tower: "Tower",
    level: int,
    steps: int | None = None,
    x: Bounds | None = None,
    y: Bounds | None = None,
) -> Table:
    """The table of `tower.stars`, in flat memory."""
    count = tower.star_count(level, steps, x, y)
    limits.STREAMED.check(count)
    return StarTable(level, count, lambda: tower.star_batches(level, steps, x, y), tower.start.path)


def _star_texts(stars: "Stars") -> Iterator[tuple[str, ...]]:
    def where(present: NDArray[np.bool_], texts: list[str]) -> list[str]:
        return [text if keep else "" for text, keep in zip(texts, present.tolist(), strict=True)]

    columns = [
        [str(stars.level)] * len(stars),
        *(_dyadic(cells, 0) for cells in (stars.x, stars.y)),
        ["true" if fertile else "false" for fertile in stars.fertile.tolist()],
        *(where(stars.has_parent, _dyadic(cells, 0)) for cells in stars.parents),
        *(where(stars.fertile, _dyadic(cells, stars.level)) for cells in stars.limits),
    ]
    return zip(*columns, strict=True)


def _dyadic(numerators: NDArray[Any], level: int) -> list[str]:
    """Each numerator over 2^level, in lowest terms."""
    if level == 0:
        return list(map(str, numerators.tolist()))
    if level > 60:
        numerators = numerators.astype(object)
    marked = numerators | (1 << level)
    common = marked & -marked
    pairs = zip((numerators // common).tolist(), ((1 << level) // common).tolist(), strict=True)
    return [str(top) if bottom == 1 else f"{top}/{bottom}" for top, bottom in pairs]
