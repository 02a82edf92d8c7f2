"""Showing a picture in a notebook."""

from importlib import import_module


class ShownAsPicture:
    """A notebook shows instances as a PNG."""

    def _repr_png_(self) -> bytes:
        # Looked up by name when a notebook asks: the mathematics works without `draw`.
        png: bytes = import_module("hopeful.draw.save").notebook_png(self)
        return png
