"""The plain colouring, ink on paper, and what the others override."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from numpy.typing import NDArray

from hopeful.core.arrays import Shares
from hopeful.core.types import Progress, Size
from hopeful.draw.options import Options
from hopeful.draw.palettes import Colours, Palette, rgb
from hopeful.draw.view import View


class Region(NamedTuple):
    """The points that are ones at every level of `ones`, with the triangles born in `births`."""

    ones: tuple[int | None, ...] = ()
    births: range = range(0)


class Key(NamedTuple):
    heading: str
    entries: list[tuple[str, str]]
    """A colour and its label."""
    is_scale: bool = False
    """Whether the entries are steps of one bar."""


@dataclass(frozen=True)
class Colouring:
    """Each pixel lies on one of some ramps of colour, as far along it as its share of ink."""

    view: View
    size: Size

    @staticmethod
    def is_asked_for(options: Options) -> bool:
        return True

    def ramps(self, palette: Palette) -> tuple[Colours, Colours]:
        """`[k]`: the colour at which ramp k begins, and the one at which it ends."""
        return rgb(palette.paper), rgb(palette.ink)

    def pixels(self, fineness: int, progress: Progress) -> tuple[Shares, NDArray[Any] | None]:
        """Each pixel's share of ink, and its ramp if there is more than one."""
        return self.view.kept_visible(self.size).coverage(self.size, fineness, progress), None

    def fills(self) -> list[tuple[str, Region]]:
        """The same picture as flat colours, to be laid on the paper in this order."""
        return [(self.view.palette.ink, Region((self.view.level,)))]

    def key(self) -> Key | None:
        return None
