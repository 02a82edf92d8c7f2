"""The three animations. Each writes GIF, APNG, WebP or MP4, by the suffix of its path."""

from hopeful.draw.animation.growth import evolve
from hopeful.draw.animation.rescale import rescale
from hopeful.draw.animation.zoom import zoom

__all__ = ["evolve", "rescale", "zoom"]
