"""The map of rules: one cell for each, coloured by what becomes of its finite starts."""

from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from hopeful.checks.survey.rule_map import RuleMap
from hopeful.core import limits
from hopeful.core.errors import InputError, instance_of, whole_number
from hopeful.draw.mpl.axes import axes_or_new
from hopeful.draw.mpl.look import Inks
from hopeful.draw.mpl.page import Page, inks_of

LABELS = {"survive": "some survive", "die": "all die", "undecided": "undecided"}
EMS_FOR_A_NUMBER = 1.05
"""The narrowest cell, in units of the font size, that has room for two small digits."""


def plot_rule_map(rule_map: RuleMap, ax: Axes | None = None, gamma: int = 2) -> PolyCollection:
    """Draw the rules of one Γ: a column for each L and R, and in it a cell for each B.

    Parameters
    ----------
    rule_map : RuleMap
        What `survey_table` returned.
    ax : matplotlib.axes.Axes, optional
        Where to draw. By default, on a new pyplot figure.
    gamma : int
        The Γ to draw.

    Returns
    -------
    matplotlib.collections.PolyCollection
        The cells.

    Examples
    --------
    >>> from matplotlib.figure import Figure
    >>> from hopeful import survey_table
    >>> len(plot_rule_map(survey_table(2, 0, 0), Figure().subplots()).get_paths())
    2
    """
    most = max(instance_of("rule_map", rule_map, RuleMap, "what survey_table returns").by_shape())
    if whole_number("gamma", gamma, 2) > most[0]:
        raise InputError(f"this map has gamma up to {most[0]}, not {gamma}")
    ax = axes_or_new(ax)
    cells = _draw_cells(ax, rule_map, gamma, numbered=False)
    _label_columns(ax, most[1], most[2], ems=40)
    ax.legend(handles=_key(rule_map, inks_of(ax)), loc="upper left", title="finite starts")
    return cells


def draw_rule_map(page: Page, rule_map: RuleMap) -> None:
    """One panel for each Γ, with the largest on top."""
    gamma, left, right = max(rule_map.by_shape())
    limits.PICTURE_PANELS.check(gamma - 1)
    gammas, ems = range(gamma, 1, -1), float(page.ems) - 4
    cell = ems / _column(left + 1, 0, right)
    numbered = cell >= EMS_FOR_A_NUMBER
    heights = [
        max(6, (g + left + right) * min(cell, 1.2, 20 / (gamma + left + right))) for g in gammas
    ]
    numbered &= heights[0] / (gamma + left + right) >= 1
    page.set_figheight((sum(heights) + len(heights) + 7) * page.em)
    axes = page.subplots(len(heights), sharex=True, squeeze=False, height_ratios=heights)[:, 0]
    for ax, each in zip(axes, gammas, strict=True):
        _draw_cells(ax, rule_map, each, numbered)
    _label_columns(axes[-1], left, right, ems)
    for ax in axes[:-1]:
        ax.tick_params(which="both", bottom=False, labelbottom=False)
    key = _key(rule_map, page.inks)
    title = "Finite starts" + " (numbers: the window that the proof needs)" * numbered
    page.legend(handles=key, loc="outside upper center", ncols=3, title=title, columnspacing=1)


def _column(left: int, right: int, most_right: int) -> float:
    """A gap parts the columns of one L from the next."""
    return left * (most_right + 1.5) + right


def _colours(inks: Inks) -> dict[str, str]:
    return {"survive": inks.pale_ink, "die": inks.ink, "undecided": inks.accent}


def _key(rule_map: RuleMap, inks: Inks) -> list[Patch]:
    present = {fate.finite_starts for fate in rule_map.rules}
    return [
        Patch(color=c, label=LABELS[name]) for name, c in _colours(inks).items() if name in present
    ]


def _draw_cells(ax: Axes, rule_map: RuleMap, gamma: int, numbered: bool) -> PolyCollection:
    shapes, inks = rule_map.by_shape(), inks_of(ax)
    _, most_left, most_right = max(shapes)
    placed = [
        (_column(left, right, most_right), blocking, fate)
        for (each, left, right), fates in shapes.items()
        if each == gamma
        for blocking, fate in enumerate(fates)
    ]
    corners = (-0.46, -0.46), (0.46, -0.46), (0.46, 0.46), (-0.46, 0.46)
    cells = PolyCollection(
        [[(x + dx, y + dy) for dx, dy in corners] for x, y, _ in placed],
        facecolors=[_colours(inks)[fate.finite_starts] for _, _, fate in placed],
        linewidths=0,
    )
    ax.add_collection(cells, autolim=False)
    for x, y, fate in placed:
        if numbered and fate.certificate:
            window, colour = str(fate.certificate.window), Inks.on(inks.ink)
            ax.text(x, y, window, size="small", color=colour, ha="center", va="center_baseline")
    ax.set_xlim(-0.8, _column(most_left, most_right, most_right) + 0.5)
    ax.set_ylim(-0.5, gamma + most_left + most_right - 0.5)
    ax.set_ylabel(f"$B$, for $\\Gamma={gamma}$")
    ax.yaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
    ax.spines[["top", "right", "bottom"]].set_visible(False)
    return cells


def _label_columns(ax: Axes, most_left: int, most_right: int, ems: float) -> None:
    """R under the columns, and L under their groups: as many of each as there is room for."""
    cell, lefts = ems / _column(most_left + 1, 0, most_right), range(most_left + 1)
    every = int(0.55 * (1 + len(str(most_right))) / cell) + 1
    rights = [r for r in range(0, most_right + 1, every) if r + every <= most_right + 1.5]
    ticks = {_column(left, right, most_right): str(right) for left in lefts for right in rights}
    ax.set_xticks(list(ticks), list(ticks.values()))
    lefts = lefts[:: int(3.5 / (cell * (most_right + 1.5))) + 1]
    groups = ax.secondary_xaxis("bottom")
    middles = [_column(left, 0, most_right) + most_right / 2 for left in lefts]
    groups.set_xticks(middles, [f"$L={left}$" for left in lefts])
    groups.tick_params(length=0, pad=2 + 1.3 * ax.xaxis.label.get_fontproperties().get_size())
    groups.spines["bottom"].set_visible(False)
    groups.set_xlabel(f"$R$ from 0 to {most_right}, for each $L$")
    ax.tick_params(axis="x", length=0)
