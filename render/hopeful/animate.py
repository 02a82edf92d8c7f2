"""The animations. Each writes GIF, APNG, WebP, MP4 or numbered frames, by the name of its path."""

from hopeful.draw.animation.growth import evolve
from hopeful.draw.animation.rescale import rescale
from hopeful.draw.animation.star import star
from hopeful.draw.animation.zoom import zoom

__all__ = ["evolve", "rescale", "star", "zoom"]
