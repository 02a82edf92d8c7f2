"""The options that animations have beside those of every picture."""

from dataclasses import dataclass
from functools import partial

from hopeful.core import limits
from hopeful.core.errors import one_of
from hopeful.core.keywords import flag, option
from hopeful.core.text import as_whole_number
from hopeful.core.units import number_between
from hopeful.core.window import Point, as_point
from hopeful.draw.options import COLOURS, Options

FPS = 25
STYLES = "scale", "fade"


def _within(limit: limits.Limit, name: str, least: int, value: int | str) -> int:
    limit.check(number := as_whole_number(name, least, value))
    return number


def _as_colour(colour: str | None) -> str:
    return "" if colour is None else one_of("colouring", colour, COLOURS)


@dataclass(frozen=True)
class FilmOptions(Options):
    colour: str = option(
        "",
        "HOW",
        "str",
        "plain, or birth: each triangle by its size. By default plain, and birth for a loop.",
        _as_colour,
    )
    style: str = option(
        "scale",
        "HOW",
        "str",
        "scale: tell the construction, step by step. fade: let each level fade into the next.",
        lambda style: one_of("style", style, STYLES),
    )
    at: Point | None = option(
        None,
        "X,Y",
        "pair or str",
        "The point to close in on. By default the limit of a star near the window's centre.",
        partial(as_point, "at"),
        lambda point: "{},{}".format(*point),
    )
    doublings: int | None = option(
        None,
        "N",
        "int",
        "How deep to go. By default 8; at a finite level, only down to the cells.",
        partial(_within, limits.LEVEL, "doublings", 1),
    )
    loop: bool = flag("loop", "One doubling of the limit, whose end meets its beginning.")
    depth: int = option(
        6, "N", "int", "How many more stars to follow.", partial(_within, limits.LEVEL, "depth", 0)
    )
    frames: int | None = option(
        None,
        "N",
        "int",
        "The number of frames, pauses included.",
        partial(_within, limits.FRAMES, "the number of frames", 1),
    )
    fps: float | None = option(
        None,
        "N",
        "float",
        "Frames a second.",
        lambda fps: number_between("fps, the frames a second,", fps, 0.1, 240),
        lambda fps: repr(fps).removesuffix(".0"),
    )
    once: bool = flag("once", "Play once, and stay on the last frame.")
    caption: bool = flag("caption", "Say in words what is shown.", default=True)
