"""The paper's notation."""

from hopeful.automaton.rule import Rule


def ca_name(rule: Rule, in_full: bool = False) -> str:
    """CA with its parameters, as TeX. The paper leaves out Γ=2 and B=0."""
    parameters = f"{rule.left},{rule.right}" if rule.has_tiles and not in_full else rule
    return rf"$\mathrm{{CA}}_{{{parameters}}}$"
