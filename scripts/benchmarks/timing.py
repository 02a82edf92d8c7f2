import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

HOPEFUL = sys.executable, "-m", "hopeful"
# A small parent, so that the child's peak is its own and not inherited from this process.
_PEAK = (
    "import resource, subprocess, sys;"
    "subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


def seconds(work, repeats=5):
    """The median of `repeats` runs. If there are several, one more comes first to warm up."""
    times = []
    for _ in range(repeats + (repeats > 1)):
        began = perf_counter()
        work()
        times.append(perf_counter() - began)
    return median(times[-repeats:])


def command(*words):
    return lambda: subprocess.run(words, check=True, capture_output=True)


@contextmanager
def first_release():
    """The words that run version 0.1.0, which is taken from the repository's history."""
    root = Path(__file__).parents[2]
    with TemporaryDirectory() as folder:
        archive = command("git", "-C", root, "archive", "00d819b", "render")().stdout
        subprocess.run(["tar", "-xC", folder], input=archive, check=True)
        yield "env", f"PYTHONPATH={folder}/render", *HOPEFUL


def seconds_and_megabytes(*words):
    began = perf_counter()
    peak = int(command(sys.executable, "-c", _PEAK, *words)().stdout)
    return perf_counter() - began, peak / (2**20 if sys.platform == "darwin" else 2**10)


def duration(time):
    return f"{time:.3g} s" if time >= 1 else f"{time * 1000:.3g} ms"


def faster(work, ours, peer, theirs, target=None):
    ratio = theirs / ours
    goal = "" if target is None else f"≥ {target}×" + ("" if ratio >= target else " **missed**")
    times = f"{ratio:,.0f}" if ratio >= 100 else f"{ratio:.1f}"
    return (
        f"| {work} | {duration(ours)} | {peer} | {duration(theirs)} | {times}× as fast | {goal} |"
    )


def within(work, ours, peer, theirs, target):
    goal = f"≤ {target}×" + ("" if ours <= target * theirs else " **missed**")
    ratio = f"{ours / theirs:.2f}× the time"
    return f"| {work} | {duration(ours)} | {peer} | {duration(theirs)} | {ratio} | {goal} |"


def alone(work, ours, note=""):
    return f"| {work} | {duration(ours)} | | | {note} | |"
