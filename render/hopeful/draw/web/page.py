"""The explorer as a file, in a browser, or in a notebook."""

import sys
import webbrowser
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from tempfile import mkdtemp
from warnings import warn

from hopeful.core.errors import instance_of
from hopeful.core.files import atomic, suffix_of, writable
from hopeful.core.keywords import takes
from hopeful.core.text import as_path
from hopeful.core.types import FilePath, Level
from hopeful.core.window import Bounds
from hopeful.draw.options import Options, one_level
from hopeful.draw.palettes import Palette
from hopeful.draw.view import View
from hopeful.draw.web.document import document
from hopeful.scaling.tower import Tower

NOTEBOOK_KERNELS = {"ipykernel", "pyodide_kernel", "marimo"}


@dataclass(frozen=True)
class Explorer:
    """A page made by `explore`. A notebook shows it in place.

    Parameters
    ----------
    html : str
        The whole page, which needs no other file.
    path : Path or None
        Where it was written, if it was.

    Examples
    --------
    >>> from hopeful import Tower
    >>> explore(Tower(), "page.html").html[:15]
    '<!doctype html>'
    """

    html: str = field(repr=False)
    path: Path | None = None

    def _repr_html_(self) -> str:
        # The div is for IPython.display.HTML, which warns about text that begins with an iframe.
        return (
            f'<div><iframe title="Explorer" srcdoc="{escape(self.html)}" allow="clipboard-write" '
            'style="width: 100%; height: 640px; border: 0"></iframe></div>'
        )


@takes(
    Options,
    level=one_level("The first level shown. auto is the limit, or 0 for a rule that has none."),
    palette='light, dark, mono, gold or "#zeros,#ones". auto is the reader\'s light or dark.',
    title="The page's heading, as plain text.",
)
def explore(
    tower: Tower,
    path: FilePath | None = None,
    *,
    level: Level = "auto",
    x: Bounds | None = None,
    y: Bounds | None = None,
    steps: int | None = None,
    palette: Palette | str = "auto",
    colour: str = "plain",
    overlay: int | None = None,
    stars: bool = False,
    title: str = "",
) -> Explorer:
    """Make a web page in which to pan and zoom. It is one file, and works offline.

    Parameters
    ----------
    tower : Tower
        The page holds the window that `x`, `y` and `steps` give, at every level and in the
        limit; or at the first few levels, for a rule that has no limit.
    path : str or Path, optional
        An ``.html`` file to write. Without one, the page opens in a browser from a temporary
        file, or in a notebook is only shown there.
    {options}

    Returns
    -------
    Explorer
        The page and its file.

    Examples
    --------
    >>> from hopeful import Tower
    >>> explore(Tower("0,1", "step"), "gasket.html", colour="birth").path.name
    'gasket.html'
    """
    has_limit, follows_reader = instance_of("tower", tower, Tower).has_limit, _is_auto(palette)
    if _is_auto(level):
        level = None if has_limit else 0
    palette = "light" if follows_reader else palette
    view = View.showing(tower, Options.of(locals()))
    if path is not None:
        suffix_of(path, (".html", ".htm"))
        writable(path, view.inputs)
    html = document(view, follows_reader)
    if path is not None:
        return _written(html, as_path("path", path))
    if NOTEBOOK_KERNELS & sys.modules.keys():
        return Explorer(html)
    path = Path(mkdtemp(prefix="hopeful-"), "explorer.html")
    explorer = _written(html, path)
    if not webbrowser.open(path.as_uri()):
        warn(f"no browser could be opened: open {path} in one, on any machine", stacklevel=3)
    return explorer


def _is_auto(value: object) -> bool:
    return isinstance(value, str) and value == "auto"


def _written(html: str, path: Path) -> Explorer:
    with atomic(path) as scratch:
        scratch.write_bytes(html.encode())
    return Explorer(html, path)
