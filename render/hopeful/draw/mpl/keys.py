"""Keys: what each colour and mark stands for, in as many columns as a page has room for."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from matplotlib import rcParams
from matplotlib.artist import Artist
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from hopeful.draw.colouring.base import Key
from hopeful.draw.mpl.lettering import inches, wrap
from hopeful.draw.mpl.page import Page

SWATCH, BESIDE, BETWEEN = 1.0, 0.45, 1.2
"""In ems: a swatch, the gap before its label, and the gap between columns."""


class PageKey(NamedTuple):
    entries: Sequence[Artist]
    """Each has its label."""
    heading: str = ""


def swatch(label: str, colour: str, **style: Any) -> Patch:
    edge = {"edgecolor": rcParams["text.color"], "linewidth": 0.3}
    return Patch(label=label, facecolor=colour, **edge | style)


def symbol(label: str, marker: str, colour: str, **style: Any) -> Line2D:
    return Line2D([], [], label=label, marker=marker, color=colour, linestyle="", **style)


def page_key(key: Key) -> PageKey:
    """A colouring's key."""
    if key.is_scale:
        return PageKey([swatch(label, colour) for colour, label in key.entries], key.heading)
    return PageKey([swatch(f"{key.heading} {label}", colour) for colour, label in key.entries])


def add_key(page: Page, key: PageKey, room: float) -> Legend:
    """A legend that reads across and then down, and hangs from its anchor."""
    labels, widths, count = [], [], len(key.entries)
    for entry in key.entries:
        text = page.text(0, 0, str(entry.get_label()))
        wrap(text, room - (SWATCH + BESIDE) * page.em)
        labels.append(text.get_text())
        widths.append(inches(text).width + (SWATCH + BESIDE + BETWEEN) * page.em)
        text.remove()

    def fits(columns: int) -> bool:
        return sum(max(widths[k::columns]) for k in range(columns)) - BETWEEN * page.em <= room

    evenly = (-(-count // rows) for rows in range(1, count + 1))
    columns = next(filter(fits, evenly), 1)
    order = [k for column in range(columns) for k in range(column, count, columns)]
    return page.legend(
        [key.entries[k] for k in order],
        [labels[k] for k in order],
        title=key.heading or None,
        ncols=columns,
        loc="upper center",
        borderpad=0,
        borderaxespad=0,
        labelspacing=0.35,
        handlelength=SWATCH,
        handleheight=SWATCH,
        handletextpad=BESIDE,
        columnspacing=BETWEEN,
    )
