"""A colouring's key, beside a matplotlib figure's axes."""

from typing import Any

from matplotlib.cm import ScalarMappable
from matplotlib.colors import ListedColormap, Normalize
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from hopeful.core.types import Size
from hopeful.draw.colouring import colouring_of
from hopeful.draw.view import View


def draw_key(figure: Figure, axes: Any, view: View, size: Size, **placing: Any) -> None:
    """`placing` goes to `Figure.colorbar`."""
    key = colouring_of(view, size).key()
    if key and key.is_scale:
        colours, labels = zip(*key.entries, strict=True)
        bands = ScalarMappable(Normalize(-0.5, len(labels) - 0.5), ListedColormap(colours))
        bar = figure.colorbar(bands, ax=axes, label=key.heading, aspect=30, **placing)
        bar.set_ticks(range(len(labels)), labels=labels)
    elif key:
        patches = [
            Patch(color=colour, label=f"{key.heading} {name}") for colour, name in key.entries
        ]
        figure.legend(handles=patches, loc="outside lower center", ncols=len(patches))
