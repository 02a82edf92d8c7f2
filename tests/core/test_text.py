import contextlib
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hopeful import InputError
from hopeful.core.text import parse_interval, parse_number, parse_size


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("-2", -2),
        ("0.1", Fraction(1, 10)),
        ("3/8", 0.375),
        ("1e-2", Fraction(1, 100)),
        ("1 - 2^-2", 0.75),
        ("1+2**-2", 1.25),
    ],
)
def test_numbers_are_exact(text, number):
    assert parse_number(text) == number


@pytest.mark.parametrize("text", ["", "nan", "inf", "1/0", "1 2", "--1", "3^2", "2^99999", "1/2/3"])
def test_non_numbers(text):
    with pytest.raises(InputError):
        parse_number(text)


@given(st.fractions(), st.fractions())
def test_intervals_read_back(low, high):
    assert parse_interval(f"{low}:{high}") == (low, high)


@given(st.text("0129-+./e^ ", max_size=8))
def test_any_number_that_python_reads_too_is_the_same(text):
    with contextlib.suppress(InputError):
        number = parse_number(text)
        with contextlib.suppress(ValueError):
            assert number == Fraction(text)


def test_sizes():
    assert parse_size("1280X720") == parse_size("1280 × 720") == (1280, 720)
