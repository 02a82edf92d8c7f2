"""Choosing a font, and seeing that a file carries its letters."""

import re
from base64 import b64encode
from difflib import get_close_matches
from html import unescape
from io import BytesIO
from typing import Any

from matplotlib.font_manager import FontProperties, findfont, get_font_names

from hopeful.core.errors import InputError, quoted

SERIF, SANS = "STIXGeneral", "DejaVu Sans"
"""Both come with matplotlib, so they are the same on every machine."""

TIMES = "'Times New Roman', Times"

GENERIC = {"serif": (SERIF, "stix"), "sans": (SANS, "dejavusans")}
GENERIC["sans-serif"] = GENERIC["sans"]


def font_settings(font: str | None) -> dict[str, Any]:
    """Settings for matplotlib that give text and mathematics this font."""
    wanted = (font or "serif").lower()
    if wanted in GENERIC:
        family, for_math = GENERIC[wanted]
        return {"font.family": [*dict.fromkeys([family, SANS])], "mathtext.fontset": for_math}
    installed = {name.lower(): name for name in get_font_names()}
    if wanted not in installed:
        near = [installed[name] for name in get_close_matches(wanted, installed, 1)] or [SANS]
        raise InputError(
            f'no font {quoted(font)} is installed: use serif, sans or a family like "{near[0]}"'
        )
    pattern = re.sub(r"([-:,\\])", r"\\\1", installed[wanted])
    faces = {"rm": "", "it": ":italic", "bf": ":bold", "cal": ":italic"}
    return {
        "font.family": [installed[wanted], SANS],
        "mathtext.fontset": "custom",
        "mathtext.fallback": "stix",
        **{f"mathtext.{name}": pattern + face for name, face in faces.items()},
    }


def with_fonts(svg: str) -> str:
    """An SVG whose text is still text, with its letters embedded and a fallback for each font."""
    letters: dict[tuple[str, str], str] = {}
    for style, text in re.findall(r'<(?:text|tspan) [^>]*?style="([^"]*)"[^>]*>([^<]*)', svg):
        slant = "italic" if re.search("italic|oblique", style) else "normal"
        for family in re.findall("'([^']*)'", unescape(style)):
            letters[family, slant] = letters.get((family, slant), "") + unescape(text)
    faces = "".join(_font_face(*font, text) for font, text in letters.items())

    def with_fallback(found: re.Match[str]) -> str:
        first, *others = found[2].split(", ")
        if re.search("Sans|Arial|Helvetica", first):
            return f"{found[0]}, Verdana, sans-serif"
        # Editors ignore embedded fonts, and text set in a wider one would overlap.
        return f"{found[1]}{', '.join([first, TIMES, *others])}, serif"

    svg = re.sub(r"""(<(?:text|tspan) [^>]*?font(?:-family)?: )([^;"]*')""", with_fallback, svg)
    return svg.replace("</style>", f"{faces}</style>", 1)


def _font_face(family: str, slant: Any, text: str) -> str:
    from fontTools.subset import Options, Subsetter
    from fontTools.ttLib import TTFont

    path, packed = findfont(FontProperties(family=[family], style=slant)), BytesIO()
    subsetter = Subsetter(Options(hinting=False, drop_tables=["FFTM", "GSUB", "MATH"]))
    subsetter.populate(text=text)
    with TTFont(path, fontNumber=0, recalcTimestamp=False) as font:
        subsetter.subset(font)
        font.flavor = "woff"
        font.save(packed)
    source = f"url(data:font/woff;base64,{b64encode(packed.getvalue()).decode()})"
    return f"\n@font-face {{font-family: '{family}'; font-style: {slant}; src: {source}}}"
