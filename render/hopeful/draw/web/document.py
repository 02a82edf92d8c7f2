"""One HTML document, with the viewer's files and the data inside it."""

import json
import re
from graphlib import TopologicalSorter
from html import escape
from importlib.resources import files
from string import Template

from hopeful.draw.view import View
from hopeful.draw.web.export import page_data
from hopeful.scaling.tower import Tower

STYLES = "page.css", "controls.css"
LONGEST_START = 60
_IMPORT = re.compile(r'^import [^;]+ from "\./(\w+\.js)";\n', re.MULTILINE)

_CELLS = "Each row of cells follows from the row below it by one rule, and the ink marks the ones."
_LEVELS = "Each level halves the cells and doubles the rule’s reach"
_NAMED = {
    True: "a triangle or a star, to see its exact coordinates and the level of its birth",
    False: "a cell, to see its coordinates",
}


def document(view: View, follows_reader: bool) -> str:
    tower = view.tower
    texts = {
        "title": view.options.title or "Hopeful windows",
        "subtitle": _subtitle(tower),
        "introduction": f"{_CELLS} {_introduction(tower)}",
        "hint": f"Click or tap {_NAMED[tower.rule.has_tiles]}.",
        "lacking": "" if tower.rule.has_tiles else "Stars exist only for rules with Γ=2 and B=0.",
    }
    data = json.dumps(page_data(view, follows_reader), separators=(",", ":"))
    return Template(_read("page.html")).substitute(
        {name: escape(text.encode(errors="replace").decode()) for name, text in texts.items()},
        style="".join(map(_read, STYLES)),
        # No text in the data can then close its script element.
        data=data.replace("<", r"\u003c"),
        script=_script(),
    )


def _subtitle(tower: Tower) -> str:
    start = str(tower.start)
    if tower.start.path:
        start = f"file:{tower.start.path.name}"
    if len(start) > LONGEST_START:
        start = f"{start[: LONGEST_START - 1]}…"
    scaled = ", blocking scaled" if tower.scale_blocking else ""
    return f"rule {tower.rule}{scaled}  ·  start {start}"


def _introduction(tower: Tower) -> str:
    if not tower.has_limit:
        return (
            f"{_LEVELS}. This rule has no known limit, so the page holds its first few levels: "
            "press Play to see whether they settle."
        )
    last = (
        "New one-cell holes, the stars, grow into triangles and run in chains to limit points."
        if tower.rule.has_tiles
        else "It is the fractal of the rule with Γ=2, squashed."
    )
    return f"{_LEVELS}, and the levels settle on a fractal, the limit. {last}"


def _script() -> str:
    """The viewer's modules as one, each after those that it imports. They share one scope."""
    sources, pending = dict[str, str](), ["main.js"]
    while pending:
        if (name := pending.pop()) not in sources:
            sources[name] = _read(name)
            pending += _IMPORT.findall(sources[name])
    order = TopologicalSorter({name: _IMPORT.findall(text) for name, text in sources.items()})
    joined = "\n".join(_IMPORT.sub("", sources[name]) for name in order.static_order())
    return re.sub("^export ", "", joined, flags=re.MULTILINE)


def _read(name: str) -> str:
    return files("hopeful.draw.web").joinpath("viewer", name).read_text(encoding="utf-8")
