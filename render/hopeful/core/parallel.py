"""An ordered map over all cores.

The workers are plain subprocesses and not `multiprocessing`'s, which may run the user's script
again in each of them, and which outlive a parent that is killed.
"""

import os
import pickle
import subprocess
import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from queue import SimpleQueue
from time import perf_counter
from typing import Any, TypeVar

from hopeful.core.errors import instance_of
from hopeful.core.types import Progress, silent

Job = TypeVar("Job")
Result = TypeVar("Result")

SECONDS_TO_CLEAN_UP = 2
SECONDS_WORTH_SHARING = 1.5
"""Each worker takes about a quarter of a second to start, and more to load what it needs."""


def results(
    work: Callable[[Job], Result],
    jobs: Sequence[Job],
    executor: Executor | None = None,
    progress: Progress = silent,
    *,
    may_be_quick: bool = False,
) -> list[Result]:
    """`work(job)` for each job, in order. By default several jobs get one process a core.

    `work` must be importable, or a `partial` of what is, and jobs and results must pickle.
    If they `may_be_quick`, they are begun in this process, until it is clear that workers will pay.
    """
    found: list[Result] = []
    total = len(jobs)
    if may_be_quick and executor is None:
        for result in _while_quick(work, jobs):
            found.append(result)
            progress(len(found), total)
    jobs = jobs[len(found) :]
    count = min(cores(), len(jobs))
    with ExitStack() as stack:
        if executor is not None:
            instance_of("executor", executor, Executor, "a concurrent.futures.Executor")
        elif count > 1:
            # Each thread only waits for one process. The processes end first, and free them.
            executor = ThreadPoolExecutor(count)
            stack.callback(executor.shutdown, cancel_futures=True)
            idle: SimpleQueue[subprocess.Popen[bytes]] = SimpleQueue()
            for _ in range(count):
                idle.put(stack.enter_context(_worker()))
            work = partial(_in_worker, idle, work)
        for result in map(work, jobs) if executor is None else _in_order(work, jobs, executor):
            found.append(result)
            progress(len(found), total)
        return found


def cores() -> int:
    """How many cores this process may use."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _while_quick(work: Callable[[Job], Result], jobs: Sequence[Job]) -> Iterator[Result]:
    """The first results, for as long as all the jobs promise to be done soon at this pace."""
    begun = perf_counter()
    for done, job in enumerate(jobs, 1):
        yield work(job)
        if (perf_counter() - begun) / done * len(jobs) > SECONDS_WORTH_SHARING:
            return


def _in_order(
    work: Callable[[Job], Result], jobs: Sequence[Job], executor: Executor
) -> Iterator[Result]:
    """Like `executor.map`, but an interrupt leaves only a few jobs behind."""
    ahead = 8 * cores()
    waiting = deque(executor.submit(work, job) for job in jobs[:ahead])
    for job in jobs[ahead:]:
        yield waiting.popleft().result()
        waiting.append(executor.submit(work, job))
    yield from (future.result() for future in waiting)


@contextmanager
def _worker() -> Iterator[subprocess.Popen[bytes]]:
    worker = subprocess.Popen(
        [sys.executable, "-P", "-m", "hopeful.core.worker"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
        start_new_session=True,  # The terminal's signals are for the parent alone.
    )
    try:
        yield worker
    finally:
        # Leaving `worker` closes its pipes, which fails harmlessly if a job was half sent.
        with suppress(OSError), worker:
            worker.terminate()
            try:
                worker.wait(SECONDS_TO_CLEAN_UP)
            except subprocess.TimeoutExpired:
                worker.kill()


def _in_worker(
    idle: SimpleQueue[subprocess.Popen[bytes]], work: Callable[[Any], Any], job: object
) -> Any:
    request, worker = pickle.dumps((work, job)), idle.get()
    assert worker.stdin
    assert worker.stdout
    try:
        pickle.dump(request, worker.stdin)
        worker.stdin.flush()
        result, error = pickle.load(worker.stdout)
    except (EOFError, OSError, pickle.UnpicklingError):
        raise ChildProcessError(
            None, "it ended early, perhaps for lack of memory", "a worker process"
        ) from None
    finally:
        idle.put(worker)
    if error is not None:
        raise error
    return result
