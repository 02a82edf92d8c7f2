"""Pictures of the places where statements fail."""

from textwrap import fill
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes

from hopeful.checks.counterexample import Counterexample
from hopeful.checks.report import Report
from hopeful.core.errors import InputError, instance_of
from hopeful.draw.mpl.axes import axes_or_new, draw_view
from hopeful.draw.mpl.grid import arrange, in_rows, panels
from hopeful.draw.mpl.keys import PageKey, swatch, symbol
from hopeful.draw.mpl.page import Page, options_of
from hopeful.draw.view import View

NARROWEST_PANEL, WIDEST_PANEL = 14, 24
"""In ems."""


def plot_counterexample(example: Counterexample, ax: Axes | None = None) -> Artist:
    """Draw the diagram round a counterexample, with its cell ringed or its triangle outlined.

    Parameters
    ----------
    example : Counterexample
        One that `check` or `theorem1_table` found.
    ax : matplotlib.axes.Axes, optional
        Where to draw. By default, on a new pyplot figure.

    Returns
    -------
    matplotlib.artist.Artist
        The diagram.

    Examples
    --------
    >>> from matplotlib.figure import Figure
    >>> from hopeful import check
    >>> example = check("theorem1", "2,0,1,1", "single")["lemma1"].counterexample
    >>> plot_counterexample(example, Figure().subplots()).axes.get_title()
    'CA(0,3) = 0 tops no CA-safe triangle'
    """
    instance_of("example", example, Counterexample, "the counterexample of a failed statement")
    ax = axes_or_new(ax)
    options = options_of(ax)
    look: dict[str, Any] = {"palette": options.palette, "transparent": options.transparent}
    view = View.of(example.tower, **example.view, **look)
    drawn = draw_view(view, ax, size=(400, 400))
    ax.set_title(fill(example.detail, 60))
    return drawn


def draw_counterexamples(page: Page, report: Report) -> None:
    """One panel for each statement that fails."""
    if not (examples := report.counterexamples):
        raise InputError("no statement fails, so there is no counterexample to draw: leave out -o")
    axes, key = panels(page, len(examples)), list[Artist]()
    for ax, (statement_id, example) in zip(axes, examples.items(), strict=True):
        plot_counterexample(example, ax)
        ax.set_title(_caption(statement_id, example), size="small", parse_math=False)
    if any("overlay" in example.view for example in examples.values()):
        names = "ones of the coarser level only", "ones of the finer only", "ones of both"
        key += map(swatch, names, page.options.palette.overlay)
    key.append(symbol("where it fails", "o", page.inks.accent, mfc="none"))
    rows = in_rows(axes, page.columns(len(axes), NARROWEST_PANEL))
    arrange(page, rows, key=PageKey(key), widest=WIDEST_PANEL)


def _caption(statement_id: str, example: Counterexample) -> str:
    view = example.view
    levels = f"levels {view['overlay']} and" if "overlay" in view else "level"
    start = example.start if len(example.start) <= 20 else f"{example.start[:19]}…"
    where = f"rule {example.rule}, start {start}, {levels} {view['level']}"
    return f"{statement_id}: {example.detail} ({where})"
