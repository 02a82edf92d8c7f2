"""Text that pdfLaTeX prints as it was typed, with no package loaded."""

import re
import unicodedata

_TEXT_COMMANDS = {"\\": "backslash", "^": "asciicircum", "~": "asciitilde", "`": "asciigrave"}
_TEXT_COMMANDS |= {"<": "less", ">": "greater", "|": "bar", "'": "quotesingle"}
# pdfLaTeX has no Greek or mathematics in text.
_GREEK = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau "
    "upsilon phi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega"
)
_MATHS = {
    letter: "\\" + name
    for letter, name in zip("αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ", _GREEK.split(), strict=True)
}
_MATHS |= {"ℓ": r"\ell", "≤": r"\leq", "≥": r"\geq", "≠": r"\neq", "≈": r"\approx", "−": "-"}
_MATHS |= {"∞": r"\infty", "√": r"\surd", "ⁿ": "^n", "⌈": r"\lceil", "⌉": r"\rceil"}
_MATHS |= {digit: f"_{value}" for value, digit in enumerate("₀₁₂₃₄₅₆₇₈₉")}
_ONLY_IN_T1 = {letter: letter for letter in "ĄąĘęĮįŲųÐðÞþĐđŊŋ«»„‚"} | {'"': r"\textquotedbl"}

_ESCAPES = str.maketrans(
    {special: "\\" + special for special in "#$%&_{}"}
    # After the \\ that ends a table's row, these two would be read as its arguments.
    | {special: f"{{{special}}}" for special in "[*"}
    | {special: rf"\text{name}{{}}" for special, name in _TEXT_COMMANDS.items()}
    | {symbol: f"${command}$" for symbol, command in _MATHS.items()}
    | {mark: rf"{{\fontencoding{{T1}}\selectfont {code}}}" for mark, code in _ONLY_IN_T1.items()}
)
_UNKNOWN = re.compile(r"[^ -~¡-ſ–—‘’“”„‚…→←€]|[ĦħĸĿŀŉŦŧſ]")
_LIGATURE = re.compile(r"([-,–])(?=[-,])")


def tex_text(text: str) -> str:
    r"""`text` as LaTeX, on one line. A character that pdfLaTeX lacks is named by its code point.

    >>> print(tex_text("50% of Γ_1 -- 星"))
    50\% of $\Gamma$\_1 -{}- {[}U+661F]
    """
    line = unicodedata.normalize("NFC", " ".join(text.split()))
    escaped = _LIGATURE.sub(r"\1{}", line.translate(_ESCAPES))
    return _UNKNOWN.sub(lambda found: f"{{[}}U+{ord(found[0]):04X}]", escaped)
