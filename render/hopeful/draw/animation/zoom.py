"""A dive into one point of a diagram, or one seamless doubling around it."""

from dataclasses import replace
from fractions import Fraction

import numpy as np

from hopeful.core import limits
from hopeful.core.errors import InputError
from hopeful.core.keywords import takes
from hopeful.core.level_lists import Levels
from hopeful.core.types import FilePath, Progress, Size, silent
from hopeful.core.window import Bounds, Number, Point, Window, floor_log2
from hopeful.draw.animation.camera import CENTRE, Camera
from hopeful.draw.animation.captions import Caption, level_title
from hopeful.draw.animation.film import Film
from hopeful.draw.animation.options import FPS, FilmOptions
from hopeful.draw.animation.script import Beat, Towers, eased, perform, picture_of
from hopeful.draw.animation.stage import Shot, Stage
from hopeful.draw.animation.tones import Tones
from hopeful.draw.colouring.birth import BIRTH_LEVELS
from hopeful.draw.layout import MARGIN_TINT
from hopeful.draw.palettes import Palette
from hopeful.draw.picture import Maker
from hopeful.draw.raster.paint import Painting, paint
from hopeful.draw.view import View
from hopeful.scaling.focus import central_limit_point
from hopeful.scaling.tiles import CHAIN

DOUBLINGS, FRAMES_A_DOUBLING, FRAMES_A_LOOP = 8, 15, 40
CHAIN_FOOT = Fraction(9, 25), Fraction(1, 25)
"""Where on screen the point ends up. A lone chain rises to the right of it, to fill the frame."""


@takes(FilmOptions, level='A level, or "limit". Several, like 2..4, play side by side.')
def zoom(
    tower: Towers,
    path: FilePath,
    *,
    level: Levels = "limit",
    x: Bounds | None = None,
    y: Bounds | None = None,
    steps: int | None = None,
    size: Size | str | None = None,
    palette: Palette | str = "light",
    colour: str | None = None,
    transparent: bool = False,
    at: tuple[Number, Number] | str | None = None,
    doublings: int | None = None,
    loop: bool = False,
    frames: int | None = None,
    fps: float = FPS,
    once: bool = False,
    caption: bool = False,
    progress: Progress = silent,
) -> Film:
    """Open on the window and dive into a point, or circle through one doubling for ever.

    Parameters
    ----------
    tower : Tower, or a list of them
        A list plays side by side.
    path : str or Path
        GIF, APNG, WebP or MP4, by its suffix; or numbered frames, like ``frames/%03d.png``.
    {options}
    progress : callable
        Called with the frames done so far and the frames in all.

    Returns
    -------
    Film
        Its path, which a notebook plays.

    Examples
    --------
    >>> from hopeful import Tower
    >>> zoom(Tower("0,1", "step"), "loop.gif", at="1,2", loop=True, size=(160, 90)).name
    'loop.gif'
    """
    options = FilmOptions.of(locals())
    options = options.changed(colour=options.colour or ("birth" if options.loop else "plain"))
    if options.loop and options.doublings:
        raise InputError("a loop is one doubling: leave out doublings")
    picture = picture_of(tower, options, Maker(zoom, "animate zoom"), path)
    stage = Stage(options, (len(options.level), len(picture.panels)), 1)
    depth = options.doublings or max(map(_usual_depth, picture.views))
    scripts = []
    for view in picture.views:
        point = options.at or _usual_point(view)
        if point[1] < 0:
            raise InputError(f"the point's y is {point[1]}: time starts at 0")
        beat = _loop(view, point, stage) if options.loop else _dive(view, point, stage, depth)
        scripts.append([beat])
    return perform(scripts, stage, picture, options, path, progress)


def _usual_depth(view: View) -> int:
    if view.level is None:
        return DOUBLINGS
    return max(1, min(DOUBLINGS, floor_log2(view.window.y.length * 2**view.level / 8)))


def _usual_point(view: View) -> Point:
    if not view.tower.has_limit:
        return view.window.centre
    reduced = view.tower.reduced(None)
    x, y = central_limit_point(reduced.tower, reduced.window(view.window))
    return x, y / reduced.stretch


def _dive(view: View, point: Point, stage: Stage, doublings: int) -> Beat:
    if not view.window.holds(point):
        raise InputError(
            f"the point ({point[0]}, {point[1]}) lies outside the opening window "
            f"x {view.window.x}, y {view.window.y}: widen it with x, y or steps"
        )
    opening, closing = Camera.showing(view.window, point, stage.area), _resting_place(view, point)
    tones = Tones(view.options, 256)

    def shot(time: float) -> Shot:
        # The point glides to its resting place during the first few doublings.
        depth = time * doublings
        camera = opening.moved(closing, eased(min(1, depth / min(doublings, 4)))).closer(depth)
        times = f"{2**depth:,.{int(depth < 3)}f}" if depth < 16 else f"2^{{{depth:.1f}}}"
        return _shot(view, camera, tones, Caption(level_title(view), f"× {times}"))

    return Beat(shot, min(FRAMES_A_DOUBLING * doublings, limits.FRAMES.most) / FPS, opens=True)


def _loop(view: View, point: Point, stage: Stage) -> Beat:
    if view.level is not None or any(p.denominator.bit_count() > 1 for p in point):
        raise InputError(
            "a seamless loop needs the limit diagram, and a point whose denominators are powers "
            "of two, like 1,2 or 3/8,5/4"
        )
    # The four tiles at the point stop changing within three levels, and older triangles all
    # take the first colour once they are BIRTH_LEVELS levels larger than a pixel.
    finest = max(p.denominator for p in point) * view.tower.reduced(None).stretch
    (x, y), side = point, Fraction(1, finest << (3 + BIRTH_LEVELS))
    near = Window.of((x - side, x + side), (max(Fraction(0), y - side), y + side))
    view, tones = replace(view, window=near), Tones(view.options, 256)
    flat = paint(view, (16, 16), moving=True)
    if np.ptp(flat.colours[flat.indices], axis=(0, 1)).max() == 0:
        raise InputError(
            f"the diagram is one flat colour at ({x}, {y}): choose a star's limit point"
        )
    camera = Camera(point, _resting_place(view, point), side / max(stage.area), stage.area)
    caption = Caption(level_title(view), f"at ({x}, {y})" if finest < 10**6 else "")
    return Beat(lambda time: _shot(view, camera.closer(time), tones, caption), FRAMES_A_LOOP / FPS)


def _shot(view: View, camera: Camera, tones: Tones, caption: Caption) -> Shot:
    framing = camera.framing(view)
    indices, colours = paint(framing.view, framing.size, moving=True)
    letters = tones.letters
    if spare := 256 - len(colours):
        # The ink between coloured triangles may be too dim to read, so the caption brings its own.
        inks = np.linspace(0, 255, spare + 1).round().astype(int)[1:]
        steps = np.rint(np.arange(256) * spare / 255)
        tint = round(MARGIN_TINT * (len(colours) // (BIRTH_LEVELS + 2) - 1)) * bool(tones.tint)
        letters = np.where(steps, len(colours) + steps - 1, tint).astype(np.uint8)
        colours = np.vstack([colours, tones.colours[inks]])
    return Shot(Painting(framing.padded(indices, letters[0]), colours), letters, caption)


def _resting_place(view: View, point: Point) -> Point:
    if not view.tower.has_limit:
        return CENTRE
    reduced = view.tower.reduced(None)
    tower, x, y = reduced.tower, point[0], point[1] * reduced.stretch
    if tower.growth == 1 and x.denominator == y.denominator == 1:
        tile = tower.tiling.roots(0, range(int(x), int(x) + 1), range(int(y), int(y) + 1))[0, 0]
        return CHAIN_FOOT if tile == CHAIN else CENTRE
    return CENTRE
