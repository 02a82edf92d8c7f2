"""Commands that version 0.1.0 had too, beside it."""

from contextlib import chdir
from tempfile import TemporaryDirectory

from benchmarks.timing import HOPEFUL, command, first_release, seconds, within

COMMANDS = (
    "render --level limit --size 3167x2221 -o a.png",
    "render --level limit --size 9999x9999 -o a.tif",
    "render --level limit --colour birth --axes -o a.png",
    "render --rule 0,1 --level limit --colour birth -o a.pdf",
    "render --rule 2,1,1,1 --level 9 -o a.png",
    "render --steps 300 --size 3001x2003 -o a.png",
    "animate zoom -o a.gif",
    "animate evolve -o a.gif",
    "stars --rule 0,1 --start step --level 14 -o a.csv",
    "check --sweep 100",
    "life soup --board torus:999x701 -n 1000 --json",
)
NOISE = 1.2


def rows():
    with first_release() as released, TemporaryDirectory() as folder, chdir(folder):
        for line in COMMANDS:
            ours, theirs = (seconds(command(*p, *line.split()), 3) for p in (HOPEFUL, released))
            yield within(f"`{line}`", ours, "0.1.0", theirs, NOISE)
