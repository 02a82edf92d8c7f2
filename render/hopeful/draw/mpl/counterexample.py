"""Pictures of the places where statements fail."""

from textwrap import fill
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.patches import Patch

from hopeful.checks.counterexample import Counterexample
from hopeful.checks.report import Report
from hopeful.core.errors import InputError, instance_of
from hopeful.draw.mpl.axes import axes_or_new, draw_view
from hopeful.draw.mpl.page import Page, options_of
from hopeful.draw.view import View

LEAST_EMS, LARGEST_SIDE, LETTERS_AN_EM = 14, 24, 2.5
"""Of a panel, in units of the font size."""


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
    columns = page.columns(len(examples), LEAST_EMS)
    rows, ems = -(-len(examples) // columns), page.ems / columns
    side = min(ems - 3.5, LARGEST_SIDE)
    captions = [_caption(*each, int(LETTERS_AN_EM * side)) for each in examples.items()]
    lines = max(caption.count("\n") + 1 for caption in captions)
    has_key = any("overlay" in example.view for example in examples.values())
    page.set_figheight((rows * (side + lines + 4) + 4.5 * has_key) * page.em)
    for number, (example, caption) in enumerate(zip(examples.values(), captions, strict=True)):
        ax = page.add_subplot(rows, columns, number + 1, anchor="S")
        plot_counterexample(example, ax)
        ax.set_title(caption, size="small", parse_math=False, linespacing=1.15)
    if has_key:
        names = "coarse only", "fine only", "both"
        colours = zip(page.options.palette.overlay, names, strict=True)
        key = [Patch(color=colour, label=name) for colour, name in colours]
        title = "Ones, where two levels are shown"
        page.legend(handles=key, loc="outside lower center", ncols=3, title=title, columnspacing=1)


def _caption(statement_id: str, example: Counterexample, letters: int) -> str:
    view = example.view
    levels = f"levels {view['overlay']} and" if "overlay" in view else "level"
    start = example.start if len(example.start) <= 20 else f"{example.start[:19]}…"
    heading = f"{statement_id}, {levels} {view['level']}"
    parts = heading, f"rule {example.rule}, start {start}", example.detail
    return "\n".join(fill(part, letters, break_on_hyphens=False) for part in parts)
