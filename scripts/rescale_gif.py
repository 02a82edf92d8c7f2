"""Make a GIF of the rescaling, sized for a slide."""

from hopeful import Tower, animate

tower = Tower("1,2", "step")
animate.rescale(tower, "rescale-talk.gif", x=(-1, 31), steps=16, size=(1280, 720), palette="dark")
