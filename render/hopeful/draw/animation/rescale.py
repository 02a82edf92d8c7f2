"""The rescaling from level to level and on to the limit, in either style."""

from dataclasses import replace

from hopeful.core import limits
from hopeful.core.errors import InputError
from hopeful.core.keywords import takes
from hopeful.core.level_lists import Levels
from hopeful.core.types import FilePath, Progress, Size, silent
from hopeful.core.window import Bounds
from hopeful.draw.animation.captions import Caption
from hopeful.draw.animation.film import Film
from hopeful.draw.animation.options import FPS, FilmOptions
from hopeful.draw.animation.rescaling.doubling import doubling
from hopeful.draw.animation.rescaling.stills import Stills
from hopeful.draw.animation.script import Beat, Towers, eased, perform, picture_of
from hopeful.draw.animation.stage import Shot, Stage
from hopeful.draw.animation.tones import blended, dimmed
from hopeful.draw.palettes import Palette
from hopeful.draw.picture import Maker

LAST_LEVEL = 4
PACES = 1, 0.6, 0.45, 0.36
"""Each doubling is told more briskly than the one before, down to the last of these."""

OPENING = "A cellular automaton: each row is computed from the row below it"
ENDING = "Doubled for ever, the pictures settle on this one"


@takes(FilmOptions, level="The last level before the limit; or A..B, to begin at level A.")
def rescale(
    tower: Towers,
    path: FilePath,
    *,
    level: Levels = LAST_LEVEL,
    x: Bounds | None = None,
    y: Bounds | None = None,
    steps: int | None = None,
    size: Size | str | None = None,
    palette: Palette | str = "light",
    transparent: bool = False,
    style: str = "scale",
    frames: int | None = None,
    fps: float = FPS,
    once: bool = False,
    caption: bool = True,
    progress: Progress = silent,
) -> Film:
    """Show how each level is made from the one before, and end on the limit if there is one.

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
    >>> rescale(Tower("1,2", "step"), "one-doubling.gif", level=1, size=(320, 240)).name
    'one-doubling.gif'
    """
    options = FilmOptions.of(locals()).changed(colour="plain")
    levels = _levels(options.level)
    asked = options if levels.start else options.changed(level=levels[-1])
    picture = picture_of(tower, asked, Maker(rescale, "animate rescale"), path)
    lines = 2 if options.style == "scale" else 1
    stage = Stage(options, (1, len(picture.panels)), lines, picture.view.window)
    panels = [Stills(replace(row[0], level=levels[-1]), stage.area) for row in picture.panels]
    has_limit = any(stills.view.tower.has_limit for stills in panels)
    scripts = [_script(stills, levels, options, has_limit) for stills in panels]
    return perform(scripts, stage, picture, options, path, progress)


def _levels(asked: tuple[int | None, ...]) -> range:
    *_, last = finite = [level for level in asked if level is not None] or [LAST_LEVEL]
    limits.RESCALED_LEVELS.check(last)
    if finite != list(range(finite[0], last + 1)):
        raise InputError("the rescaling skips no level: give the last, or a range like 2..5")
    return range(finite[0] * (len(finite) > 1), last + 1)


def _script(stills: Stills, levels: range, options: FilmOptions, has_limit: bool) -> list[Beat]:
    is_told = options.style == "scale"
    beats = [stills.held(levels[0], 2.2 if is_told else 1.2, OPENING * is_told)]
    for told, level in enumerate(levels[1:]):
        if is_told:
            beats += doubling(stills, level, PACES[min(told, len(PACES) - 1)], options.caption)
        else:
            beats += _fade(stills, level)
    if not has_limit:
        return [*beats[:-1], beats[-1]._replace(pause=2.5)]
    last = None if stills.view.tower.has_limit else levels[-1]
    line = (ENDING if last is None else "This rule has no known limit") * is_told
    caption = Caption(stills.title(last), line=line)
    return [*beats, _cross_fade(stills, levels[-1], last, caption), stills.held(last, 3.5, line)]


def _fade(stills: Stills, level: int) -> list[Beat]:
    caption = Caption(stills.title(level), stills.star_note(level))

    def ringed(strength: float) -> Shot:
        glow = dimmed(stills.marks(level), strength) if caption.note else None
        return stills.moving(caption, stills.ink(level), glow)

    return [
        _cross_fade(stills, level - 1, level, caption),
        Beat(ringed, 0.12, 0.56),
        Beat(lambda time: ringed(1 - time), 0.08),
        stills.held(level, 0.64, note=caption.note),
    ]


def _cross_fade(stills: Stills, old: int, new: int | None, caption: Caption) -> Beat:
    def shot(time: float) -> Shot:
        return stills.moving(caption, blended(stills.ink(old), stills.ink(new), eased(time)))

    return Beat(shot, 0.2)
