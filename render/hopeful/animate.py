"""The three animations. Each writes GIF, APNG, WebP or MP4, by the suffix of its path."""

from hopeful.draw.growth import evolve
from hopeful.draw.rescale import rescale
from hopeful.draw.zoom import zoom

__all__ = ["evolve", "rescale", "zoom"]
