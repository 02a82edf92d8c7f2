"""Every limit on input. Each is checked before the work that it guards begins."""

from typing import NamedTuple

from hopeful.core.errors import LimitError


class Limit(NamedTuple):
    what: str
    most: int
    remedy: str
    counts_exactly: bool = False
    """Whether the amount is an answer in itself, to be given in full however long."""

    def check(self, amount: int) -> None:
        if amount > self.most:
            size = f"{amount:,}" if self.counts_exactly else spelled(amount)
            raise LimitError(
                f"{self.what}: {size} is past the limit of {self.most:,}; {self.remedy}"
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
    "stars or triangles to hold in memory", 10**7, "narrow the window or lower the level", True
)
STREAMED = Limit("stars to list", 10**9, "narrow the window with x and y, or lower the level", True)
LISTED_DIGITS = Limit("stars or triangles times their level", 2 * 10**9, "narrow the window")
MARKERS = Limit("stars to mark", 20_000, "narrow the window or lower the level")
VERTICES = Limit("corners in a vector picture", 4 * 10**6, "use a smaller size, or write a PNG")
TIKZ_VERTICES = Limit("corners that TeX can hold", 60_000, "use a smaller size, or write a PDF")
POSTER_PIXELS = Limit("pixels in a TIFF", 2**36, "use a smaller size")
FRAMES = Limit("frames", 20_000, "use fewer frames")
FRAME_SIDE = Limit("pixels on a frame's side", 8_192, "use a smaller size")
WEBP_PIXELS = Limit("pixels in all of a WebP's frames", 2**31, "write a GIF, APNG or MP4")
RESCALED_LEVELS = Limit("levels to animate", 64, "choose a lower level, or zoom instead")
GAME_UPDATES = Limit("cells of a game board to solve", 10**10, "choose a lower position")
BASE = Limit("cells in a triangle's base", 10**7, "choose a smaller triangle")
PLAYED_ROWS = Limit("rows to play over or draw", 2_000, "choose a lower position")
PLAYED_COLUMNS = Limit("cells in a support to show", 200, "choose a smaller triangle or rule")
CHECKED_CELLS = Limit("cells to check at one level", 2**27, "use fewer steps or a lower level")
SWEEP = Limit("cases in a sweep", 10**6, "use fewer")
LOCAL_WINDOW = Limit("cells in a local window, Γ+2L+2R", 22, "use a smaller rule")
TABULATED = Limit("rules in a table", 20_000, "use a smaller range")
SURVEY_PERIOD = Limit("period to survey", 24, "use a shorter period")
SURVEY_WIDTH = Limit("width to survey", 48, "use a smaller width")
SURVEY_STEPS = Limit("steps to follow a start", 10**6, "use fewer steps")
SURVEY_WINDOW = Limit("cells in a surveyed rule's window", 1_000, "use a smaller rule")
GENERATIONS = Limit("generations", 10**6, "use fewer, or Golly's HashLife")
LIFE_BOARD = Limit("cells on a Life board", 2**28, "use a smaller board, or the plane")
LIFE_UPDATES = Limit("Life cell updates on a board", 10**13, "use fewer generations")
POPULATION = Limit("live cells to list", 2 * 10**7, "use a smaller pattern or fewer generations")
LIFE_EXTENT = Limit("cells across a pattern, or in one run", 10**9, "use a smaller pattern")
LIFE_TEXT = Limit("characters in a text picture", 10**8, "show fewer generations, or write RLE")
PANELS = Limit("generations in a strip", 200, "show fewer with every")
TABLED = Limit(
    "stars in a table", 100_000, "narrow the window with x and y, or ask for CSV or JSON", True
)
DRAWN_COORDINATE = Limit("x in a picture of the game", 10**12, "move the start nearer to 0")
