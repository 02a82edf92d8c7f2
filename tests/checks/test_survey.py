from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from itertools import product

import pytest
from hypothesis import given, settings

import oracles
from hopeful import LimitError, Rule, survey
from strategies import rules

STEPS = 40


def step(rule, cells, ring=False):
    """The next row of a string of bits, with zeros outside it or repeated for ever."""
    gamma, left, right, blocking = rule

    def at(x):
        return int(cells[x % len(cells)]) if ring or 0 <= x < len(cells) else 0

    def updated(x):
        inner = sum(map(at, range(x - gamma + 1, x + 1)))
        full = sum(map(at, range(x - gamma + 1 - left, x + right + 1)))
        return "1" if inner and full < gamma + left + right - blocking else "0"

    return "".join(map(updated, range(len(cells) + (0 if ring else gamma - 1))))


def death(rule, cells, ring=False):
    for time in range(STEPS + 1):
        if "1" not in cells:
            return time
        cells = step(rule, cells if ring else cells.strip("0"), ring)
    return None


def deaths(fates):
    counts = Counter()
    for fate in fates:
        counts[fate.dies_at] += fate.count
    return counts


def finite_starts(width):
    return ["1" + "".join(rest) for rest in product("01", repeat=width - 1)]


@settings(max_examples=25)
@given(rules(widest=3))
def test_every_start_is_classed_as_direct_simulation_classes_it(rule):
    found = survey(Rule(*rule), period=6, width=5, steps=STEPS, window=0)
    rings = {
        min(word[k:] + word[:k] for k in range(p))
        for p in range(1, 7)
        for word in map("".join, product("01", repeat=p))
        if "1" in word and (word + word).find(word, 1) == p
    }
    assert deaths(found.periodic) == Counter(death(rule, ring, True) for ring in rings)
    expected = Counter(death(rule, start) for start in finite_starts(5))
    assert expected == (Counter({None: 16}) if found.skipped else deaths(found.finite))


@settings(max_examples=40)
@given(rules(widest=4))
def test_witnesses_do_what_is_said_of_them(rule):
    found = survey(Rule(*rule), period=8, width=8, steps=STEPS, window=0)
    for fate in found.periodic + found.finite:
        kind, bits = fate.start.split(":")
        if fate.fate == "dies":
            assert death(rule, bits, kind == "periodic") == fate.dies_at
        elif fate.fate == "recurs":
            ones = ",".join(str(x) for x, bit in enumerate(bits) if bit == "1")
            start = fate.start if kind == "periodic" else f"ones:{ones}"
            cells = oracles.diagram(rule, start, range(-200, 200), range(fate.period + 1))
            assert list(cells[-1, 100 + fate.shift :][:200]) == list(cells[0, 100:300])
            if kind == "periodic":
                rows = [bits]
                while len(rows) == 1 or rows[-1] != bits:
                    rows.append(step(rule, rows[-1], ring=True))
                assert len(rows) - 1 == fate.exact_period


def test_the_papers_question():
    found = survey("2,4,4,5")
    survivor = found.survivors[0]
    assert (survivor.start, survivor.exact_period) == ("periodic:110000", 12)
    assert {fate.fate for fate in found.finite} == {"dies"}
    assert sum(fate.count for fate in found.finite) == 2**19


def test_rows_wider_than_a_word():
    rule = (2, 33, 33, 60)
    expected = Counter(death(rule, start) for start in finite_starts(4))
    assert deaths(survey(Rule(*rule), period=0, width=4, window=0).finite) == expected


def test_splitting_the_work_changes_nothing(monkeypatch):
    whole = survey("2,3,3,4", period=15, width=16)
    monkeypatch.setattr(import_module("hopeful.checks.survey.search"), "ROWS_AT_ONCE", 64)
    with ThreadPoolExecutor(2) as pool:
        assert survey("2,3,3,4", period=15, width=16, executor=pool) == whole


def test_an_advancing_edge_skips_the_finite_search():
    found = survey("2,0,1,1", period=3)
    assert "right edge advances" in found.skipped
    assert found.finite == ()
    assert found.answer.startswith("No")


def test_absurd_surveys_are_refused():
    for options in ({"width": 200}, {"period": 99}, {"steps": 10**12}, {"window": 40}):
        with pytest.raises(LimitError):
            survey(**options)
