import contextlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hopeful import InputError, Rule, Start, evolve
from strategies import starts


def shown(start):
    return "".join(map(str, start.cells(range(-3, 7))))


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("single", "0001000000"),
        ("step", "0001111111"),
        ("STEP:-1", "0011111111"),
        ("ones:-3..-2, 5", "1100000010"),
        ("bits:0110", "0000110000"),
        ("periodic:110", "1101101101"),
        ("random:5:1", "0001111100"),
    ],
)
def test_forms(text, cells):
    assert shown(Start.parse(text)) == cells


@given(starts)
def test_a_start_spells_itself(text):
    start = Start.parse(text)
    assert np.array_equal(
        Start.parse(str(start)).cells(range(-20, 20)), start.cells(range(-20, 20))
    )


def test_random_starts_follow_their_seed():
    assert Start.parse("random:64", seed=3) == Start.parse("random:64:0.5", seed=3)
    assert Start.parse("random:64", seed=3) != Start.parse("random:64")
    assert 0.08 < Start.parse("random:5000:1/10").bits.mean() < 0.12


def test_arrays_are_starts():
    assert evolve("1,1", np.array([1.0, 0, 1]), steps=5) == evolve("1,1", "bits:101", steps=5)


@pytest.mark.parametrize(
    "text",
    ["", "one", "ones:5..2", "ones:1.5", "bits:", "bits:102", "random:0", "random:9:2", "file:no"],
)
def test_bad_starts(text):
    with pytest.raises(InputError):
        Start.parse(text)


@pytest.mark.parametrize("bits", [[0, 2], [0.5], [[0, 1], [1, 0]], [], [256], ["1"]])
def test_bad_arrays(bits):
    with pytest.raises(InputError):
        Start.from_bits(bits)


@pytest.mark.parametrize("text", ["1,0,0,0", "2,-1,0,0", "2,0,0,2", "1,2,3", "a,b", "1.5,1"])
def test_bad_rules(text):
    with pytest.raises(InputError):
        Rule.parse(text)


@given(
    st.sampled_from(["", "ones:", "step:", "bits:", "periodic:", "random:"]),
    st.text("012-+.,:/^e ²٣", max_size=6),
)
def test_any_text_parses_or_is_refused(kind, rest):
    with contextlib.suppress(InputError):
        assert set(Start.parse(kind + rest).cells(range(-5, 5))) <= {0, 1}
    with contextlib.suppress(InputError):
        assert Rule.parse(str(Rule.parse(rest))) == Rule.parse(rest)


def test_a_long_start_is_named_by_its_file_or_has_no_short_form(tmp_path):
    bits = np.random.default_rng(1).integers(2, size=5000)
    np.savetxt(path := tmp_path / "long.txt", bits, "%d")
    read, given = Start.from_file(path), Start.from_bits(bits)
    assert (read, read.path, given.path) == (given, path, None)
    assert (read.short_form, str(read), given.short_form) == (f"file:{path}", f"file:{path}", None)
    assert np.array_equal(Start.parse(str(given)).cells(range(5000)), bits)
    assert Start.ones([0, 10**6]).short_form == "ones:0,1000000"
    assert Start.random(10**5).short_form == "random:100000:0.5"


def test_a_shifted_period_spells_itself():
    assert str(Start(b"\1\0\0", 1, "repeats")) == "periodic:010"


def test_a_diagram_is_a_start_at_its_own_x():
    whole = evolve("1,2", "ones:-7,-4..0", x=range(-9, 30), y=range(12))
    early = evolve("1,2", "ones:-7,-4..0", x=range(-9, 30), y=range(5))
    assert np.array_equal(evolve("1,2", early, x=range(-9, 30), y=range(8)), whole.cells[4:])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Start("single"), "Start.parse"),
        (lambda: Start(b"101"), "0 and 1"),
        (lambda: Start(b"\1", outside="ones"), "unknown outside"),
        (lambda: Start.parse(101), "start must be text"),
        (lambda: Start.from_bits([[1, 0], [1]]), "not a start"),
        (lambda: Start.from_bits("1", origin=0.5), "origin must be"),
        (lambda: Start.from_file(3), "path must be"),
        (lambda: Start.ones(3), "places must be"),
        (lambda: Start.random(9, None), "density must be"),
        (lambda: Start.step().cells(5), "x must be"),
        (lambda: Start.step().cells(range(0, 9, 2)), "no step"),
        (lambda: Start.step().at_level(-1), "level must be"),
        (lambda: evolve("1,1", {"ones": 3}), "not a start"),
    ],
)
def test_wrong_arguments_are_named(call, message):
    with pytest.raises(InputError, match=message):
        call()
