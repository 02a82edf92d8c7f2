"""Commands whose options are the keywords of a public function."""

from functools import cached_property
from inspect import signature
from operator import attrgetter
from typing import Any

import click

import hopeful
from hopeful.core.keywords import Option, options_of, typed_name

PAGE_OPTIONS = "palette", "width", "font_size", "font", "dpi", "transparent"
OTHER_SPELLINGS = {"colour": ["--color"]}


class Calling(click.Command):
    """Adds the options of `hopeful.<function>`; or those of a printed page, if there is none.

    Values reach the function as they were typed, for it to read. The function is imported only
    when its command is used, so that the program starts without NumPy.
    """

    def __init__(self, *args: Any, function: str = "", **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.function = function

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        own = super().get_params(ctx)
        last = [each for each in own if {"--output", "--help"} & set(each.opts)]
        return [*(each for each in own if each not in last), *self._added, *last]

    @cached_property
    def _added(self) -> list[click.Option]:
        function = attrgetter(self.function or "save")(hopeful)
        defaults, taken = signature(function).parameters, {each.name for each in self.params}
        return [
            _click_option(name, declared, defaults[name].default)
            for name, declared in options_of(function).items()
            if name not in taken and (self.function or name in PAGE_OPTIONS)
        ]


def _click_option(name: str, declared: Option, default: Any) -> click.Option:
    typed, meaning = typed_name(name), declared.meaning
    if not declared.form:
        flags = (
            f"--{typed}/--no-{typed}" if default or name in ("axes", "caption") else f"--{typed}"
        )
        return click.Option([flags], is_flag=True, default=default, help=meaning)
    if default not in (None, "", ()):
        meaning += f"  [default: {default}]"
    return click.Option(
        [f"--{typed}", *OTHER_SPELLINGS.get(name, []), name],
        type=click.UNPROCESSED,
        default=default,
        metavar=declared.form,
        multiple=declared.repeats,
        help=meaning,
    )
