"""The plots that commands write in place of their tables."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import hopeful
from hopeful.cli import options as shared
from hopeful.cli.calling import PAGE_OPTIONS
from hopeful.core.errors import InputError
from hopeful.core.keywords import typed_name
from hopeful.core.shell import command_line

if TYPE_CHECKING:
    from hopeful import Start, Tower, Window
    from hopeful.draw.mpl.page import Page
    from hopeful.draw.options import Options


def take_page(options: dict[str, Any], path: Path | None) -> "Options":
    """Take the page's options out of a command's. They need a plot at `path`."""
    from hopeful.draw.options import Options

    if not path and (given := list(filter(shared.was_given, PAGE_OPTIONS))):
        raise InputError(f"--{typed_name(given[0])} is for a plot: add one, like -o plot.pdf")
    return Options.of({name: options.pop(name) for name in PAGE_OPTIONS})


def save_tower_page(
    path: Path,
    draw: Callable[["Page"], None],
    page: "Options",
    tower: "Tower",
    window: "Window",
    words: list[object],
) -> None:
    """Write it with its command, of which `words` are the options that are the command's own."""
    words = [*tower.options, *words, "--x", window.x, "--y", window.y]
    save_page(path, draw, page, words, tower.start)


def save_page(
    path: Path,
    draw: Callable[["Page"], None],
    page: "Options",
    words: list[object],
    start: "Start | None" = None,
) -> None:
    """The same for any command. `words` are all its options but the page's."""
    from hopeful.draw.mpl.page import save_drawing

    name, styling = click.get_current_context().command.name, page.words(hopeful.save)
    command = ""
    if (start is None or start.short_form) and styling is not None:
        command = command_line([name, *words, *styling, "-o", path.name])
    click.echo(save_drawing(path, draw, page, command, [start.path] if start else []))
