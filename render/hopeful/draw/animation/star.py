"""One chain of stars, followed level by level to its limit."""

from dataclasses import replace
from fractions import Fraction
from functools import partial
from math import log2

import numpy as np

from hopeful.core import limits
from hopeful.core.arrays import Bytes, Shares
from hopeful.core.errors import InputError
from hopeful.core.keywords import takes
from hopeful.core.types import FilePath, Level, Progress, Size, silent
from hopeful.core.window import Bounds, Number, Point
from hopeful.draw.animation.camera import Camera
from hopeful.draw.animation.captions import Caption, level_title, short_number
from hopeful.draw.animation.film import Film
from hopeful.draw.animation.options import FPS, FilmOptions
from hopeful.draw.animation.script import Beat, Towers, eased, perform, picture_of
from hopeful.draw.animation.stage import Shot, Stage, toned
from hopeful.draw.animation.tones import Tones, blended
from hopeful.draw.palettes import Palette
from hopeful.draw.picture import Maker
from hopeful.draw.raster.paint import MOVING_FINENESS, shaded
from hopeful.draw.raster.strokes import lines
from hopeful.draw.view import View
from hopeful.scaling.chains import Chain, Link, find_chains, paper_sequence
from hopeful.scaling.stars import Star

LIMIT_PLACE = Fraction(2, 5), Fraction(3, 20)
CELLS_HIGH, LAG = 11, 2
"""The cells that fill the frame at the first star; and the doublings by which the camera falls
behind the level, so that the stars are seen to close in."""

SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)])
CIRCLE = np.array([(np.cos(turn), np.sin(turn)) for turn in np.linspace(0, 2 * np.pi, 49)])

OPENING = "A star is a lone zero. Each level has a new one, nearer to the cross"
FORMULA = "(α + 2L + 2/2^{n},  y − (3·2^{n} − 3)/2^{n})"


@takes(
    FilmOptions,
    level="The level of the first star.",
    at="Follow the star nearest to this point. By default the first that has a limit.",
)
def star(
    tower: Towers,
    path: FilePath,
    *,
    level: Level = 1,
    x: Bounds | None = None,
    y: Bounds | None = None,
    steps: int | None = None,
    size: Size | str | None = None,
    palette: Palette | str = "light",
    transparent: bool = False,
    at: tuple[Number, Number] | str | None = None,
    depth: int = 6,
    frames: int | None = None,
    fps: float = FPS,
    once: bool = False,
    caption: bool = True,
    progress: Progress = silent,
) -> Film:
    """Follow one star from level to level, closing in on the point that its chain tends to.

    Parameters
    ----------
    tower : Tower, or a list of them
        With Γ=2 and B=0. A list plays side by side.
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
    >>> star(Tower(), "chain.gif", depth=2, size=(320, 180)).name
    'chain.gif'
    """
    options = FilmOptions.of(locals()).changed(colour="plain")
    if not options.only_level:
        raise InputError("only the finite levels from 1 on have stars: give one of them as level")
    picture = picture_of(tower, options, Maker(star, "animate star"), path)
    stage, scripts = Stage(options, (1, len(picture.panels)), 2), []
    for view in picture.views:
        (chain,) = find_chains(view.tower, [_chosen(view, options.at)], options.depth)
        scripts.append(_Pursuit(view, chain, stage.area).script())
    return perform(scripts, stage, picture, options, path, progress)


def _chosen(view: View, at: Point | None) -> Star:
    """The window's first fertile star; or the nearest to `at`, by its place or by its limit."""
    tower, level, x, y = view.tower, view.level or 1, view.window.x, view.window.y
    if at is None:
        batches = (stars[stars.fertile] for stars in tower.star_batches(level, x=x, y=y))
        found = next(([stars[0]] for stars in batches if len(stars)), [])
    else:
        limits.MARKERS.check(tower.star_count(level, x=x, y=y))
        found = [each for each in tower.stars(level, x=x, y=y) if each.fertile]
    if not found:
        raise InputError(
            f"level {level} of rule {tower.rule} has no star with a limit in x {x}, y {y}: "
            "try a larger window, level 2, or another start"
        )

    def distance(each: Star) -> Fraction:
        points = each.position, each.limit or each.position
        return min((p[0] - at[0]) ** 2 + (p[1] - at[1]) ** 2 for p in points) if at else Fraction()

    return min(found, key=distance)


class _Pursuit:
    def __init__(self, view: View, chain: Chain, size: Size) -> None:
        assert chain.limit
        self.view, self.chain, self.links = view, chain, chain.links
        self.opening = Camera.showing(view.window, chain.limit, size)
        pixel = Fraction(CELLS_HIGH, min(size) << chain.star.level)
        self.near = self.opening._replace(place=LIMIT_PLACE, pixel=pixel)
        self.rate = 1 - min(0.5, LAG / max(1, chain.depth))
        self.tones, self.stroke = Tones(view.options, 16), max(1.2, min(size) / 170)

    def script(self) -> list[Beat]:
        beats = [
            Beat(lambda _: self._approach(0), pause=2),
            Beat(self._approach, 1.2, 1.6, is_needed=True),
        ]
        for n in range(1, len(self.links)):
            beats += [
                Beat(partial(self._close_in, n), 0.6),
                Beat(partial(self._rise, n), 0.2, 1.1, is_needed=True),
            ]
        return [*beats, Beat(partial(self._rise, len(self.links)), 0.2, 3, is_needed=True)]

    def _approach(self, time: float) -> Shot:
        ratio, share = self.opening.pixel / self.near.pixel, eased(time)
        doublings = log2(ratio.numerator) - log2(ratio.denominator)
        camera = self.opening.moved(LIMIT_PLACE, share).closer(doublings * share)
        camera, caption = self.near if time == 1 else camera, self._caption(0)
        caption = caption if time == 1 else Caption(caption.title, line=OPENING)
        return toned(self.tones, caption, *self._planes(0, camera))

    def _close_in(self, n: int, time: float) -> Shot:
        camera = self.near.closer(self.rate * (n - 1 + eased(time)))
        return toned(self.tones, self._caption(n - 1), *self._planes(n - 1, camera))

    def _rise(self, n: int, time: float) -> Shot:
        """To link `n`, or past the last link to the limit."""
        camera = self.near.closer(self.rate * min(n, len(self.links) - 1))
        pairs = zip(self._planes(n - 1, camera), self._planes(n, camera), strict=True)
        ink, glow = (blended(old, new, time) for old, new in pairs)
        return toned(self.tones, self._caption(n), ink, glow)

    def _planes(self, n: int, camera: Camera) -> tuple[Bytes, Bytes]:
        framing = camera.framing(self._view(n))
        shares = framing.view.kept_visible(framing.size).coverage(framing.size, MOVING_FINENESS)
        return framing.padded(shaded(shares, 256), self.tones.tint), self._marks(n, camera)

    def _marks(self, n: int, camera: Camera) -> Bytes:
        """A cross at the limit, a ring round star `n`, and the outlines of the stars before it.

        A dot marks each star's right angle, which is the point that the formula gives.
        """
        limit, arm = camera.pixels_of(camera.point), 5 * self.stroke
        paths = [np.array([limit - step, limit + step]) for step in ((arm, 0), (0, arm))]
        dots = []
        for link in reversed(self.links[: n + 1]):
            corner, side = self._square(link, camera)
            if np.any(corner > camera.size):
                break
            if link.level - self.links[0].level == n:
                paths.append(corner + side / 2 + CIRCLE * max(4 * self.stroke, 1.1 * side))
            else:
                paths.append(corner + side * SQUARE)
            if side > 4 * self.stroke:
                dots.append([corner + side * SQUARE[1]] * 2)
        edges = np.vstack([np.stack([path[:-1], path[1:]], axis=1) for path in paths])
        glow = lines(edges, self.stroke, camera.size)
        return np.maximum(glow, lines(np.array(dots), 3 * self.stroke, camera.size))

    def _square(self, link: Link, camera: Camera) -> tuple[Shares, float]:
        """The lower left corner of a star's cell, and its side, in pixels."""
        side = Fraction(1, 1 << link.level)
        return camera.pixels_of((link.x * side, link.y * side)), float(side / camera.pixel)

    def _view(self, n: int) -> View:
        return replace(self.view, level=self.links[n].level if n < len(self.links) else None)

    def _caption(self, n: int) -> Caption:
        first, alpha = self.chain.star, self.chain.alpha
        left = self.view.tower.rule_at(first.level - 1).left
        given = ",  ".join(
            f"{name} = {short_number(value)}"
            for name, value in (("α", alpha), ("L", left), ("y", first.y))
        )
        x, y = short_number(alpha + 2 * left), short_number(first.y - 3)
        if n == len(self.links):
            line = f"n → ∞:   {FORMULA}  →  ({x}, {y})"
        elif n > 8 or max(abs(alpha), first.y) > 999:
            line = f"n = {n}:   {FORMULA}  =  ({x} + 2/2^{{{n}}}, {y} + 3/2^{{{n}}})"
        else:
            value = "({}, {})".format(*paper_sequence(alpha, left, first.y, n)).replace("-", "−")
            line = f"n = {n}:   {FORMULA}  =  {value}"
        return Caption(level_title(self._view(n)), given, line)
