"""What a check finds."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from hopeful.checks.counterexample import Counterexample
from hopeful.core.errors import one_of
from hopeful.core.table import Table, Tabular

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
    "theorem2-sharp": "the doubling identity; a base of 2h+1 cells",
    "claim1-corrected": "a star is born at 2α+2L+3 iff β-α = Δ",
    "theorem3-stars-corrected": "except at level 1, over row 0 or a merger",
}
NEW = {
    "tiles": "the substitution gives every cell",
    "reduction": "for B=0, Γ=2m+1 is Γ=m+1 stretched across",
    "family-tree": "from level 3 on, each star has one parent",
}
EXPERIMENT = "doubling"
CLAIMS = PRINTED | CORRECTED | NEW | {EXPERIMENT: "the doubling identity, beyond Γ=2 and B=0"}


@dataclass(frozen=True)
class Statement:
    """One statement's verdict. Adding two pools their cases, and keeps the lesser counterexample.

    Parameters
    ----------
    id : str
        Its name in the report, such as "theorem2-sharp".
    cases : int
        How many cells, triangles or stars it was tested on.
    counterexample : Counterexample or None
        The least one that was found.

    Examples
    --------
    >>> from hopeful import check
    >>> print(check("theorem3", level=3)["family-tree"])
    family-tree holds (371 cases): from level 3 on, each star has one parent
    """

    id: str
    cases: int = 0
    counterexample: Counterexample | None = None

    @property
    def verdict(self) -> Literal["holds", "fails", "no cases"]:
        """Whether it holds in every case. Outside its hypotheses a statement has no cases."""
        return "fails" if self.counterexample else "holds" if self.cases else "no cases"

    @property
    def claim(self) -> str:
        """What it says, in short."""
        return CLAIMS[self.id]

    @property
    def kind(self) -> str:
        """Where it comes from: "printed", "corrected", "new" or "experiment"."""
        kinds = {"printed": PRINTED, "corrected": CORRECTED, "new": NEW}
        return next((kind for kind, ids in kinds.items() if self.id in ids), "experiment")

    def __add__(self, other: "Statement") -> "Statement":
        found = [example for example in (self.counterexample, other.counterexample) if example]
        return Statement(self.id, self.cases + other.cases, min(found, default=None))

    def as_dict(self) -> dict[str, Any]:
        """The statement as `--json` prints it.

        Returns
        -------
        dict
            Its `id`, `verdict`, `cases` and `counterexample`.
        """
        example = self.counterexample.as_dict() if self.counterexample else None
        return {
            "id": self.id,
            "verdict": self.verdict,
            "cases": self.cases,
            "counterexample": example,
        }

    def __str__(self) -> str:
        heading = f"{self.id} {self.verdict} ({self.cases:,} cases): {self.claim}"
        return "\n".join([heading, *_failure(self)])


@dataclass(frozen=True)
class Report(Tabular):
    """The result of `check`: a list of statements, which prints as a table.

    `report["theorem2"]` is the statement with that id.

    Parameters
    ----------
    statements : tuple of Statement
        Those printed in the paper, then the corrected ones, then the new ones.
    experiment : Statement or None
        Whether the doubling identity survives for a rule outside the paper's Γ=2 and B=0. It does
        not affect `ok`.
    source : Path or None
        The start's file, which `save` refuses to replace.

    Examples
    --------
    >>> from hopeful import check
    >>> [statement.verdict for statement in check("theorem1", "2,0,1,1", "single")]
    ['fails', 'fails', 'no cases']
    """

    statements: tuple[Statement, ...]
    experiment: Statement | None = None
    source: Path | None = field(default=None, compare=False, repr=False)

    def __iter__(self) -> Iterator[Statement]:
        return iter(self.statements)

    def __len__(self) -> int:
        return len(self.statements)

    def __contains__(self, statement: object) -> bool:
        return any(statement in (each, each.id) for each in self)

    def __getitem__(self, statement_id: str | int) -> Statement:
        if isinstance(statement_id, int):
            return self.statements[statement_id]
        by_id = {statement.id: statement for statement in self._with_experiment}
        return by_id[one_of("statement", statement_id, by_id)]

    @property
    def _with_experiment(self) -> tuple[Statement, ...]:
        return (*self.statements, self.experiment) if self.experiment else self.statements

    @property
    def counterexamples(self) -> dict[str, Counterexample]:
        """Those of the statements that fail, and of the experiment, by id."""
        return {s.id: s.counterexample for s in self._with_experiment if s.counterexample}

    @property
    def ok(self) -> bool:
        """Whether no corrected or new statement fails."""
        return not any(s.counterexample and s.id not in PRINTED for s in self.statements)

    def as_dict(self) -> dict[str, Any]:
        """The report as `--json` prints it.

        Returns
        -------
        dict
            The `statements`, and the `experiment` if there is one.
        """
        found: dict[str, Any] = {"statements": [s.as_dict() for s in self.statements]}
        return found | ({"experiment": self.experiment.as_dict()} if self.experiment else {})

    def table(self) -> Table:
        """One row for each statement.

        Returns
        -------
        Table
            `id`, `kind`, `verdict`, `cases` and `claim`, with the counterexamples as notes.
        """
        names = "id", "kind", "verdict", "cases", "claim"
        rows = [[getattr(s, name) for name in names] for s in self._with_experiment]
        notes = [
            line for s in self._with_experiment if s.counterexample for line in ("", *_failure(s))
        ]
        return Table(names, rows, notes=notes, document=self.as_dict, inputs=[self.source])


def _failure(statement: Statement) -> list[str]:
    if not (example := statement.counterexample):
        return []
    start = example.start if len(example.start) <= 40 else f"{example.start[:39]}…"
    return [
        f"{statement.id} fails for rule {example.rule}, start {start}, level {example.level}:",
        f"  {example.detail}",
        *([f"  $ {example.command}"] if example.command else []),
    ]
