import pytest
from hypothesis import given
from hypothesis import strategies as st

import oracles
import published
from hopeful import InputError, LimitError, life
from hopeful.life import Board, LifeRule, Pattern

counts = st.frozensets(st.integers(0, 8))
life_rules = st.just(LifeRule()) | st.builds(LifeRule, counts.map(lambda c: c - {0}), counts)


def live(pattern):
    return set(map(tuple, pattern.cells.tolist()))


def blobs(low, high):
    return st.sets(
        st.tuples(st.integers(low, high), st.integers(low, high)), min_size=8, max_size=40
    )


@given(blobs(-4, 4), st.integers(-60, 60), st.integers(-60, 60), life_rules, st.integers(0, 19))
def test_the_plane_matches_the_definition(blob, dx, dy, rule, generations):
    cells = {(x + dx, y + dy) for x, y in blob}
    run = life.run(Pattern.of(list(cells)), generations, rule=rule)
    populations = [len(cells)]
    for _ in range(generations):
        cells = oracles.life_step(cells, rule.births, rule.survivals)
        populations.append(len(cells))
    assert (live(run.last), run.populations) == (cells, populations)


@given(st.sampled_from([1, 2, 5, 62, 63, 64, 127]), st.integers(1, 6), st.booleans(), life_rules)
def test_boards_match_the_definition(width, height, torus, rule):
    run = life.run("soup", 5, board=Board(width, height, torus), rule=rule)
    cells = live(run.first)
    for _ in range(5):
        cells = oracles.life_step(cells, rule.births, rule.survivals, (width, height), torus)
    assert (live(run.last), run.population) == (cells, len(cells))


@pytest.mark.parametrize(
    ("name", "numbers", "key"),
    [
        ("A", [0, 1, 2, 3], ["..... ..... .XXX. ..... .....", "..... ..X.. ..X.. ..X.. ....."] * 2),
        ("B", [1, 2, 3, 4], ["..X.. X..X. X..X. .X... .....", "..... .XXX. XXX.. ..... ....."] * 2),
        ("C", [1, 2, 3, 4], ["..... .XX.. .XX.. ..... ....."] * 4),
        (
            "D",
            [1, 2, 3, 4],
            [
                "..... X.X.. .XX.. .X... .....",
                "..... ..X.. X.X.. .XX.. .....",
                "..... .X... ..XX. .XX.. .....",
                "..... ..X.. ...X. .XXX. .....",
            ],
        ),
    ],
)
def test_the_labs_answer_key(name, numbers, key):
    rows = [line.split() for line in life.run(name).text(numbers).splitlines()[1:]]
    assert [" ".join(panel) for panel in zip(*rows, strict=True)] == key


@pytest.mark.parametrize(
    ("name", "generations", "population"),
    [("R-pentomino", 1103, 116), ("acorn", 5206, 633), ("diehard", 129, 2), ("gosper gun", 60, 46)],
)
def test_known_populations(name, generations, population):
    assert life.run(name, generations).population == population


def test_published_populations():
    start = life.parse("......O.\n....O.OO\n....O.O.\n....O...\n..O.....\nO.O.....")
    assert tuple(life.run(start, 64).populations) == published.A164936


@pytest.mark.parametrize(
    ("name", "generations", "board", "fate"),
    [
        ("diehard", 200, None, "extinct from generation 130"),
        ("diehard", 129, None, "undecided"),
        ("C", 4, None, "a still life"),
        ("pulsar", 0, None, "an oscillator with period 3"),
        ("glider", 9, None, "a spaceship with period 4 and shift (1, 1)"),
        ("glider", 50, "torus:7x9", "a spaceship with period 4 and shift (1, 1)"),
        ("glider", 50, "torus:infx7", "a spaceship with period 4 and shift (1, 1)"),
        ("glider", 50, "9xinf", "a still life"),
        ("D", 4, None, "undecided"),
        ("D", 20, None, "a still life"),
        ("gosper-gun", 90, None, "undecided"),
        ("gosper-gun", 600, "50x40", "an oscillator with period 60"),
    ],
)
def test_fates(name, generations, board, fate):
    assert str(life.run(name, generations, board=board).fate) == fate


def test_distant_cells_cost_nothing():
    blinkers = [(x + dx, 10**8) for x in (-(10**9) + 5, 10**9 - 5) for dx in range(3)]
    assert life.run(Pattern.of(blinkers), 20).fate.period == 2


def test_soups_are_seeded():
    first, again, other = (live(life.run("soup", 0, seed=seed).first) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"board": "2x2"}, "larger board"),
        ({"board": "klein:5x5"}, "not a board"),
        ({"board": "0x5"}, "at least 1"),
        ({"rule": "B03/S23"}, "B0"),
        ({"generations": -1}, "at least 0"),
        ({"steps": 5}, "no keyword steps"),
        ({"board": 5}, "not a board"),
        ({"board": "infxinf"}, "plane"),
        ({"rule": 23}, "rule must be"),
        ({"seed": "a"}, "seed must be"),
        ({"progress": True}, "progress must be"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(InputError, match=message):
        life.run("glider", **options)


@pytest.mark.parametrize("options", [{"generations": 10**12}, {"board": "999999x999999"}])
def test_absurd_options(options):
    with pytest.raises(LimitError):
        life.run("glider", **options)


@pytest.mark.parametrize("torus", [False, True])
@pytest.mark.parametrize("gap", [60, 71, 72, 73, 300])
def test_an_endless_strip_is_a_very_long_board(torus, gap):
    # Under this rule life spreads at the speed of light, so the two patches meet.
    cells = [
        (200 + x + shift, y) for x, y in [(0, 1), (0, 2), (5, 0), (5, 1)] for shift in (0, gap)
    ]
    pattern, boards = Pattern.of(cells, "B12/S3"), (Board(None, 5, torus), Board(800, 5, torus))
    endless, finite = (life.run(pattern.placed(board, 0, 0), 100) for board in boards)
    assert (live(endless.last), endless.populations) == (live(finite.last), finite.populations)


def test_an_endless_strip_is_shown_at_its_full_width():
    blinkers = [(x + dx, 2) for x in (-(10**8), 10**8) for dx in range(3)]
    run = life.run(Pattern.of(blinkers).placed(Board(None, 6), 0, 0), 70)
    assert (run.fate.period, run.box([0])) == (2, (-(10**8) - 1, 0, 2 * 10**8 + 5, 6))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: life.run(5), "pattern must be"),
        (lambda: life.run("x" * 5000), "neither a file"),
        (lambda: life.read(None), "path must be"),
        (lambda: life.parse(b"3o!"), "text must be"),
        (lambda: LifeRule("B3/S23"), "LifeRule.parse"),
        (lambda: LifeRule({9}), "births must be"),
        (lambda: Board("5x5", 5), "width must be"),
        (lambda: Pattern([(0, 0)]), "Pattern.of"),
        (lambda: Pattern.of([(0, 0), (1,)]), "pairs"),
        (lambda: Pattern.from_array([[0, 1], [1]]), "live must be"),
        (lambda: life.parse("3o!").to_array(5), "box must be"),
        (lambda: life.run("glider").text(3), "numbers must be"),
        (lambda: life.run("glider").text([3, 1]), "rises"),
    ],
)
def test_wrong_arguments_are_named(call, message):
    with pytest.raises(InputError, match=message):
        call()
