"""Running a pattern, and what can be asked of the run."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property, reduce
from math import ceil
from pathlib import Path
from typing import Any

from hopeful.core import limits
from hopeful.core.errors import InputError, quoted, whole_number
from hopeful.core.types import FilePath, Progress, Size, silent
from hopeful.core.window import checked_size
from hopeful.life.fate import Fate, fate_of
from hopeful.life.pattern import Box, Pattern
from hopeful.life.plaintext import text_rows
from hopeful.life.presets import PRESETS, preset
from hopeful.life.reading import read
from hopeful.life.rules import Board, LifeRule, parse_board, parse_rule_and_board
from hopeful.life.worlds import world

PANEL_GAP = "   "


@dataclass(frozen=True, eq=False)
class Run:
    """`populations[n]` is the number of live cells in generation n, from `first` to `last`."""

    first: Pattern
    last: Pattern
    populations: list[int] = field(repr=False)

    @property
    def generations(self) -> int:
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
        return self.populations[-1]

    @cached_property
    def fate(self) -> Fate:
        return fate_of(self.last, self.populations)

    def __str__(self) -> str:
        cells = f"{self.population:,} live cell{'s' * (self.population != 1)}"
        return f"Generation {self.last.generation:,} has {cells}: {self.fate}."

    def as_dict(self) -> dict[str, Any]:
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
        """Generations 0, `every`, 2·`every`… and the last. By default, `most` of them or fewer."""
        if every is None:
            every = max(1, ceil(self.generations / (most - 1)))
        return [*range(0, self.generations, whole_number("every", every, 1)), self.generations]

    def replay(self, numbers: Iterable[int]) -> Iterator[Pattern]:
        """The generations `numbers`, in rising order. A run keeps only its ends."""
        live, reached = world(self.first), 0
        for number in numbers:
            if number == self.generations:
                yield self.last
                continue
            for _ in range(number - reached):
                live.step()
            reached = number
            yield replace(self.first, cells=live.cells(), generation=self.first_generation + number)

    def box(self, numbers: Sequence[int], view: Size | None = None) -> Box:
        """The board, or on the plane the least box round these generations and one cell more.

        Given a `view`, it is that many cells round the middle of generation 0.
        """
        if view:
            home, (width, height) = self.box([0]), checked_size(view)
            left = home.left + (home.width - width) // 2
            top = home.top + (home.height - height + 1) // 2
            return Box(left, top, width, height)
        if board := self.first.board:
            return Box(0, 0, board.width, board.height)
        boxes = [pattern.bounds for pattern in self.replay(numbers) if pattern.population]
        return reduce(Box.union, boxes or [Box(0, 0, 1, 1)]).padded(1)

    def text(
        self, numbers: Sequence[int] | None = None, columns: int = 100, view: Size | None = None
    ) -> str:
        """Generations side by side in `.` and `X`, wrapped to `columns`."""
        numbers = self.chosen(None, 9) if numbers is None else numbers
        box = self.box(numbers, view)
        limits.LIFE_TEXT.check((box.width + len(PANEL_GAP)) * box.height * len(numbers))
        width = max(box.width, len(str(self.first_generation + numbers[-1])))
        panels = [
            [line.ljust(width) for line in (str(pattern.generation), *text_rows(pattern, box))]
            for pattern in self.replay(numbers)
        ]
        abreast = max(1, (columns + len(PANEL_GAP)) // (width + len(PANEL_GAP)))
        bands = (zip(*panels[k : k + abreast], strict=True) for k in range(0, len(panels), abreast))
        return "\n\n".join(
            "\n".join(PANEL_GAP.join(row).rstrip() for row in band) for band in bands
        )


def run(
    pattern: Pattern | FilePath,
    generations: int = 4,
    *,
    board: Board | str | None = None,
    rule: LifeRule | str | None = None,
    seed: int = 0,
    progress: Progress = silent,
) -> Run:
    """Run a Pattern, a preset or a file. `board` and `rule` replace the pattern's own."""
    limits.GENERATIONS.check(generations := whole_number("generations", generations, 0))
    first = prepared(pattern, board, rule, seed)
    if first.board:
        limits.LIFE_UPDATES.check(first.board.width * first.board.height * generations)
    live, populations = world(first), [first.population]
    while len(populations) <= generations and populations[-1]:
        live.step()
        populations.append(live.population())
        progress(len(populations) - 1, generations)
    populations += [0] * (generations + 1 - len(populations))
    last = replace(first, cells=live.cells(), generation=first.generation + generations)
    return Run(first, last, populations)


def prepared(
    source: Pattern | FilePath, board: Board | str | None, rule: LifeRule | str | None, seed: int
) -> Pattern:
    if isinstance(rule, str):
        rule, named_board = parse_rule_and_board(rule)
        board = board or named_board
    surface = parse_board(board) if isinstance(board, str) else board
    pattern = preset(source, surface, seed) if isinstance(source, str) else None
    if isinstance(source, Pattern):
        pattern = source
    elif pattern is None:
        if not Path(source).expanduser().exists():
            names = ", ".join(PRESETS)
            raise InputError(
                f"{quoted(str(source))} is neither a file nor one of the presets {names}"
            )
        pattern = read(source)
    pattern = replace(pattern, rule=rule or pattern.rule)
    return pattern if board is None else pattern.on(surface)
