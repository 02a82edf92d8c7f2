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
    "render --level limit --size {} -o a.tif": ("6554x6554", "20724x20724"),
    "render --rule 2,1,1,1 --steps {} --size 20724x20724 -o a.tif": (2000, 20_000),
    "render --rule 5,2,1,0 --level limit --colour birth --steps {} -o a.png": (300, 949),
    "render --rule 3,1 --level limit --overlay 2 --size {} -o a.png": ("1001x703", "3167x2221"),
    "render --rule 2,3 --level 3 --axes --width 85mm --dpi {} -o a.tif": (600, 1897),
    "render --rule 2,3 --level 3 --axes --width 85mm --steps {} -o a.eps": (60, 190),
    "render --rule 2,0 --level limit --steps {} -o a.tex": (30, 95),
    "figures 7 --rule 2,1 --width 180mm --format pdf --steps {} -o .": (40, 126),
    "animate star --rule 2,3 --start step --depth {} -o a.gif": (3, 30),
    "animate evolve --rule 3,1 --frames {} -o frames/%03d.png": (30, 300),
    "animate evolve --frames {} -o a.gif": (120, 1200),
    "animate zoom --frames {} -o a.gif": (120, 1200),
    "animate rescale --frames {} -o a.gif": (120, 1200),
    "stars --rule 0,1 --start step --level {} -o a.csv": (12, 16),
    "stars --tree --rule 2,0 --start step --steps 4 --level {}": (9, 12),
    "converge --rule 2,3 --start random:50 --steps {} -o a.csv": (20, 100),
    "converge --rule 2,3 --start step --depth {} -o a.csv": (100, 1000),
    "levels --rule 3,1 --start random:99 --steps {}": (300, 1000),
    "levels --rule 2,2,3,2 --scale-blocking --steps 16 --level 0..{}": (7, 9),
    "survey --table {}": ("3,3,3", "5,5,5"),
    "check --steps {}": (32, 101),
    "check --sweep {}": (100, 1000),
    "game solve --rule 3,2,2,3 --start step --at 99,{},3": (2000, 6325),
    "survey --width {}": (26, 30),
    "life soup --board torus:999x701 -n {} --json": (1000, 10_000),
    "life gosper-gun -n {} --json": (3000, 9487),
}


def rows():
    with TemporaryDirectory() as folder, chdir(folder):
        for template, sizes in COMMANDS.items():
            for line in (template.format(size).strip() for size in sizes):
                time, megabytes = seconds_and_megabytes(*HOPEFUL, *line.split())
                yield alone(f"`{line}`", time, f"{megabytes:.0f} MB")
