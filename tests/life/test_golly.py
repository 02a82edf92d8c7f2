"""Golly itself, on seeded random files: the same populations, or a refusal."""

import random
import shutil
import subprocess
from itertools import groupby

import pytest

from hopeful import InputError, life
from hopeful.life.rle import to_rle

pytestmark = pytest.mark.skipif(not shutil.which("bgolly"), reason="needs Golly")

RULES = ["B3/S23", "b36/s23", "23/3", "S23/B3", "B3S12", "B2", "S23/3", "3/B2", "B3/23", "B14/S08"]
SIDES = [0, 0, 1, 2, 6, 7, 8, 9, 12, 15, 62, 63]


def golly(path, last):
    """The population of each generation, by its number."""
    command = ["bgolly", "-m", str(last), "-i", "1", path]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    lines = [line.replace(",", "").split(": ") for line in output.splitlines()]
    return {int(line[0]): int(line[1]) for line in lines if line[0].isdigit()}


def ours(path, generations):
    run = life.run(path, generations)
    return dict(enumerate(run.populations, run.first_generation))


def random_rule(pick):
    width, height = pick(SIDES), pick(SIDES)
    grid = pick(["", f":{pick('PTpt')}{width}", *[f":{pick('PT')}{width},{height}"] * 5])
    return pick(RULES) + grid


def random_rle(pick, rows):
    def runs(row):
        tags = [(len(list(run)), pick("ooooAxp") if c == "*" else "b") for c, run in groupby(row)]
        return "".join(f"{n if n > 1 else ''}{tag}" for n, tag in tags)

    rule, body = random_rule(pick), pick(["", "", "$"]) + "$".join(map(runs, rows)) + "!"
    position = f"Pos={pick(range(-5, 1))},{pick(range(-5, 1))}"
    above = ["#C a comment", f"#CXRLE {position}", f"#CXRLE {position} Gen=100", "#CXRLE Gen=7"]
    above += ["#CXRLE Generation=3"]
    above += [f"#r {random_rule(pick)}", "#R 23/36", "", ""]
    size = f"x = {pick([len(rows[0])] * 3 + SIDES)}, y = {pick([len(rows)] * 3 + SIDES)}"
    header = pick(
        [f"{size}, rule = {rule}"] * 8
        + [f"{size}, rule = {rule},", f"{size},rule={rule}".replace(" ", ""), size, "#C none"]
        + [f"{size}, RULE = {rule}", f"{size}, rule = {rule.replace(':', ' :')}"]
    )
    cut = pick(range(len(body)))
    body = body[:cut] + pick(["", "", "\n", "\n", " ", "\n#C inside\n"]) + body[cut:]
    return "\n".join([pick(above), pick(above), header, body, ""])


def random_life_105(pick, rows):
    corner = f"#P {pick(range(-4, 1))} {pick(range(-4, 1))}"
    rule = pick(["#N", *[f"#R {random_rule(pick)}"] * 3])
    more = pick(["", "#P", "#N", "#P -2 -1"])
    return "\n".join(["#Life 1.05", rule, pick([corner, "#P"]), *rows[:2], more, *rows[2:], ""])


def random_life_106(pick, rows):
    cells = [(x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell == "*"]
    lines = [f"{x - 3} {y - 2}" for x, y in cells]
    return "\n".join(["#Life 1.06", f"#R {random_rule(pick)}", *lines, ""])


def compare(write, seeds, path):
    """Return the number of files that were not refused."""
    compared = 0
    for seed in seeds:
        pick = random.Random(seed).choice
        width, height = pick(range(1, 6)), pick(range(1, 6))
        text = write(pick, ["".join(pick(".**") for _ in range(width)) for _ in range(height)])
        path.write_text(text)
        try:
            found = ours(path, 36)
        except InputError:
            continue
        assert found == golly(path, max(found)), text
        compared += 1
    return compared


@pytest.mark.parametrize(
    ("write", "files"), [(random_rle, 150), (random_life_105, 30), (random_life_106, 20)]
)
def test_random_files_give_gollys_populations(tmp_path, write, files):
    assert compare(write, range(files), tmp_path / "pattern.lif") > files // 2


@pytest.mark.parametrize("board", ["plane", "37x20", "torus:20x37", "infx9", "torus:12xinf"])
@pytest.mark.parametrize("rule", ["B3/S23", "B36/S125"])
def test_golly_goes_on_from_what_we_write(tmp_path, board, rule):
    (path := tmp_path / "soup.rle").write_text(
        to_rle(life.run("soup", 9, board=board, rule=rule).last)
    )
    unbroken = life.run("soup", 80, board=board, rule=rule).populations
    assert golly(path, 80) == dict(enumerate(unbroken[9:], 9)) == ours(path, 71)
