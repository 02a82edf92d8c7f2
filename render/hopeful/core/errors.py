"""The errors that users can cause. Each message names the cause and the remedy, in one line."""

import operator
from collections.abc import Collection
from typing import SupportsIndex, TypeVar

Kind = TypeVar("Kind")


class InputError(ValueError):
    """Something that the caller gave cannot be used. The message says what, and what would do.

    Examples
    --------
    >>> from hopeful import Tower
    >>> Tower().stars(level=-1)
    Traceback (most recent call last):
    hopeful.core.errors.InputError: level must be at least 0, not -1
    """


class LimitError(InputError):
    """The request is valid, but past one of the stated limits. No work has been done.

    Examples
    --------
    >>> from hopeful import Tower
    >>> Tower().stars(level=10**6)  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    hopeful.core.errors.LimitError: level: 1,000,000 is past the limit of 5,000; ...
    """


def whole_number(name: str, value: SupportsIndex, least: int | None = None) -> int:
    """Return `value` as a Python int, which cannot overflow as a NumPy integer can."""
    try:
        number = operator.index(value)
    except TypeError:
        raise InputError(f"{name} must be a whole number, not {quoted(value)}") from None
    if least is not None and number < least:
        raise InputError(f"{name} must be at least {least}, not {number}")
    return number


def one_of(name: str, value: str, choices: Collection[str]) -> str:
    """Return `value` in lower case, if it is among `choices`."""
    if not isinstance(value, str) or value.lower() not in choices:
        raise InputError(f"unknown {name} {quoted(value)}: use one of {', '.join(choices)}")
    return value.lower()


def instance_of(name: str, value: object, kind: type[Kind], wanted: str = "") -> Kind:
    """Return `value`, if it is a `kind`. `wanted` says what would do."""
    if not isinstance(value, kind):
        raise InputError(f"{name} must be {wanted or f'a {kind.__name__}'}, not {quoted(value)}")
    return value


def quoted(value: object) -> str:
    """Show a user's value in a message, cut short and on one line."""
    text = repr(value)
    return text if len(text) <= 50 else f"{text[:47]}..."
