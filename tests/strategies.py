"""Random rules, starts and windows, as plain tuples and text that the oracles can read too."""

from fractions import Fraction

from hypothesis import strategies as st


@st.composite
def rules(draw, widest=4):
    gamma = draw(st.integers(2, widest))
    left, right = draw(st.integers(0, widest)), draw(st.integers(0, widest))
    return gamma, left, right, draw(st.just(0) | st.integers(0, gamma + left + right - 1))


def spans(low, high, longest):
    return st.builds(lambda a, n: range(a, a + n), st.integers(low, high), st.integers(1, longest))


@st.composite
def intervals(draw, low, high, longest=4):
    start = draw(st.fractions(low, high, max_denominator=12))
    return start, start + draw(st.fractions(Fraction(1, 2), longest, max_denominator=12))


sizes = st.tuples(st.integers(1, 12), st.integers(1, 12))
tiled_rules = st.tuples(st.just(2), st.integers(0, 3), st.integers(0, 3), st.just(0))
finite_starts = st.sets(st.integers(-6, 10), max_size=14).map(
    lambda ones: "ones:" + ",".join(map(str, sorted(ones)))
)
starts = st.one_of(
    finite_starts,
    st.integers(-3, 3).map("step:{}".format),
    st.text("01", min_size=1, max_size=9).map("periodic:{}".format),
)
