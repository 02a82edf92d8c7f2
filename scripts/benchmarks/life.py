import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.baselines import numpy_life
from benchmarks.timing import HOPEFUL, alone, command, faster, seconds
from hopeful import life, save_life


def rows():
    soup = life.run("soup", 0, board="1024x1024")
    board = soup.first.to_array(soup.box([0]))
    assert life.run(soup.first, 1000).population == numpy_life(board, 1000).sum()
    work, ours = "Life, 1024² soup, 1,000 generations", seconds(lambda: life.run(soup.first, 1000))
    yield faster(work, ours, "NumPy slices", seconds(lambda: numpy_life(board, 1000)), 2)
    if shutil.which("bgolly"):
        with TemporaryDirectory() as folder:
            path = save_life(soup, Path(folder, "soup.rle"))
            golly = seconds(command("bgolly", "-q", "-q", "-m", "1000", path), 3)
            from_file = seconds(lambda: life.run(path, 1000))
            whole = seconds(command(*HOPEFUL, "life", path, "-n", "1000", "--json"), 3)
        yield faster("the same, read from RLE", from_file, "`bgolly`", golly, 4)
        yield faster("the same as a command, with its fate", whole, "`bgolly`", golly)
        with TemporaryDirectory() as folder:
            path = save_life(life.run("soup", 0, board="torus:infx64"), Path(folder, "tube.rle"))
            for count in (100, 1000):
                golly = seconds(command("bgolly", "-q", "-q", "-m", str(count), path), 1)
                time = seconds(lambda count=count: life.run(path, count), 1)
                yield faster(f"a soup in a tube, {count:,} generations", time, "`bgolly`", golly)
    for generations in (5206, 50_000):
        time = seconds(lambda count=generations: life.run("acorn", count).fate, 1)
        yield alone(f"acorn on the plane, {generations:,} generations", time)
