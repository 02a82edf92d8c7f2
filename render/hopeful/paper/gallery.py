"""Any one figure, or the whole gallery with its animations and the theorem report."""

from collections.abc import Iterable
from importlib import import_module
from inspect import signature
from pathlib import Path
from types import ModuleType
from typing import Any

from matplotlib.figure import Figure

from hopeful.checks.run import check
from hopeful.core.errors import InputError, one_of
from hopeful.core.files import atomic
from hopeful.core.types import FilePath, Progress, silent
from hopeful.draw.animation.rescale import rescale
from hopeful.draw.animation.zoom import zoom
from hopeful.draw.mpl.style import FIGURE_SUFFIXES, house_style, write_figure
from hopeful.scaling.tower import Tower

FIGURES = *map(str, range(1, 11)), "limit", "tiles", "convergence"
SIGNATURE = "<!-- Written by `hopeful figures`. -->"
INTRODUCTION = f"""{SIGNATURE}
# Gallery

Figures 1 to 10 of Urban Larsson's *Hopeful windows and fractals in cellular automata and
combinatorial games* (arXiv:1606.01758), and three more. They are **reconstructions**, made from the
captions and the text without sight of the printed images. Under each are the choices that were
made. Time runs upward, and ones are dark.
"""
ANIMATIONS = """## The rescaling

![The rescaling](rescale.gif)

Figure 8's tower, levels 0 to 4, in one normalized frame: `hopeful animate rescale`.

## The endless zoom

![The endless zoom](zoom.gif)

One doubling of the limit diagram, which is exactly self-similar around this point:
`hopeful animate zoom --rule 0,1 --start step --at 1,2 --loop`.
"""


def figure(number: int | str, **overrides: Any) -> Figure:
    """Figure 1 to 10, "limit", "tiles" or "convergence", with any of its choices overridden.

    >>> len(figure(7, rules=["2,1"], levels=[0, 2]).axes)
    2
    """
    draw = _module(_name(number)).draw
    for keyword in overrides:
        one_of(f"keyword for figure {number}", keyword, signature(draw).parameters)
    with house_style():
        drawn: Figure = draw(**overrides)
    return drawn


def figures(
    folder: FilePath = "figures", numbers: Iterable[int | str] = (), progress: Progress = silent
) -> list[Path]:
    """Write some figures as PNG, PDF and SVG; by default all, with the animations and README."""
    chosen, folder = [_name(number) for number in numbers], Path(folder).expanduser()
    readme, written = folder / "README.md", list[Path]()
    if not chosen and readme.exists() and SIGNATURE.encode() not in readme.read_bytes():
        raise InputError(f"{readme} is not a gallery's, and would be lost: choose another folder")
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make the folder {folder}: {error.strerror}") from None
    for done, name in enumerate(chosen or FIGURES):
        drawn = figure(name)
        for suffix in FIGURE_SUFFIXES:
            written.append(folder / f"{_stem(name)}{suffix}")
            with atomic(written[-1]) as scratch:
                write_figure(drawn, scratch, f"hopeful figures {name}")
        progress(done + 1, len(chosen) or len(FIGURES) + 3)
    if chosen:
        return written
    written.append(rescale(Tower(), folder / "rescale.gif"))
    written.append(zoom(Tower("0,1", "step"), folder / "zoom.gif", at=(1, 2), loop=True))
    with atomic(readme) as scratch:
        scratch.write_text(_readme(), encoding="utf-8")
    return [*written, readme]


def _readme() -> str:
    sections = [INTRODUCTION]
    for name in FIGURES:
        module, stem = _module(name), _stem(name)
        title = f"Figure {name}: {module.TITLE}" if name.isdigit() else module.TITLE
        links = f"[PDF]({stem}.pdf) · [SVG]({stem}.svg)"
        sections.append(f"## {title}\n\n![{title}]({stem}.png)\n\n{module.NOTES}\n\n{links}\n")
    report = f"## Theorem report\n\nFrom `hopeful check`:\n\n```text\n{check()}\n```\n"
    return "\n".join([*sections, ANIMATIONS, report])


def _name(number: int | str) -> str:
    return one_of("figure", str(number).lstrip("0") or "0", FIGURES)


def _stem(name: str) -> str:
    return f"figure-{name:0>2}" if name.isdigit() else name


def _module(name: str) -> ModuleType:
    return import_module(f"hopeful.paper.{_stem(name).replace('-', '')}")
