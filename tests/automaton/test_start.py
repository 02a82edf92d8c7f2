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


@pytest.mark.parametrize(
    "content",
    [
        b"1011",
        b"\xef\xbb\xbf1,0,1,1\r\n",
        b"1;0;1;1;\r\n;;;;\r\n",
        b"1,00;0,00;1,00;1,00",
        b'"1"\t"0"\t"1"\t"1"',
        b"Caf\xe9 start, 2 of 3\n\nbit\n1\n0\n\n1\n1\n",
        b"1\r0\r1\r1",
        b"# saved\n1.000000000000000000e+00 0.000000000000000000e+00 1.0e+00 1.0e+00\n",
        b"TRUE\nfalse\nTrue\nTRUE",
        b"[1, 0, 1, 1]",
    ],
)
def test_files_as_people_save_them(tmp_path, content):
    (tmp_path / "a b.txt").write_bytes(content)
    assert Start.parse(f"file:{tmp_path / 'a b.txt'}") == Start.parse("bits:1011")


def test_files_from_numpy(tmp_path):
    np.savetxt(tmp_path / "a.txt", [1, 0, 1, 1], header="bits")
    np.save(tmp_path / "a.npy", [1, 0, 1, 1])
    for name in ("a.txt", "a.npy"):
        assert Start.from_file(tmp_path / name) == Start.parse("bits:1011")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"1,0\n0,1\n", "one row or one column"),
        (b"1,,0", "entry 2"),
        (b",,1,0", "entry 1"),
        (b"1 0 2", "entry 3"),
        (b"1\n0\nl\n", "'l'"),
        (b"NaN\n0\n1\n", "'NaN'"),
        (b"1\n#N/A\n1\n", "'#N/A'"),
        (b'1\n""\n1\n', "not one bit"),
        (b"title\n", "no bits"),
        ("1,0".encode("utf-16"), "UTF-16"),
    ],
)
def test_unclear_files_name_the_cause(tmp_path, content, message):
    (tmp_path / "a.csv").write_bytes(content)
    with pytest.raises(InputError, match=message):
        Start.from_file(tmp_path / "a.csv")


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


@given(st.text('01,;. \t\n"#ex-', max_size=20))
def test_any_file_parses_or_is_refused(tmp_path_factory, text):
    path = tmp_path_factory.mktemp("fuzz") / "start.txt"
    path.write_text(text)
    with contextlib.suppress(InputError):
        assert Start.from_file(path).bits.sum() <= text.count("1")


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
