"""The options that mean the same in every command."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

import hopeful
from hopeful.core.errors import InputError
from hopeful.core.files import claimed_name
from hopeful.core.keywords import typed_name
from hopeful.core.text import fields, parse_integer, parse_interval

if TYPE_CHECKING:
    from hopeful import Rule, Start, Tower

Command = TypeVar("Command", bound=Callable[..., Any])


class Parsed(click.ParamType):  # type: ignore[type-arg]
    """An option's value, read by one of the library's parsers."""

    def __init__(self, name: str, parse: Callable[[str], Any]) -> None:
        self.name, self.parse = name, parse

    def get_metavar(self, param: click.Parameter, ctx: click.Context) -> str:
        return self.name

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            return self.parse(value) if isinstance(value, str) else value
        except InputError as error:
            self.fail(str(error), param, ctx)


INTEGER = Parsed("N", parse_integer)
INTERVAL = Parsed("A:B", parse_interval)
SHAPE = Parsed("G,L,R", lambda text: tuple(map(parse_integer, fields(text, "G,L,R"))))
LEVEL = Parsed("N|limit", lambda text: None if text.lower() == "limit" else parse_integer(text))


def together(*decorators: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


RULE = Parsed("G,L,R,B", lambda text: hopeful.Rule.parse(text))
RULE_HELP = "The rule; L,R is short for 2,L,R,0.{}  [default: 1,1]"

rule_option = click.option("--rule", type=RULE, help=RULE_HELP.format(""))
seed_option = click.option("--seed", type=INTEGER, default=0, help="For what is random.")
start_options = together(
    click.option(
        "--start",
        metavar="START",
        help="single, step, step:K, ones:-3..2,5, bits:1011, periodic:110000, "
        "random:WIDTH[:DENSITY] or file:PATH.  [default: ones:0,5..9,11]",
    ),
    seed_option,
)
scale_option = click.option(
    "--scale-blocking", is_flag=True, help="Double B at each level too, as L and R are doubled."
)
rule_and_start = together(rule_option, start_options)
tower_options = together(rule_and_start, scale_option)
towers_options = together(
    click.option(
        "--rule", type=RULE, multiple=True, help=RULE_HELP.format(" Repeat it for panels.")
    ),
    start_options,
    scale_option,
)
steps_option = click.option("--steps", type=INTEGER, help="Rows of level 0.  [default: 32]")
window_options = together(
    steps_option,
    click.option("--x", type=INTERVAL, help="Normalized, like -2:3/8.  [default: the activity]"),
    click.option("--y", type=INTERVAL, help="Normalized; --steps N is --y 0:N."),
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def level_option(
    default: str | None, meaning: str = "A level, or limit."
) -> Callable[[Command], Command]:
    return click.option("--level", type=LEVEL, default=default, show_default=True, help=meaning)


def output_option(meaning: str) -> Callable[[Command], Command]:
    return click.option("-o", "--output", type=Path, metavar="PATH", help=meaning)


def take_rule_and_start(options: dict[str, Any]) -> tuple["Rule", "Start"]:
    """Take --rule, --start and --seed out of a command's options."""
    from hopeful.automaton.evolution import DEFAULT_RULE, DEFAULT_START

    rule, start, seed = options.pop("rule"), options.pop("start"), options.pop("seed")
    return rule or DEFAULT_RULE, DEFAULT_START if start is None else hopeful.Start.parse(
        start, seed
    )


def take_tower(options: dict[str, Any]) -> "Tower":
    scales = options.pop("scale_blocking", False)
    return hopeful.Tower(*take_rule_and_start(options), scale_blocking=scales)


def take_towers(options: dict[str, Any]) -> list["Tower"]:
    """One for each --rule, all from the same start."""
    options["rule"], *others = options["rule"] or [None]
    first = take_tower(options)
    scales = first.scale_blocking
    return [first, *(hopeful.Tower(rule, first.start, scale_blocking=scales) for rule in others)]


def was_given(option: str) -> bool:
    source = click.get_current_context().get_parameter_source(option)
    return source is not click.core.ParameterSource.DEFAULT


def refuse_given(names: Iterable[str], reason: str) -> None:
    """Refuse those of the options `names` that were typed, where they would have no effect."""
    if given := [f"--{typed_name(name)}" for name in names if was_given(name)]:
        raise InputError(f"{reason}: leave out {', '.join(given)}")


def unused_name(name: str) -> Path:
    """A default output never replaces an earlier one, nor that of a run going on beside this."""
    return click.get_current_context().with_resource(claimed_name(name))
