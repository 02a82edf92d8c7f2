"""Make a GIF of the rescaling for a slide: it plays once, and stays on the limit."""

from hopeful import Tower, animate

slide = {"size": (1280, 720), "palette": "dark", "once": True}
animate.rescale(Tower("1,1"), "rescale-talk.gif", level=2, steps=16, **slide)
