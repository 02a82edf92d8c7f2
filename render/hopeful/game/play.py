"""A match between a person and the perfect player."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from hopeful.core import limits
from hopeful.core.errors import InputError
from hopeful.core.text import parse_integer
from hopeful.core.triangle import Triangle
from hopeful.core.window import length
from hopeful.game.explanation import COMMANDS, Choice, listed, review, rules_text
from hopeful.game.moves import Move, span_text
from hopeful.game.solver import Game
from hopeful.game.text_board import Position, TextBoard


class Question(NamedTuple):
    prompt: str
    read: Callable[[list[int]], Position]
    """Gives the position after an answer, or raises InputError."""
    best: str
    can_win: bool


class Match:
    """`ask` shows a prompt and returns a line, or raises EOFError. `say` shows text."""

    def __init__(
        self, game: Game, ask: Callable[[str], str] = input, say: Callable[[str], None] = print
    ) -> None:
        self.game, self.ask, self.say = game, ask, say

    def play(self, triangle: Triangle, person_first: bool = True) -> bool | None:
        """Play to the end. Return whether the person won, or None if they left."""
        limits.PLAYED_COLUMNS.check(length(self.game.support(triangle)))
        self.game.prepare(triangle)
        self.board, self.person_first = TextBoard.round(self.game, triangle), person_first
        self.say(rules_text(self.game))
        choices: list[Choice] = []
        position = self._after_my_part(Position((triangle,)))
        while True:
            self.say(self.board.following(position.triangles).text(position))
            if question := self._question(position):
                try:
                    answer = self._answer(question, can_undo=bool(choices))
                except EOFError:
                    self.say("\nGoodbye.")
                    return None
                if answer:
                    choices.append(Choice(position, answer))
                    position = self._after_my_part(answer)
                    continue
            else:
                won = not self._is_persons_move(position)
                self.say("I have no move: you win!" if won else "You have no move: I win.")
                self.say(review(self.game, self.board, choices, position, won))
                if won or not choices or not self._wants_to_undo():
                    return won
            position = choices.pop().before
            self.say("Your last answer is taken back.")

    def _is_persons_move(self, position: Position) -> bool:
        return (len(position.triangles) % 2 == 1) == self.person_first

    def _after_my_part(self, position: Position) -> Position:
        """Play on from a person's answer, until the next question or the end."""
        game, triangle = self.game, position.triangle
        if self._is_persons_move(position):
            if position.window:
                position = position._replace(blocked=game.best_block(triangle, position.window))
                self.say(f"I block {listed(position.blocked)}.")
            return position
        if not triangle.y:
            return position
        if not position.window:
            position = position._replace(window=game.best_window(triangle))
            self.say(
                f"Move {len(position.triangles)} is mine: I propose {span_text(position.window)}."
            )
            if game.rule.blocking and game.best_placement(triangle, position.window):
                return position
        if placed := game.best_placement(triangle, position.window, position.blocked):
            self.say(f"I place {placed}.")
            return Position((*position.triangles, placed))
        return position._replace(is_stuck=True)

    def _question(self, position: Position) -> Question | None:
        """What the person must decide, or None if the game is over."""
        if not position.triangle.y or position.is_stuck:
            return None
        if not self._is_persons_move(position):
            return self._block_question(position)
        return (self._triangle_question if position.window else self._window_question)(position)

    def _window_question(self, position: Position) -> Question:
        game, triangle, delta = self.game, position.triangle, self.game.rule.delta

        firsts = game.support(triangle)[: 1 - delta]

        def read(numbers: list[int]) -> Position:
            numbers = numbers or (list(firsts) if len(firsts) == 1 else [])
            if not numbers or numbers[1:] not in ([], [numbers[0] + delta - 1]):
                raise InputError(f"give the first of the window's {delta} cells")
            game.check_window(triangle, window := range(numbers[0], numbers[0] + delta))
            return position._replace(window=window)

        choice = span_text(firsts) if len(firsts) > 1 else f"only {firsts[0]} fits: press Enter"
        prompt = (
            f"Move {len(position.triangles)}. Propose {delta} cells: the first one's x ({choice})"
        )
        best = game.best_window(triangle).start
        return Question(prompt, read, str(best), game.outcome(triangle) == "N")

    def _block_question(self, position: Position) -> Question:
        game, triangle, window = self.game, position.triangle, position.window

        def read(numbers: list[int]) -> Position:
            game.check_block(window, numbers)
            return position._replace(blocked=tuple(sorted(set(numbers))))

        prompt = f"Block at most {game.rule.blocking} of {span_text(window)}: the x, or none"
        best = " ".join(map(str, game.best_block(triangle, window))) or "none"
        return Question(prompt, read, best, game.outcome(triangle) == "P")

    def _triangle_question(self, position: Position) -> Question | None:
        game, triangle, window = self.game, position.triangle, position.window
        if not (best := game.best_placement(triangle, window, position.blocked)):
            return None

        def read(numbers: list[int]) -> Position:
            if len(numbers) != 2:
                raise InputError("give two numbers: the top's x, and the height")
            placed = Triangle(numbers[0], triangle.y - numbers[1], numbers[1])
            game.check_move(triangle, Move(window, position.blocked, placed))
            return Position((*position.triangles, placed))

        prompt = (
            f"Place a triangle: its top's x ({span_text(window)}), and its height (1..{triangle.y})"
        )
        return Question(prompt, read, f"{best.x} {best.h}", game.outcome(best) == "P")

    def _answer(self, question: Question, can_undo: bool) -> Position | None:
        """The position after the person's answer, or None to undo the one before."""
        while True:
            match line := self._line(question.prompt):
                case "q" | "quit" | "exit":
                    raise EOFError
                case "h" | "help" | "?" | "rules":
                    self.say(rules_text(self.game))
                case "hint" if question.can_win:
                    self.say(f"Hint: {question.best} wins.")
                case "hint":
                    self.say(f"Hint: every answer loses against best play; try {question.best}.")
                case "u" | "undo" if can_undo:
                    return None
                case "u" | "undo":
                    self.say("There is nothing to undo.")
                case _ if line not in ("none", "nothing") and re.search("[a-z]", line):
                    self.say(f"That is not a number. {COMMANDS}")
                case _:
                    words = (
                        [] if line.isalpha() else re.findall(r"[^\s,()]+", line.replace("..", " "))
                    )
                    try:
                        return question.read([parse_integer(word) for word in words])
                    except InputError as error:
                        self.say(f"Not allowed: {error}.")

    def _wants_to_undo(self) -> bool:
        with suppress(EOFError):
            return self._line("\nType undo to go back, or Enter to leave") in ("u", "undo")
        self.say("")
        return False

    def _line(self, prompt: str) -> str:
        return self.ask(f"{prompt} > ").strip().lower()
