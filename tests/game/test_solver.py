from itertools import combinations

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import oracles
from hopeful import Game, InputError, LimitError, Move, Rule, Triangle
from hopeful.game.explanation import explain
from strategies import rules, spans, starts

small_rules = rules(widest=3).filter(lambda rule: sum(rule[:3]) <= 6)
positions = st.tuples(st.integers(-8, 16), st.integers(0, 5), st.integers(1, 3))


@given(small_rules, starts, spans(-12, 14, 14), spans(0, 3, 4), st.integers(1, 3))
def test_outcomes_match_literal_play(rule, start, x, y, h):
    play = oracles.minimax(rule, start)
    expected = [[not play.legal(u, v, h) or play(u, v, h) == "N" for u in x] for v in y]
    assert np.array_equal(Game(Rule(*rule), start).outcomes(x, y, h), expected)


@given(small_rules, starts, positions)
def test_the_winning_strategy_survives_every_reply(rule, start, position):
    play, game = oracles.minimax(rule, start), Game(Rule(*rule), start)
    assume(play.legal(*position))
    triangle = Triangle(*position)
    assert game.outcome(triangle) == play(*position)
    if window := game.winning_window(triangle):
        for blocked in combinations(window, rule[3]):
            reply = game.winning_triangle(triangle, window, blocked)
            assert reply in game.placements(triangle, window, blocked)
            assert play(reply.x, reply.y, reply.h) == "P"
    else:
        for window in game.windows(triangle):
            options = game.placements(triangle, window, game.best_block(triangle, window))
            assert all(play(t.x, t.y, t.h) == "N" for t in options)


@given(small_rules, starts, positions)
def test_the_winner_makes_the_last_move(rule, start, position):
    play = oracles.minimax(rule, start)
    assume(play.legal(*position))
    line = Game(Rule(*rule), start).best_line(Triangle(*position))
    assert sum(move.triangle is not None for move in line) % 2 == (play(*position) == "N")


@given(rules(), starts, positions)
def test_ca_safe_is_the_papers_definition(rule, start, position):
    (gamma, left, right, blocking), (x, y, h) = rule, position
    xs = range(x - 20, x + 6)
    cells = oracles.diagram(rule, start, xs, range(y + h))
    rows = [cells[y + h - 1 - k, 20 - k * (gamma - 1) : 21] for k in range(h)]
    windows = [
        cells[y - 1, i - gamma + 1 - left : i + right + 1] for i in range(21 - len(rows[-1]), 21)
    ]
    safe = not any(row.any() for row in rows)
    safe &= y == 0 or all((window == 0).sum() <= blocking for window in windows)
    assert Game(Rule(*rule), start).ca_safe(Triangle(*position)) == safe


@given(rules(), starts)
def test_tops_are_the_zeros_within_the_bound(rule, start):
    assume(rule[3] <= rule[0] - 2 + min(1, *rule[1:3]))
    x, y = range(-20, 70), range(3, 25)
    assert np.array_equal(Game(Rule(*rule), start).tops(x, y), oracles.diagram(rule, start, x, y))


def test_far_from_the_origin():
    far = 10**30
    assert Game("2,0,1,1", f"ones:{far}").outcome(Triangle(far + 1, 4, 1)) == "P"
    assert Game("2,0,1,1", "single").outcome(Triangle(far, 4, 1)) == "N"


def test_a_base_longer_than_32_bits():
    # With no obstacles, every cell tops a triangle that stands on row 0.
    assert not Game("1000000,0,0,0", "periodic:0").tops(range(3), range(1100, 1101)).cells.any()


def test_illegal_positions_are_refused():
    with pytest.raises(InputError, match=r"obstacle at \(2,0\)"):
        Game("1,1", "ones:2").outcome(Triangle(3, 0, 2))
    with pytest.raises(InputError, match="below row 0"):
        Triangle(3, -1, 2)
    with pytest.raises(LimitError):
        Game("1,1", "single").outcome(Triangle(0, 10**6, 1))


def test_the_explanation_notes_a_contradiction():
    text = explain(Game("2,0,1,1", "single"), Triangle(1, 4, 1))
    assert "previous player wins" in text
    assert "not CA-safe, contrary to Theorem 1" in text


def test_a_position_may_be_a_tuple_or_text():
    game = Game("2,1,1,2", "ones:2,6,9")
    assert game.best_line((8, 5, 3)) == game.best_line("8,5,3") == game.best_line(Triangle(8, 5, 3))
    assert game.winning_triangle((8, 5, 3), range(4, 8), [4, 5]) == Triangle(6, 2, 3)
    assert (game.ca_safe((8, 5, 3)), len(game.windows("8,5,3"))) == (False, 3)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda game: Game(None, "single"), "rule"),
        (lambda game: Game("1,1", None), "not a start"),
        (lambda game: game.outcome((8, 5)), "a triangle is"),
        (lambda game: game.outcomes(5, range(3)), "x must be"),
        (lambda game: game.best_block((8, 5, 3), (4, 7)), "window must be"),
        (lambda game: game.best_block((8, 5, 3), range(4, 12, 2)), "window must be"),
        (lambda game: game.best_placement((8, 5, 3), range(4, 8), 4), "blocked must be"),
        (lambda game: game.placements((8, 5, 3), range(4, 8), [4.5]), "a blocked cell must be"),
        (lambda game: game.check_move((8, 5, 3), (4, 5)), "move must be"),
        (lambda game: Move(4, (), None), "window must be"),
    ],
)
def test_wrong_arguments_are_named(call, message):
    with pytest.raises(InputError, match=message):
        call(Game("2,1,1,2", "ones:2,6,9"))
