import random
import re
from itertools import pairwise

import pytest
from click.testing import CliRunner
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import oracles
from hopeful import Game, Rule, Triangle
from hopeful.cli.main import main
from hopeful.game.play import Match

START = "ones:0,5,6,7,8,9,11"


def match(answers, rule="2,1,1,1", start=START, at=(9, 7, 3), person_first=True):
    """Whether the person won, and all that was shown. `answers` may be a function of that."""
    said = []

    def ask(prompt):
        said.append(prompt)
        if callable(answers):
            return answers(said)
        if not answers:
            raise EOFError
        return answers.pop(0)

    return Match(Game(rule, start), ask, said.append).play(Triangle(*at), person_first), said


def by_hints(said):
    return (
        re.search(r"(?:Hint: |try )([-\d ]+|none)", said[-2])[1] if "Hint" in said[-2] else "hint"
    )


def boards(said):
    return [text for text in said if "└" in text]


def cells(board):
    """{(x, y): the three characters of that cell}."""
    xs = list(map(int, re.search("└(.*)", board)[1].split()))
    rows = re.findall(r"(\d+) │(.*)", board)
    return {(x, int(y)): row[3 * i : 3 * i + 3] for y, row in rows for i, x in enumerate(xs)}


def test_illegal_moves_get_a_new_prompt():
    answers = ["99", "two", "", "hint", "2", "3 1", "2 1", "5 2", "5", "5 1"]
    won, said = match(answers, "2,1,1,2", "ones:2,6,9", (8, 1, 5))
    assert won is True
    for reason in ("inside the support", "not a number", "2 wins", "blocked", "obstacle", "row 0"):
        assert reason in "\n".join(said)


def test_blocking_well_wins_and_blocking_badly_loses():
    game = "2,1,1,3", "ones:2,6,9", (8, 1, 5), False
    assert match(["3 4 5"], *game)[0] is True
    won, said = match(["2 3 4 5", "3"], *game)
    assert won is False
    assert "Blocking 3, 4, 5 would have won" in " ".join(" ".join(said).split())


def test_end_of_input_quits():
    assert match([])[0] is match(["quit", "7"])[0] is None


@pytest.mark.parametrize(("option", "at"), [([], (9, 7, 3)), (["--second"], (8, 7, 3))])
def test_the_default_game_has_blocking_and_can_be_won(option, at):
    won, said = match(by_hints, at=at, person_first=not option)
    shown = CliRunner().invoke(main, ["game", "play", *option]).output
    assert won
    assert boards(said)[0] in shown
    assert "blocks at most 1" in shown


def test_the_board_stands_still_and_has_its_legend():
    shown = boards(match(by_hints)[1])
    assert len(shown) > 5
    assert len({tuple(cells(board)) for board in shown}) == 1
    assert all("obstacle" in board and max(map(len, board.splitlines())) < 80 for board in shown)


def test_a_long_game_keeps_its_triangle_in_view():
    _won, said = match(by_hints, start="random:90", at=(90, 60, 3))
    playing = boards(said)[:-1]
    assert all("▲" in board and len(board.splitlines()) < 24 for board in playing)
    assert len({re.search("└.*", board)[0] for board in playing}) < len(playing) / 3


def test_help_is_the_same_whatever_the_position():
    winning, losing = (match(["help"], at=at)[1][-3] for at in [(9, 7, 3), (8, 7, 3)])
    assert winning == losing
    assert "proposes a window" in winning


def test_undo_goes_back_answer_by_answer():
    said = match(["undo", "7", "8 1", "undo", "undo"])[1]
    first, second, third, *again = boards(said)
    assert "There is nothing to undo." in said
    assert again == [second, first]
    assert len({first, second, third}) == 3


def test_undo_after_a_loss_forgets_the_mistake():
    won, said = match(["3", "undo", "3 4 5"], "2,1,1,3", "ones:2,6,9", (8, 1, 5), False)
    assert won is True
    assert "kept it at every move" in said[-1]


@settings(max_examples=40)
@given(st.sampled_from([(2, 1, 1, 1), (2, 0, 1, 0), (3, 1, 1, 2)]), st.booleans(), st.integers())
def test_the_review_names_the_first_mistake_over_the_automaton(rule, person_first, seed):
    chance, outcome = random.Random(seed), oracles.minimax(rule, START)
    at = chance.randrange(4, 14), 4, 2
    assume((outcome(*at) == "N") == person_first)
    tried = []

    def at_random(said):
        if "undo" in said[-1]:
            return ""
        first, *last = map(int, re.search(r"(-?\d+)(?:\.\.(-?\d+)| fits)", said[-1]).groups("0"))
        x = chance.randint(first, last[0]) if "fits" not in said[-1] else first
        if "height" not in said[-1]:
            return str(x)
        tried.append((x, chance.randint(1, 3)))
        return "{} {}".format(*tried[-1])

    won, said = match(at_random, Rule(*rule), at=at, person_first=person_first)
    placed = [at]
    for text, following in pairwise(said):
        if found := re.fullmatch(r"I place T\((.*)\)\.", text):
            placed.append(tuple(map(int, found[1].split(","))))
        elif "height (" in text:
            x, h = tried.pop(0)
            placed += [] if "Not allowed" in following else [(x, placed[-1][1] - h, h)]
    review = boards(said)[-1]
    if not won:
        # The person is winning from triangle k if it is N on their move, or P on mine.
        is_winning = [
            (outcome(*t) == "N") == ((k % 2 == 0) == person_first) for k, t in enumerate(placed)
        ]
        assert f"You lost the game at move {[*is_winning, False].index(False)}." in review
    assert ("would have won" in " ".join(review.split())) != won
    shown = cells(review)
    xs, ys = (range(min(axis), max(axis) + 1) for axis in zip(*shown, strict=True))
    truth = oracles.diagram(rule, START, xs, ys)
    assert [[int(bool(set("░█") & set(shown[x, y]))) for x in xs] for y in ys] == truth.tolist()


def test_the_review_says_when_the_automaton_is_no_guide():
    said = match(by_hints, "2,0,1,1", "single", (1, 4, 1), person_first=False)[1]
    assert "Theorem 1 fails" in " ".join(said[-1].split())
