"""Every limit on input. Each is checked before the work that it guards begins."""

from typing import NamedTuple

from hopeful.core.errors import LimitError


class Limit(NamedTuple):
    what: str
    most: int
    remedy: str

    def check(self, amount: int) -> None:
        if amount > self.most:
            raise LimitError(
                f"{self.what}: {spelled(amount)} is past the limit of {self.most:,}; {self.remedy}"
            )


def spelled(amount: int) -> str:
    """Write a count in full, or by its size when it is astronomical."""
    return f"{amount:,}" if amount < 10**24 else f"about 2^{amount.bit_length() - 1}"


LEVEL = Limit("level", 5_000, "choose a lower level, or the limit")
SIMULATED_LEVEL = Limit("level to simulate directly", 16, "choose a lower level")
COORDINATE_BITS = Limit("binary digits in a coordinate", 8_192, "use a shorter number")
START_WIDTH = Limit("cells in a start", 10**8, "use a narrower start or a lower level")
UPDATE_WINDOW = Limit("cells in the update window", 10**7, "use a smaller rule or a lower level")
ROWS = Limit("rows to simulate", 10**7, "use fewer steps or a lower level")
UPDATES = Limit("cell updates to simulate", 10**12, "use fewer steps or a lower level")
CELLS = Limit("cells to hold in memory", 2**31, "narrow the window or lower the level")
PIXELS = Limit("pixels to hold in memory", 2**28, "use a smaller size, or write a TIFF")
SIDE = Limit("pixels on a side", 2**18, "use a smaller size")
FILE_BYTES = Limit("bytes in an input file", 2**27, "use a smaller file")
LISTED = Limit(
    "stars or triangles to hold in memory", 10**7, "narrow the window or lower the level"
)
STREAMED = Limit("stars to list", 10**9, "narrow the window with x and y, or lower the level")
LISTED_DIGITS = Limit("stars or triangles times their level", 2 * 10**9, "narrow the window")
MARKERS = Limit("stars to mark", 20_000, "narrow the window or lower the level")
VERTICES = Limit("corners in a vector picture", 4 * 10**6, "use a smaller size, or write a PNG")
TIKZ_VERTICES = Limit("corners that TeX can hold", 60_000, "use a smaller size, or write a PDF")
POSTER_PIXELS = Limit("pixels in a TIFF", 2**36, "use a smaller size")
FRAMES = Limit("frames", 20_000, "use fewer frames")
FRAME_SIDE = Limit("pixels on a frame's side", 8_192, "use a smaller size")
WEBP_PIXELS = Limit("pixels in all of a WebP's frames", 2**31, "write a GIF, APNG or MP4")
RESCALED_LEVELS = Limit("levels to animate", 64, "choose a lower level, or zoom instead")
