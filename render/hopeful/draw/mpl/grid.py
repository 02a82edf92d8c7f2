"""Laying out panels on a page of a fixed width, whose height then fits them.

matplotlib's own layouts fill a given height, and run again for every file. This one measures the
labels, gives the panels the rest of the width, and stacks the parts from the top:

    heading · rows of panels · key · notes
"""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from math import inf
from typing import NamedTuple, TypeVar

import numpy as np
from matplotlib.axes import Axes
from matplotlib.legend import Legend
from matplotlib.text import Text
from matplotlib.transforms import Bbox

from hopeful.draw.mpl.keys import PageKey, add_key
from hopeful.draw.mpl.lettering import inches, ruler, wrap
from hopeful.draw.mpl.page import Page

Item = TypeVar("Item")
Rows = Sequence[Sequence[Axes]]
"""A panel that is repeated along its row spans those columns."""

EDGE, GAP = 0.3, 0.7
"""In ems: round the page, and between its parts."""

SMALLEST = 2.5
"""In ems: the longer side of a panel that can still be read."""
NO_ROOM = "the labels leave no room for the picture"

TALLEST = 8.0
"""Inches: panels shrink rather than outgrow a journal's page, unless the width does too."""


class Slot(NamedTuple):
    ax: Axes
    row: int
    first: int
    last: int


def in_rows(items: Sequence[Item], columns: int) -> list[Sequence[Item]]:
    return [items[k : k + columns] for k in range(0, len(items), columns)]


def panels(page: Page, count: int) -> list[Axes]:
    return [page.add_axes((0.1, 0.1, 0.8, 0.8)) for _ in range(count)]


def label_outer(rows: Rows) -> None:
    """Panels with the same axes are labelled only at the left and at the foot."""
    for row, below in zip(rows, [*rows[1:], []], strict=True):
        for column, ax in enumerate(row):
            if column:
                ax.set_ylabel("")
                ax.tick_params(labelleft=False)
            if column < len(below):
                ax.set_xlabel("")
                ax.tick_params(labelbottom=False)


def arrange(
    page: Page,
    rows: Rows,
    heading: str = "",
    key: PageKey | None = None,
    notes: Sequence[str] = (),
    *,
    widths: Mapping[Axes, float] | None = None,
    widest: float = inf,
    height: float | None = None,
    math: bool = True,
) -> None:
    """Place everything, in place of any earlier heading, key and notes.

    Panels are equally wide, or in the proportions of `widths`, keep their shapes, and are at
    most `widest` ems. `height`, in inches, fixes the page's. `math` says how to read the heading.
    """
    page.set_layout_engine(None)
    for earlier in [*page.texts, *page.legends]:
        earlier.remove()
    width, edge, gap = page.get_figwidth(), EDGE * page.em, GAP * page.em
    above = [page.text(0, 0, heading, ha="center", va="top", parse_math=math)] if heading else []
    below: list[Text | Legend] = [add_key(page, key, width - 2 * edge)] if key else []
    for text in above:
        wrap(text, width - 2 * edge)
    if notes:
        below.append(page.text(0, 0, "\n".join(notes), ha="center", va="top", size="small"))
    over, under = (sum(inches(part).height + gap for part in parts) for parts in (above, below))
    most_height = height and height - over - under - 2 * edge
    grid = _Grid(page, rows, widths or {}, widest * page.em, most_height)
    # Ticks and the breaks in titles depend on the panels' size, which depends on them in turn.
    for _ in range(4):
        if not grid.measure():
            break
    if grid.longest_side() < SMALLEST * page.em:
        raise page.too_narrow(NO_ROOM)
    filled = over + grid.height + under
    page.set_figheight(height or filled + 2 * edge)
    top = (page.get_figheight() + filled) / 2
    grid.place(top - over)
    for parts, start in ((above, top), (below, top - over - grid.height - gap)):
        for part in parts:
            anchor = 0.5, start / page.get_figheight()
            if isinstance(part, Text):
                part.set_position(anchor)
            else:
                part.set_bbox_to_anchor(anchor, page.transFigure)
            start -= inches(part).height + gap


class _Grid:
    """Lengths are in inches."""

    def __init__(
        self,
        page: Page,
        rows: Rows,
        widths: Mapping[Axes, float],
        most_unit: float,
        most_height: float | None,
    ) -> None:
        self.page, self.gap = page, GAP * page.em
        self.most_unit, self.most_height = most_unit, most_height
        self.slots = [
            Slot(ax, k, row.index(ax), row.index(ax) + row.count(ax) - 1)
            for k, row in enumerate(rows)
            for ax in dict.fromkeys(row)
        ]
        self.weights = {slot.ax: widths.get(slot.ax, 1.0) for slot in self.slots}
        self.columns = np.zeros(max(map(len, rows)))
        for ax, _, first, _ in self.slots:
            self.columns[first] = max(self.columns[first], self.weights[ax])
        # How far labels reach past the panels: a pair for each column, and for each row.
        self.across, self.down = np.zeros((len(self.columns), 2)), np.zeros((len(rows), 2))
        self.widest_title = 0.0
        self._solve()

    def measure(self) -> bool:
        """Make room for the labels as they now are. Say whether that moved the panels much."""
        self.place(self.page.get_figheight())
        lefts, width = self.lefts, self.page.get_figwidth()
        self.down[:], self.widest_title = 0, 0.0
        for ax, row, first, last in self.slots:
            box = inches(ax)
            middle = box.x0 + box.width / 2
            room = 2 * min(middle, width - middle) - EDGE * self.page.em
            has_neighbour = last - first + 1 < len(self.columns)
            if has_neighbour:
                room = min(room, self.columns[first] * self.unit + self.most_between - self.gap)
            for text in (ax.title, ax.xaxis.label):
                wrap(text, room)
            if has_neighbour and ax.get_title():
                self.widest_title = max(self.widest_title, inches(ax.title).width)
            ticks, whole = _with_labels(ax)
            self.across[first, 0] = max(self.across[first, 0], box.x0 - ticks.x0)
            self.across[last, 1] = max(self.across[last, 1], ticks.x1 - box.x1)
            self.down[row] = np.maximum(self.down[row], (whole.y1 - box.y1, box.y0 - whole.y0))
        self._solve()
        return bool(np.abs(np.subtract(self.lefts, lefts)).max() > EDGE / 2 * self.page.em)

    def longest_side(self) -> float:
        return float(max(self.unit * self.columns.max(), self.heights.max()))

    def place(self, top: float) -> None:
        page_size = self.page.get_size_inches()
        for slot in self.slots:
            (left, width), row = self._span(slot), slot.row
            height = width * _shape(slot.ax)
            bottom = top - self.tops[row] - self.down[row, 0] - (self.heights[row] + height) / 2
            slot.ax.set_position(
                Bbox([(left, bottom), (left + width, bottom + height)] / page_size)
            )

    def _solve(self) -> None:
        """Find the largest `unit`, the width of a panel of weight one, at which all fits."""
        width, count = self.page.get_figwidth(), len(self.columns)
        self.between = self.gap + max(self.across[:-1, 1] + self.across[1:, 0], default=0)
        labels = self.across[0, 0] + self.across[-1, 1] + (count - 1) * self.between
        room = width - labels - 2 * EDGE * self.page.em
        self._resize(min(self.most_unit, room / self.columns.sum()), labels)
        tallest = max(TALLEST, 1.2 * width) * max(1, len(self.down) / 4)
        if (excess := self.height - (self.most_height or tallest)) > 0:
            self._resize(self.unit * (1 - excess / self.heights.sum()), labels)
        # Narrow panels move apart, as far as their titles need and the page allows.
        self.most_between = self.between + (room - self.unit * self.columns.sum()) / count
        needed = self.widest_title + self.gap - self.unit * self.columns.min()
        if (more := min(needed, self.most_between) - self.between) > 0:
            self.between += more
            self._resize(self.unit, labels + (count - 1) * more)

    def _resize(self, unit: float, labels: float) -> None:
        if unit <= 0:
            raise self.page.too_narrow(NO_ROOM)
        self.unit, self.heights = unit, np.zeros(len(self.down))
        left = (self.page.get_figwidth() - labels - unit * self.columns.sum()) / 2
        steps = self.columns * unit + self.between
        self.lefts = list(accumulate(steps, initial=left + self.across[0, 0]))
        for slot in self.slots:
            height = self._span(slot)[1] * _shape(slot.ax)
            self.heights[slot.row] = max(self.heights[slot.row], height)
        self.tops = list(accumulate(self.heights + self.down.sum(axis=1) + self.gap, initial=0.0))
        self.height = self.tops[-1] - self.gap

    def _span(self, slot: Slot) -> tuple[float, float]:
        """A panel's left edge and width."""
        left = self.lefts[slot.first]
        room = self.lefts[slot.last + 1] - self.between - left
        width = room if slot.last > slot.first else self.weights[slot.ax] * self.unit
        return left + (room - width) / 2, width


def _shape(ax: Axes) -> float:
    """Its height over its width."""
    return ax.get_box_aspect() or ax.get_data_ratio()


def _with_labels(ax: Axes) -> tuple[Bbox, Bbox]:
    """A panel with the labels that take room beside it, and with all its labels."""
    dpi, beside, labels = ax.figure.dpi, [inches(ax)], [ax.title]
    for axis in (ax.xaxis, ax.yaxis) if ax.axison else ():
        if box := axis.get_tightbbox(ruler(dpi), for_layout_only=True):
            beside.append(Bbox(box.get_points() / dpi))
        labels.append(axis.label)
    return Bbox.union(beside), Bbox.union([*beside, *(inches(t) for t in labels if t.get_text())])
