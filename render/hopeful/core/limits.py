"""Every limit on input, each checked before the work that it guards. docs/limits.md lists them."""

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
            size = f"{amount:,}" if self.counts_exactly else count_text(amount)
            raise LimitError(
                f"{self.what}: {size} is past the limit of {self.most:,}; {self.remedy}"
            )


def count_text(amount: int) -> str:
    """Write a count in full, or by its size when it is astronomical."""
    return f"{amount:,}" if amount < 10**24 else f"about 2^{amount.bit_length() - 1}"


_NARROW = "narrow the window with x and y, or lower the level"
_SHORTEN = "use fewer steps or a lower level"

# Input
COORDINATE_BITS = Limit("binary digits in a coordinate", 8_192, "use a shorter number")
FILE_LENGTH = Limit("characters in an input file", 2**27, "use a smaller file")
START_WIDTH = Limit("cells in a start", 10**8, "use a narrower start or a lower level")
LOCATED_PIXELS = Limit("pixels in a picture to read", 2**26, "use a smaller size or window")

# Simulation and the tower
LEVEL = Limit("level", 5_000, "choose a lower level, or the limit")
SIMULATED_LEVEL = Limit("level to simulate directly", 16, "choose a lower level")
UPDATE_WINDOW = Limit("cells in the update window", 10**7, "use a smaller rule or a lower level")
ROWS = Limit("rows to simulate", 10**7, _SHORTEN)
UPDATES = Limit("cell updates to simulate", 10**12, _SHORTEN)
CELLS = Limit("cells to hold in memory", 2**31, _NARROW)
LISTED = Limit("stars or triangles to hold in memory", 10**7, _NARROW, True)
LISTED_DIGITS = Limit("stars or triangles in memory, times their level", 2 * 10**9, _NARROW)
STREAMED = Limit("stars to list as CSV or JSON", 10**9, _NARROW, True)
TABLED = Limit(
    "rows of text, LaTeX or Markdown", 100_000, f"{_NARROW}, or ask for CSV or JSON", True
)
_FEWER_LINKS = "narrow the window with x and y, or lower the depth"
LINKS = Limit("links to follow", 500_000, _FEWER_LINKS)
LINK_DIGITS = Limit("links to follow, times their deepest level", 10**9, _FEWER_LINKS)
FAMILY = Limit("stars in a family tree", 200_000, _NARROW)
FAMILY_DIGITS = Limit("stars in a family tree, times its last level", 2 * 10**7, _NARROW)
LEVEL_ROWS = Limit("levels in a table", 1_000, "ask for fewer levels")

# Pictures
SIDE = Limit("pixels on a side", 2**18, "use a smaller size")
PIXELS = Limit("pixels to hold in memory", 2**28, "use a smaller size, or write a TIFF")
ASPECT = Limit("a window's longer side over its shorter", 2**16, "choose a squarer x and y")
COLUMNS = Limit("cells across a picture", 2**24, _NARROW)
DETAILED_CELLS = Limit("cells to outline, colour or resample", 2**28, _NARROW)
POSTER_PIXELS = Limit("pixels in a TIFF", 2**36, "use a smaller size")
MARKERS = Limit("stars to ring", 20_000, _NARROW, True)
VERTICES = Limit("corners in a vector picture", 4 * 10**6, "use a smaller size, or write a PNG")
TIKZ_VERTICES = Limit("corners in a TikZ picture", 35_000, f"{_NARROW} or size, or write a PDF")
TIKZ_RINGS = Limit("rings in a TikZ picture", 1_500, f"{_NARROW}, or write a PDF")
PAGE_PIXELS = Limit("pixels on a page with axes or type", 2**28, "use a smaller size, width or dpi")
PICTURE_PANELS = Limit("panels in a picture", 64, "draw fewer levels or rules")
FIGURE_ROWS = Limit("rows in a figure of the gallery", 4_000, "use fewer steps, or hopeful render")
FIGURE_CELLS = Limit("cells across a figure's board", 500, "use a smaller rule, position or window")
PAGE_MILLIMETRES = Limit("millimetres across a page", 5_000, "use a smaller width")
LETTERS = Limit("characters in a title", 2_000, "use a shorter one")
FRAMES = Limit("frames", 20_000, "use fewer frames")
FRAME_SIDE = Limit("pixels on a frame's side", 8_192, "use a smaller size")
RESCALED_LEVELS = Limit("last level of a rescaling", 64, "choose a lower level, or zoom instead")

# The explorer
EXPLORED_CELLS = Limit(
    "cells in an explorer's page", 16_000_000, "use fewer steps, a narrower x or a lower level"
)
EXPLORED_ZOOM = Limit("doublings of an explorer's zoom", 3_000, "use a wider window, or render")

# The game
GAME_UPDATES = Limit("cells of a game board to solve", 10**10, "choose a lower position")
BASE = Limit("cells in a triangle's base", 10**7, "choose a smaller triangle")
PLAYED_ROWS = Limit("rows of a game to play or draw", 2_000, "choose a lower position")
PLAYED_COLUMNS = Limit("cells of a support to play on", 200, "choose a smaller triangle or rule")
DRAWN_COORDINATE = Limit("x in a picture of the game", 10**12, "move the start nearer to 0")

# Checks and surveys
CHECKED_CELLS = Limit("cells to check at one level", 2**27, _SHORTEN)
SWEEP = Limit("cases in a sweep", 100_000, "use fewer")
LOCAL_WINDOW = Limit("Γ+2L+2R in an exhaustive check", 22, "use a smaller rule")
TABULATED = Limit("rules in a table", 20_000, "use a smaller range")
SURVEY_PERIOD = Limit("period to survey", 24, "use a shorter period")
SURVEY_WIDTH = Limit("width to survey", 44, "use a smaller width")
SURVEY_STEPS = Limit("steps to follow a start", 10**6, "use fewer steps")
SURVEY_WINDOW = Limit("Δ of a surveyed or tabulated rule", 200, "use a smaller rule")
PROOF_WINDOW = Limit("window for a survey's proof", 28, "use a narrower window")

# Life
GENERATIONS = Limit("generations", 10**6, "use fewer, or Golly's HashLife")
LIFE_BOARD = Limit("cells on a Life board", 2**28, "use a smaller board, or the plane")
LIFE_UPDATES = Limit("cell updates on a Life board", 10**13, "use fewer generations")
POPULATION = Limit("live cells", 2 * 10**7, "use a smaller pattern or fewer generations")
LIFE_EXTENT = Limit("a Life coordinate or run count", 10**9, "use a smaller pattern")
LIFE_TEXT = Limit("characters in a text picture", 10**8, "show fewer generations, or write RLE")
PANELS = Limit("generations in a strip", 200, "show fewer with every")
