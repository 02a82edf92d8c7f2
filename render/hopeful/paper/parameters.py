"""What may be asked of a figure: checking it, and spelling it as a command."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple, Self, TypeAlias

from hopeful.automaton.rule import Rule, RuleLike, as_rule
from hopeful.automaton.start import Start, StartLike, as_start
from hopeful.core import limits
from hopeful.core.errors import InputError, instance_of, one_of
from hopeful.core.keywords import flag, option
from hopeful.core.level_lists import as_levels
from hopeful.core.shell import command_line
from hopeful.core.text import as_whole_number
from hopeful.core.triangle import Triangle, as_triangle
from hopeful.draw.options import Options
from hopeful.paper.catalogue import SINGULAR, Entry

Rules: TypeAlias = RuleLike | Sequence[RuleLike]
Starts: TypeAlias = StartLike | Sequence[StartLike]

FORMATS = "png", "pdf", "svg", "eps", "tiff", "tif"
USUAL_FORMATS = FORMATS[:3]
PARAMETERS = "rule", "start", "seed", "level", "steps", "at", "height", "depth"


def _several(value: Any) -> tuple[Any, ...]:
    """A list of numbers is one rule or start; any other list is several."""
    is_several = isinstance(value, list | tuple) and not any(hasattr(v, "__index__") for v in value)
    if is_several and not value:
        raise InputError("a list of rules or starts is empty: give at least one")
    limits.PICTURE_PANELS.check(len(value) if is_several else 1)
    return tuple(value) if is_several else (value,)


def _as_formats(formats: str | Sequence[str]) -> tuple[str, ...]:
    listed = formats if isinstance(formats, list | tuple) and formats else [formats]
    typed = ",".join(instance_of("format", each, str, 'like "pdf,eps"') for each in listed)
    return tuple({one_of("format", name.strip(" ."), FORMATS): 0 for name in typed.split(",")})


@dataclass(frozen=True)
class FigureOptions(Options):
    """A parameter that is None is left to the figure."""

    level: tuple[int | None, ...] | None = option(  # type: ignore[assignment]
        None,
        "N|A..B",
        "int, str or iterable",
        "A level, or one for each panel.",
        partial(as_levels, most=limits.PICTURE_PANELS),
        Options.declared()["level"].spell,
    )
    rule: tuple[Rule, ...] | None = option(
        None,
        "G,L,R,B",
        "Rule, str, tuple, or a list of them",
        "The rule; L,R is short for 2,L,R,0. Some figures take several.",
        lambda rules: tuple(map(as_rule, _several(rules))),
        repeats=True,
    )
    start: tuple[Any, ...] | None = option(
        None,
        "START",
        "Start, str, bits, or a list of them",
        "Row 0, or the game's obstacles, like single, step or ones:0,5..9.",
        _several,
        lambda start: start.short_form,
        repeats=True,
    )
    seed: int | None = option(
        None, "N", "int", "For what is random.", partial(as_whole_number, "seed", 0)
    )
    at: Triangle | None = option(
        None,
        "X,Y,H",
        "Triangle, tuple or str",
        "The game's position: a triangle's right angle and height.",
        as_triangle,
        lambda at: f"{at.x},{at.y},{at.h}",
    )
    height: int | None = option(
        None, "N", "int", "The triangle's height.", partial(as_whole_number, "height", 1)
    )
    depth: int | None = option(
        None, "N", "int", "The levels to follow a star for.", partial(as_whole_number, "depth", 0)
    )
    format: tuple[str, ...] = option(
        USUAL_FORMATS,
        "LIST",
        "str or list of str",
        "Some of png, pdf, svg, eps and tiff, like pdf,eps.",
        _as_formats,
        ",".join,
    )
    force: bool = flag("force", "Replace files that this command did not write.")


class Request(NamedTuple):
    """One figure, with a value for each of its parameters."""

    entry: Entry
    asked: FigureOptions
    values: dict[str, Any]

    @classmethod
    def of(cls, entry: Entry, asked: FigureOptions) -> Self:
        taken = {SINGULAR.get(name, name): name for name in entry.defaults}
        for name in PARAMETERS:
            if getattr(asked, name) is not None and name not in taken:
                raise InputError(
                    f"figure {entry.name} does not take {name}: it takes {', '.join(taken)}"
                )
        defaults = {
            name: entry.defaults[own].split() if own in ("rules", "starts") else entry.defaults[own]
            for name, own in taken.items()
            if getattr(asked, name) is None
        }
        if asked.rule and "starts" in entry.defaults and "start" in defaults:
            # Only the starts that were asked for add panels.
            defaults["start"] = defaults["start"][: len(asked.rule)]
        chosen = asked.changed(**defaults)
        limits.FIGURE_ROWS.check(chosen.steps or 0)
        if chosen.start:
            chosen = replace(chosen, start=tuple(_read(s, chosen.seed or 0) for s in chosen.start))
        if asked.start:
            asked = replace(asked, start=chosen.start)
        values = {own: _one_or_all(entry, own, getattr(chosen, n)) for n, own in taken.items()}
        return cls(entry, asked, values)

    @property
    def is_default(self) -> bool:
        return replace(self.asked, format=USUAL_FORMATS, force=False) == FigureOptions()

    @property
    def inputs(self) -> list[Any]:
        return [start.path for start in self.asked.start or ()]

    def command(self, function: Callable[..., Any], form: str) -> str:
        """The command that writes it again in that format, or nothing if none can."""
        formats = USUAL_FORMATS if form in USUAL_FORMATS else (form,)
        asked = replace(self.asked, format=formats, force=False)
        # A random start that was made in Python brings its own seed.
        seeds = {start.seed for start in asked.start or ()} - {None}
        if seeds - {self.values.get("seed")}:
            asked = replace(asked, seed=min(seeds))
        words = asked.words(function)
        is_true = words is not None and len(seeds) <= 1
        return command_line(["figures", self.entry.name, *(words or ())]) if is_true else ""

    @property
    def keywords(self) -> dict[str, Any]:
        """Those of `values` that `draw` takes: a start has used its seed."""
        has_start = self.values.keys() & {"start", "starts"}
        return {k: value for k, value in self.values.items() if k != "seed" or not has_start}


def _read(start: StartLike, seed: int) -> Start:
    return Start.parse(start, seed) if isinstance(start, str) else as_start(start)


def _one_or_all(entry: Entry, name: str, value: Any) -> Any:
    if name not in SINGULAR.values():
        return value
    if len(value) > 1:
        raise InputError(f"figure {entry.name} takes one {name}, not {len(value)}: choose one")
    return value[0]
