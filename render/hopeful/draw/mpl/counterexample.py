"""Pictures of the places where statements fail."""

from textwrap import fill

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.patches import Patch

from hopeful.checks.counterexample import Counterexample
from hopeful.checks.report import Report
from hopeful.core.errors import InputError, instance_of
from hopeful.draw.mpl.axes import axes_or_new, draw_view
from hopeful.draw.mpl.page import Page, options_of
from hopeful.draw.view import View

LEAST_EMS, LETTERS_AN_EM, CAPTION_LINES = 16, 1.9, 1.25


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
    look = {"palette": options.palette, "transparent": options.transparent}
    view = View.of(example.tower, **example.view, **look)
    drawn = draw_view(view, ax, size=(400, round(400 / view.window.aspect)))
    ax.set_title(fill(example.detail, 60))
    return drawn


def draw_counterexamples(page: Page, report: Report) -> None:
    """One panel for each statement that fails."""
    if not (examples := report.counterexamples):
        raise InputError("no statement fails, so there is no counterexample to draw: leave out -o")
    columns = page.columns(len(examples), LEAST_EMS)
    rows, ems = -(-len(examples) // columns), page.ems / columns
    captions = [_caption(*each, int(LETTERS_AN_EM * ems)) for each in examples.items()]
    lines = max(caption.count("\n") + 1 for caption in captions)
    page.set_figheight((rows * (0.65 * min(ems, 32) + CAPTION_LINES * lines + 3) + 3) * page.em)
    for number, (example, caption) in enumerate(zip(examples.values(), captions, strict=True)):
        ax = page.add_subplot(rows, columns, number + 1, anchor="S")
        plot_counterexample(example, ax)
        ax.set_title(caption, size="small", parse_math=False)
    if any("overlay" in example.view for example in examples.values()):
        names = "coarse only", "fine only", "both"
        colours = zip(page.options.palette.overlay, names, strict=True)
        key = [Patch(color=colour, label=name) for colour, name in colours]
        title = "Ones, where two levels are shown"
        page.legend(handles=key, loc="outside lower center", ncols=3, title=title, columnspacing=1)


def _caption(statement_id: str, example: Counterexample, letters: int) -> str:
    view = example.view
    levels = f"levels {view['overlay']} and" if "overlay" in view else "level"
    start = example.start if len(example.start) <= 20 else f"{example.start[:19]}…"
    parts = statement_id, f"rule {example.rule}, {start}, {levels} {view['level']}", example.detail
    return "\n".join(fill(part, letters) for part in parts)
