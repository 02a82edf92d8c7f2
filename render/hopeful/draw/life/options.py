"""The options that pictures of Life have beside those of every animation."""

from dataclasses import dataclass, replace
from functools import partial

from hopeful.core.keywords import option
from hopeful.core.text import as_whole_number
from hopeful.core.types import Size
from hopeful.core.window import checked_size
from hopeful.draw.animation.options import FilmOptions
from hopeful.draw.palettes import LIGHT, Palette, as_palette, palette_name

RED_ON_WHITE = replace(LIGHT, name="red on white", ink="#d7191c", text="#222222")


@dataclass(frozen=True)
class LifeOptions(FilmOptions):
    palette: Palette = option(
        RED_ON_WHITE,
        "NAME",
        "Palette or str",
        'light, dark, mono or gold; or two colours, "#dead,#live". By default red on white.',
        lambda palette: RED_ON_WHITE if palette is None else as_palette(palette),
        palette_name,
    )
    every: int | None = option(
        None,
        "N",
        "int",
        "Show every Nth generation. By default as many as fit.",
        partial(as_whole_number, "every", 1),
    )
    view: Size | None = option(
        None,
        "WxH",
        "pair of int or str",
        "Show only so many cells, round the start.",
        checked_size,
        lambda size: "{}x{}".format(*size),
    )
