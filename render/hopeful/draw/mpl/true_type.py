"""Saving a figure without Type 3 fonts, which are matplotlib's default and publishers refuse."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import Any

import matplotlib as mpl
from matplotlib.figure import Figure
from matplotlib.font_manager import findfont
from matplotlib.patheffects import Normal
from matplotlib.text import Text

TRUE_TYPE: dict[Any, Any] = {"pdf.fonttype": 42, "ps.fonttype": 42}


def keep_from_type_3(figure: Figure) -> None:
    """matplotlib chooses the type of font on saving, so this one figure's `savefig` sees to it."""
    vars(figure).setdefault("savefig", partial(_savefig, figure))


def _savefig(figure: Figure, fname: Any, **keywords: Any) -> None:
    # PdfPages embeds its fonts later, when it is closed, and by the user's settings.
    is_later = hasattr(fname, "savefig")
    needs_outlines = _format(fname, keywords) in ("pdf", "eps", "ps") and (
        (is_later and mpl.rcParams["pdf.fonttype"] == 3) or _has_open_type(figure)
    )
    with (
        mpl.rc_context({} if is_later else TRUE_TYPE),
        _outlined_text(figure) if needs_outlines else nullcontext(),
    ):
        type(figure).savefig(figure, fname, **keywords)


def _format(file: Any, keywords: dict[str, Any]) -> str:
    suffix = Path(file).suffix[1:] if isinstance(file, str | os.PathLike) else ""
    return str(keywords.get("format") or suffix or mpl.rcParams["savefig.format"]).lower()


def _has_open_type(figure: Figure) -> bool:
    """Whether it has text in an OpenType font, which matplotlib cannot embed as TrueType."""
    texts = [text for text in figure.findobj(Text) if text.get_text() and not text.get_usetex()]
    fonts = {text.get_fontproperties() for text in texts}
    return any(findfont(font).lower().endswith(".otf") for font in fonts)


@contextmanager
def _outlined_text(figure: Figure) -> Iterator[None]:
    """Letters are drawn as shapes, and need no font."""
    outline = Normal()
    for text in figure.findobj(Text):
        text.set_path_effects(text.get_path_effects() or [outline])
    try:
        yield
    finally:
        # Ticks that were made in the meantime have copied it.
        for text in figure.findobj(Text):
            if text.get_path_effects() == [outline]:
                text.set_path_effects([])
