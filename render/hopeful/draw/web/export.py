"""The data of an explorer's page. viewer/data.js describes each field."""

import zlib
from base64 import b64encode
from contextlib import suppress
from dataclasses import asdict
from typing import Any

import numpy as np

from hopeful.core import limits
from hopeful.core.errors import LimitError
from hopeful.core.shell import command_line
from hopeful.core.window import Window, ancestors, floor_log2, length
from hopeful.draw.colouring.birth import BIRTH_LEVELS
from hopeful.draw.layout import MARGIN_TINT
from hopeful.draw.palettes import PALETTES, Palette, palette_name
from hopeful.draw.raster.paint import LEAST_INK
from hopeful.draw.view import FADING_LEVELS, View
from hopeful.scaling.region import Region
from hopeful.scaling.stars import limit_cell
from hopeful.scaling.tiles import CHAIN, SEED, SOLID, Substitution, Tile
from hopeful.scaling.tower import Tower

Json = dict[str, Any]

SHARE_DEPTHS = 24
"""Further down, a tile's share of ones changes by less than any picture can show."""

SPARE_CELLS, LAST_SPARE_LEVEL = 1 << 21, 8
"""A rule without a limit gets the levels up to this that take so few cells to simulate."""

SMALL_SIDE, SURROUNDINGS = 4, 16
"""A window under so many cells of level 0 is exported with so many more on each side."""

CELLS = {
    "children": [[0] * 4, [1] * 4],
    "shares": [[0, 1]],
    "limitShares": [0, 1],
    "seeds": [0, 0],
    "oldest": [0, None],
    "fades": False,
}
"""Plain cells, as a substitution in which nothing changes."""


def exported_window(view: View) -> tuple[range, range]:
    """The cells of level 0 that the page holds."""
    options = view.options
    x, y = view.tower.window(options.x, options.y, options.steps).cells(0)
    if view.tower.has_limit and max(length(x), length(y)) < SMALL_SIDE:
        x = range(x.start - SURROUNDINGS, x.stop + SURROUNDINGS)
        y = range(max(0, y.start - SURROUNDINGS), y.stop + SURROUNDINGS)
    return x, y


def page_data(view: View, follows_reader: bool) -> Json:
    """All that the viewer needs. `follows_reader` lets light or dark replace the palette."""
    tower, (x, y) = view.tower, exported_window(view)
    limits.EXPLORED_ZOOM.check(-floor_log2(max(view.window.x.length, view.window.y.length)))
    name = palette_name(view.palette)
    name = name if name in PALETTES else "custom"
    palettes = PALETTES | {name: view.palette}
    return {
        "layers": _layers(view, x, y),
        "bounds": {"left": str(x.start), "right": str(x.stop)}
        | {"bottom": str(y.start), "top": str(y.stop)},
        "shapes": _shapes(tower, x, y) if tower.rule.has_tiles else None,
        "palettes": {key: _palette(palette) for key, palette in palettes.items()},
        "style": {
            "leastInk": LEAST_INK,
            "tint": MARGIN_TINT,
            "birthLevels": BIRTH_LEVELS,
            "fadingLevels": FADING_LEVELS,
            "mostRings": limits.MARKERS.most,
            "deepestLevel": limits.LEVEL.most,
            "deepestZoom": limits.EXPLORED_ZOOM.most,
        },
        "firstView": _address(view, "auto" if follows_reader else name),
        "command": command_line(["render", *tower.options]) if tower.start.short_form else "",
    }


def _address(view: View, palette: str) -> str:
    options = view.options
    fields = {
        "x": view.window.x,
        "y": view.window.y,
        "level": "limit" if view.level is None else view.level,
        "colour": options.colour,
        "overlay": "none" if options.overlay is None else options.overlay,
        "stars": int(options.stars),
        "palette": palette,
    }
    return "&".join(f"{name}={value}" for name, value in fields.items())


def _layers(view: View, x: range, y: range) -> list[Json]:
    """One for each level, up to the first that has tiles, or else as far as is cheap."""
    tower, window = view.tower, Window.around(x, y, 0)

    def cells(level: int, width: int, height: int) -> int:
        return (width * height) << (2 * level - min(level, tower.rule.halvings))

    needed = 1 + (tower.rule.halvings if tower.has_limit else view.level or 0)
    limits.EXPLORED_CELLS.check(sum(cells(level, length(x), length(y)) for level in range(needed)))
    layers = [_layer(view, level, window) for level in range(needed)]
    # A level that nobody asked for is no reason to refuse the page.
    with suppress(LimitError):
        for level in () if tower.has_limit else range(needed, LAST_SPARE_LEVEL + 1):
            if cells(level, length(x) + tower.rule.delta, y.stop) <= SPARE_CELLS:
                layers.append(_layer(view, level, window))
    return layers


def _layer(view: View, level: int, window: Window) -> Json:
    reduced, (columns, rows) = view.tower.reduced(level), window.cells(level)
    tower, columns = reduced.tower, ancestors(columns, reduced.halvings)
    if tower.rule.has_tiles:
        tiles = tower.tiling.tiles(0, columns, rows)
        substitution = _substitution(tower.tiling.rules, view.fades)
    else:
        tiles, substitution = tower.cells(level - reduced.halvings, columns, rows).cells, CELLS
    return {
        "level": level,
        "endless": tower.rule.has_tiles,
        "squash": reduced.halvings,
        "x": str(columns.start),
        "y": str(rows.start),
        "width": len(columns),
        "height": len(rows),
        "tiles": _packed(tiles.tobytes()),
        "substitution": substitution,
    }


def _substitution(rules: Substitution, fades: bool) -> Json:
    # A CHAIN of ones has no zeros until its SEED's star, two levels down.
    oldest = {SOLID: None, CHAIN: 2 * int(rules.values[CHAIN])}
    return {
        "children": rules.children.tolist(),
        "shares": [Region(rules, depth).shares.tolist() for depth in range(SHARE_DEPTHS)],
        "limitShares": Region(rules, None).shares.tolist(),
        "seeds": [int(tile == SEED) for tile in Tile],
        "oldest": [oldest.get(tile, 0) for tile in Tile],
        "fades": fades,
    }


def _shapes(tower: Tower, x: range, y: range) -> Json:
    # A base in the row above sinks into the window, and its left end moves out.
    bases = tower.triangles(0, range(x.start, x.stop + 1), range(y.start, y.stop + 1)).bases
    left, right = (
        np.where(is_open, ".", ends.astype(object) - x.start)
        for ends, is_open in ((bases.left, bases.open_left), (bases.right, bases.open_right))
    )
    columns = left, right, (bases.y - y.start).tolist(), (bases.y > 0).astype(int).tolist()
    stars = tower.stars(1, x=x, y=y)
    sterile = stars[~stars.fertile]
    return {
        "bases": _packed("".join(map("{} {} {} {}\n".format, *columns)).encode()),
        "sterile": ((sterile.y // 2 - y.start) * len(x) + (sterile.x // 2 - x.start)).tolist(),
        "toLimit": limit_cell(0, 0),
    }


def _palette(palette: Palette) -> Json:
    name = palette_name(palette)
    return asdict(palette) | {"option": name or ""}


def _packed(content: bytes) -> str:
    return b64encode(zlib.compress(content)).decode()
