"""What the colours of a picture mean."""

import numpy as np

from hopeful.core.types import Size
from hopeful.draw.palettes import hexed
from hopeful.draw.raster.ink import birth_colours
from hopeful.draw.view import View

BIRTH_HEADING = "born at level"


def birth_key(view: View, size: Size) -> list[tuple[str, str]]:
    """A colour and a label for each birth level that can be told apart."""
    levels, colours = birth_colours(view, size)
    seen = levels[: 1 + int(np.argmax((colours == colours[-1]).all(axis=1)))]
    seen = seen[:1] if view.level == 0 else seen
    labels = [f"≤{seen[0]}" if seen[0] else "0", *map(str, seen[1:])]
    if view.level is None or view.level > seen[-1]:
        labels[-1] = f"≥{seen[-1]}"
    return [(hexed(colour), label) for colour, label in zip(colours, labels, strict=False)]


def overlay_key(view: View) -> list[tuple[str, str]]:
    fine = "the limit" if view.level is None else f"level {view.level}"
    labels = f"level {view.overlay} only", f"{fine} only", "both"
    return list(zip(view.palette.overlay, labels, strict=True))
