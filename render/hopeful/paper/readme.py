"""The gallery's README."""

from collections.abc import Sequence
from textwrap import fill

from hopeful.paper.catalogue import Entry
from hopeful.paper.jobs import LAST_LEVEL, ZOOM_SIZE
from hopeful.paper.marks import SIGNATURE

INTRODUCTION = f"""{SIGNATURE}
# Gallery

Figures 1 to 10 of Urban Larsson's *Hopeful windows and fractals in cellular automata and
combinatorial games* (arXiv:1606.01758), and four more. They are **reconstructions**, made from the
captions and the text without sight of the printed images. Under each are the choices that were
made. Time runs upward and is called y, which is the paper's t. `hopeful figures --help` lists what
can be changed in each.
"""
EXTRAS = f"""## The rescaling

![The rescaling](rescale.gif)

The tower of the paper's Figure 8, level after level:
`hopeful animate rescale --level {LAST_LEVEL}`.

## The endless zoom

![The endless zoom](zoom.gif)

One doubling of the limit diagram, which is exactly self-similar around this point:
`hopeful animate zoom --rule 0,1 --start step --at 1,2 --loop --size {ZOOM_SIZE}`.

## The explorer

[explorer.html](explorer.html) is a page in which to pan and zoom the same tower as in the
rescaling. It is one file, and works offline: `hopeful explore`.
"""


def readme(notes: Sequence[tuple[Entry, str]], formats: Sequence[str], report: str) -> str:
    sections = [INTRODUCTION]
    shown = next((form for form in ("png", "svg") if form in formats), None)
    for entry, text in notes:
        title = f"Figure {entry.name}: {entry.title}" if entry.name.isdigit() else entry.title
        links = [f"[{form.upper()}]({entry.stem}.{form})" for form in formats if form != shown]
        picture = f"![{title}]({entry.stem}.{shown})" if shown else ""
        parts = f"## {title}", picture, fill(" ".join(text.split()), 100), " · ".join(links)
        sections.append("\n\n".join(filter(None, parts)) + "\n")
    ending = f"## Theorem report\n\nFrom `hopeful check`:\n\n```text\n{report}\n```\n"
    return "\n".join([*sections, EXTRAS, ending])
