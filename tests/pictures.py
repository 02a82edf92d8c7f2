"""Reading pictures back."""

import numpy as np
from PIL import Image, ImageSequence


def pixels(path):
    """Red, green and blue, with row 0 lowest."""
    with Image.open(path) as image:
        return np.asarray(image.convert("RGB"), int)[::-1]


def showing(frame, colour):
    """Where the pixels are exactly `#rrggbb`."""
    return (frame == list(bytes.fromhex(colour[1:]))).all(axis=-1)


def darkness(path):
    """The share of ink in a picture with the mono palette."""
    return 1 - pixels(path)[..., 0] / 255


def film(path, mode="RGB"):
    """The frames, with row 0 lowest, their durations, and the loop count."""
    with Image.open(path) as image:
        frames, durations = [], []
        for frame in ImageSequence.Iterator(image):
            frames.append(np.asarray(frame.convert(mode), np.int16)[::-1])
            durations.append(frame.info["duration"])
        return frames, durations, image.info.get("loop")


def played(path, fps=25, mode="RGB"):
    """What is on screen at each tick: a frame is repeated for as long as it stays."""
    frames, durations, _ = film(path, mode)
    return np.repeat(frames, np.rint(np.multiply(durations, fps / 1000)).astype(int), axis=0)


def colour_at(ax, x, y):
    """The colour that matplotlib draws at a point of the axes, as `#rrggbb`."""
    from matplotlib.backends.backend_agg import FigureCanvasAgg

    figure = ax.figure
    if not hasattr(figure, "drawn_pixels"):
        canvas = FigureCanvasAgg(figure)
        canvas.draw()
        figure.drawn_pixels = np.asarray(canvas.buffer_rgba())[::-1]
    column, row = ax.transData.transform((x, y)).astype(int)
    return "#" + figure.drawn_pixels[row, column, :3].tobytes().hex()
