"""The paper's notation, for labels and for notes."""

from collections.abc import Iterable

from hopeful.automaton.rule import Rule
from hopeful.automaton.start import Start


def ca_name(rule: Rule, in_full: bool = False) -> str:
    """CA with its parameters, as TeX. The paper leaves out Γ=2 and B=0."""
    return rf"$\mathrm{{CA}}_{{{rule if in_full else _parameters(rule)}}}$"


def ca_text(rule: Rule) -> str:
    return f"CA({_parameters(rule)})"


def game_name(rule: Rule, with_blocking: bool = True) -> str:
    """The game's parameters, as TeX."""
    values = {r"\gamma": rule.gamma, r"\ell": rule.left, "r": rule.right, "b": rule.blocking}
    return ",  ".join(f"${k} = {v}$" for k, v in values.items() if k != "b" or with_blocking)


def game_text(rule: Rule) -> str:
    return f"γ={rule.gamma}, ℓ={rule.left}, r={rule.right} and b={rule.blocking}"


def start_text(start: Start) -> str:
    seed = "" if start.seed is None else f" with seed {start.seed}"
    return f"`{start.short_form}`{seed}" if start.short_form else "the start that was given"


def listed(things: Iterable[object]) -> str:
    """As in a sentence.

    >>> listed([0, 1, 2])
    '0, 1 and 2'
    """
    *others, last = map(str, things)
    return f"{', '.join(others)} and {last}" if others else last


def _parameters(rule: Rule) -> str:
    return f"{rule.left},{rule.right}" if rule.has_tiles else str(rule)
