"""Titles in which `$...$` is mathematics, in matplotlib's mathtext."""

import re

from hopeful.core.errors import InputError
from hopeful.core.tex import tex_text


def split_formulas(title: str) -> list[str]:
    """Text and formulas by turns, once each formula has been checked."""
    from matplotlib.mathtext import MathTextParser

    parts = re.split(r"(?<!\\)\$", title)
    if len(parts) % 2 == 0:
        raise InputError(r"the title has a $ with no partner: close the formula, or write \$")
    for formula in parts[1::2]:
        try:
            MathTextParser("path").parse(f"${formula}$")
        except (ValueError, RecursionError) as error:
            cause = re.sub(r"^\w+: |,? found .*|\s*\(at char.*", "", str(error).splitlines()[-1])
            raise InputError(
                f"${formula}$ is not valid mathtext ({cause}): mend it, or leave out math"
            ) from None
    return parts


def tex_with_formulas(title: str) -> str:
    r"""Only what mathtext accepts is passed on, so TeX is given no command but mathematics.

    >>> print(tex_with_formulas("5% of $Γ^2$"))
    5\% of $\Gamma ^2$
    """
    pieces = []
    for k, part in enumerate(split_formulas(title)):
        if k % 2:
            pieces.append("$" + re.sub(r"[^ -~]|(?<!\\)[%#&]", _in_formula, part) + "$")
        else:
            # The dots keep the spaces at its ends.
            pieces.append(tex_text("." + part.replace(r"\$", "$") + ".")[1:-1])
    return "".join(pieces)


def _in_formula(found: re.Match[str]) -> str:
    text = tex_text(found[0])
    return f"{text[1:-1]} " if text.startswith("$") else rf"\mbox{{{text}}}"
