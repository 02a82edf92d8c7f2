"""Every option of a picture. `core.keywords` carries each to the command line and the docs."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import TypeAlias

from hopeful.core import limits
from hopeful.core.errors import InputError, instance_of, one_of, quoted
from hopeful.core.keywords import Keywords, flag, option
from hopeful.core.level_lists import as_levels
from hopeful.core.text import as_whole_number, level_text
from hopeful.core.types import Size
from hopeful.core.units import Length, as_length, number_between
from hopeful.core.window import Interval, Mark, Number, checked_size, exact
from hopeful.draw.palettes import LIGHT, Palette, as_palette, palette_name

COLOURS = "plain", "birth"

MarkLike: TypeAlias = tuple[Number, ...] | str


def one_level(meaning: str) -> dict[str, str]:
    """`level`, reworded for a function that has no panels."""
    return {"form": "N|limit", "kind": "int, str or None", "meaning": meaning}


def _levels_text(levels: tuple[int | None, ...]) -> str:
    return ",".join(map(level_text, levels))


def _as_marks(marks: Iterable[MarkLike]) -> tuple[Mark, ...]:
    wanted = 'a list of points "x,y" or triangles "x,y,h"'
    found = []
    for mark in [marks] if isinstance(marks, str) else instance_of("mark", marks, Iterable, wanted):  # type: ignore[type-abstract]
        parts = mark.strip(" ()").split(",") if isinstance(mark, str) else mark
        if not isinstance(parts, tuple | list) or len(parts) not in (2, 3):
            raise InputError(f"mark must be {wanted}, not {quoted(mark)}")
        found.append(tuple(map(exact, parts)))
        if min(found[-1][2:], default=1) <= 0:
            raise InputError(f"the marked triangle {quoted(mark)} needs a positive height")
    return tuple(found)


def _as_text(name: str, text: str) -> str:
    limits.LETTERS.check(len(instance_of(name, text, str, "text")))
    # Bytes of an argument that are not UTF-8 cannot be drawn or stored.
    return " ".join(text.encode(errors="replace").decode().replace("\0", " ").split())


def _as_width(width: Length | str) -> Length:
    length = as_length("width", width)
    limits.PAGE_MILLIMETRES.check(round(length.inches * 25.4))
    return length


def _as_points(size: float | str) -> float:
    size = size.lower().removesuffix("pt") if isinstance(size, str) else size
    return number_between("font size, in points,", size, 2, 200)


@dataclass(frozen=True)
class Options(Keywords):
    """Public functions list these in this order."""

    level: tuple[int | None, ...] = option(
        (0,),
        "N|limit|A..B",
        "int, str, None or iterable",
        'A level, or "limit". Several, like 0..3 or 0,2,limit, are drawn side by side.',
        partial(as_levels, most=limits.PICTURE_PANELS),
        _levels_text,
    )
    x: Interval | None = option(
        None,
        "A:B",
        "pair, range or str",
        "The window's width, in cells of level 0, like -2:3/8. By default it fits the activity.",
        partial(Interval.of, "x"),
    )
    y: Interval | None = option(
        None, "A:B", "pair, range or str", "The window's height.", partial(Interval.of, "y")
    )
    steps: int | None = option(
        None,
        "N",
        "int",
        "Rows of level 0: the same as y from 0 to N. By default 32.",
        partial(as_whole_number, "steps", 1),
    )
    size: Size | None = option(
        None,
        "WxH",
        "pair of int or str",
        "In pixels. It never stretches or crops: another shape gets a margin.",
        checked_size,
        lambda size: "{}x{}".format(*size),
    )
    palette: Palette = option(
        LIGHT,
        "NAME",
        "Palette or str",
        'light, dark, mono or gold; or two colours, "#zeros,#ones".',
        as_palette,
        palette_name,
    )
    colour: str = option(
        "plain",
        "HOW",
        "str",
        "plain, or birth: each triangle by the level at which it was born.",
        lambda colour: one_of("colouring", colour, COLOURS),
    )
    overlay: int | None = option(
        None,
        "N",
        "int",
        "A coarser level to lay over the level.",
        partial(as_whole_number, "overlay", 0),
    )
    stars: bool = flag("stars", "Ring the stars; in the limit, the points that they tend to.")
    mark: tuple[Mark, ...] = option(
        (),
        "X,Y[,H]",
        "list of tuples or of str",
        "Ring a point, or outline the triangle with legs H and its right angle there.",
        _as_marks,
        lambda mark: ",".join(map(str, mark)),
        repeats=True,
    )
    title: str = option("", "TEXT", "str", "Plain text above it.", partial(_as_text, "title"))
    math: bool = flag("math", "Read $...$ in the title as mathematics.")
    axes: bool = flag("axes", "Draw axes, and a key if there are colours.")
    width: Length | None = option(
        None,
        "LENGTH",
        "str",
        "The width of the finished file, labels included: 85mm, 8.5cm, 3.5in or 252pt.",
        _as_width,
    )
    font_size: float | None = option(
        None, "POINTS", "float", "The size of type, as printed. By default 9.", _as_points, repr
    )
    font: str | None = option(
        None, "FAMILY", "str", "serif, sans or an installed family.", partial(_as_text, "font")
    )
    dpi: float | None = option(
        None,
        "N",
        "float",
        "Pixels an inch. With a width it gives the pixels; PNG and TIFF record it.",
        lambda dpi: number_between("dpi", dpi, 10, 10_000),
        "{:.10g}".format,
    )
    transparent: bool = flag("transparent", "No background, and no colour for the zeros.")

    @property
    def only_level(self) -> int | None:
        if len(self.level) > 1:
            raise InputError(f"this draws one level, not {_levels_text(self.level)}: choose one")
        return self.level[0]
