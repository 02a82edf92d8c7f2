"""A picture that has been asked for: its views, and the command that makes it again."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeAlias
from warnings import warn

from hopeful.automaton.start import Start
from hopeful.core import limits
from hopeful.core.diagram import Diagram
from hopeful.core.errors import InputError
from hopeful.core.shell import command_line
from hopeful.core.text import parse_integer
from hopeful.core.types import FilePath, Size
from hopeful.core.window import Interval, Window
from hopeful.draw.layout import natural_size
from hopeful.draw.options import Options
from hopeful.draw.view import Source, View
from hopeful.scaling.tower import Tower

Sources: TypeAlias = Source | Sequence[Source]


class Maker(NamedTuple):
    """A public function, and the command that calls it."""

    function: Callable[..., Any]
    command: str


@dataclass(frozen=True)
class Picture:
    panels: list[list[View]]
    """A row for each source and a column for each level. Towers share one window."""
    options: Options
    maker: Maker
    file_name: str

    @classmethod
    def of(cls, sources: Sources, options: Options, maker: Maker, path: FilePath) -> Self:
        listed: Sequence[Any] = (
            sources if isinstance(sources, list | tuple) and sources else [sources]
        )
        limits.PICTURE_PANELS.check(len(listed) * len(options.level))
        panels = [
            [View.showing(source, replace(options, level=(level,))) for level in options.level]
            for source in listed
        ]
        if all(isinstance(source, Tower) for source in listed):
            window = _union([view.window for row in panels for view in row])
            panels = [[replace(view, window=window) for view in row] for row in panels]
        return cls(panels, options, maker, Path(path).name)

    @property
    def views(self) -> list[View]:
        return [view for row in self.panels for view in row]

    @property
    def view(self) -> View:
        """The first, which is the only one unless there are panels."""
        return self.panels[0][0]

    @property
    def inputs(self) -> list[FilePath | None]:
        return [path for view in self.views for path in view.inputs]

    @property
    def is_for_print(self) -> bool:
        return bool(self.options.width or self.options.dpi)

    @property
    def needs_typesetting(self) -> bool:
        """Whether it has more text than one plain line whose size does not matter."""
        options = self.options
        is_styled = options.math or options.font or options.font_size or options.width
        return len(self.views) > 1 or options.axes or bool(options.title and is_styled)

    def panel_name(self, view: View) -> str:
        """What tells this panel from the others."""
        names = []
        if len(self.panels) > 1 and isinstance(view.source, Tower):
            names.append(f"rule {view.source.rule}")
        if len(self.panels[0]) > 1 or not names:
            names.append(view.level_name)
        return ", ".join(names)

    def natural_size(self) -> Size:
        """Of one panel."""
        window = self.view.window
        size = natural_size(window)
        if min(size) < 4 and not self.options.size:
            message = f"the window x {window.x}, y {window.y} is a sliver: choose a squarer one"
            warn(message, stacklevel=2)
        return size

    def command(self, size: Size | None = None) -> str:
        """The command that draws this again, or nothing if the command line cannot."""
        options, window = self.options, self.view.window
        options = replace(options, x=window.x, y=window.y, steps=None)
        options = replace(options, level=tuple(view.level for view in self.panels[0]))
        if size and not options.width:
            options = replace(options, size=size)
        named, words = _source_words(self.panels), options.words(self.maker.function, ("level",))
        if not named or words is None:
            return ""
        return command_line([*self.maker.command.split(), *named, *words, "-o", self.file_name])


def _union(windows: list[Window]) -> Window:
    x = Interval(min(each.x.low for each in windows), max(each.x.high for each in windows))
    return Window(x, windows[0].y)


def _source_words(panels: list[list[View]]) -> list[str]:
    """`--rule` for each row, then the start, if the command line can name them."""
    sources = [row[0].source for row in panels]
    if isinstance(sources[0], Diagram):
        return list(sources[0].made_by) if len(sources) == 1 and _is_as_made(sources[0]) else []
    named = [
        source.options if isinstance(source, Tower) and source.start.short_form else ()
        for source in sources
    ]
    if len({words[2:] for words in named}) > 1 or not named[0]:
        return []
    return [*(word for words in named for word in words[:2]), *named[0][2:]]


def _is_as_made(diagram: Diagram) -> bool:
    """Its cells can be edited, so only making it again shows that its command is still true."""
    named = dict(zip(diagram.made_by[::2], diagram.made_by[1::2], strict=False))
    try:
        start = Start.parse(named.get("--start", ""), parse_integer(named.get("--seed", "0")))
        scales = "--scale-blocking" in diagram.made_by
        tower = Tower(named.get("--rule", ""), start, scale_blocking=scales)
        is_same = tower.cells(diagram.level, diagram.x, diagram.y) == diagram
    except InputError:
        return False
    return is_same and bool(start.short_form)
