"""Which colour goes where. Each colouring is one class, which serves pixels, polygons and keys."""

from hopeful.core.types import Size
from hopeful.draw.colouring.base import Colouring
from hopeful.draw.colouring.birth import ByBirth
from hopeful.draw.colouring.overlay import Overlay
from hopeful.draw.view import View


def colouring_of(view: View, size: Size) -> Colouring:
    """The colouring that the view's options ask for, in a picture of `size`."""
    kinds = (kind for kind in (ByBirth, Overlay) if kind.is_asked_for(view.options))
    return next(kinds, Colouring)(view, size)
