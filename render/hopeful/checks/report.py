"""What a check finds."""

from dataclasses import asdict, dataclass, field
from typing import Any, Literal, NamedTuple

PRINTED = {
    "lemma1": "every zero tops a CA-safe triangle",
    "theorem1": "a triangle is P iff it is CA-safe",
    "theorem2": "a triangle is CA-safe iff its double is",
    "claim1": "a star is born at 2α+2L+4 iff β-α = Δ+1",
    "theorem3-triangles": "a CA-safe triangle tends to one with legs h+1",
    "theorem3-stars": "every star is followed by another",
}
CORRECTED = {
    "theorem1-corrected": "Theorem 1, for B ≤ Γ-2+min(1,L,R)",
    "theorem2-sharp": "the doubling identity, and the double with 2h+1 base cells",
    "claim1-corrected": "a star is born at 2α+2L+3 iff β-α = Δ",
    "theorem3-stars-corrected": "only level 1's stars over row 0 or a merger are sterile",
    "tiles": "the substitution gives every cell",
}


@dataclass(frozen=True, order=True)
class Counterexample:
    """Ordered by (level, y, x, h), in cells of `level`. A single cell has h = 1."""

    level: int
    y: int
    x: int
    h: int
    rule: str = field(compare=False)
    start: str = field(compare=False)
    detail: str = field(compare=False)
    command: str = field(compare=False)
    """A command that draws it."""


@dataclass(frozen=True)
class Statement:
    id: str
    cases: int = 0
    counterexample: Counterexample | None = None

    @property
    def verdict(self) -> Literal["holds", "fails", "no cases"]:
        return "fails" if self.counterexample else "holds" if self.cases else "no cases"

    def __add__(self, other: "Statement") -> "Statement":
        found = [example for example in (self.counterexample, other.counterexample) if example]
        return Statement(self.id, self.cases + other.cases, min(found, default=None))

    def as_dict(self) -> dict[str, Any]:
        return {"id": self.id, "verdict": self.verdict} | asdict(self)

    def __str__(self) -> str:
        claim = (PRINTED | CORRECTED).get(self.id, "the doubling identity, beyond Γ=2 and B=0")
        lines = [f"  {self.id:<25} {self.verdict:<8} {self.cases:>15,} cases  {claim}"]
        if example := self.counterexample:
            lines.append(
                f"      rule {example.rule}, start {example.start[:40]}, level {example.level}:"
            )
            lines += f"      {example.detail}", f"      $ {example.command}"
        return "\n".join(lines)


@dataclass(frozen=True)
class Report:
    """`report["theorem2"]` is one of its `statements`. The `experiment` does not affect `ok`."""

    statements: tuple[Statement, ...]
    experiment: Statement | None = None

    def __getitem__(self, statement_id: str) -> Statement:
        return {statement.id: statement for statement in self.statements}[statement_id]

    @property
    def ok(self) -> bool:
        """Whether no corrected statement fails."""
        return not any(s.counterexample and s.id in CORRECTED for s in self.statements)

    def as_dict(self) -> dict[str, Any]:
        found: dict[str, Any] = {"statements": [s.as_dict() for s in self.statements]}
        return found | ({"experiment": self.experiment.as_dict()} if self.experiment else {})

    def __str__(self) -> str:
        lines: list[str] = []
        for heading, ids in (("As printed", PRINTED), ("As corrected", CORRECTED)):
            if group := [str(s) for s in self.statements if s.id in ids]:
                lines += heading, *group
        if self.experiment:
            lines += "An experiment", str(self.experiment)
        return "\n".join(lines)


class TableRow(NamedTuple):
    """For each B from 0 to Δ-1, whether Theorem 1 survived."""

    gamma: int
    left: int
    right: int
    bound: int
    holds: tuple[bool, ...]
