"""Reading the cells back from a picture in two colours, in which each is a square of pixels."""

import re
import shlex
from contextlib import ExitStack
from itertools import pairwise
from math import gcd
from pathlib import Path
from typing import Any, TypeAlias

import imageio.v3 as iio
import numpy as np
from numpy.typing import NDArray

from hopeful.core import limits
from hopeful.core.diagram import Diagram
from hopeful.core.errors import InputError, quoted
from hopeful.core.reading import naming_errors
from hopeful.core.text import as_level, parse_interval, parse_size
from hopeful.core.window import Interval, length

Pixels: TypeAlias = NDArray[np.uint32]
"""Top row first. Each is four bytes: red, green, blue and opacity."""

DARK_PALETTES = "dark", "gold"
_ADDITIONS = "--stars", "--mark", "--title", "--axes", "--overlay", "--colour"


def read_diagram(path: Path, zeros: str | None) -> Diagram:
    """A picture that records its command gets its true place; any other begins at (0, 0)."""
    zeros_colour = None if zeros is None else _rgb(zeros)
    with naming_errors(path):
        pixels, words = _read(path)
        recorded = dict(pairwise(words))
        if _is_as_recorded(pixels, recorded):
            return _recorded_diagram(pixels, recorded, zeros_colour)
        cells = pixels[:: (side := _cell_side(pixels)), ::side][::-1]
        _check_two_colours(cells)
        _check_not_stretched(cells)
        ones = _ones_by_shape(cells) if zeros_colour is None else _unlike(cells, zeros_colour)
        return Diagram(ones.view(np.uint8), range(ones.shape[1]), range(len(ones)))


def _read(path: Path) -> tuple[Pixels, list[str]]:
    """The pixels, and the words of the command that drew them, if it was `hopeful render`."""
    # Given a name, imageio would take some names for addresses to fetch.
    with path.open("rb") as file, ExitStack() as stack:
        try:
            picture: Any = stack.enter_context(iio.imopen(file, "r", plugin="pillow"))
            properties = picture.properties(index=...)
            frames, height, width = properties.shape[:3]
            if frames > 1:
                raise InputError(f"it has {frames} frames: save one as a PNG")
            limits.LOCATED_PIXELS.check(width * height)
            rgba, notes = picture.read(index=0, mode="RGBA"), picture.metadata(index=0)
            if properties.dtype == np.uint16:  # Pillow clips such greys, and does not scale them.
                rgba = rgba.copy()
                rgba[..., :3] = (picture.read(index=0) >> 8)[..., np.newaxis]
        except (OSError, SyntaxError):
            raise InputError(
                "it is not a whole picture of pixels, or is far too large: give a PNG, TIFF or GIF"
            ) from None
    pixels: Pixels = np.ascontiguousarray(rgba).view("<u4")[..., 0]
    if rgba[..., 3].min() == 0:
        pixels = pixels * (rgba[..., 3] > 0)
    command = str(notes.get("Comment") or notes.get("ImageDescription"))
    try:
        return pixels, shlex.split(command) if command.startswith("hopeful render ") else []
    except ValueError:
        return pixels, []


def _is_as_recorded(pixels: Pixels, recorded: dict[str, str]) -> bool:
    """An editor keeps the command when it crops a picture. Magnifying it moves no cell."""
    if "--x" not in recorded or "--y" not in recorded:
        return False
    if "--size" not in recorded:
        return True
    width, height = parse_size(recorded["--size"])
    return pixels.shape[1] * height == pixels.shape[0] * width and len(pixels) >= height


def _recorded_diagram(pixels: Pixels, recorded: dict[str, str], zeros: bytes | None) -> Diagram:
    if added := next((option for option in _ADDITIONS if option in recorded), None):
        raise InputError(f"it was drawn with {added}, so it shows more than cells: draw it without")
    if ".." in (named := recorded.get("--level", "0")) or (level := as_level(named)) is None:
        raise InputError(f"it shows --level {named}: draw the cells of one level")
    window = [Interval(*parse_interval(recorded[axis])) for axis in ("--x", "--y")]
    if any((end * 2**level).denominator > 1 for axis in window for end in axis):
        raise InputError("its window cuts through cells: draw it with --x and --y between cells")
    x, y = (axis.cells(level) for axis in window)
    height, width = pixels.shape
    side = min(width // length(x), height // length(y))
    if not side or (side * len(x) != width and side * len(y) != height):
        size = f"{limits.count_text(length(x))}x{limits.count_text(length(y))}".replace(",", "")
        raise InputError(
            f"its cells are not whole pixels: draw it with --size {size}, or a multiple of that"
        )
    top, left = (height - side * len(y)) // 2, (width - side * len(x)) // 2
    inner = pixels[top : top + side * len(y), left : left + side * len(x)]
    if _cell_side(inner) % side:
        raise InputError("its cells are not squares of one colour: it may have been edited")
    cells = inner[::side, ::side][::-1]
    _check_two_colours(cells)
    palette = recorded.get("--palette", "light")
    if zeros is not None:
        ones = _unlike(cells, zeros)
    elif "--transparent" in recorded and not cells.all():
        ones = cells != 0
    elif palette.startswith("#"):
        ones = _differs(cells, 0, _rgb(palette.partition(",")[0]))
    else:
        ones = _differs(cells, 64, bytes(3) if palette in DARK_PALETTES else b"\xff" * 3)
    return Diagram(ones.view(np.uint8), x, y, level)


def _cell_side(pixels: Pixels) -> int:
    """The largest magnification that explains every change of colour."""
    columns = np.flatnonzero((pixels[:, 1:] != pixels[:, :-1]).any(axis=0)) + 1
    rows = np.flatnonzero((pixels[1:] != pixels[:-1]).any(axis=1)) + 1
    return gcd(*pixels.shape, *columns.tolist(), *rows.tolist())


def _check_two_colours(cells: Pixels) -> None:
    others = cells[cells != cells[0, 0]]
    if (others != others[:1]).any():
        raise InputError(
            "it has more than two colours: its cells must be whole pixels, "
            "with no margin, axes, title or marks, and not saved as JPEG"
        )


def _check_not_stretched(cells: Pixels) -> None:
    """Once a row repeats, the automaton stands still. Rows that repeat and go on were stretched."""
    changes = (cells[1:] != cells[:-1]).any(axis=1)
    if cells.shape[1] > 8 and (changes[:-1] < changes[1:]).sum() > 2:
        raise InputError(
            "its cells are not equal squares of whole pixels: "
            "magnify it by a whole number, and crop it between cells"
        )


def _ones_by_shape(cells: Pixels) -> NDArray[np.bool_]:
    """Zeros are what is transparent; or else what behaves like zeros."""
    if not cells.all():
        return np.asarray(cells != 0)
    corner = cells == cells[-1, 0]
    if not corner.all():
        could_be_zeros = [_spreads_like_zeros(colour) for colour in (corner, ~corner)]
        if sum(could_be_zeros) == 1:
            return np.asarray(~corner if could_be_zeros[0] else corner)
        if not any(could_be_zeros) and any(_spreads_like_zeros(c[::-1]) for c in (corner, ~corner)):
            raise InputError("its time runs downward: flip it, so that the start is at the bottom")
        # Under any rule, ones never spread to the left.
        if corner[:, 0].all():
            return np.asarray(~corner)
    raise InputError('its shapes do not tell which colour is zeros: give it, like zeros="#ffffff"')


def _spreads_like_zeros(cells: NDArray[np.bool_]) -> bool:
    """With Γ = 2, over two zeros there is a zero. Over two ones, not always."""
    return not (cells[:-1, :-1] & cells[:-1, 1:] & ~cells[1:, 1:]).any()


def _unlike(cells: Pixels, zeros: bytes) -> NDArray[np.bool_]:
    ones: NDArray[np.bool_] = _differs(cells, 0, zeros) & (cells != 0)
    if ones.all() and (cells != cells[0, 0]).any():
        raise InputError(f"neither of its two colours is #{zeros.hex()}: give one of them as zeros")
    return ones


def _differs(cells: Pixels, tolerance: int, colour: bytes) -> NDArray[np.bool_]:
    """Where cells of at most two colours are further than `tolerance` from `colour`."""
    ones = np.zeros(cells.shape, bool)
    for value in {int(cells.min()), int(cells.max())}:
        channels = zip(value.to_bytes(4, "little"), colour, strict=False)
        if max(abs(found - wanted) for found, wanted in channels) > tolerance:
            ones |= cells == value
    return ones


def _rgb(colour: Any) -> bytes:
    if not isinstance(colour, str) or not re.fullmatch("#([0-9a-fA-F]{3}){1,2}", colour):
        raise InputError(f'zeros must be a colour like "#ffffff", not {quoted(colour)}')
    return bytes.fromhex(colour[1:] if len(colour) == 7 else "".join(2 * c for c in colour[1:]))
