"""Text on a page: measuring it, wrapping it, and finding where it is clipped or overlaps."""

import re
from functools import cache
from itertools import combinations
from warnings import catch_warnings, filterwarnings

from matplotlib.artist import Artist
from matplotlib.axis import Axis
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.transforms import Bbox

from hopeful.core.errors import quoted

LINE_SPACING = 1.15


@cache
def ruler(dpi: float) -> RendererAgg:
    """A renderer that only measures, and so needs no pixels."""
    return RendererAgg(1, 1, dpi)  # type: ignore[no-untyped-call]


def inches(artist: Artist) -> Bbox:
    """Where it is on its page. An annotation's arrow does not count."""
    assert artist.figure
    measure = Text.get_window_extent if isinstance(artist, Text) else type(artist).get_window_extent
    box = measure(artist, ruler(artist.figure.dpi))  # type: ignore[arg-type]
    return Bbox(box.get_points() / artist.figure.dpi)


def wrap(text: Text, room: float) -> None:
    """Break it into even lines of at most `room` inches, but never inside a formula."""
    whole = text.get_text().replace("\n", " ")
    if not whole or _width(text, whole) <= room:
        return
    text.set_linespacing(LINE_SPACING)
    word = r"(?:\\\$|\$(?:\\\$|[^$])*\$|\S)+" if text.get_parse_math() else r"\S+"
    words = re.findall(word, whole)
    lines = _filled(text, words, room)
    if len(lines) == 2 and " ".join(lines) == " ".join(words):
        halves = ([" ".join(words[:k]), " ".join(words[k:])] for k in range(1, len(words)))
        lines = min(halves, key=lambda two: max(_width(text, line) for line in two))
    text.set_text("\n".join(lines))


def _filled(text: Text, words: list[str], room: float) -> list[str]:
    """Lines that each hold as many words as they can."""
    lines: list[str] = []
    for word in words:
        if lines and _width(text, f"{lines[-1]} {word}") <= room:
            lines[-1] += f" {word}"
        elif text.get_parse_math() or (width := _width(text, word)) <= room:
            lines.append(word)
        else:
            lines += re.findall(f".{{1,{max(1, int(0.9 * len(word) * room / width))}}}", word)
    return lines


def _width(text: Text, line: str) -> float:
    text.set_text(line)
    return inches(text).width


def crowding(figure: Figure) -> str:
    """What is wrong with the text of a figure, or nothing."""
    _place_text(figure)
    page, slack = figure.bbox_inches, 0.3 / 72
    boxes = [(text.get_text(), inches(text).padded(-slack)) for text in _shown_texts(figure)]
    for words, box in boxes:
        if not (page.contains(*box.min) and page.contains(*box.max)):
            return f"{_plain(words)} runs off the page"
    for (words, box), (others, other_box) in combinations(boxes, 2):
        if box.overlaps(other_box):
            return f"{_plain(words)} runs into {_plain(others)}"
    return ""


def _place_text(figure: Figure) -> None:
    """Text finds its place only as it is drawn. Images, which are slow, are left out of that."""
    images = [image for ax in figure.axes for image in ax.images if image.get_visible()]
    for image in images:
        image.set_visible(False)
    with catch_warnings():
        filterwarnings("ignore", "constrained_layout not applied")
        figure.draw(ruler(figure.dpi))
    for image in images:
        image.set_visible(True)


def _plain(words: str) -> str:
    return quoted(" ".join(re.sub(r"\\mathrm|[$\\{}]", "", words).split()))


def _shown_texts(parent: Artist) -> list[Text]:
    if isinstance(parent, Text):
        return [parent] if parent.get_text().strip() else []
    children = parent.get_children()
    if isinstance(parent, Axis):
        if not parent.axes.axison:
            return []
        low, high = sorted(parent.get_view_interval())
        ticks = [*parent.get_major_ticks(), *parent.get_minor_ticks()]
        children = [parent.label, parent.offsetText]
        children += [tick for tick in ticks if low <= tick.get_loc() <= high]
    return [text for child in children if child.get_visible() for text in _shown_texts(child)]
