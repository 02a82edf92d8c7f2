"""Finding text that runs off a page or into other text."""

from itertools import combinations

from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.transforms import Bbox

from hopeful.core.errors import quoted


def crowding(figure: Figure) -> str:
    """What is wrong with the text of a figure that has been laid out, or nothing."""
    slack = 0.3 * figure.dpi / 72
    boxes = [(text.get_text(), _box(text).padded(-slack)) for text in _shown_texts(figure)]
    for words, box in boxes:
        if not (figure.bbox.contains(*box.min) and figure.bbox.contains(*box.max)):
            return f"{quoted(words)} runs off the page"
    for (words, box), (others, other_box) in combinations(boxes, 2):
        if box.overlaps(other_box):
            return f"{quoted(words)} runs into {quoted(others)}"
    return ""


def _box(text: Text) -> Bbox:
    # Without an annotation's arrow.
    return Text.get_window_extent(text)


def _shown_texts(parent: object) -> list[Text]:
    if isinstance(parent, Text):
        return [parent] if parent.get_text().strip() else []
    children = parent.get_children()  # type: ignore[attr-defined]
    if isinstance(parent, Axis):
        low, high = sorted(parent.get_view_interval())
        ticks = [*parent.get_major_ticks(), *parent.get_minor_ticks()]
        inside = [tick for tick in ticks if low <= tick.get_loc() <= high]
        children = [parent.label, parent.offsetText, *inside] if parent.axes.axison else []
    return [text for child in children if child.get_visible() for text in _shown_texts(child)]
