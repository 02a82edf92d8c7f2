"""Options that are declared once, and reach Python, the command line, `--help` and the command
that a file records.

A table is a frozen dataclass whose fields are made by `option`. A function marked `@takes(table)`
names in its signature the options that it has, and reads them with `table.of(locals())`.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from difflib import get_close_matches
from functools import wraps
from inspect import cleandoc, signature
from textwrap import fill
from typing import Any, NamedTuple, ParamSpec, Self, TypeVar

from hopeful.core.errors import InputError, quoted
from hopeful.core.types import Progress, silent

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class Option(NamedTuple):
    form: str
    """The value as `--help` shows it. A flag has none."""
    kind: str
    """The value as a docstring shows it."""
    meaning: str
    read: Callable[[Any], Any]
    """Checks a value, typed or from Python, and gives it its one form."""
    spell: Callable[[Any], str | None] = str
    """The value as it is typed, or None if it cannot be."""
    repeats: bool = False


def option(default: Any, *described: Any, **more: Any) -> Any:
    """A field of a table, with the arguments of an `Option`."""
    return field(default=default, metadata={"option": Option(*described, **more)})


def flag(name: str, meaning: str, default: bool = False) -> Any:
    def read(value: object) -> bool:
        if isinstance(value, str) or value not in (True, False):
            raise InputError(f"{name} must be True or False, not {quoted(value)}")
        return bool(value)

    return option(default, "", "bool", meaning, read)


@dataclass(frozen=True)
class Keywords:
    """The base of every table of options."""

    @classmethod
    def declared(cls) -> dict[str, Option]:
        return {each.name: each.metadata["option"] for each in fields(cls)}

    @classmethod
    def of(cls, keywords: Mapping[str, Any]) -> Self:
        """Check those of `keywords` that are in the table. The rest keep their defaults."""
        return cls().changed(
            **{name: keywords[name] for name in cls.declared() if name in keywords}
        )

    def changed(self, **keywords: Any) -> Self:
        declared, unset = self.declared(), type(self)()
        for name, value in keywords.items():
            if value is not None or getattr(unset, name) is not None:
                keywords[name] = declared[name].read(value)
        return replace(self, **keywords)

    def words(self, function: Callable[..., Any], always: tuple[str, ...] = ()) -> list[str] | None:
        """The options that differ from `function`'s defaults, as typed; None if one cannot be."""
        defaults = {name: each.default for name, each in signature(function).parameters.items()}
        usual, words = self.of(defaults), list[str | None]()
        for name, declared in self.declared().items():
            value = getattr(self, name)
            if name in defaults and (name in always or value != getattr(usual, name)):
                words += _spelled(name, declared, value)
        return None if None in words else list(map(str, words))


def typed_name(name: str) -> str:
    return name.replace("_", "-")


def _spelled(name: str, declared: Option, value: Any) -> Iterator[str | None]:
    if not declared.form:
        yield f"--{'' if value else 'no-'}{typed_name(name)}"
        return
    for each in value if declared.repeats else [value]:
        yield from (f"--{typed_name(name)}", declared.spell(each))


def takes(
    table: type[Keywords], **reworded: str | dict[str, Any]
) -> Callable[[Callable[Arguments, Result]], Callable[Arguments, Result]]:
    """Mark a public function whose keywords come from `table`.

    `reworded` gives some of them another meaning, or a dict of other fields of their `Option`.

    The line `{options}` of its docstring becomes their descriptions, and `options_of` finds them
    for the command line. An unknown keyword is refused, and so is a `progress` that is neither a
    function nor None.
    """

    def decorate(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
        names, declared = list(signature(function).parameters), table.declared()
        options = {name: declared[name] for name in names if name in declared}
        for name, words in reworded.items():
            changes: dict[str, Any] = words if isinstance(words, dict) else {"meaning": words}
            options[name] = options[name]._replace(**changes)

        @wraps(function)
        def checked(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Result:
            for keyword in keywords.keys() - names:
                remedy = get_close_matches(keyword, names, 1) or names
                raise InputError(
                    f"{function.__name__} has no keyword {keyword}: use {', '.join(remedy)}"
                )
            if "progress" in keywords:
                keywords["progress"] = _as_progress(keywords["progress"])
            return function(*arguments, **keywords)

        described = "\n".join(_described(*each) for each in options.items())
        checked.__doc__ = cleandoc(function.__doc__ or "").replace("{options}", described)
        vars(checked)["options"] = options
        return checked

    return decorate


def _as_progress(progress: object) -> Progress:
    if progress is None:
        return silent
    if not callable(progress):
        raise InputError(f"progress must be a function of (done, total), not {quoted(progress)}")
    return progress


def options_of(function: Callable[..., Any]) -> dict[str, Option]:
    """The options of a function that is marked by `takes`, in the order of its signature."""
    return dict(vars(function)["options"])


def _described(name: str, declared: Option) -> str:
    indent = " " * 4
    meaning = fill(declared.meaning, 88, initial_indent=indent, subsequent_indent=indent)
    return f"{name} : {declared.kind}\n{meaning}"
