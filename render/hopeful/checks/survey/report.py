"""What a survey finds."""

from dataclasses import asdict, dataclass
from typing import Any, Literal, TypeAlias

from hopeful.core.errors import whole_number
from hopeful.core.table import Table, Tabular

Verdict: TypeAlias = Literal["die", "survive", "undecided"]


@dataclass(frozen=True)
class StartFate:
    """What becomes of some of the starts that a survey tried.

    Parameters
    ----------
    fate : str
        "dies", "recurs" or "undecided".
    count : int
        How many starts share it. Those that differ only by a shift count once.
    start : str
        The simplest of them, or if they recur, a row of the cycle that they fall into.
    dies_at : int or None
        The first empty row.
    period, shift : int or None
        `start` is back, `shift` cells to the right, every `period` steps.
    exact_period : int or None
        A periodic `start` is back in its own place after so many steps.

    Examples
    --------
    >>> from hopeful import survey
    >>> print(survey("2,4,4,5", period=6, width=0).survivors[0])
    5 recur with period 2 and shift 1 (exactly after 12 steps), like --start periodic:110000
    """

    fate: str
    count: int
    start: str
    dies_at: int | None = None
    period: int | None = None
    shift: int | None = None
    exact_period: int | None = None

    def __str__(self) -> str:
        if self.fate == "recurs":
            exactly = f" (exactly after {self.exact_period} steps)" if self.exact_period else ""
            text = f"recur with period {self.period} and shift {self.shift}{exactly}"
        else:
            text = f"die at step {self.dies_at}" if self.fate == "dies" else "undecided"
        return f"{self.count:,} {text}, like --start {self.start}"


@dataclass(frozen=True)
class Certificate:
    """The numbers that prove that every finite start dies. docs/proofs.md says how to check them.

    Parameters
    ----------
    rule : str
        Γ, L, R and B.
    window : int
        How many cells at each edge of a row the proof follows.
    steps : int
        The number of steps, k, in which any row must narrow.
    left_advance : int
        In k steps the leftmost one moves right by at least so many cells: f(k).
    right_advance : int
        And the rightmost one by at most so many: k(Γ-1) - f'(k), with f' the mirrored rule's f.
    left_bounds, mirrored_bounds : tuple of int
        f(1) to f(k), and f'(1) to f'(k).

    Examples
    --------
    >>> from hopeful import survey
    >>> proof = survey("2,4,4,5", period=0, width=0).certificate
    >>> proof.window, proof.steps, proof.left_advance, proof.right_advance
    (17, 28, 17, 11)
    >>> proof.lifetime(600)
    2800
    """

    rule: str
    window: int
    steps: int
    left_advance: int
    right_advance: int
    left_bounds: tuple[int, ...]
    mirrored_bounds: tuple[int, ...]

    @property
    def narrowing(self) -> int:
        """The least number of cells by which a row narrows in `steps` steps."""
        return self.left_advance - self.right_advance

    def lifetime(self, width: int) -> int:
        """A step by which every start of some width is gone.

        Parameters
        ----------
        width : int
            The number of cells from the start's first one to its last.

        Returns
        -------
        int
            ``steps * ceil(width / narrowing)``.
        """
        return self.steps * -(-whole_number("width", width, 0) // self.narrowing)

    def __str__(self) -> str:
        span = "one step" if self.steps == 1 else f"{self.steps} steps"
        rounds = "n" if self.narrowing == 1 else f"⌈n/{self.narrowing}⌉"
        return (
            f"In {span} the leftmost one moves right by at least {self.left_advance} and the "
            f"rightmost by at most {self.right_advance}, as a window of {self.window} shows. So a "
            f"start n cells wide is gone by step {self.steps if self.steps > 1 else ''}{rounds}."
        )


@dataclass(frozen=True)
class RuleFate:
    """What becomes of one rule's finite starts.

    Parameters
    ----------
    rule : str
        Γ, L, R and B.
    finite_starts : str
        "die" if all of them do, "survive" if one lives for ever, or "undecided".
    reason : str
        Why, in a sentence or two.
    certificate : Certificate or None
        The proof, if they die.
    witness : str or None
        A start that lives for ever, if they survive.

    Examples
    --------
    >>> from hopeful import survey_table
    >>> [(fate.rule, fate.finite_starts) for fate in survey_table(2, 0, 0).rules]
    [('2,0,0,0', 'survive'), ('2,0,0,1', 'die')]
    """

    rule: str
    finite_starts: Verdict
    reason: str
    certificate: Certificate | None = None
    witness: str | None = None


@dataclass(frozen=True)
class Survey(Tabular):
    """The result of `survey`. It prints as a table of fates, with the conclusions below.

    Parameters
    ----------
    rule : str
        Γ, L, R and B.
    period, width, steps : int
        How far the search went.
    periodic, finite : tuple of StartFate
        The fates of the starts that were tried.
    skipped : str or None
        Why no finite start was tried, if none of them can die.
    finite_starts : str
        "die" if it is proved that all finite starts do, of any width; "survive" if one lives for
        ever; otherwise "undecided".
    reason : str
        Why, in a sentence or two.
    certificate : Certificate or None
        The proof, if they die.
    witness : str or None
        A finite start that lives for ever, if they survive.

    Examples
    --------
    >>> from hopeful import survey
    >>> found = survey("2,1,1,1", period=4)
    >>> found.finite_starts, found.witness
    ('survive', 'single')
    """

    rule: str
    period: int
    width: int
    steps: int
    periodic: tuple[StartFate, ...]
    finite: tuple[StartFate, ...]
    skipped: str | None
    finite_starts: Verdict
    reason: str
    certificate: Certificate | None
    witness: str | None

    @property
    def survivors(self) -> list[StartFate]:
        """The fates of the starts that recur, periodic ones first."""
        return [fate for fate in self.periodic + self.finite if fate.fate == "recurs"]

    @property
    def answer(self) -> str:
        """Whether the rule dies out from every start, infinite ones included."""
        if survivor := self.survivors[0].start if self.survivors else self.witness:
            return f"No: --start {survivor} lives for ever."
        if any(fate.fate == "undecided" for fate in self.periodic + self.finite):
            return f"Not known: some starts are undecided after {self.steps} steps."
        if self._is_empty_at_once:
            return "Yes: B = Δ-1, so row 1 is empty."
        if self.certificate:
            return "From every finite one; of the infinite ones, none that was tried survives."
        return "Not known: no start that was tried survives."

    @property
    def _is_empty_at_once(self) -> bool:
        *sizes, blocking = map(int, self.rule.split(","))
        return blocking == sum(sizes) - 1

    def as_dict(self) -> dict[str, Any]:
        """The survey as `--json` prints it.

        Returns
        -------
        dict
            The `answer`, and every field.
        """
        return {"answer": self.answer} | asdict(self)

    def table(self) -> Table:
        """One row for each fate of the starts that were tried.

        Returns
        -------
        Table
            The fields of each StartFate, with the conclusions as notes.
        """
        names = "start", "count", "fate", "dies_at", "period", "shift", "exact_period"
        rows = [[getattr(fate, name) for name in names] for fate in self.periodic + self.finite]
        tried = [f"periodic starts up to period {self.period}"] * bool(self.periodic)
        tried += [f"finite starts up to width {self.width}"] * bool(self.finite)
        notes = [
            f"Tried: {' and '.join(tried) or 'no starts'}. A row shows the simplest of its kind.",
            f"Does rule {self.rule} die out from every start? {self.answer}",
            f"Finite starts: {self.finite_starts}. {self.reason}",
        ]
        return Table(names, rows, notes=notes, document=self.as_dict)
