"""Whole commands on awkward inputs, each at two sizes, with peak memory."""

from contextlib import chdir
from tempfile import TemporaryDirectory

from benchmarks.timing import HOPEFUL, alone, seconds_and_megabytes

COMMANDS = {
    "render --level limit --size {} -o a.png": ("1001x703", "3167x2221"),
    "render --rule 0,0 --start step --level 40 --steps {} -o a.png": (1000, 10_000),
    "render --rule 3000,2000 --start step --level 9 --steps {} -o a.png": (1000, 3163),
    "render --rule 7,20,9,18 --start random:999 --steps {} -o a.png": (3000, 9487),
    "render --rule 3,0 --start periodic:1101000 --x 1e30:1e30+999 --steps {} -o a.png": (999, 9999),
    "render --rule 2,1,1,1 --level {} -o a.png": (7, 9),
    "render --rule 0,1 --start single --x 0:999 --y {} -o a.png": ("1e4:1e4+999", "1e5:1e5+999"),
    "render --rule 0,1 --level limit --colour birth --size {} -o a.pdf": ("999x999", "9999x9999"),
    "render --level limit --size {} -o a.tif": ("20724x20724", "65536x65536"),
    "render --rule 2,1,1,1 --steps {} --size 20724x20724 -o a.tif": (2000, 20_000),
    "animate evolve --frames {} -o a.gif": (120, 1200),
    "animate zoom --frames {} -o a.gif": (120, 1200),
    "animate rescale --frames {} -o a.gif": (120, 1200),
    "stars --rule 0,1 --start step --level {} -o a.csv": (12, 16),
    "check --steps {}": (32, 101),
    "check --sweep {}": (100, 1000),
    "game solve --rule 3,2,2,3 --start step --at 99,{},3": (2000, 6325),
    "survey --width {}": (26, 30),
    "life soup --board torus:999x701 -n {} --json": (1000, 10_000),
    "life gosper-gun -n {} --json": (3000, 9487),
    "figures {}": (8, ""),
}


def rows():
    with TemporaryDirectory() as folder, chdir(folder):
        for template, sizes in COMMANDS.items():
            for line in (template.format(size).strip() for size in sizes):
                time, megabytes = seconds_and_megabytes(*HOPEFUL, *line.split())
                yield alone(f"`{line}`", time, f"{megabytes:.0f} MB")
