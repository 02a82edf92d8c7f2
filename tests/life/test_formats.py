import contextlib
import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hopeful import InputError, LimitError, life, save_life
from hopeful.life import Board, Pattern
from hopeful.life.rle import to_rle

GLIDER = [[1, 0], [2, 1], [0, 2], [1, 2], [2, 2]]


@pytest.mark.parametrize(
    "content",
    [
        b"x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!",
        b"\xef\xbb\xbf#O Zo\xeb\r\nX=3,Y=3,RULE=s23/b3\r\nb\r\no$2bo$3\r\no!\r\nthe end, 2 or 3",
        b"A glider\n\nx = 0, y = 0, rule = 23/3\nBO$2BO$3O",
        b"#C no header\nbo$2bo$3o!",
        b"x = 3, y = 3\n.A$2.A$3A!",
        b"!Name: glider\r\n.O\r\n..O\r\nOOO\r\n\r\n",
        b"My glider\n\n  .X.\n  ..x \n  XXX",
        b",X,\r\n,,X\r\nX,X,X\r\n",
        b"0;1;0\n0;0;1\n1;1;1\n",
        b"0.0e+00 1.0e+00 0.0e+00\n0.0e+00 0.0e+00 1.0e+00\n1.0e+00 1.0e+00 1.0e+00\n",
        b"010\n001\n111\n",
        b"#Life 1.05\n#D two blocks\n#N\n#P\n.*\n#P 0 1\n..*\n***\n",
        b"#Life 1.06\r\n1 0\r\n2 1\r\n0 2\r\n1\t2\r\n2 2\r\n2 2\r\n",
        b"x,y\n1,0\n2,1\n0,2\n1,2\n2,2\n",
    ],
)
def test_a_glider_in_every_form(tmp_path, content):
    (tmp_path / "glider").write_bytes(content)
    pattern = life.read(tmp_path / "glider")
    assert (pattern.cells.tolist(), str(pattern.rule)) == (GLIDER, "B3/S23")


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("O\n\n.O", [[0, 0], [1, 2]]),
        ("x = 9, y = 9\n$o12$10bo!", [[0, 1], [10, 13]]),
        ("x = 0, y = 0\nb!", []),
        ("101\n.X", [[1, 0]]),
        ("#Life 1.06\n-3 -4", [[-3, -4]]),
        ("#CXRLE Pos=-7,2 Gen=5\nx = 1, y = 1\no!", [[-7, 2]]),
        ("x = 3, y = 1, rule = B3/S23:P10,7\n3o!", [[4, 3], [5, 3], [6, 3]]),
        ("#CXRLE Pos=-5,-3\nx = 1, y = 1, rule = B3/S23:T10,7\no!", [[0, 0]]),
    ],
)
def test_places(text, cells):
    assert life.parse(text).cells.tolist() == cells


@pytest.mark.parametrize(
    "text",
    [
        "x=1,y=1,rule=b36/s23\no!",
        "#r 23/36\no!",
        "#Life 1.05\n#R 23/36\n*",
        "x=1,y=1,rule=S23B63\no!",
    ],
)
def test_rules(text):
    assert str(life.parse(text).rule) == "B36/S23"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x=1,y=1,rule=LifeHistory:K40*,20\nA!", "Klein bottle"),
        ("x=1,y=1,rule=LifeHistory\nA!", "many states"),
        ("x=1,y=1,rule=345/2/4\nA!", "many states"),
        ("x=2,y=1\nAB!", "many-state"),
        ("x=1,y=1,rule=B2/S34H\no!", "eight-neighbour"),
        ("x=1,y=1,rule=B3/S23:T30+5,20\no!", "shifted"),
        ("#CXRLE Pos=0,-1\nx=1,y=2,rule=B3/S23:P9,1\n$o!", "drop cells"),
        ("x=3,y=1\n3 o!", "drop the count"),
        ("x=3,y=1\nozo!", "'z' is not RLE"),
        ("x=3,y=1\nopA!", "many-state"),
        ("#R 23/36\nx=3,y=1\n3o!", "Golly would read 'B3/S23'"),
        ("x=3,y=1,rule=B3/S23 :T8,8\n3o!", "rule = B3/S23:T8,8"),
        ("#CXRLE Pos=3\nx=3,y=1\n3o!", "no position"),
        ("#Life 1.05\n.O.", "'O'"),
        ("x=9,y=1,rule=B3/S23:T4,4\n9o!", "within the board"),
        ("x=3,y=3\nbo$2bo$3", "cut short"),
        ("x=3,y=3\nbo$2bo$", "cut short"),
        ("###\n#..\n...", "'#'"),
        ("[M2] (golly 3.3)\n", "macrocell"),
        (".O.\n.Q.\n", "'Q'"),
        ("..X   .X.\n..X   ...", "' '"),
        ("#Life 1.06\n1 2\n3\n", "two whole numbers"),
        ("0 1\n1 0\n1 1\n", "#Life 1.06"),
        ("", "no pattern"),
    ],
)
def test_refusals_name_the_cause(text, message):
    with pytest.raises(InputError, match=message):
        life.parse(text)


@pytest.mark.parametrize(
    "body", ["4000000000o!", "9" * 5000 + "bo!", "999999999o!", "999999999b" * 3 + "o!"]
)
def test_huge_runs_are_refused(body):
    with pytest.raises(LimitError):
        life.parse(f"x = 1, y = 1\n{body}")


@given(
    st.sets(st.tuples(st.integers(0, 120), st.integers(0, 8))),
    st.sampled_from([None, Board(121, 10), Board(124, 9, torus=True)]),
)
def test_rle_round_trip(cells, board):
    pattern = Pattern.of(list(cells))
    pattern = pattern.placed(board, 0, 0) if board else pattern
    again = life.parse(text := to_rle(pattern))
    assert (again.cells.tolist(), again.board) == (pattern.cells.tolist(), board)
    assert max(map(len, text.splitlines())) <= 70


@given(
    st.sampled_from(["", "x=3,y=3\n", "#Life 1.05\n", "#Life 1.06\n", "x=1,y=1,rule="]),
    st.text("bo$!.*O0139#P-,;:/T \n²", max_size=7),
)
def test_any_text_parses_or_is_refused(head, rest):
    with contextlib.suppress(InputError):
        pattern = life.parse(head + rest)
        assert life.parse(to_rle(pattern)).population == pattern.population


def test_counting_goes_on_from_the_generation_in_the_file(tmp_path):
    path = save_life(life.run("diehard", 100), tmp_path / "a.rle")
    run = life.run(path, 40)
    assert (run.path, run.first_generation, run.generations) == (path, 100, 40)
    assert str(run) == "Generation 140 has 0 live cells: extinct from generation 130."
    assert run.text([0, 40]).splitlines()[0].split() == ["100", "140"]


@pytest.mark.parametrize(
    ("text", "generations", "population"),
    [
        ("x = 0, y = 0, rule = B3/S23:P8,8\nb2o$2o$bo!", 10, 0),
        ("x = 3, y = 3, rule = B3/S23\nb2x$2yb$bo!", 10, 11),
        ("x = 2, y = 1, rule = B2\n2o!", 5, 8),
        ("x = 3, y = 3, rule = B3/S23,\nb2o$2o$bo!", 10, 11),
        ("x = 3, y = 3, rule = B3/S23:T0,8\nb2o$2o$bo!", 10, 12),
    ],
)
def test_gollys_populations_from_packed_files(tmp_path, text, generations, population):
    (path := tmp_path / "a.rle.gz").write_bytes(gzip.compress(text.encode()))
    assert life.run(path, generations).population == population


@pytest.mark.parametrize("content", [b"\x1f\x8b3o!", gzip.compress(b"3o!", mtime=0)[:-9]])
def test_a_damaged_packed_file(tmp_path, content):
    (path := tmp_path / "a.rle.gz").write_bytes(content)
    with pytest.raises(InputError, match="cannot unpack"):
        life.read(path)


@pytest.mark.parametrize("grid", ["T0,8", "K9*,9", "T9+1,9", "P2,2", "P2000000000,2000000000"])
def test_a_board_replaces_any_grid(tmp_path, grid):
    (path := tmp_path / "a.rle").write_text(f"x = 3, y = 3, rule = B3/S23:{grid}\nb2o$2o$bo!")
    assert life.run(path, 10, board="plane").population == 11
    assert life.run(path, 10, board="torus:infx8").population == 12


def test_a_rule_replaces_any_rule():
    assert life.parse("x = 3, y = 1, rule = LifeHistory\n3A!", rule="B3/S23").population == 3
