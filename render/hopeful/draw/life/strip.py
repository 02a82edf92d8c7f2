"""Some generations side by side, as a PNG."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil, sqrt
from pathlib import Path

import numpy as np
from PIL.PngImagePlugin import PngInfo

from hopeful.core import limits
from hopeful.core.errors import InputError
from hopeful.draw.animation.captions import text_width
from hopeful.draw.layout import Sheet
from hopeful.draw.life.options import LifeOptions
from hopeful.draw.life.panel import Panel, colours, longest_caption
from hopeful.draw.raster.lettering import SANS
from hopeful.draw.raster.paint import Painting
from hopeful.life.simulation import Run

USUAL_SIDE, MOST_ABREAST = 320, 6
PRINTED_POINTS = 9


def write_strip(
    run: Run, numbers: Sequence[int], options: LifeOptions, path: Path, command: str
) -> None:
    """`options.size` is that of one panel, and `options.width` that of them all."""
    limits.PANELS.check(count := len(numbers))
    across = count if count <= MOST_ABREAST else ceil(sqrt(count))
    face, longest = _face(options.font), longest_caption(run, numbers, options)
    points = options.font_size or (PRINTED_POINTS if options.width else None)
    ems = text_width(longest, face) + 1
    if options.width and points and not options.size:
        # On paper the type keeps its size, so there are only as many abreast as it has room for.
        across = min(across, max(1, int(72 * options.width.inches / (points * ems))))
    down = ceil(count / across)
    sheet = _sheet(options, across, down)
    side, pixels = max(1, sheet.size[0] // across), points and points * sheet.dpi / 72
    size = options.size or (side, side + round(2 * (pixels or 0)))
    if longest and pixels and (pixels * ems > size[0] + 1 or 4 * pixels > size[1]):
        raise InputError(
            f"captions of {points:g} points do not fit: give a smaller font size, a greater "
            "width, or no caption"
        )
    limits.PIXELS.check(across * down * size[0] * size[1])
    panel = Panel(run, numbers, options, size, pixels, face)
    panels = [panel.draw(pattern) for pattern in run.replay(numbers)]
    panels += [np.full_like(panels[0], panel.background)] * (-count % across)
    strip = np.block([panels[k : k + across] for k in range(0, count, across)])
    spare = max(0, sheet.size[0] - strip.shape[1])
    strip = np.pad(strip, ((0, 0), (spare // 2, spare - spare // 2)), "edge")
    text = PngInfo()
    if command:
        text.add_text("Comment", command)
    dpi = (sheet.dpi, sheet.dpi) if options.width or options.dpi else None
    Painting(strip[::-1], colours(options)).image().save(path, pnginfo=text, dpi=dpi)


def _sheet(options: LifeOptions, across: int, down: int) -> Sheet:
    width, height = options.size or (USUAL_SIDE, USUAL_SIDE)
    whole = width * across, height * down
    return Sheet.of(replace(options, size=options.size and whole), whole)


def _face(font: str | None) -> str:
    """The font's file. matplotlib is slow to import, so it is asked only for another font."""
    if font is None:
        return SANS
    from matplotlib.font_manager import FontProperties, findfont

    from hopeful.draw.mpl.fonts import font_settings

    return str(findfont(FontProperties(family=font_settings(font)["font.family"][:1])))
