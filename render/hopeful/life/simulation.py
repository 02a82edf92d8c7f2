"""Running a pattern, and what can be asked of the run."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property, reduce
from math import ceil, prod
from pathlib import Path
from typing import Any

from hopeful.core import limits
from hopeful.core.errors import InputError, quoted, whole_number
from hopeful.core.keywords import Keywords, takes
from hopeful.core.text import as_path
from hopeful.core.types import FilePath, Progress, Size, silent
from hopeful.core.window import checked_size
from hopeful.life.fate import Fate, fate_of
from hopeful.life.pattern import Box, Pattern
from hopeful.life.plaintext import text_rows
from hopeful.life.presets import PRESETS, preset
from hopeful.life.reading import read, replacements, with_replacements
from hopeful.life.rules import Board, LifeRule, as_board
from hopeful.life.worlds import world

PANEL_GAP = "   "


@dataclass(frozen=True, eq=False)
class Run:
    """What `life.run` returns. Its methods number the generations from `first`, which is 0.

    Parameters
    ----------
    first, last : Pattern
        Its two ends. The generations between them are computed again when asked for.
    populations : list of int
        The number of live cells in each generation.
    made_by : tuple of str
        The words after `hopeful life` that run it again, if there are any.

    Examples
    --------
    >>> acorn = run("acorn", 3)
    >>> acorn.populations, acorn.last.generation
    ([7, 8, 10, 11], 3)
    """

    first: Pattern
    last: Pattern
    populations: list[int] = field(repr=False)
    made_by: tuple[str, ...] = field(default=(), repr=False)

    @property
    def generations(self) -> int:
        """The number of steps from `first` to `last`."""
        return len(self.populations) - 1

    @property
    def first_generation(self) -> int:
        """The number of `first`: 0, unless its file says otherwise."""
        return self.first.generation

    @property
    def path(self) -> Path | None:
        """The file that `first` was read from, if any."""
        return self.first.path

    @property
    def population(self) -> int:
        """The number of live cells in `last`."""
        return self.populations[-1]

    @cached_property
    def fate(self) -> Fate:
        """What `last` is: extinct, a still life, an oscillator, a spaceship, or undecided."""
        return fate_of(self.last, self.populations)

    def __str__(self) -> str:
        cells = f"{self.population:,} live cell{'s' * (self.population != 1)}"
        return f"Generation {self.last.generation:,} has {cells}: {self.fate}."

    def as_dict(self) -> dict[str, Any]:
        """Give what `hopeful life --json` prints.

        Returns
        -------
        dict
        """
        return {
            "rule": str(self.first.rule),
            "board": str(self.first.board or "plane"),
            "first_generation": self.first_generation,
            "generations": self.generations,
            "population": self.population,
            "fate": asdict(self.fate),
            "bounds": self.last.bounds._asdict(),
            "populations": self.populations,
        }

    def chosen(self, every: int | None, most: int) -> list[int]:
        """Pick evenly spaced generations.

        Parameters
        ----------
        every : int or None
            The spacing. If None, the least that picks no more than `most`.
        most : int
            Two or more.

        Returns
        -------
        list of int
            0, `every`, 2·`every`… and the last.
        """
        if every is None:
            every = max(1, ceil(self.generations / (whole_number("most", most, 2) - 1)))
        return [*range(0, self.generations, whole_number("every", every, 1)), self.generations]

    def replay(self, numbers: Iterable[int]) -> Iterator[Pattern]:
        """Compute some generations again.

        Parameters
        ----------
        numbers : iterable of int
            In rising order.

        Yields
        ------
        Pattern
        """
        live, reached = world(self.first), 0
        for number in _rising(numbers):
            if number == self.generations:
                yield self.last
                continue
            for _ in range(number - reached):
                live.step()
            reached = number
            yield replace(self.first, cells=live.cells(), generation=self.first_generation + number)

    def box(self, numbers: Sequence[int], view: Size | None = None) -> Box:
        """Find the cells to show.

        Parameters
        ----------
        numbers : sequence of int
            The generations to be shown, in rising order.
        view : (int, int), optional
            Show just so many cells, round the middle of generation 0.

        Returns
        -------
        Box
            The board. Along an infinite axis, these generations and one cell more each way.
        """
        if view:
            home, (width, height) = self.box([0]), checked_size(view)
            left = home.left + (home.width - width) // 2
            top = home.top + (home.height - height + 1) // 2
            return Box(left, top, width, height)
        across, down = self.first.board.sides if self.first.board else (None, None)
        if across and down:
            return Box(0, 0, across, down)
        boxes = [pattern.bounds for pattern in self.replay(numbers) if pattern.population]
        box = reduce(Box.union, boxes or [Box(0, 0, 1, 1)]).padded(1)
        if across:
            return box._replace(left=0, width=across)
        return box._replace(top=0, height=down) if down else box

    def text(
        self, numbers: Sequence[int] | None = None, columns: int = 100, view: Size | None = None
    ) -> str:
        """Draw generations side by side, in `.` and `X`.

        Parameters
        ----------
        numbers : sequence of int, optional
            In rising order. By default up to nine, evenly spaced.
        columns : int, default 100
            The characters in a line.
        view : (int, int), optional
            Show just so many cells, round the middle of generation 0.

        Returns
        -------
        str
        """
        numbers = self.chosen(None, 9) if numbers is None else _rising(numbers)
        columns = whole_number("columns", columns, 0)
        box = self.box(numbers, view)
        limits.LIFE_TEXT.check((box.width + len(PANEL_GAP)) * box.height * len(numbers))
        width = max(box.width, len(str(self.first_generation + max(numbers, default=0))))
        panels = [
            [line.ljust(width) for line in (str(pattern.generation), *text_rows(pattern, box))]
            for pattern in self.replay(numbers)
        ]
        abreast = max(1, (columns + len(PANEL_GAP)) // (width + len(PANEL_GAP)))
        bands = (zip(*panels[k : k + abreast], strict=True) for k in range(0, len(panels), abreast))
        return "\n\n".join(
            "\n".join(PANEL_GAP.join(row).rstrip() for row in band) for band in bands
        )


@takes(Keywords)
def run(
    pattern: Pattern | FilePath,
    generations: int = 4,
    *,
    board: Board | str | tuple[int, int] | None = None,
    rule: LifeRule | str | None = None,
    seed: int = 0,
    progress: Progress = silent,
) -> Run:
    """Run a pattern.

    Parameters
    ----------
    pattern : Pattern, str or Path
        A pattern, a name in `life.PRESETS`, or a file.
    generations : int, default 4
        The number of steps.
    board : Board, str or (int, int), optional
        `"WxH"`, `"torus:WxH"` or `"plane"`; one side may be `inf`. By default the pattern's own.
    rule : LifeRule or str, optional
        Like `"B36/S23"`. By default the pattern's own.
    seed : int, default 0
        For the preset `"soup"`.
    progress : callable, optional
        Called with the generations done so far, and in all.

    Returns
    -------
    Run

    Examples
    --------
    >>> print(run("glider", 40, board="6x6"))
    Generation 40 has 4 live cells: a still life.
    """
    limits.GENERATIONS.check(generations := whole_number("generations", generations, 0))
    first = _first_pattern(pattern, *replacements(board, rule), whole_number("seed", seed, 0))
    if first.board:
        limits.LIFE_UPDATES.check(prod(side or 64 for side in first.board.sides) * generations)
    live, populations = world(first), [first.population]
    while len(populations) <= generations and populations[-1]:
        live.step()
        populations.append(live.population())
        progress(len(populations) - 1, generations)
    populations += [0] * (generations + 1 - len(populations))
    last = replace(first, cells=live.cells(), generation=first.generation + generations)
    named = {"--generations": generations, "--board": board, "--rule": rule, "--seed": seed or None}
    return Run(first, last, populations, _words(pattern, first, named))


def _words(source: Pattern | FilePath, first: Pattern, named: dict[str, Any]) -> tuple[str, ...]:
    if isinstance(source, Pattern):
        return ()
    name = os.fspath(source)
    if first.path and (name.startswith("-") or preset(name)):
        name = f"./{name}"
    named |= {"--board": named["--board"] and (first.board or "plane")}
    named |= {"--rule": named["--rule"] and first.rule}
    given = ((option, str(value)) for option, value in named.items() if value is not None)
    return name, *(word for pair in given for word in pair)


def _rising(numbers: Iterable[int]) -> list[int]:
    if isinstance(numbers, Iterable):
        checked = [whole_number("a generation", number, 0) for number in numbers]
        if checked == sorted(checked):
            limits.GENERATIONS.check(max(checked, default=0))
            return checked
    raise InputError(f"numbers must be a list of generations that rises, not {quoted(numbers)}")


def _first_pattern(
    source: Pattern | FilePath, board: Board | str | None, rule: LifeRule | None, seed: int
) -> Pattern:
    if isinstance(source, Pattern):
        return with_replacements(source, board, rule)
    if isinstance(source, str) and (named := preset(source, as_board(board), seed)):
        return with_replacements(named, board, rule)
    if not isinstance(source, str | os.PathLike):
        raise InputError(
            f"pattern must be a Pattern, a preset or a file, not {quoted(source)}: "
            "life.Pattern.from_array makes one of an array"
        )
    if not os.path.lexists(as_path("pattern", source)):
        names = ", ".join(PRESETS)
        raise InputError(f"{quoted(str(source))} is neither a file nor one of the presets {names}")
    return read(source, board=board, rule=rule)
