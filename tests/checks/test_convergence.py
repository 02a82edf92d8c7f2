import json
from fractions import Fraction

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

import oracles
from hopeful import InputError, LimitError, Tower, convergence
from hopeful.cli.main import main
from hopeful.scaling import chain_search
from hopeful.scaling.tiles import SOLID, Substitution, Tile

FIRST_STAR = {"x": (0, 4), "y": (1, 4)}
starts = st.sets(st.integers(-4, 6), min_size=1).map(lambda x: "ones:" + ",".join(map(str, x)))


def converge(line):
    return CliRunner().invoke(main, ["converge", *line.split()])


@pytest.fixture
def little_simulation(monkeypatch):
    monkeypatch.setattr(chain_search, "AFFORDABLE_UPDATES", 2**19)


@settings(max_examples=25)
@given(st.integers(0, 2), st.integers(0, 2), starts, st.integers(1, 2), st.booleans())
def test_links_are_stars_of_the_naive_simulation(left, right, start, level, simulated):
    tower = Tower(f"{left},{right}", start)
    if not tower.star_count(level, steps=5):
        return
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(chain_search, "AFFORDABLE_UPDATES", 2**29 * simulated)
        result = convergence(tower, level, depth=3 - level, steps=5)
    cells = {n: (range(-6 << n, 14 << n), range(5 << n)) for n in (1, 2, 3)}
    stars = {n: oracles.lone_zeros((2, left, right, 0), start, n, *cells[n]) for n in cells}
    assert result.ok
    assert [(chain.star.x, chain.star.y) for chain in result.chains] == stars[level]
    for chain in result.chains:
        x, y = chain.star.x, chain.star.y
        followed = (2 * x - 1, 2 * y - 3) in stars[level + 1]
        assert len(chain.links) == (4 - level if followed else 1)
        assert all((link.x, link.y) in stars[link.level] for link in chain.links)
        assert {link.found for link in chain.links} == {"simulation" if simulated else "tiles"}


def test_the_default_tower_is_simulated_to_its_last_level():
    result = convergence(Tower())
    assert result.ok
    assert {(len(c.links), c.links[-1].found) for c in result.chains} == {(9, "simulation")}


def test_offsets_are_exact_at_any_depth(little_simulation):
    result = convergence(Tower(), depth=199, **FIRST_STAR)
    (chain,) = result.chains
    assert (chain.alpha, chain.limit, chain.links[-1].found) == (-1, (1, 1), "tiles")
    assert [link.offset for link in chain.links] == [
        (Fraction(2, 2**n), Fraction(3, 2**n)) for n in range(1, 201)
    ]
    assert " 3/2^60 " in str(result)


@pytest.mark.parametrize(
    ("rule", "start", "level", "window"),
    [
        ("0,0", "step", 300, {"x": (1, "1+2^-296"), "y": (1, "1+2^-296")}),
        ("1,1", f"ones:{2**80}", 1, {"steps": 8}),
        ("2,1", "periodic:1101000", 2, {"x": (-20, 20), "steps": 6}),
    ],
)
def test_deep_far_and_periodic_windows(little_simulation, rule, start, level, window):
    result = convergence(Tower(rule, start), level, depth=5, **window)
    assert result.ok
    assert {len(chain.links) for chain in result.chains} == {6}


def test_sterile_stars_are_listed_with_their_reason():
    merger = converge("--rule 1,2 --start ones:0,2 --steps 3 --json")
    (chain,) = json.loads(merger.stdout)["chains"]
    assert (merger.exit_code, chain["limit"], chain["sterile"]) == (0, None, "over a merger")
    assert chain["links"] == [{"level": 1, "x": 3, "y": 3, "found": "simulation", "offset": None}]
    assert "sterile: over row 0" in converge("--start ones:0..2 --steps 1").stdout


@pytest.mark.parametrize(
    ("changes", "links"),
    [
        ({(9, 11): 1}, 2),
        ({(9, 11): 1, (9, 9): 0, (8, 9): 1, (10, 9): 1, (9, 8): 1, (9, 10): 1}, 3),
    ],
    ids=["a star is missing", "a star has moved"],
)
def test_a_corrupted_simulation_is_a_departure(monkeypatch, changes, links):
    honest = chain_search.batches

    def corrupted(rule, start, x, y):
        (cells,) = honest(rule, start, x, y)
        for (u, v), value in changes.items() if rule.left == 8 else ():
            cells[v - y.start, u - x.start] = value
        return [cells]

    monkeypatch.setattr(chain_search, "batches", corrupted)
    line = "--x 0:4 --y 1:4 --depth 2"
    result = converge(f"{line} --json")
    (chain,) = json.loads(result.stdout)["chains"]
    assert (result.exit_code, chain["departure"], len(chain["links"])) == (1, 3, links)
    assert "first chain 1 at level 3" in converge(line).stdout


def test_corrupted_tiles_are_a_departure(little_simulation):
    tower = Tower()
    tower.stars(1, **FIRST_STAR)
    tower.tiling.rules = Substitution(True, True)
    tower.tiling.rules.children[Tile.CHAIN, 0] = SOLID
    assert not convergence(tower, depth=12, **FIRST_STAR).ok


@pytest.mark.parametrize(
    ("tower", "options", "message"),
    [
        (Tower("2,1,1,1"), {}, "rule 2,1,1,1"),
        (Tower(), {"x": (-9, -1)}, "window .* holds no star"),
        (Tower(), {"level": 0}, "level 0 has no stars"),
        (Tower(), {"level": "limit"}, "the limit has no stars"),
        (Tower(), {"depth": -1}, "depth"),
        ("1,1", {}, "Tower"),
    ],
)
def test_a_refusal_names_its_cause(tower, options, message):
    with pytest.raises(InputError, match=message):
        convergence(tower, **options)


def test_too_many_rows_of_text_are_refused_before_the_search(monkeypatch):
    monkeypatch.setattr(chain_search, "_patches", None)
    result = converge("--rule 0,0 --level 6 --depth 3")
    assert (result.exit_code, "ask for CSV or JSON" in result.output) == (2, True)


def test_too_many_links_are_refused_at_once():
    with pytest.raises(LimitError, match="links to follow"):
        convergence(Tower("0,1"), level=100)
