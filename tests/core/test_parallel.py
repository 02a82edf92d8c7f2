import multiprocessing
import operator
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from hopeful import InputError
from hopeful.core import parallel
from hopeful.core.parallel import results
from hopeful.core.text import parse_integer

JOBS = """
import os, pathlib, time

def hold_a_file(number):
    scratch = pathlib.Path(f"{os.getpid()}.busy")
    try:
        scratch.touch()
        for _ in range(3000):
            time.sleep(0.01)
    finally:
        scratch.unlink()
"""
SCRIPT = """
from hopeful.core import parallel
import jobs

parallel.cores = lambda: 2
print("once", flush=True)
print(parallel.results({}, [-1, 2, -3]))
"""


@pytest.fixture(autouse=True)
def two_cores(monkeypatch):
    monkeypatch.setattr(parallel, "cores", lambda: 2)


def script(folder, work):
    (folder / "jobs.py").write_text(JOBS)
    (folder / "script.py").write_text(SCRIPT.format(work))
    return subprocess.Popen(
        [sys.executable, "script.py"], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    )


def test_results_come_in_order_with_progress():
    calls = []
    found = results(abs, range(0, -40, -1), progress=lambda *call: calls.append(call))
    assert found == [*range(40)]
    assert calls == [(done, 40) for done in range(1, 41)]


def test_a_jobs_error_is_raised_as_itself():
    with pytest.raises(InputError, match="not a number"):
        results(parse_integer, ["1", "x"])


def test_a_worker_that_dies_is_reported():
    with pytest.raises(ChildProcessError, match="ended early"):
        results(os._exit, [1, 1, 1])


def test_a_script_needs_no_main_guard(folder):
    assert script(folder, "abs").communicate(timeout=30) == ("once\n[1, 2, 3]\n", "")


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGHUP", "SIGTERM", "SIGKILL"])
def test_workers_clean_up_and_end_with_their_parent(folder, name):
    parent, deadline = script(folder, "jobs.hold_a_file"), time.monotonic() + 20
    while len(list(Path().glob("*.busy"))) < 2:
        assert time.monotonic() < deadline
        time.sleep(0.01)
    parent.send_signal(getattr(signal, name))
    # The workers share the parent's stderr, so this returns only when they have ended too.
    parent.communicate(timeout=10)
    assert not list(Path().glob("*.busy"))


def test_an_interrupt_spares_the_callers_own_processes():
    theirs = multiprocessing.Process(target=time.sleep, args=(30,))

    def interrupt(done, total):
        theirs.start()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        results(abs, [1, 2], progress=interrupt)
    assert theirs.is_alive()
    theirs.kill()


def test_wrong_arguments_are_named():
    with pytest.raises(InputError, match="executor"):
        results(abs, [1], executor=4)


def test_quick_jobs_start_no_worker_and_slow_ones_do(monkeypatch):
    calls = []
    assert results(lambda _: os.getpid(), range(4), may_be_quick=True) == [os.getpid()] * 4
    monkeypatch.setattr(parallel, "SECONDS_WORTH_SHARING", 0)
    found = results(
        operator.call, [os.getpid] * 4, progress=lambda *call: calls.append(call), may_be_quick=True
    )
    assert [pid == os.getpid() for pid in found] == [True, False, False, False]
    assert calls == [(done, 4) for done in range(1, 5)]
