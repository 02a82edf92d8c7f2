"""Any one figure, or the whole gallery with its animations and the theorem report."""

import os
import shutil
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from hopeful.core.errors import InputError
from hopeful.core.files import atomic, writable
from hopeful.core.keywords import takes
from hopeful.core.level_lists import Levels
from hopeful.core.parallel import results
from hopeful.core.text import as_path
from hopeful.core.triangle import TriangleLike
from hopeful.core.types import FilePath, Progress, silent
from hopeful.draw.palettes import Palette
from hopeful.paper import jobs
from hopeful.paper.catalogue import FIGURES, SINGULAR, Entry, entry_of
from hopeful.paper.marks import is_ours
from hopeful.paper.parameters import FigureOptions, Request, Rules, Starts
from hopeful.paper.readme import readme

if TYPE_CHECKING:
    from matplotlib.figure import Figure

README = "README.md"
REWORDED = {
    "steps": "Rows of level 0.",
    "width": "The width of the finished file, like 85mm, 8.5cm, 3.5in or 252pt. By default 6.5in.",
    "dpi": "Pixels an inch. By default 300, or 600 if there is a width.",
}


@takes(FigureOptions, **REWORDED)
def figure(
    number: int | str,
    *,
    rule: Rules | None = None,
    start: Starts | None = None,
    seed: int | None = None,
    level: Levels = None,
    steps: int | None = None,
    at: TriangleLike | None = None,
    height: int | None = None,
    depth: int | None = None,
    palette: Palette | str = "light",
    width: str | None = None,
    font_size: float | None = None,
    font: str | None = None,
    dpi: float | None = None,
    transparent: bool = False,
    rules: Rules | None = None,
    starts: Starts | None = None,
    levels: Levels = None,
) -> "Figure":
    """Draw one figure of the gallery, laid out for its width.

    Each figure takes some of the parameters from `rule` to `depth`, and refuses the others.

    Parameters
    ----------
    number : int or str
        1 to 10, "limit", "tiles", "convergence" or "blocking".
    {options}
    rules, starts, levels : list
        The same as `rule`, `start` and `level`, for where there are several.

    Returns
    -------
    matplotlib.figure.Figure
        Its `savefig` keeps the width and writes no Type 3 font. Its `notes` say what it shows.

    Examples
    --------
    >>> drawn = figure(7, rules=["2,1"], levels=[0, 2], width="3.5in", font_size=8)
    >>> len(drawn.axes), float(drawn.get_figwidth())
    (2, 3.5)
    """
    given = dict(locals())
    for several, one in SINGULAR.items():
        if given[several] is not None:
            if given[one] is not None:
                raise InputError(f"{one} and {several} are the same parameter: give only one")
            given[one] = given[several]
    return jobs.draw(Request.of(entry_of(number), FigureOptions.of(given)))


@takes(FigureOptions, **REWORDED)
def figures(
    folder: FilePath = "figures",
    numbers: int | str | Iterable[int | str] = (),
    progress: Progress = silent,
    *,
    rule: Rules | None = None,
    start: Starts | None = None,
    seed: int | None = None,
    level: Levels = None,
    steps: int | None = None,
    at: TriangleLike | None = None,
    height: int | None = None,
    depth: int | None = None,
    palette: Palette | str = "light",
    width: str | None = None,
    font_size: float | None = None,
    font: str | None = None,
    dpi: float | None = None,
    transparent: bool = False,
    format: str | Sequence[str] = "png,pdf,svg",
    force: bool = False,
) -> list[Path]:
    """Write figures of the gallery, on all cores.

    Nothing is written unless all of them can be drawn, and none would replace a file of yours.

    Parameters
    ----------
    folder : str or Path
        It is made if need be.
    numbers : int, str or a list of them
        As for `figure`. By default all, with two animations, an explorer and a README.
    progress : callable
        Called with the work done so far and the work in all.
    {options}

    Returns
    -------
    list of Path
        The files.

    Examples
    --------
    >>> [path.name for path in figures("some", 3, width="85mm", format="pdf,eps")]
    ['figure-03.pdf', 'figure-03.eps']
    """
    asked, folder = FigureOptions.of(locals()), as_path("folder", folder)
    if asked.transparent and "eps" in asked.format:
        raise InputError("EPS has no transparency: leave out transparent, or eps from the formats")
    listed = (
        numbers if isinstance(numbers, Iterable) and not isinstance(numbers, str) else [numbers]
    )
    chosen = {entry.name: entry for entry in map(entry_of, listed)}
    requests = [Request.of(entry, asked) for entry in (chosen or FIGURES).values()]
    names: dict[str, Entry | None] = {
        f"{each.entry.stem}.{form}": each.entry for each in requests for form in asked.format
    }
    names |= dict.fromkeys(() if chosen else (*jobs.EXTRAS, README))
    _require_free(folder, names, requests[0].inputs, asked.force)
    with TemporaryDirectory() as drafts:
        _draft(Path(drafts), requests, not chosen, progress)
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"cannot make the folder {folder}: {error.strerror}") from None
        for name in names:
            with atomic(folder / name) as scratch:
                shutil.copyfile(Path(drafts, name), scratch)
    return [folder / name for name in names]


def _require_free(
    folder: Path, names: dict[str, Entry | None], inputs: list[Path | None], force: bool
) -> None:
    if not os.path.lexists(folder):
        return
    if not os.path.isdir(folder):  # noqa: PTH112
        raise InputError(f"{folder} is not a folder: name a folder for the figures")
    for name in names:
        writable(folder / name, inputs)
    others = [
        name
        for name, entry in names.items()
        if os.path.lexists(folder / name) and not (force or is_ours(folder / name, entry))
    ]
    if others:
        more = f" and {len(others) - 1} more" * (len(others) > 1)
        raise InputError(
            f"{folder / others[0]}{more} did not come from `hopeful figures`, and would be lost: "
            "choose another folder, or give --force"
        )


def _draft(folder: Path, requests: list[Request], is_whole: bool, progress: Progress) -> None:
    asked, work = requests[0].asked, list[Callable[[], str]]()
    for request in requests:
        stem = request.entry.stem
        commands = {folder / f"{stem}.{f}": request.command(figures, f) for f in asked.format}
        work.append(partial(jobs.write_figure, request, commands))
    if is_whole:
        work += [partial(jobs.write_extra, folder / name, asked.palette) for name in jobs.EXTRAS]
        work.append(jobs.theorem_report)
    texts = results(jobs.run, work, progress=progress)
    if is_whole:
        notes = [(request.entry, text) for request, text in zip(requests, texts, strict=False)]
        (folder / README).write_bytes(readme(notes, asked.format, texts[-1]).encode())
