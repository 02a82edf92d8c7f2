"""What a publisher would check in a finished PDF, read by pdfium."""

from ctypes import c_float, c_int
from itertools import combinations

from pypdfium2 import raw

from rasterize import page_of


def letters(path):
    """Each letter, with its size in points and the box round its ink."""
    text = page_of(path).get_textpage()
    return [
        (text.get_text_range(k, 1), raw.FPDFText_GetFontSize(text, k), text.get_charbox(k))
        for k in range(text.count_chars())
        if text.get_text_range(k, 1).strip()
    ]


def words(path):
    return "".join(letter for letter, _, _ in letters(path))


def clipped_or_overlapping(path):
    """Letters that leave the page, or whose ink covers a third of another's."""
    (width, height), found = page_of(path).get_size(), letters(path)
    faults = [c for c, _, (x0, y0, x1, y1) in found if min(x0, y0, width - x1, height - y1) < 0]
    for (first, _, a), (second, _, b) in combinations(found, 2):
        across, up = (min(a[k + 2], b[k + 2]) - max(a[k], b[k]) for k in (0, 1))
        larger = max((box[2] - box[0]) * (box[3] - box[1]) for box in (a, b))
        if across > 0 and across * up > larger / 3:
            faults.append(first + second)
    return faults


def thinnest_line(path):
    widths, page = [], page_of(path)
    for shape in page.get_objects([raw.FPDF_PAGEOBJ_PATH]):
        fills, strokes, width = c_int(), c_int(), c_float()
        raw.FPDFPath_GetDrawMode(shape, fills, strokes)
        raw.FPDFPageObj_GetStrokeWidth(shape, width)
        widths += [width.value] * bool(strokes.value)
    return min(widths)
